// What sits on the lines of an item's diffs: the person's comments, sent or not, and the board's findings.
import { regularFile } from '../../core/changes';
import type { LineComment, SentComment } from '../../core/comments';
import type { Callout } from '../../core/findings/findings';
import { Refusal } from '../../core/refusal';
import type { DiffKind, Followed } from '../../core/views/review';
import { filesOf } from '../../git/diff';
import { workOf } from '../../runs/change/renamed';
import { works } from '../../runs/change/work';
import type { Board } from '../../store/board';
import { modifiedMs } from '../../store/files';
import { loadItem, requireItem } from '../../store/item';
import { unsentOf } from '../../store/unsent';
import { followComments } from './comments';
import { type ComparedFile, reviewedFiles, sinceReview } from './diffs';
import { reviewOf } from './review';

export type Seat = NonNullable<Followed['now']>;

export type OnLine = { at: Seat } & (
  | { kind: 'finding'; finding: Callout }
  | { kind: 'sent'; comment: SentComment & Followed }
  | { kind: 'unsent'; comment: LineComment }
);

function seatAsWritten({ path, side, blob, line, endLine }: LineComment): Seat {
  return { path, side, blob, line, endLine };
}

/** An unsent comment on the old side stays where it was written. */
function seatOfUnsent(comment: LineComment & Followed): Seat {
  return (comment.side === 'new' && comment.now) || seatAsWritten(comment);
}

/** Changes whenever `onLines` may give something else, and asks no git. */
export function markOfLines(board: Board, id: string): string {
  const item = loadItem(board, id);
  return item ? JSON.stringify([item.history.heads, modifiedMs(works.file(board, id)), unsentOf(board, item)]) : '';
}

export async function onLines(board: Board, id: string): Promise<OnLine[]> {
  const item = loadItem(board, id);
  if (!item) return [];
  const work = await workOf(board, item);
  const { callouts, comments, unsent } = await reviewOf(board, item, work);
  const files = work.change && item.history.state.report ? await filesOf(board, work.change) : [];
  const findings = callouts.flatMap((finding): OnLine[] => {
    const file = files.find(({ path }) => path === finding.at?.path);
    const version = file?.after ?? file?.before;
    if (!finding.at || !version) return [];
    const { path, line } = finding.at;
    const side = file?.after ? 'new' : 'old';
    return [{ kind: 'finding', finding, at: { path, side, blob: version.blob, line, endLine: line } }];
  });
  return [
    ...findings,
    ...comments.flatMap((comment): OnLine[] => (comment.now ? [{ kind: 'sent', comment, at: comment.now }] : [])),
    // A diff of an earlier version may still be open, and shows what was written there.
    ...unsent.flatMap((comment) =>
      [seatAsWritten(comment), seatOfUnsent(comment)].map((at): OnLine => ({ kind: 'unsent', comment, at })),
    ),
  ];
}

/** The diff in which a comment sits, and its line on the new side. */
export async function followUp(
  board: Board,
  id: string,
  commentId: string,
): Promise<{ file: ComparedFile; of: DiffKind; line: number }> {
  const item = requireItem(board, id);
  const work = await workOf(board, item);
  const unsent = unsentOf(board, item);
  const wanted = [...item.history.state.comments, ...unsent].filter((one) => one.id === commentId);
  const [comment] = await followComments(board, wanted, work.change, await sinceReview(board, item, work));
  if (!comment) throw new Refusal({ kind: 'commentGone' });
  const { now } = comment;
  if (!now) throw new Refusal({ kind: 'noDiff', file: comment.path });
  const seat = unsent.some((one) => one.id === commentId) ? seatOfUnsent(comment) : now;
  for (const of of seat.side === 'new' ? (['sinceReview', 'files'] as const) : []) {
    const file = (await reviewedFiles(board, item, of)).find(({ path }) => path === now.path);
    if (file) return { file, of, line: now.line };
  }
  const file = {
    path: now.path,
    from: seat.path,
    before: regularFile(seat.blob),
    after: now.side === 'new' ? regularFile(now.blob) : null,
  };
  return { file, of: 'files', line: now.line };
}
