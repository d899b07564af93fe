// Runs the contract's tests on an item's change, and records what happened.
import { type FileChange, pathsOf } from '../../core/changes';
import { failuresOf, judgeTests } from '../../core/evidence';
import { unmet } from '../../core/gate';
import type { Item } from '../../core/item';
import type { Contract } from '../../core/log/events';
import { personSpokeSinceRed } from '../../core/log/state';
import { MOST_NAMES } from '../../core/proof-record';
import type { TestCase } from '../../core/results';
import { isWrittenByTests } from '../../core/test-files';
import { changeOf, filesOf } from '../../git/diff';
import { codeIdOf } from '../../git/objects';
import { keepTrees } from '../../git/refs';
import { changedLineCoverage } from '../../proof/changed-lines';
import { type Evidence, casesOf, keepCases, runSuite } from '../../proof/evidence';
import { beyondInlineSnapshots } from '../../proof/inline-snapshots';
import { isDependencyFile } from '../../proof/setup-preset';
import { testChangesSince } from '../../proof/test-changes';
import type { Board } from '../../store/board';
import { derive, recordAgentEvent } from '../../store/item-writer';
import { saveLease } from '../../store/leases';
import { withChangesLock } from '../../store/lock';
import { isPooled } from '../../store/place';
import { differingPaths, placeOfRun, saveChange } from '../change/saving';
import { readWork, type Work } from '../change/work';
import { requireRun } from '../live-run';
import { requireOwnCode } from '../pool/environment';
import { sandboxIn } from '../pool/sandbox';
import { runSetup } from '../pool/setup';
import { writeProgress } from '../progress';
import { excusing, proofOf, rememberingFailure, updateEvidence } from '../proof/kept';
import { currentStanding } from '../standing';
import { changeBoard } from '../transaction';
import type { Working } from './job';

interface Tested {
  tree: string;
  /** The worktree also holds files that `tree` lacks, so the result says nothing sure of that alone. */
  hasMore?: boolean;
  changes: FileChange[];
  /** Gives the files of the change that were edited while the tests ran. */
  disturbed?(): Promise<string[]>;
  /** Gives the contract by which these results are to be judged. */
  excused?(cases: TestCase[]): Promise<Contract>;
}

/** Runs the tests and judges their result, but writes nothing to the board. */
export async function gatherEvidence(
  place: Board,
  working: Working,
  contract: Contract,
  tested: Tested,
): Promise<Evidence> {
  const { job, signal, outputFile } = working;
  const { tree, changes } = tested;
  const sandbox = sandboxIn(place, job.sandbox);
  const env = await requireOwnCode(place, contract.test, sandbox);
  const how = { cwd: place.workDir, env, sandbox, outputFile, signal };
  working.update({ stage: 'testing' });
  const suite = await runSuite(contract, {
    ...how,
    timeLimitSeconds: place.config.timeLimit,
  });
  const { ms, cases, hits, problems } = suite;
  const disturbedPaths = await beyondInlineSnapshots(place, tree, (await tested.disturbed?.()) ?? []);
  const judged = (cases && (await tested.excused?.(cases))) ?? contract;
  const judgement = judgeTests({ ...suite, changedPaths: pathsOf(changes), disturbedPaths }, judged);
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
    resultProblems: problems,
    output: job.output,
    named: cases !== undefined,
  };
}

async function lostFromRed(
  place: Board,
  item: Item,
  contract: Contract,
  green: Evidence,
): Promise<string[] | undefined> {
  const { red } = readWork(place, item.id);
  if (!red) return undefined;
  const { redUndone, fate } = await testChangesSince(place, red, { ...green, cases: casesOf(place, green) }, contract);
  const isLost = fate ? !fate.passed.length && (redUndone || !personSpokeSinceRed(item.history.state)) : redUndone;
  return isLost ? [...(fate?.gone ?? []), ...(fate?.skipped ?? [])].slice(0, MOST_NAMES) : undefined;
}

/** A failure for want of an install says nothing about luck, and looks like a file that does not load. */
function failureToRemember(board: Board, work: Work, contract: Contract, found: Evidence): Partial<Work> {
  if (found.outcome === 'green' || found.outcome === 'void' || !found.code) return {};
  const failures = failuresOf(casesOf(board, found) ?? [], contract.knownFailures);
  const tests = failures.flatMap(({ name, loadFailure }) => (loadFailure ? [] : name));
  if ((found.named && !tests.length) || work.paths.some(isDependencyFile)) return {};
  return rememberingFailure(work, found.code, { command: found.command, tests });
}

async function record(board: Board, run: string, found: Evidence, known: Pick<Work, 'failingAtBase'>): Promise<void> {
  const { lease, item } = requireRun(board, run);
  const work = readWork(board, item.id);
  const contract = excusing(lease.contract!, known);
  // With inline tests any failure would pass for red, so only the first one is.
  const settled =
    (work.red ?? work.skippedRed) &&
    (found.outcome === 'failing' || (found.outcome === 'red' && contract.tests === 'inline'));
  const evidence: Evidence = settled
    ? { ...found, outcome: 'failing', cause: undefined, why: found.cause ? undefined : found.why }
    : found;
  const { outcome, exitCode, ms, tree, counts, coverage } = evidence;
  const tested = await recordAgentEvent(board, item, lease.agent, {
    type: 'tested',
    data: { run, outcome, exitCode, ms, tree, counts, coverage },
  });
  const red = outcome === 'red' ? evidence : work.red;
  const remembered = failureToRemember(board, work, contract, evidence);
  updateEvidence(board, item.id, { ...known, ...remembered, red, last: evidence, lastDelivered: false });
  if (red && lease.testsOnly) saveLease(board, { ...lease, testsOnly: false });
  derive(board, () => writeProgress(board, tested));
}

/** Whether the change is now ready for a proof that it has not had. */
export async function testRun(board: Board, working: Working): Promise<boolean> {
  const live = requireRun(board, working.job.run ?? '');
  const { lease, item } = live;
  const place = placeOfRun(board, lease);
  const saved = async (): Promise<[Work, FileChange[]]> => {
    const work = await saveChange(board, lease);
    return [work, work.change ? await filesOf(place, work.change) : []];
  };
  if (isPooled(lease.worktree)) await runSetup(place, working);
  const [work, tested] = await saved();
  const known = { failingAtBase: work.failingAtBase };
  const contract = (): Contract => excusing(lease.contract!, known);
  let changes = tested;
  let found = await gatherEvidence(place, working, contract(), {
    tree: work.live?.seen.tree ?? '',
    hasMore: Object.keys(work.live?.seen.unkept ?? {}).length > 0,
    changes,
    async disturbed() {
      [, changes] = await saved();
      // A suite may write the snapshots that it lacks. Any other edit means that nobody knows what was tested.
      return differingPaths(tested, changes).filter((path) => !isWrittenByTests(path));
    },
    async excused(cases) {
      if (!cases.some(({ status }) => status === 'failed')) return contract();
      const { failingAtBase } = await import('../proof/base-failures');
      known.failingAtBase ??= await failingAtBase(place, working, { contract: contract(), work, changes, cases });
      return contract();
    },
  });
  if (found.outcome !== 'void') found = { ...found, changes };
  if (found.outcome === 'green') found.lostFromRed = await lostFromRed(place, item, contract(), found);
  await withChangesLock(board, async () => {
    if (found.outcome === 'red')
      await keepTrees(place, lease.item, 'red', Object.values(await changeOf(place, changes)));
    if (found.outcome === 'green') working.update({ stage: 'proving' });
    await changeBoard(board, () => record(board, lease.run, found, known));
  });
  if (found.outcome !== 'green' || !changes.length) return false;
  const { standing, work: now } = await currentStanding(board, live, readWork(board, item.id));
  const proof = proofOf(now, changes);
  return (
    !unmet({ ...standing, proof: undefined }).length && (!proof || Boolean(proof.cancelled ?? proof.passing?.failed))
  );
}
