// The person's comments on lines of a change, and the worker's replies.
import type * as z from 'zod';
import type { commentSchema } from './log/events';
import type { Stamp } from './log/state';
import { findMove, type Status } from './states';
import { oneLine, paragraphs, quote } from './text';

export type LineComment = z.infer<typeof commentSchema>;

export interface SentComment extends LineComment, Stamp {
  reply?: Stamp & { text: string };
  /** It belongs to an earlier review, and needs no other reply. */
  earlier?: true;
}

/** `comment` is a comment's id. */
export type Replies = { comment: string; text: string }[];

export interface Lines {
  line: number;
  endLine: number;
}

/** Lines that were replaced, added or removed together. Both starts count from 1. */
export interface Hunk {
  oldStart: number;
  removed: string[];
  newStart: number;
  added: string[];
}

/** Send back and Reopen, which take the unsent comments along. */
export function isSendBack(from: Status, to: Status): boolean {
  return findMove(from, to, 'person')?.asks === 'note';
}

/** Those that the next report answers, in the order in which the brief numbers them. */
export function currentComments<Comment extends SentComment>(comments: readonly Comment[]): Comment[] {
  return comments.filter(({ earlier }) => !earlier);
}

/** For each current comment, the reply that stands: one of `pending`, or else that of an earlier report. */
export function standingReplies(comments: readonly SentComment[], pending: Replies = []): (string | undefined)[] {
  return currentComments(comments).map(
    ({ id, reply }) => pending.find(({ comment }) => comment === id)?.text ?? reply?.text,
  );
}

export function placeText({ path, line, endLine }: Lines & { path: string }): string {
  return `${path}:${line}${endLine > line ? `-${endLine}` : ''}`;
}

/** `remark` follows the place. */
export function commentText(comment: LineComment & Pick<SentComment, 'reply'>, remark?: string): string {
  const { side, line, reply } = comment;
  const remarks = [side === 'old' && 'on the old side of the diff', remark].filter(Boolean).join('; ');
  const code = comment.quote ? comment.quote.split('\n').map((text, at) => `    ${line + at} | ${text}`) : [];
  return paragraphs(
    `${oneLine(placeText(comment))}${remarks && ` (${remarks})`}`,
    code.join('\n'),
    quote(comment.text),
    reply && `${oneLine(reply.by)} replied:\n\n${quote(reply.text)}`,
  );
}

/** Where some lines are after an edit. Lines that were removed leave a gap, whose `endLine` is one less than its `line`. */
export function linesAfter({ line, endLine }: Lines, hunks: readonly Hunk[]): Lines {
  const follow = (number: number, edge: 'first' | 'last'): number => {
    const hunk = hunks.findLast(({ oldStart }) => oldStart <= number);
    if (!hunk) return number;
    const { oldStart, removed, newStart, added } = hunk;
    const past = number - oldStart - removed.length;
    if (past >= 0 || added.length === removed.length) return newStart + added.length + past;
    return edge === 'first' ? newStart : newStart + added.length - 1;
  };
  const first = follow(line, 'first');
  return { line: first, endLine: endLine < line ? first - 1 : follow(endLine, 'last') };
}

/** A fix often goes a line or two from the comment that asked for it. */
const LINES_BESIDE = 3;

/** `beside`: the lines are as they were, and the edit is near them. To fill a gap is to change it. */
export function effectOn({ line, endLine }: Lines, hunks: readonly Hunk[]): 'changed' | 'beside' | 'unchanged' {
  const near = hunks.filter(
    ({ oldStart, removed }) => oldStart <= endLine + LINES_BESIDE && oldStart + removed.length > line - LINES_BESIDE,
  );
  if (!near.length) return 'unchanged';
  const isInside = ({ oldStart, removed }: Hunk): boolean =>
    endLine < line ? !removed.length : oldStart <= endLine && oldStart + removed.length > line;
  return near.some(isInside) ? 'changed' : 'beside';
}
