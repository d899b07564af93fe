// A commit must pass. Where a landing would commit other code than was proven, the tests run on that very code first,
// in a clean tree, and so do the contract's checks. What fails without the change too is not the item's fault.
import fs from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import type { Contract } from '../../core/log/events';
import type { Passing } from '../../core/proof-record';
import { codeIdOf } from '../../git/objects';
import { withChangesLock } from '../../store/lock';
import { type Checked, readWork, type Work } from '../change/work';
import { runJobHere, waitForJob, type Working } from '../jobs/job';
import { jobOf } from '../jobs/records';
import { excusing, updateEvidence } from '../proof/kept';
import { commandsOf, judgePassing } from '../proof/passing';
import { type Trial, withTrial } from '../proof/trial';
import { type Candidate, LandingRefusal, missingFromTip } from './candidate';

/** The review has told of these, so the landing does not ask about them again. */
function failedBeforeIn({ proof }: Work): string[] {
  return proof?.passing?.failedBefore.map(({ command }) => command) ?? [];
}

/** `blame` gets the tree after a failure that is the change's. */
export async function check(
  { place, tip, change, work }: Pick<Candidate, 'place' | 'tip' | 'change' | 'work'>,
  working: Working,
  { contract, commands, code }: { contract: Contract; commands: string[]; code: string },
  blame?: (trial: Trial, command: string) => Promise<void>,
): Promise<Checked> {
  const said = { code, commands, output: working.job.output };
  working.update({ stage: 'checking' });
  const passing = await withTrial<Passing>(
    place,
    working,
    { contract: excusing(contract, work), on: tip },
    async (trial) => {
      if (!(await trial.isInReach(change.head)))
        return { passed: [], failedBefore: [], unworkable: { command: commands.join(' && '), tests: [], output: '' } };
      const judged = (await judgePassing(trial, change, commands, work.paths)).passing;
      if (judged.failed) await blame?.(trial, judged.failed.command);
      return judged;
    },
  );
  const { failed, unworkable, failedBefore } = passing;
  // What fails without the change too may do so for want of something that only the checkout has.
  const failure = failed ?? unworkable ?? failedBefore.find(({ command }) => !failedBeforeIn(work).includes(command));
  if (!failure) return { ...said, outcome: 'passed' };
  const { command, tests, output } = failure;
  fs.writeFileSync(working.outputFile, output, { mode: 0o600 });
  return failed ? { ...said, outcome: 'failed', command, tests } : { ...said, outcome: 'unproven', command };
}

/** The commands that have been seen to pass on this very code, or to fail without it. */
function settledFor(code: string, work: Work, { test }: Contract): string[] {
  const { proof, report, last } = work;
  if (proof?.code === code && proof.passing && !proof.passing.unworkable)
    return [...proof.passing.passed, ...failedBeforeIn(work)];
  const isGreen = [report?.green, last].some((evidence) => evidence?.outcome === 'green' && evidence.code === code);
  return [...(isGreen ? [test] : []), ...(proof?.code === code ? (proof.passing?.passed ?? []) : [])];
}

export function unsettledCommands(code: string, work: Work, contract: Contract): string[] {
  const { inLine } = work;
  const passedInLine = inLine?.code === code && inLine.outcome === 'passed' ? inLine.commands : [];
  const settled = [...settledFor(code, work, contract), ...passedInLine];
  return commandsOf(contract).filter((command) => !settled.includes(command));
}

/** Nothing, where there is nothing to check. An earlier result for the same code and commands is used, unless `again` is set. */
export async function checkCandidate(candidate: Candidate, again = false): Promise<Checked | undefined> {
  const { place, item, work, change } = candidate;
  const { contract } = item.history.state;
  if (!contract || change.base === change.head) return undefined;
  const code = await codeIdOf(place, change.head);
  if (!unsettledCommands(code, work, contract).length) return undefined;
  // The board may have begun these very checks in the background.
  const running = jobOf(place, item.id);
  if (running) await waitForJob(place, running, Infinity).catch(() => undefined);
  const now = readWork(place, item.id);
  const commands = unsettledCommands(code, now, contract);
  if (!commands.length) return undefined;
  const { checked: known } = now;
  if (known?.code === code && isDeepStrictEqual(known.commands, commands) && (known.outcome === 'passed' || !again))
    return known;
  return runJobHere(place, { kind: 'check', item: item.id }, async (working) => {
    const checked = await check(candidate, working, { contract, commands, code });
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
