// A commit must pass. Where a landing would commit other code than was proven, the tests run on that very code first,
// in a clean tree, and so do the contract's checks. What fails without the change too is not the item's fault.
import fs from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { failuresOf, judgeTests } from '../../core/evidence';
import type { Contract } from '../../core/log/events';
import { Refusal } from '../../core/refusal';
import { codeIdOf } from '../../git/objects';
import { runCommand } from '../../proof/command';
import { outputOf, runSuite } from '../../proof/evidence';
import type { Board } from '../../store/board';
import { withChangesLock } from '../../store/lock';
import { type Checked, readWork } from '../change/work';
import { jobOf, runJobHere, waitForJob, type Working } from '../jobs/job';
import { updateEvidence } from '../jobs/testing';
import { fillTree } from '../pool/filling';
import { withTree } from '../pool/pool';
import { environmentOf, runSetup, setupCommand } from '../pool/setup';
import { type Candidate, LandingRefusal, missingFromTip } from './candidate';

interface Failure {
  command: string;
  /** The failing tests, where the runner names them. */
  tests?: string[];
  output: string;
}

/** `commands` are among the contract's tests and checks. After a failed setup, none of them is tried. */
async function failuresIn(
  tree: Board,
  working: Working,
  contract: Contract,
  commands: readonly string[],
): Promise<Failure[]> {
  const { signal, outputFile, job } = working;
  const failed = (command: string, tests?: string[]): Failure => ({
    command,
    tests,
    output: outputOf(tree, job, 30_000),
  });
  working.update({ stage: 'preparing', worktree: tree.worktree });
  try {
    await runSetup(tree, working);
  } catch (error) {
    if (!(error instanceof Refusal) || error.code === 'cancelled') throw error;
    return [{ command: setupCommand(tree) || 'setup', output: `${error.message}\n${error.next}` }];
  }
  working.update({ stage: 'checking' });
  const how = {
    cwd: tree.workDir,
    env: environmentOf(tree),
    timeLimitSeconds: tree.config.timeLimit,
    outputFile,
    signal,
  };
  const failures: Failure[] = [];
  for (const command of commands) {
    if (command === contract.test) {
      const { ending, cases } = await runSuite(contract, how);
      const { outcome } = judgeTests({ ending, cases, changedPaths: [], disturbedPaths: [] }, contract);
      if (outcome !== 'green')
        failures.push(failed(command, cases && failuresOf(cases, contract.knownFailures).map(({ name }) => name)));
    } else {
      const { ending } = await runCommand({ ...how, command });
      if (ending.kind !== 'exited' || ending.exitCode !== 0) failures.push(failed(command));
    }
    if (signal.aborted) throw new Refusal({ kind: 'checksCancelled' });
  }
  return failures;
}

async function check(
  { place, tip, change }: Candidate,
  working: Working,
  contract: Contract,
  commands: string[],
  code: string,
): Promise<Checked> {
  const said = { code, commands, output: working.job.output };
  return withTree(place, async (tree) => {
    await fillTree(tree, tip, change.head);
    const failures = await failuresIn(tree, working, contract, commands);
    if (!failures.length) return { ...said, outcome: 'passed' };
    await fillTree(tree, tip);
    const old = await failuresIn(
      tree,
      working,
      contract,
      commands.filter((one) => failures.some(({ command }) => command === one)),
    );
    const verdicts = failures.flatMap((failure): [Checked, Failure][] => {
      const { command, tests = [] } = failure;
      const before = old.find((one) => one.command === command || !commands.includes(one.command));
      const fresh = tests.filter((name) => !before?.tests?.includes(name));
      if (!before || (before.tests && fresh.length))
        return [[{ ...said, outcome: 'failed', command, tests: fresh }, failure]];
      // It fails without the change too, which may be for want of something that only the checkout has.
      return [[{ ...said, outcome: 'unproven', command }, failure]];
    });
    const [checked, failure] = verdicts.find(([{ outcome }]) => outcome === 'failed') ?? verdicts[0]!;
    fs.writeFileSync(working.outputFile, failure.output, { mode: 0o600 });
    return checked;
  });
}

/** Nothing, where there is nothing to check. An earlier result for the same code and commands is used, unless `again` is set. */
export async function checkCandidate(candidate: Candidate, again = false): Promise<Checked | undefined> {
  const { place, item, work, change } = candidate;
  const { contract } = item.history.state;
  if (!contract || change.base === change.head) return undefined;
  const code = await codeIdOf(place, change.head);
  const proven = [work.report?.green, work.last].some(
    (evidence) => evidence?.outcome === 'green' && evidence.code === code,
  );
  const commands = [...(contract.tdd === 'none' || proven ? [] : [contract.test]), ...(contract.checks ?? [])];
  if (!commands.length) return undefined;
  // The board may have begun these very checks in the background.
  const running = jobOf(place, item.id);
  if (running) await waitForJob(place, running, Infinity).catch(() => undefined);
  const { checked: known } = readWork(place, item.id);
  if (known?.code === code && isDeepStrictEqual(known.commands, commands) && (known.outcome === 'passed' || !again))
    return known;
  return runJobHere(place, { kind: 'check', item: item.id }, async (working) => {
    const checked = await check(candidate, working, contract, commands, code);
    await withChangesLock(place, () => updateEvidence(place, item.id, { checked }));
    return checked;
  });
}

export async function whyChecksRefuse(
  candidate: Candidate,
  checked: Checked | undefined,
): Promise<LandingRefusal | undefined> {
  if (!checked || checked.outcome === 'passed') return undefined;
  const { id } = candidate.item;
  const { items, paths } = await missingFromTip(candidate);
  if (checked.outcome === 'unproven')
    return new LandingRefusal({ kind: 'unproven', item: id, command: checked.command, items, paths }, paths);
  return new LandingRefusal(
    { kind: 'checksFailed', item: id, command: checked.command, tests: checked.tests, items, paths },
    paths,
  );
}
