import type { Card } from '../../core/card';
import { acceptanceOf } from '../../core/documents/plan';
import { cardOf } from '../../core/item';
import { describeEvent } from '../../core/log/describe';
import { isDecision } from '../../core/log/events';
import { findCard } from '../../core/queue';
import type { Cards } from '../../core/queue';
import type { ItemDetail, ItemLink } from '../../core/views';
import type { Board } from '../../store/board';
import { readDraft } from '../../store/drafts';
import { loadItem } from '../../store/item';
import { exactId } from '../../store/item-ids';
import { progressOf, runningJob } from '../testing/job';
import { pathsOf } from '../work/change';
import { progressOrProblem } from '../work/progress';
import { readWork } from '../work/record';
import { approvalSheet } from './approval';
import { reviewOf } from './review';

const MOST_EVENTS_SHOWN = 500;

export function linkTo({ id, title, status }: Card): ItemLink {
  return { id, title, status };
}

/** `mayRunGit` is false in an untrusted workspace, where the sheets that look at the tree are left out. */
export async function itemDetail(
  board: Board,
  all: Cards,
  id: string,
  mayRunGit: boolean,
): Promise<ItemDetail | undefined> {
  const item = exactId(board, id) ? loadItem(board, id) : undefined;
  if (!item) return undefined;
  const card = cardOf(item, board);
  const { status, holds, closedHolds, conflict, trail } = item.history.state;
  const { unfinished, setAside, base } = readWork(board, id);
  const job = runningJob(board);
  const bugs = all.cards().filter((other) => other.origin || other.foundIn);
  const approvable =
    status === 'accepted' || status === 'planned' || (status === 'submitted' && card.proposal === 'planned');
  return {
    card,
    body: item.file.body,
    documents: {
      plan: item.plan.body.trim() || undefined,
      testCases: item.testCases || undefined,
      progress: progressOrProblem(board, id),
    },
    acceptance: acceptanceOf(item.file.body, item.plan.body),
    dependencies: card.dependsOn
      .map((name) => findCard(all, name))
      .map((found, index) => (found ? linkTo(found) : { id: card.dependsOn[index] ?? '' })),
    causedBugs: bugs.filter(({ origin }) => origin?.kind === 'item' && origin.value === id).map(linkTo),
    foundBugs: bugs.filter(({ foundIn }) => foundIn === id).map(linkTo),
    holds: holds.map((hold) => ({ ...hold, draft: readDraft(board, hold) })),
    closedHolds,
    conflict,
    timeline: trail.slice(-MOST_EVENTS_SHOWN).map((event) => ({
      by: event.actor.name,
      at: event.at,
      // Only a seal shows that a person acted.
      person: isDecision(event),
      ...describeEvent(event),
    })),
    approval: mayRunGit && approvable ? await approvalSheet(board, item) : undefined,
    review: mayRunGit && (status === 'in-progress' || status === 'done') ? await reviewOf(board, item) : undefined,
    unfinished:
      unfinished.length && !base && (setAside || status !== 'done')
        ? { files: pathsOf(unfinished), setAside }
        : undefined,
    testing: job?.item === id ? progressOf(job) : undefined,
  };
}
