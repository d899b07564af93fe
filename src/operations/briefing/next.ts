// The "Next:" line of a run. An implementer's follows from the gate, so it never leads to a report that is refused.
import { currentComments } from '../../core/comments';
import { acceptanceOf } from '../../core/documents/plan';
import { type Standing, unmet } from '../../core/gate';
import { count } from '../../core/text';
import { wordsFor } from '../../core/wording/reasons';
import type { LiveRun } from '../../runs/live-run';
import { standingOf } from '../../runs/standing';
import type { Board } from '../../store/board';

function reportCall({ lease: { run, contract }, item }: LiveRun): string {
  const criteria = contract?.tdd === 'none' ? 0 : acceptanceOf(item.file.body, item.plan.body).length;
  const comments = currentComments(item.history.state.comments);
  const inputs = [
    'a summary of the whole item',
    criteria > 0 && `covers (${count(criteria, 'list')} of test names, one for each criterion in order)`,
    comments.some(({ reply }) => !reply) &&
      `replies (${count(comments.length, 'text')}, one for each of the person's comments in order)`,
    item.file.type === 'bug' && 'origin (the item or commit that caused the bug, or "unknown: <why>")',
  ];
  return `gateboard_report ${run} with ${inputs.filter(Boolean).join(', and ')}`;
}

export function nextFor(live: LiveRun, standing: Standing): string {
  const [first] = unmet(standing);
  if (first) return wordsFor(first).next;
  if (standing.tdd === 'none') return `When the change is made, inside the scope, ${reportCall(live)}.`;
  if (standing.last?.isEmpty)
    return `Nothing has changed yet. Make the change inside the scope, then call gateboard_test ${standing.run}.`;
  return `If the work is whole, ${reportCall(live)}. Any edit needs another gateboard_test.`;
}

export function nextInRun(board: Board, live: LiveRun): string {
  const { run, for: kind } = live.lease;
  if (kind === 'implement') return nextFor(live, standingOf(board, live));
  if (kind === 'verify')
    return `Read the diff and the code, then gateboard_report ${run} with one verdict for each criterion.`;
  return (
    `Read the project. Ask what it cannot tell you with gateboard_hold. Write the plan and the test-cases with gateboard_write, ` +
    `then gateboard_report ${run} with a summary.`
  );
}
