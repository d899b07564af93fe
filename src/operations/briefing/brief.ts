// All that an agent needs to carry on from the files alone, and nothing else from other items.
import { holdText, noteText } from '../../core/documents/decisions';
import { PLAN_TEMPLATE, acceptanceOf, stepsOf } from '../../core/documents/plan';
import { describeTested, nextStepLine, progressNotes } from '../../core/documents/progress';
import { TEST_CASES_TEMPLATE } from '../../core/documents/test-cases';
import type { Item } from '../../core/item';
import type { Contract } from '../../core/log/events';
import { decisionLine } from '../../core/past-decisions';
import { bullets, listOf, paragraphs, quote } from '../../core/text';
import { describeClash, describeUnmerged } from '../../core/wording/stack';
import { environmentOf } from '../../runs/pool/environment';
import { imageFiles } from '../../store/images';
import type { Lease } from '../../store/leases';
import { unifiedDiff } from '../../git/diff';
import { isInHistory } from '../../git/objects';
import type { Board } from '../../store/board';
import { findItem } from '../../store/item';
import { placeOfRun } from '../../runs/change/saving';
import { isLentFor } from '../../runs/pool/lending';
import type { Call, Reply } from '../tool';
import { readProgress } from '../../runs/progress';
import { pathsHere, readWork, worksIn } from '../../runs/change/work';
import type { LiveRun } from '../../runs/live-run';
import { beneathOf } from '../../runs/stack/beneath';
import { findingsText } from '../views/review-text';
import { commentsText } from './comments';
import { methodOf } from './method';
import { nextInRun } from './next';
import { relatedDecisions } from './related';
import { section } from './section';

function numbered(lines: readonly string[]): string {
  return lines.map((line, index) => `${index + 1}. ${line}`).join('\n');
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
      contract.checks?.length ? `checks that must pass too: ${contract.checks.join('; ')}` : '',
      contract.knownFailures.length ? `known failures: ${listOf(contract.knownFailures)}` : '',
    ].filter(Boolean),
  );
}

/** What a verifier judges. An item with no list is judged by its title. */
export function criteriaOf(item: Item): string[] {
  const listed = acceptanceOf(item.file.body, item.plan.body);
  return listed.length ? listed : [item.file.title];
}

/** The dependencies that are done, and whose code this worktree lacks. */
async function absentDependencies(place: Board, { contract }: Lease, beneath: readonly string[]): Promise<string[]> {
  const absent: string[] = [];
  for (const name of contract?.dependsOn ?? []) {
    const work = readWork(place, findItem(place, name)?.id ?? name);
    const isHere = work.landed
      ? !work.landed.commit || (await isInHistory(place, work.landed.commit))
      : pathsHere(work, place).length === work.paths.length;
    if (!isHere && !beneath.includes(work.item)) absent.push(work.item);
  }
  return absent;
}

function ownTree(place: Board): string {
  const { GATEBOARD_SLOT, PYTHONPATH } = environmentOf(place);
  const variables = [
    GATEBOARD_SLOT && `GATEBOARD_SLOT=${GATEBOARD_SLOT}`,
    PYTHONPATH && `PYTHONPATH=${PYTHONPATH}`,
  ].filter(Boolean);
  return paragraphs(
    place.workDir,
    'This worktree is yours alone. Read and edit files there, by their full paths, and start each command with `cd` to it. The rest of the repository is closed to you.',
    variables.length > 0 && `The board runs its tests with ${variables.join(' and ')}.`,
  );
}

async function implementing(place: Board, { lease, item }: LiveRun): Promise<string> {
  const work = readWork(place, item.id);
  const { paths, conflicts, red, skippedRed, rebuilt, unmerged = [] } = work;
  const beneath = beneathOf(place, work).map(({ id }) => id);
  const absent = await absentDependencies(place, lease, beneath);
  const halfMade = worksIn(place).filter((other) => other.item !== item.id && other.unfinished);
  const standing = [
    nextStepLine(stepsOf(item.plan.body)),
    beneath.length > 0 &&
      `You start on top of ${listOf(beneath)}, which lands before this item. That code is in the tree, and is not part of your change.`,
    rebuilt?.clash &&
      `This item was reported, and the board has handed it back. ${describeClash(rebuilt.clash, rebuilt)} Change only what that needs, and bring back no dropped code that this item does not ask for.`,
    paths.length > 0 && `This item has changed ${listOf(paths, 30)} so far. That work is in the tree.`,
    conflicts.length > 0 &&
      `That work conflicted with newer code. First resolve what is left of the conflict in ${listOf(conflicts, 30)}. Between the markers, the first side is the newer code and the second is this item's.`,
    unmerged.length > 0 && describeUnmerged(unmerged),
    absent.length > 0 &&
      `The code of ${listOf(absent)}, on which this item depends, is not on this branch or in this worktree. If you need it, ask with gateboard_hold.`,
    ...halfMade.map(
      (other) =>
        `${listOf(pathsHere(other, place))} may hold unfinished work of ${other.item}. Leave it as it is; if it fails the tests, ask with gateboard_hold.`,
    ),
    red && 'Red is already recorded.',
    !red && skippedRed && 'Red was skipped, so the source is open.',
    item.file.type === 'bug' &&
      'This is a bug, so its report needs an origin: the item or commit that caused it, or "unknown: <why>".',
  ];
  return paragraphs(
    lease.apart && section('Your tree', ownTree(place)),
    section('Contract', lease.contract && contractText(lease.contract)),
    lease.contract?.tdd !== 'none' &&
      section(
        'Criteria (the report names the tests of each, in this order)',
        numbered(acceptanceOf(item.file.body, item.plan.body)),
      ),
    section('Where it stands', paragraphs(...standing)),
  );
}

async function verifying(call: Call, place: Board, item: Item): Promise<string> {
  const { report, red, lastTest } = item.history.state;
  const work = readWork(call.board, item.id);
  const { reviewOf } = await import('../views/review');
  const diff =
    work.change && work.report?.run === report?.run
      ? await unifiedDiff(call.board, work.change)
      : `The change was made in another clone. Read these files: ${listOf(report?.files ?? [], 100)}`;
  return paragraphs(
    section('Criteria', numbered(criteriaOf(item))),
    section("The implementer's summary (a claim, not evidence)", quote(report?.summary ?? '')),
    section('Evidence', bullets([red, lastTest].flatMap((tested) => (tested ? describeTested(tested) : [])))),
    section("What the board's proof found", findingsText(await reviewOf(call.board, item, work))),
    isLentFor(place, item.id)
      ? `The files in ${place.workDir} hold this change.`
      : work.change &&
          pathsHere(work, call.board).length < work.paths.length &&
          'This change is not in the files that you can read. They show the code before it.',
    section('Diff', diff || 'No file changed.'),
  );
}

export async function briefOf(call: Call, live: LiveRun): Promise<Reply> {
  const { lease, item } = live;
  const place = placeOfRun(call.board, lease);
  const planning = lease.for === 'plan';
  const related = lease.for === 'verify' ? [] : await relatedDecisions(call, item);
  const text = paragraphs(
    `${lease.run}: ${lease.for} ${item.id}: ${item.file.title}`,
    lease.for === 'implement' && (await implementing(place, live)),
    section('How to work', bullets(methodOf(lease.for, (lease.contract ?? item.history.state.contract)?.tdd))),
    answersAndNotes(item),
    await commentsText(place, live),
    section('Decided before, on other items (do not ask again)', bullets(related.map(decisionLine))),
    section('item.md', item.file.body),
    section('Images in item.md (open them if you can see images)', bullets(imageFiles(call.board, item))),
    planning && !item.texts.plan ? section('Template for plan.md', PLAN_TEMPLATE) : section('plan.md', item.texts.plan),
    planning && !item.testCases
      ? section('Template for test-cases.md', TEST_CASES_TEMPLATE)
      : section('test-cases.md', item.testCases),
    lease.for === 'verify'
      ? await verifying(call, place, item)
      : section('progress.md', progressNotes(readProgress(call.board, item.id))),
  );
  const data = {
    run: lease.run,
    id: item.id,
    title: item.file.title,
    for: lease.for,
    tree: place.workDir,
    contract: lease.contract,
    brief: text,
  };
  return { text, next: nextInRun(call.board, live), data };
}
