// The comments that the person has written on lines, and not sent yet. They decide nothing until they are sealed.
import type { LineComment } from '../core/comments';
import type { Item } from '../core/item';
import { compareText } from '../core/lists';
import { commentSchema } from '../core/log/events';
import { Refusal } from '../core/refusal';
import type { Board } from './board';
import { Records } from './local-state';

const written = new Records<{ item: string; comments: unknown }>('unsent');

function writtenOn(board: Board, { id }: Item): LineComment[] {
  return commentSchema.array().safeParse(written.read(board, id)?.comments).data ?? [];
}

/** The log says which are sent, so a Send back that is undone gives its comments back. */
export function unsentOf(board: Board, item: Item): LineComment[] {
  const sent = new Set(item.history.state.comments.map(({ id }) => id));
  return writtenOn(board, item)
    .filter(({ id }) => !sent.has(id))
    .sort((a, b) => compareText(a.path, b.path) || a.line - b.line);
}

export function changeUnsent(board: Board, item: Item, change: (unsent: LineComment[]) => LineComment[]): void {
  const unsent = unsentOf(board, item);
  const isSent = ({ id }: LineComment): boolean => !unsent.some((one) => one.id === id);
  const mayReturn = item.history.state.undoable ? writtenOn(board, item).filter(isSent) : [];
  const comments = [...mayReturn, ...change(unsent)];
  if (comments.length) written.write(board, { item: item.id, comments }, item.id);
  else written.remove(board, item.id);
}

/** For a decision that would leave them behind. */
export function requireNoUnsent(board: Board, item: Item): void {
  const { length } = unsentOf(board, item);
  if (length) throw new Refusal({ kind: 'unsentComments', item: item.id, comments: length });
}
