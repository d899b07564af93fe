import fs from 'node:fs';
import path from 'node:path';
import { judgeTests } from '../../core/evidence';
import { canonical, sha256 } from '../../core/hash';
import type { Contract } from '../../core/log/events';
import type { Board } from '../../store/board';
import { namesIn } from '../../store/files';
import { derive, recordAgentEvent } from '../../store/item-writer';
import { saveLease } from '../../store/leases';
import { takeSnapshot } from '../../workspace/snapshot';
import { runCommand } from '../../workspace/testing/command';
import { namesOnlyFiles } from '../../workspace/testing/junit';
import { prepareResultFiles, readResults } from '../../workspace/testing/result-files';
import { requireRun } from '../runs/live-run';
import { changeSoFar, pathsOf, treeChanges } from '../work/change';
import { writeProgress } from '../work/progress';
import { readWork, updateWork, workspaceOf } from '../work/record';
import type { Evidence, Work } from '../work/record';
import { changedLineCoverage } from './coverage';
import type { Job } from './job';

/** Runs the contract's command, and notes all that can be known of it. It writes nothing to the board. */
export async function gatherEvidence(
  board: Board,
  job: Job,
  contract: Contract,
  signal: AbortSignal,
): Promise<Evidence> {
  const ws = workspaceOf(board, job);
  const { run, outputFile } = job;
  const mark = await prepareResultFiles(ws, contract);
  const snapshot = await takeSnapshot(ws);
  const { whole: changes } = await changeSoFar(board, readWork(board, job.item), contract, snapshot);
  const timeLimitSeconds = board.config.timeLimit;
  const { ending, ms } = await runCommand({
    command: contract.test,
    cwd: job.tree,
    sandbox: job.sandbox,
    timeLimitSeconds,
    outputFile,
    signal,
  });
  // A suite may leave new files behind. An edit to a file that was there means that nobody knows what was tested.
  const disturbed = (await treeChanges(ws, snapshot, await takeSnapshot(ws), contract)).filter(({ before }) => before);
  const { cases: listed, hits, problems } = await readResults(ws, contract, mark);
  const cases = job.sandbox && listed && namesOnlyFiles(listed) ? undefined : listed;
  if (cases !== listed) problems.push("In the agent's sandbox the runner named only files, not tests.");
  const judgement = judgeTests(
    { ending, cases, changedPaths: pathsOf(changes), disturbedPaths: pathsOf(disturbed) },
    contract,
  );
  return {
    ...judgement,
    ...(await changedLineCoverage(ws, changes, judgement.outcome === 'green' ? hits : undefined, contract)),
    run,
    at: new Date().toISOString(),
    ms: Math.round(ms),
    tree: sha256(canonical(snapshot)),
    command: contract.test,
    snapshot,
    changes,
    cases,
    resultProblems: problems,
    outputFile,
  };
}

function dropOldOutput({ red, last, report, recheck }: Work, folder: string): void {
  const kept = [red, last, report?.green, recheck].map((evidence) => evidence?.outputFile);
  for (const name of namesIn(folder)) {
    if (!kept.includes(path.join(folder, name))) fs.rmSync(path.join(folder, name), { force: true });
  }
}

/** Needs the board's lock. */
export function recordEvidence(board: Board, job: Job, found: Evidence): void {
  const folder = path.dirname(job.outputFile);
  if (!job.run) {
    const recheck = { ...found, why: found.outcome === 'void' ? found.why : undefined };
    if (recheck.outcome === 'red') recheck.outcome = 'failing';
    return dropOldOutput(updateWork(board, job.item, { recheck }), folder);
  }
  const { lease, item } = requireRun(board, job.run);
  const { red: earlier } = readWork(board, item.id);
  // With inline tests any failure would pass for red, so only the first one is.
  const settled =
    earlier && (found.outcome === 'failing' || (found.outcome === 'red' && lease.contract?.tests === 'inline'));
  const evidence: Evidence = settled ? { ...found, outcome: 'failing', why: undefined } : found;
  const { outcome, exitCode, ms, tree, counts, coverage } = evidence;
  const data = { run: lease.run, outcome, exitCode, ms, tree, counts, coverage };
  const tested = recordAgentEvent(board, item, lease.agent, { type: 'tested', data });
  const red = outcome === 'red' ? evidence : earlier;
  dropOldOutput(updateWork(board, item.id, { red, last: evidence, lastDelivered: false }), folder);
  if (red && lease.testsOnly) saveLease(board, { ...lease, testsOnly: false });
  derive(board, () => writeProgress(board, tested));
}
