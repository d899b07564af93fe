import type { Card } from '../../core/card';
import { acceptanceOf } from '../../core/documents/plan';
import { withElsewhere } from '../../core/elsewhere';
import { cardOf } from '../../core/item';
import { describeEvent } from '../../core/log/describe';
import { isDecision } from '../../core/log/events';
import { rivalsIn } from '../../core/log/rivals';
import { findCard } from '../../core/queue';
import type { Cards } from '../../core/queue';
import { hasApprovalSheet } from '../../core/views/approval';
import type { ItemDetail, ItemLink, NewKey } from '../../core/views/item';
import { followBranches } from '../../runs/pull/follow';
import { aways } from '../../store/away';
import type { Board } from '../../store/board';
import { readDraft } from '../../store/drafts';
import { elsewhereOf } from '../../store/elsewhere';
import { loadItem } from '../../store/item';
import { exactId } from '../../store/item-ids';
import { readPeople } from '../../store/people';
import { workOf } from '../../runs/change/renamed';
import { progressOf } from '../../runs/jobs/job';
import { jobOf } from '../../runs/jobs/records';
import { progressOrProblem } from '../../runs/progress';
import { claimViews } from '../../runs/sharing/standing';
import { catchUp } from '../../runs/transaction';
import { approvalSheet } from './approval';
import { branchView } from './branch';
import { changeView } from './change';
import { reviewOf } from './review';

const MOST_EVENTS_SHOWN = 500;

export function linkTo({ id, title, status }: Card): ItemLink {
  return { id, title, status };
}

/** The editor shows the first cards of a big board before it has them all. */
function dependencyLink(board: Board, all: Cards, name: string): ItemLink {
  const known = findCard(all, name);
  if (known) return linkTo(known);
  const id = exactId(board, name);
  const item = id && loadItem(board, id);
  return item ? linkTo(cardOf(item, board)) : { id: name };
}

/** The keys of an item's branch count only once they are trusted, like those in the checkout. */
export function newKeys(board: Board): NewKey[] {
  const keys = [...aways.all(board).flatMap((away) => away.keys), ...readPeople(board).keys];
  return [...new Map(keys.map(({ key, name }) => [key, name]))].flatMap(([key, name]) =>
    board.trustedKeys.includes(key) ? [] : { key, name },
  );
}

/** `mayRunGit` is false in an untrusted workspace, where the sheets that look at the tree are left out. */
export async function itemDetail(
  board: Board,
  all: Cards,
  id: string,
  mayRunGit: boolean,
): Promise<ItemDetail | undefined> {
  if (mayRunGit) await catchUp(board).then(() => followBranches(board));
  const item = exactId(board, id) ? loadItem(board, id) : undefined;
  if (!item) return undefined;
  const card = withElsewhere(cardOf(item, board), elsewhereOf(board, item));
  const { status, holds, closedHolds, conflict, trail } = item.history.state;
  const { untrustedKeys } = item.history;
  const work = mayRunGit ? await workOf(board, item) : undefined;
  const rivals = rivalsIn(item.history.state).map((rival) => ({ ...rival, isOwn: rival.run === work?.report?.run }));
  const hasReview = (status === 'in-progress' || status === 'done') && !rivals.length;
  const job = jobOf(board, id);
  const bugs = all.cards().filter((other) => other.origin || other.foundIn);
  return {
    card,
    body: item.file.body,
    documents: {
      plan: item.plan.body.trim() || undefined,
      testCases: item.testCases || undefined,
      progress: progressOrProblem(board, id),
    },
    acceptance: acceptanceOf(item.file.body, item.plan.body),
    dependencies: card.dependsOn.map((name) => dependencyLink(board, all, name)),
    causedBugs: bugs.filter(({ origin }) => origin?.kind === 'item' && origin.value === id).map(linkTo),
    foundBugs: bugs.filter(({ foundIn }) => foundIn === id).map(linkTo),
    holds: holds.map((hold) => ({ ...hold, draft: readDraft(board, hold) })),
    closedHolds,
    conflict,
    keysToTrust: untrustedKeys.length ? newKeys(board).filter(({ key }) => untrustedKeys.includes(key)) : [],
    rivals: rivals.length ? rivals.toSorted((a, b) => Date.parse(a.at) - Date.parse(b.at)) : undefined,
    timeline: trail.slice(-MOST_EVENTS_SHOWN).map((event) => ({
      by: event.actor.name,
      at: event.at,
      // Only a seal shows that a person acted.
      person: isDecision(event),
      ...describeEvent(event),
    })),
    approval: mayRunGit && hasApprovalSheet(card) ? await approvalSheet(board, item) : undefined,
    review: work && hasReview ? await reviewOf(board, item, work) : undefined,
    change: work && (await changeView(board, item, work)),
    branch: work && (await branchView(board, item, work)),
    testing: job && progressOf(board, job),
    claim: claimViews(board, all).get(id),
  };
}
