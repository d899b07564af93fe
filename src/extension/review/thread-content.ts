// What a thread says. Every body is a plain string, so nothing that an agent or a test wrote becomes markup.
import * as vscode from 'vscode';
import type { Callout } from '../../core/findings/findings';
import type { Stamp } from '../../core/log/state';
import { withoutControls } from '../../core/text';
import { describeFate } from '../../core/views/review';
import type { OnLine } from '../../operations/views/on-lines';
import { forPerson, t } from '../language';

/** The editor hands this very object to the commands that edit and delete it. */
export class UnsentComment implements vscode.Comment {
  readonly author = { name: t('You') };
  readonly label = t('Not sent yet');
  readonly contextValue = 'unsent';
  mode = vscode.CommentMode.Preview;
  body: string;

  constructor(
    readonly thread: vscode.CommentThread,
    readonly id: string,
    private readonly saved: string,
  ) {
    this.body = saved;
  }

  /** It shows the text as it is saved. */
  showAs(mode: vscode.CommentMode): void {
    this.mode = mode;
    this.body = this.saved;
    this.thread.comments = [this];
  }
}

function said({ by, at, text }: Stamp & { text: string }): vscode.Comment {
  return {
    author: { name: withoutControls(by) },
    timestamp: new Date(at),
    body: withoutControls(text),
    mode: vscode.CommentMode.Preview,
  };
}

function found({ text, diff }: Callout): vscode.Comment {
  const lines = [text, diff && `− ${diff.before}`, diff?.after && `+ ${diff.after}`].filter(Boolean);
  return { author: { name: 'Gateboard' }, body: withoutControls(lines.join('\n')), mode: vscode.CommentMode.Preview };
}

function contentOf(
  thread: vscode.CommentThread,
  entry: OnLine,
): { label: string; comments: vscode.Comment[]; isOpen: boolean } {
  switch (entry.kind) {
    case 'finding': {
      const isWarning = entry.finding.level === 'warning';
      const label = isWarning ? t('Finding: a warning') : t('Finding: a note');
      return { label, comments: [found(entry.finding)], isOpen: isWarning || Boolean(entry.finding.diff) };
    }
    case 'sent': {
      const { comment } = entry;
      const comments = [said(comment), ...(comment.reply ? [said(comment.reply)] : [])];
      return { label: forPerson(() => describeFate(comment)), comments, isOpen: !comment.earlier };
    }
    case 'unsent': {
      const comments = [new UnsentComment(thread, entry.comment.id, entry.comment.text)];
      return { label: t('Goes to the worker with Send back'), comments, isOpen: true };
    }
  }
}

export function fillThread(thread: vscode.CommentThread, entry: OnLine): void {
  const { label, comments, isOpen } = contentOf(thread, entry);
  const { Expanded, Collapsed } = vscode.CommentThreadCollapsibleState;
  thread.contextValue = entry.kind;
  thread.canReply = entry.kind === 'sent';
  thread.label = label;
  thread.comments = comments;
  thread.collapsibleState = isOpen ? Expanded : Collapsed;
}
