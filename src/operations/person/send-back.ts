// Send back and Reopen, which give the next worker the person's note and their comments on lines.
import type { LineComment } from '../../core/comments';
import { canonical } from '../../core/hash';
import type { Item } from '../../core/item';
import type { Decision } from '../../core/log/events';
import { whyNot } from '../../core/log/legality';
import { Refusal } from '../../core/refusal';
import { KiB, paragraphs } from '../../core/text';
import { keepTrees } from '../../git/refs';
import { workOf } from '../../runs/change/renamed';
import { branchHolding } from '../../runs/change/on-branch';
import { changeToLand, readWork, type Work } from '../../runs/change/work';
import { commitDecision } from '../../runs/pull/deciding';
import { followBranches } from '../../runs/pull/follow';
import { changeBoard, changeWork } from '../../runs/transaction';
import type { Board } from '../../store/board';
import { requireItem } from '../../store/item';
import type { Person } from '../../store/seals';
import { requireNoUnsent, unsentOf } from '../../store/unsent';
import { decide, requireSeen, type Seen, type Undoable } from './decide';

/** An event holds 1 MiB. */
const MOST_COMMENT_BYTES = 512 * KiB;

export interface SendingBack {
  /** Each with the unsent comments that the person was shown. No other is sealed. */
  cards: readonly (Seen & { comments: readonly LineComment[] })[];
  note?: string;
  /** The note begins with why the change does not land. */
  cannotLand?: boolean;
}

function decisionOn(
  board: Board,
  item: Item,
  shown: readonly LineComment[],
  { note, cannotLand }: SendingBack,
): Decision {
  const { state } = item.history;
  if (!shown.length) requireNoUnsent(board, item);
  const comments = unsentOf(board, item);
  if (canonical(comments) !== canonical(shown)) throw new Refusal({ kind: 'otherCommentsSeen', item: item.id });
  if (Buffer.byteLength(canonical(comments)) > MOST_COMMENT_BYTES)
    throw new Refusal({ kind: 'commentsTooLong', item: item.id, limit: MOST_COMMENT_BYTES });
  const work = readWork(board, item.id);
  const why = cannotLand && work.trouble?.doing === 'land' && `It could not land. ${work.trouble.message}`;
  // Work that was never reported has not been reviewed, so the next review still starts from the one before.
  const reviewed = state.report && (branchHolding(item, work) ? work.change : changeToLand(item, work));
  const decision: Decision = {
    type: 'moved',
    data: {
      to: 'planned',
      note: paragraphs(why, note?.trim()) || undefined,
      comments: comments.length ? comments : undefined,
      reviewed,
    },
  };
  const refusal = whyNot(state, decision);
  if (refusal) throw refusal;
  return decision;
}

/** The worker is in another clone, or the branch is checked out, so the decision travels with the branch. */
function goesOnBranch(item: Item, work: Work): boolean {
  const at = branchHolding(item, work)?.at;
  return at === 'checked-out' || (at === 'away' && !item.away?.own);
}

/** Sends every card back, or none if one of them may not go. A decision that is committed on a branch cannot be undone. */
export async function sendBack(board: Board, person: Person, request: SendingBack): Promise<Undoable[]> {
  const { cards } = request;
  await followBranches(board);
  const { made, toCommit } = await changeWork(board, async () => {
    for (const { id } of cards) {
      const { item, change } = await workOf(board, requireItem(board, id));
      // The next run moves the item's own refs on.
      if (change) await keepTrees(board, item, 'reviewed', [change.base, change.head], 'after');
    }
    return changeBoard(board, async () => {
      const decisions = cards.map((card) => {
        const item = requireSeen(board, card);
        const work = readWork(board, item.id);
        return {
          item,
          work,
          isCommit: goesOnBranch(item, work),
          decision: decisionOn(board, item, card.comments, request),
        };
      });
      const undoable: Undoable[] = [];
      for (const { item, decision } of decisions.filter(({ isCommit }) => !isCommit))
        undoable.push(...(await decide(board, person, item, decision)));
      return { made: undoable, toCommit: decisions.filter(({ isCommit }) => isCommit) };
    });
  });
  for (const { item, work, decision } of toCommit) await commitDecision(board, person, item, work, decision);
  return made;
}
