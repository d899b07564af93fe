import * as z from 'zod';
import { needLabel } from '../../core/card';
import type { Card } from '../../core/card';
import { holdText } from '../../core/documents/decisions';
import { withElsewhere } from '../../core/elsewhere';
import { rivalsIn } from '../../core/log/rivals';
import { cardOf } from '../../core/item';
import type { Item } from '../../core/item';
import { Refusal } from '../../core/refusal';
import { isAnothers } from '../../core/shared-claims';
import { bullets, paragraphs } from '../../core/text';
import { describeElsewhere } from '../../core/wording/branches';
import { describeProblem } from '../../core/wording/problems';
import { elsewhereOf } from '../../store/elsewhere';
import { explainClaim } from '../../core/wording/sharing';
import { claimViews } from '../../runs/sharing/standing';
import { requireItem } from '../../store/item';
import { saveLease } from '../../store/leases';
import { answersAndNotes, briefOf, contractText } from '../briefing/brief';
import { followBranches } from '../../runs/pull/follow';
import { documentMarks } from '../../runs/documents';
import { requireRun } from '../../runs/live-run';
import { defineTool, onePage } from '../tool';
import type { Call, Reply } from '../tool';
import { changeBoard } from '../../runs/transaction';
import { progressOrProblem } from '../../runs/progress';
import { section } from '../briefing/section';
import { idInput, runInput } from './inputs';
import { cardData } from './list';

function nextFor({ readyFor, needs, runs, status }: Card): string {
  if (readyFor && readyFor !== 'verify')
    return `To ${readyFor} it, call gateboard_claim with its id and for "${readyFor}".`;
  if (runs.length) return 'A run is at work on it. If that is yours, go on with it. If not, leave the item to it.';
  return needs.length || status === 'submitted'
    ? 'It waits for the person, on the board.'
    : 'Nothing is asked of you on this item.';
}

export function itemReply(call: Call, item: Item): Reply {
  const card = withElsewhere(cardOf(item, call.board), elsewhereOf(call.board, item));
  const { contract, holds, closedHolds, notes, verifications } = item.history.state;
  const rivals = rivalsIn(item.history.state);
  const reports = rivals.length ? { rivals } : { report: item.history.state.report };
  const progress = progressOrProblem(call.board, item.id);
  const claim = claimViews(call.board, { card: (id) => (id === item.id ? card : undefined) }).get(item.id);
  const facts = {
    status: card.status,
    elsewhere: card.elsewhere && describeElsewhere(card.elsewhere),
    'shared claim': claim && explainClaim(claim),
    type: card.type,
    priority: card.priority,
    labels: card.labels.join(', '),
    'depends on': card.dependsOn.join(', '),
    'found in': card.foundIn,
    origin: card.origin && `${card.origin.kind}: ${card.origin.value}`,
    'waits for the person': card.needs.map((need) => needLabel(need.kind)).join(', '),
    'proposed status': card.proposal,
  };
  const text = paragraphs(
    `${item.id}: ${card.title}\n${bullets(Object.entries(facts).flatMap(([name, value]) => (value ? `${name}: ${value}` : [])))}`,
    section('Problems', bullets(card.problems.map((problem) => `${describeProblem(problem)} ${problem.next}`))),
    section('item.md', item.file.body),
    section('Contract', contract && contractText(contract)),
    section('Open questions', paragraphs(...holds.map((hold) => holdText(hold)))),
    answersAndNotes(item),
    section('plan.md', item.texts.plan),
    section('test-cases.md', item.testCases),
    section('progress.md', progress),
  );
  const documents = { body: item.file.body, plan: item.texts.plan, testCases: item.texts.testCases, progress };
  return {
    text,
    next: claim && isAnothers(claim) ? 'Another clone has claimed it. Leave it to that clone.' : nextFor(card),
    data: { ...cardData(card), ...documents, contract, holds, closedHolds, notes, ...reports, verifications },
  };
}

export const show = defineTool({
  verb: 'show',
  title: 'Show an item',
  description: "Read one item with its documents and answers, or, given a run, that run's brief again.",
  input: z.strictObject({ id: idInput.optional(), run: runInput.optional(), page: z.number().int().min(1).optional() }),
  readOnly: true,
  async run(call, { id, run, page }) {
    const { board } = call;
    if (!run) {
      if (!id) throw new Refusal({ kind: 'nothingToShow' });
      await followBranches(board);
      const item = requireItem(board, id);
      return onePage(call, itemReply(call, item), { id: item.id }, page);
    }
    const live = await changeBoard(board, () => {
      const { lease, item } = requireRun(board, run);
      saveLease(board, { ...lease, read: documentMarks(board, item) });
      return { lease, item };
    });
    return onePage(call, await briefOf(call, live), { run: live.lease.run }, page);
  },
});
