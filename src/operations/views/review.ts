import fs from 'node:fs';
import type { FileChange } from '../../core/changes';
import { failuresOf, isTestConfiguration } from '../../core/evidence';
import { changesSinceApproval } from '../../core/item';
import type { Item } from '../../core/item';
import type { Contract, Tested } from '../../core/log/events';
import { listOf } from '../../core/text';
import type { Review, TestRunView } from '../../core/views';
import type { Board } from '../../store/board';
import { differingPaths } from '../../workspace/restore';
import { outputOf } from '../testing/job';
import { testChangesSince } from '../testing/test-changes';
import type { TestChanges } from '../testing/test-changes';
import { pathsOf, recordedChange } from '../work/change';
import { readWork, workspaceOf } from '../work/record';
import type { Evidence, Work } from '../work/record';
import { changedFiles } from './changed-files';

const OUTPUT_BYTES = 30_000;
const MOST_NAMES = 200;

export type DiffKind = 'files' | 'filesAtRed' | 'outsideFiles';

export async function reviewedChanges(board: Board, work: Work): Promise<Record<DiffKind, FileChange[]>> {
  const live = work.base && work.last?.changes;
  return {
    files: live ?? (await recordedChange(board, work)),
    filesAtRed: work.red?.changes ?? [],
    outsideFiles: work.outside,
  };
}

function loggedRun({ outcome, exitCode, ms, counts, coverage, at }: Omit<Tested, 'run'> & { at: string }): TestRunView {
  return { outcome, exitCode, ms, counts, coverage, at, failedTests: [] };
}

function localRun(evidence: Evidence | undefined, contract: Contract | undefined): TestRunView | undefined {
  if (!evidence) return undefined;
  const failed = failuresOf(evidence.cases ?? [], contract?.knownFailures ?? []).slice(0, MOST_NAMES);
  const output = [evidence.why, outputOf(evidence, OUTPUT_BYTES)].filter(Boolean).join('\n\n');
  return { ...loggedRun(evidence), failedTests: failed.map(({ name }) => name), output };
}

function callouts(
  warnings: Record<string, readonly string[] | undefined>,
  notes: (string | false | undefined)[],
): Review['callouts'] {
  return [
    ...Object.entries(warnings).flatMap(([what, names]) =>
      names?.length ? { level: 'warning' as const, text: `${what}: ${listOf(names)}.` } : [],
    ),
    ...notes.flatMap((text) => (text ? { level: 'note' as const, text } : [])),
  ];
}

function testWarnings(tests: TestChanges | undefined): Record<string, readonly string[] | undefined> {
  return {
    'Tests changed after red': tests?.changedFiles,
    'Tests were deleted from': tests?.lostTestsIn,
    'Tests were marked as skipped in': tests?.newSkipsIn,
    'Failed at red, and gone at green': tests?.fate?.gone,
    'Failed at red, and skipped at green': tests?.fate?.skipped,
  };
}

/** Only what the log says, which nobody here has checked. */
function foreignReview({ history: { state } }: Item): Partial<Review> {
  const text =
    'This report and its evidence come from another clone, and nothing here vouches for them. Run the tests again.';
  return {
    red: state.red && loggedRun(state.red),
    green: state.lastTest?.outcome === 'green' ? loggedRun(state.lastTest) : undefined,
    files: (state.report?.files ?? []).map((path) => ({ path, kind: 'changed' })),
    callouts: [{ level: 'warning', text }],
  };
}

async function localReview(board: Board, item: Item, work: Work): Promise<Partial<Review>> {
  const { contract, report, status } = item.history.state;
  const ws = workspaceOf(board, work);
  const changes = await reviewedChanges(board, work);
  const green = report ? work.report?.green : work.last?.outcome === 'green' ? work.last : undefined;
  const tests =
    contract && (await testChangesSince(ws, work.red, { changes: changes.files, cases: green?.cases }, contract));
  const waiting = report && status === 'in-progress' && fs.existsSync(work.tree);
  const inline = contract?.tests === 'inline' && work.red;
  return {
    red: localRun(work.red, contract),
    green: localRun(green, contract),
    redToGreen: tests?.fate?.passed.slice(0, MOST_NAMES) ?? [],
    uncovered: green?.uncovered ?? [],
    files: await changedFiles(ws, changes.files),
    filesAtRed: inline ? await changedFiles(ws, changes.filesAtRed) : [],
    outsideFiles: await changedFiles(ws, changes.outsideFiles),
    hasDiff: true,
    callouts: callouts(
      {
        ...testWarnings(tests),
        'The test configuration changed': pathsOf([...changes.files, ...work.outside]).filter(isTestConfiguration),
        'Changed outside the scope during the run, perhaps by you': pathsOf(work.outside),
        'Holds other work too, made on the same lines between its runs': pathsOf(
          changes.files.filter(({ mixed }) => mixed),
        ),
        'Changed again since the report': waiting ? await differingPaths(ws, changes.files) : [],
        'Changed since approval': status === 'in-progress' ? changesSinceApproval(item, board) : [],
        'Result files that could not be used': green?.resultProblems,
      },
      [
        report && !changes.files.length && 'No file changed.',
        contract?.tdd === 'none' && 'No test was required: tdd is "none".',
        inline && 'The tests live inside the source files, so red is weaker evidence. Look at the diff at red.',
        green && !green.cases && 'The tests wrote no JUnit file, so only their exit code is known.',
        green && !green.coverage && 'The tests wrote no coverage file.',
        green &&
          green.command !== board.config.test &&
          `The tests ran with the plan's command, not the project's: ${green.command}`,
      ],
    ),
  };
}

export async function reviewOf(board: Board, item: Item): Promise<Review> {
  const { report, contract, verifications } = item.history.state;
  const work = readWork(board, item.id);
  const empty = {
    redToGreen: [],
    uncovered: [],
    files: [],
    filesAtRed: [],
    outsideFiles: [],
    hasDiff: false,
    callouts: [],
  };
  return {
    ...empty,
    report,
    tdd: contract?.tdd,
    verifications,
    recheck: localRun(work.recheck, contract),
    commit: work.commit,
    ...(report && work.report?.run !== report.run ? foreignReview(item) : await localReview(board, item, work)),
  };
}
