// Keeps the editor's comment threads in step with the board, for the diffs that are open.
import * as vscode from 'vscode';
import { markOfLines, type OnLine, onLines } from '../../operations/views/on-lines';
import { logError } from '../../store/error-log';
import type { Boards } from '../boards';
import { forPerson, t } from '../language';
import type { LiveBoard } from '../live-board';
import { oneAtATime } from '../one-at-a-time';
import { fillThread } from './thread-content';
import { SCHEME, uriOf, versionAt } from './versions';

const SETTLE_MS = 30;
const END_OF_LINE = 1_000_000;

interface Wanted {
  uri: vscode.Uri;
  entry: OnLine;
}

function takesComments(uri: vscode.Uri): boolean {
  const version = versionAt(uri);
  return Boolean(version?.item && version.blob && !version.as);
}

export class Threads implements vscode.Disposable {
  private readonly controller = vscode.comments.createCommentController('gateboard', 'Gateboard');
  private readonly shown = new Map<string, { thread: vscode.CommentThread; content: string }>();
  private read = new Map<string, { mark: string; entries: OnLine[] }>();
  private readonly subscriptions: vscode.Disposable;
  private timer: NodeJS.Timeout | undefined;
  private readonly inTurn = oneAtATime();

  constructor(private readonly boards: Boards) {
    this.controller.options = { prompt: t('Add a comment'), placeHolder: t('What should the worker change here?') };
    this.controller.commentingRangeProvider = {
      provideCommentingRanges: ({ uri, lineCount }) =>
        takesComments(uri) ? [new vscode.Range(0, 0, lineCount - 1, 0)] : [],
    };
    const follow = ({ uri }: vscode.TextDocument): unknown => uri.scheme === SCHEME && this.updateSoon();
    this.subscriptions = vscode.Disposable.from(
      this.controller,
      boards.onDidChange(() => this.updateSoon()),
      vscode.workspace.onDidOpenTextDocument(follow),
      vscode.workspace.onDidCloseTextDocument(follow),
    );
  }

  /** Opens an empty box for a comment. */
  begin({ uri, range }: vscode.CommentThread): void {
    if (!range) return;
    const thread = this.controller.createCommentThread(uri, range, []);
    thread.collapsibleState = vscode.CommentThreadCollapsibleState.Expanded;
  }

  update(): Promise<void> {
    return this.inTurn(async () => this.show(await this.wanted())).catch((error: unknown) =>
      logError(undefined, 'showing comments', error),
    );
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.subscriptions.dispose();
  }

  private updateSoon(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.update(), SETTLE_MS);
  }

  private async wanted(): Promise<Map<string, Wanted>> {
    const open = vscode.workspace.textDocuments.map(({ uri }) => uri).filter(takesComments);
    const addresses = new Set(open.map(String));
    const items = new Map<string, [LiveBoard, string]>();
    for (const { root, item } of open.map((uri) => versionAt(uri)!)) {
      const live = this.boards.at(root);
      if (live) items.set(`${root} ${item}`, [live, item!]);
    }
    const known = this.read;
    this.read = new Map();
    const wanted = new Map<string, Wanted>();
    for (const [key, [live, item]] of items) {
      const board = live.writable();
      const mark = markOfLines(board, item);
      const entries =
        known.get(key)?.mark === mark ? known.get(key)!.entries : await forPerson(() => onLines(board, item));
      this.read.set(key, { mark, entries });
      for (const entry of entries) {
        const uri = uriOf({ ...entry.at, root: live.place.root, item });
        const name = entry.kind === 'finding' ? JSON.stringify(entry.finding) : entry.comment.id;
        if (addresses.has(String(uri))) wanted.set(`${uri} ${entry.kind} ${name}`, { uri, entry });
      }
    }
    return wanted;
  }

  /** A thread that says the same is left alone, since the person may be typing in it. */
  private show(wanted: Map<string, Wanted>): void {
    for (const [key, { thread }] of this.shown) {
      if (wanted.has(key)) continue;
      thread.dispose();
      this.shown.delete(key);
    }
    for (const [key, { uri, entry }] of wanted) {
      const content = JSON.stringify(entry);
      const before = this.shown.get(key);
      if (before?.content === content) continue;
      const { line, endLine } = entry.at;
      // The editor shades a range over the diff's own colours, which one line can do without.
      const range = new vscode.Range(line - 1, 0, endLine - 1, endLine > line ? END_OF_LINE : 0);
      const thread = before?.thread ?? this.controller.createCommentThread(uri, range, []);
      fillThread(thread, entry);
      this.shown.set(key, { thread, content });
    }
  }
}
