// Runs the contract's tests on an item's change, and records what happened.
import fs from 'node:fs';
import { type FileChange, pathsOf } from '../../core/changes';
import { isWrittenByTests, judgeTests } from '../../core/evidence';
import type { Contract } from '../../core/log/events';
import { changeOf, filesOf } from '../../git/diff';
import { codeIdOf } from '../../git/objects';
import { keepTrees } from '../../git/refs';
import { changedLineCoverage } from '../../proof/changed-lines';
import { type Evidence, keepCases, outputFiles, runSuite } from '../../proof/evidence';
import type { Board } from '../../store/board';
import { derive, recordAgentEvent } from '../../store/item-writer';
import { saveLease } from '../../store/leases';
import { withChangesLock } from '../../store/lock';
import { isPooled } from '../../store/place';
import { differingPaths, placeOfRun, saveChange } from '../change/saving';
import { readWork, updateWork, type Work } from '../change/work';
import { requireRun } from '../live-run';
import { requireOwnCode } from '../pool/environment';
import { runSetup } from '../pool/setup';
import { writeProgress } from '../progress';
import { changeBoard } from '../transaction';
import type { Working } from './job';

interface Tested {
  tree: string;
  /** The worktree also holds files that `tree` lacks, so the result says nothing sure of that alone. */
  hasMore?: boolean;
  changes: FileChange[];
  /** Gives the files of the change that were edited while the tests ran. */
  disturbed?(): Promise<string[]>;
}

/** It writes nothing to the board. */
export async function gatherEvidence(
  place: Board,
  working: Working,
  contract: Contract,
  tested: Tested,
): Promise<Evidence> {
  const { job, signal, outputFile } = working;
  const { tree, changes } = tested;
  const env = await requireOwnCode(place, contract.test, job.sandbox);
  const how = { cwd: place.workDir, env, sandbox: job.sandbox, outputFile, signal };
  working.update({ stage: 'testing' });
  const suite = await runSuite(contract, {
    ...how,
    timeLimitSeconds: place.config.timeLimit,
  });
  const { ms, cases, hits, problems } = suite;
  const disturbedPaths = (await tested.disturbed?.()) ?? [];
  const judgement = judgeTests({ ...suite, changedPaths: pathsOf(changes), disturbedPaths }, contract);
  keepCases(place, job.output, cases);
  return {
    ...judgement,
    ...(await changedLineCoverage(place, changes, judgement.outcome === 'green' ? hits : undefined, contract)),
    run: job.run,
    at: new Date().toISOString(),
    ms,
    tree,
    code: tested.hasMore ? '' : await codeIdOf(place, tree),
    command: contract.test,
    changes,
    sandboxed: job.sandbox && true,
    resultProblems: problems,
    output: job.output,
    named: cases !== undefined,
  };
}

export function outputsOf({ red, last, report, recheck, checked }: Work): string[] {
  return [red, last, report?.green, recheck, checked].flatMap((kept) => kept?.output ?? []);
}

/** Also removes the output of the evidence that this replaces. Needs the lock on changes. */
export function updateEvidence(board: Board, item: string, update: Partial<Work>): void {
  const before = outputsOf(readWork(board, item));
  const after = outputsOf(updateWork(board, item, update));
  for (const output of before.filter((name) => !after.includes(name)))
    for (const file of Object.values(outputFiles(board, output))) fs.rmSync(file, { force: true });
}

async function record(board: Board, run: string, found: Evidence): Promise<void> {
  const { lease, item } = requireRun(board, run);
  const { red: earlier } = readWork(board, item.id);
  // With inline tests any failure would pass for red, so only the first one is.
  const settled =
    earlier && (found.outcome === 'failing' || (found.outcome === 'red' && lease.contract?.tests === 'inline'));
  const evidence: Evidence = settled ? { ...found, outcome: 'failing', why: undefined, cause: undefined } : found;
  const { outcome, exitCode, ms, tree, counts, coverage } = evidence;
  const tested = await recordAgentEvent(board, item, lease.agent, {
    type: 'tested',
    data: { run, outcome, exitCode, ms, tree, counts, coverage },
  });
  const red = outcome === 'red' ? evidence : earlier;
  updateEvidence(board, item.id, { red, last: evidence, lastDelivered: false });
  if (red && lease.testsOnly) saveLease(board, { ...lease, testsOnly: false });
  derive(board, () => writeProgress(board, tested));
}

export async function testRun(board: Board, working: Working): Promise<void> {
  const { lease } = requireRun(board, working.job.run ?? '');
  const place = placeOfRun(board, lease);
  const saved = async (): Promise<[Work, FileChange[]]> => {
    const work = await saveChange(board, lease);
    return [work, work.change ? await filesOf(place, work.change) : []];
  };
  if (isPooled(lease.worktree)) await runSetup(place, working);
  const [work, tested] = await saved();
  let changes = tested;
  const found = await gatherEvidence(place, working, lease.contract!, {
    tree: work.live?.seen.tree ?? '',
    hasMore: Object.keys(work.live?.seen.unkept ?? {}).length > 0,
    changes,
    async disturbed() {
      [, changes] = await saved();
      // A suite may write the snapshots that it lacks. Any other edit means that nobody knows what was tested.
      return differingPaths(tested, changes).filter((path) => !isWrittenByTests(path));
    },
  });
  await withChangesLock(board, async () => {
    if (found.outcome === 'red')
      await keepTrees(place, lease.item, 'red', Object.values(await changeOf(place, changes)));
    await changeBoard(board, () => record(board, lease.run, found.outcome === 'void' ? found : { ...found, changes }));
  });
}
