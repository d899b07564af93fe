import * as z from 'zod';
import { contractChanges, draftContract } from '../../core/contract';
import { refuseConflict } from '../../core/documents/front-matter';
import { emptyParts, readPlan, stepsOf, withStepTicked } from '../../core/documents/plan';
import { nextStepLine, progressNotes } from '../../core/documents/progress';
import { splitTestCases, withWorkerCases } from '../../core/documents/test-cases';
import { digest } from '../../core/documents/digest';
import { PLAN_FILE, PROGRESS_FILE, TEST_CASES_FILE } from '../../core/item-files';
import { problemIn, refusalFor } from '../../core/problems';
import { Refusal } from '../../core/refusal';
import { listOf, preview } from '../../core/text';
import { describeProblem } from '../../core/wording/problems';
import { withoutSecrets } from '../../proof/scan/secrets';
import type { Board } from '../../store/board';
import { checkDocument } from '../../store/board-files';
import { requireItem } from '../../store/item';
import { writeItemFile } from '../../store/item-writer';
import { saveLease } from '../../store/leases';
import { nextInRun } from '../briefing/next';
import { DOCUMENTS, documentMarks } from '../../runs/documents';
import type { DocumentName } from '../../runs/documents';
import { requireRun } from '../../runs/live-run';
import type { LiveRun } from '../../runs/live-run';
import { defineTool } from '../tool';
import { changeBoard } from '../../runs/transaction';
import { writeProgress } from '../../runs/progress';
import { runInput } from './inputs';

function writePlan(board: Board, { lease, item }: LiveRun, text: string): void {
  let plan;
  try {
    plan = readPlan(checkDocument(PLAN_FILE, text));
  } catch (error) {
    throw refusalFor(problemIn(PLAN_FILE, error));
  }
  const changes = (): string[] =>
    contractChanges(draftContract(item, board.config), draftContract({ ...item, plan }, board.config));
  if (lease.for === 'implement' && changes().length) throw new Refusal({ kind: 'planApproved' });
  writeItemFile(board, item.id, PLAN_FILE, text);
}

function writeTestCases(board: Board, { lease, item }: LiveRun, text: string): void {
  refuseConflict(checkDocument(TEST_CASES_FILE, text));
  const approved = (cases: string): string => digest(splitTestCases(cases).approved);
  const whole = lease.for === 'plan' || approved(text) === approved(item.testCases);
  writeItemFile(board, item.id, TEST_CASES_FILE, whole ? text : withWorkerCases(item.texts.testCases ?? '', text));
}

function writeNotes(board: Board, { item }: LiveRun, text: string, step: number | undefined): void {
  const notes = progressNotes(checkDocument(PROGRESS_FILE, text));
  if (step) writeItemFile(board, item.id, PLAN_FILE, withStepTicked(item.texts.plan ?? '', step));
  writeProgress(board, requireItem(board, item.id), notes);
}

function checkMayWrite(board: Board, { lease, item }: LiveRun, document: DocumentName): void {
  if (lease.for === 'verify') throw new Refusal({ kind: 'readOnlyRun' });
  if (item.unreadableDocument) throw refusalFor(item.unreadableDocument, item.id);
  if (lease.read[document] === documentMarks(board, item)[document]) return;
  throw new Refusal({ kind: 'changedSinceRead', document, run: lease.run });
}

export const write = defineTool({
  verb: 'write',
  title: "Write a run's document",
  description:
    "Write one of your item's documents, whole. A planner writes plan and test-cases. A worker writes progress (where it stands, the next action) and may add test-cases.",
  input: z.strictObject({
    run: runInput,
    document: z.enum(DOCUMENTS),
    text: z.string().describe('Markdown'),
    step: z.number().int().min(1).optional().describe('With progress: the plan step just finished'),
  }),
  async run(call, input) {
    const { run, document, text, step } = await withoutSecrets(input);
    return changeBoard(call.board, () => {
      const { board } = call;
      const live = requireRun(board, run);
      const { lease } = live;
      checkMayWrite(board, live, document);
      const before = documentMarks(board, live.item);
      if (document === 'plan') writePlan(board, live, text);
      else if (document === 'test-cases') writeTestCases(board, live, text);
      else writeNotes(board, live, text, step);

      const item = requireItem(board, lease.item);
      const after = documentMarks(board, item);
      const read = Object.fromEntries(
        DOCUMENTS.map((name) => [name, lease.read[name] === before[name] ? after[name] : '?']),
      );
      saveLease(board, { ...lease, read });
      const empty = lease.for === 'plan' ? emptyParts(item.plan) : [];
      const planned = item.testCases
        ? `The plan is whole: gateboard_report ${lease.run} with a summary hands it to the person.`
        : 'Write test-cases, then gateboard_report.';
      const planning = empty.length
        ? `Fill in the plan's empty parts with gateboard_write: ${listOf(empty)}.`
        : planned;
      const standing = lease.for === 'plan' ? '' : preview(nextStepLine(stepsOf(item.plan.body)) ?? '', 1000);
      const slips = lease.for === 'plan' ? (item.plan.slips ?? []).slice(0, 3) : [];
      const remarks = [standing, ...slips.map((problem) => `${describeProblem(problem)} ${problem.next}`)];
      return {
        text: [`${document}.md of ${item.id} is written.`, ...remarks].filter(Boolean).join(' '),
        next: lease.for === 'plan' ? planning : nextInRun(board, { lease, item }),
        data: { run: lease.run, id: item.id, document, empty },
      };
    });
  },
});
