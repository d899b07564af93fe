// All that an agent needs to carry on from the files alone, and nothing else from other items.
import { holdText, noteText } from '../../core/documents/decisions';
import { PLAN_TEMPLATE, acceptanceOf, stepsOf } from '../../core/documents/plan';
import { describeTested, nextStepLine, progressNotes } from '../../core/documents/progress';
import { TEST_CASES_TEMPLATE } from '../../core/documents/test-cases';
import type { Item } from '../../core/item';
import type { Contract } from '../../core/log/events';
import { decisionLine } from '../../core/memory';
import { bullets, listOf, paragraphs, quote } from '../../core/text';
import type { Lease } from '../../store/leases';
import { unifiedDiff } from '../../workspace/changes';
import type { Call, Reply } from '../tool';
import { pathsOf } from '../work/change';
import { readProgress } from '../work/progress';
import { readWork, workspaceOf } from '../work/record';
import type { LiveRun } from './live-run';
import { METHODS } from './method';
import { relatedDecisions } from './related';

export function section(heading: string, body: string | undefined): string | undefined {
  return body?.trim() ? `=== ${heading} ===\n${body.trim()}` : undefined;
}

export function answersAndNotes({ history: { state } }: Item): string {
  return paragraphs(
    section('Questions and answers', paragraphs(...state.closedHolds.map((closed) => holdText(closed.hold, closed)))),
    section('Notes from the person', paragraphs(...state.notes.map(noteText))),
  );
}

export function contractText(contract: Contract): string {
  return bullets(
    [
      `scope (the only files that may change): ${contract.scope.join(', ')}`,
      `tdd: ${contract.tdd}`,
      contract.test && `test command: ${contract.test}`,
      contract.test &&
        `test files: ${contract.tests === 'inline' ? 'inside the source files' : contract.tests.join(', ')}`,
      contract.knownFailures.length ? `known failures: ${listOf(contract.knownFailures)}` : '',
    ].filter(Boolean),
  );
}

/** What a verifier judges. An item with no list is judged by its title. */
export function criteriaOf(item: Item): string[] {
  const listed = acceptanceOf(item.file.body, item.plan.body);
  return listed.length ? listed : [item.file.title];
}

export function nextInRun(call: Call, { run, item, for: kind, contract }: Lease): string {
  if (kind === 'verify')
    return `Read the diff and the code, then gateboard_report ${run} with one verdict for each criterion.`;
  if (!contract) {
    return (
      `Read the project. Ask what it cannot tell you with gateboard_hold. Write the plan and the test-cases with gateboard_write, ` +
      `then gateboard_report ${run} with a summary.`
    );
  }
  if (contract.tdd === 'none') return `Make the change inside the scope, then gateboard_report ${run} with a summary.`;
  if (contract.tdd === 'red-green' && !readWork(call.board, item).red) {
    return `Write a failing test, and change nothing else yet. Then call gateboard_test ${run} to record red.`;
  }
  return `Make the change inside the scope, call gateboard_test ${run} until it is green, then gateboard_report.`;
}

function implementing(call: Call, { lease, item }: LiveRun): string {
  const { unfinished, reported, red } = readWork(call.board, item.id);
  const earlier = [...new Set(pathsOf([...reported, ...unfinished]))];
  const standing = [
    nextStepLine(stepsOf(item.plan.body)),
    earlier.length > 0 && `Earlier runs of this item changed ${listOf(earlier, 30)}. That work is in the tree.`,
    red && 'Red is already recorded.',
  ];
  return paragraphs(
    section('Contract', lease.contract && contractText(lease.contract)),
    section('Where it stands', paragraphs(...standing)),
  );
}

async function verifying(call: Call, item: Item): Promise<string> {
  const { report, red, lastTest } = item.history.state;
  const work = readWork(call.board, item.id);
  const diff =
    work.report?.run === report?.run
      ? await unifiedDiff(workspaceOf(call.board, work), work.reported)
      : `The change was made in another clone. Read these files: ${listOf(report?.files ?? [], 100)}`;
  return paragraphs(
    section(
      'Criteria',
      criteriaOf(item)
        .map((criterion, index) => `${index + 1}. ${criterion}`)
        .join('\n'),
    ),
    section("The implementer's summary (a claim, not evidence)", quote(report?.summary ?? '')),
    section('Evidence', bullets([red, lastTest].flatMap((tested) => (tested ? describeTested(tested) : [])))),
    section('Diff', diff || 'No file changed.'),
  );
}

export async function briefOf(call: Call, live: LiveRun): Promise<Reply> {
  const { lease, item } = live;
  const planning = lease.for === 'plan';
  const related = lease.for === 'verify' ? [] : await relatedDecisions(call, item);
  const text = paragraphs(
    `${lease.run}: ${lease.for} ${item.id}: ${item.file.title}`,
    lease.for === 'implement' && implementing(call, live),
    section('How to work', bullets(METHODS[lease.for])),
    answersAndNotes(item),
    section('Decided before, on other items (do not ask again)', bullets(related.map(decisionLine))),
    section('item.md', item.file.body),
    planning && !item.texts.plan ? section('Template for plan.md', PLAN_TEMPLATE) : section('plan.md', item.texts.plan),
    planning && !item.testCases
      ? section('Template for test-cases.md', TEST_CASES_TEMPLATE)
      : section('test-cases.md', item.testCases),
    lease.for === 'verify'
      ? await verifying(call, item)
      : section('progress.md', progressNotes(readProgress(call.board, item.id))),
  );
  const data = {
    run: lease.run,
    id: item.id,
    title: item.file.title,
    for: lease.for,
    contract: lease.contract,
    brief: text,
  };
  return { text, next: nextInRun(call, lease), data };
}
