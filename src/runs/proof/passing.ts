// Whether a change passes in a clean tree, for its proof and for its landing. The code without the change is tried only
// after a failure, to see whose that is.
import path from 'node:path';
import type { Change } from '../../core/changes';
import type { Contract } from '../../core/log/events';
import { type Failure, MOST_NAMES, type Passing } from '../../core/proof-record';
import { updateSlot } from '../pool/pool';
import { namesOf, type Ran, type Trial } from './trial';

const KEPT_CHARACTERS = 6000;

export function commandsOf({ tdd, test, checks = [] }: Contract): string[] {
  return [...new Set([...(tdd === 'none' ? [] : [test]), ...checks])];
}

export function failureOf({ command, tests, output }: Failure): Failure {
  return { command, tests: tests.slice(0, MOST_NAMES), output: output.slice(-KEPT_CHARACTERS) };
}

/** What a check that was failing already says only with the change. Numbers are left aside, since lines move. */
function newComplaints(before: Ran, now: Ran, paths: readonly string[]): string | undefined {
  const shapeOf = (line: string): string => line.replace(/[\d\s]+/g, ' ');
  const old = before.output.split('\n').map(shapeOf);
  const lines = now.output.split('\n');
  if (lines.length <= old.length || !paths.some((file) => now.output.includes(path.posix.basename(file))))
    return undefined;
  const fresh = lines.filter((line) => !old.includes(shapeOf(line)) || !old.splice(old.indexOf(shapeOf(line)), 1));
  return fresh.join('\n').trim().slice(-KEPT_CHARACTERS) || undefined;
}

/** The tests fail on both sides. Those that passed without the change are its fault, whatever else is wrong. */
function blameTests(passing: Passing, before: Ran, now: Ran): void {
  const passed = new Set(namesOf(before.cases, 'passed'));
  const broken = now.tests.filter((name) => passed.has(name));
  const failed = new Set(before.tests);
  const isAllOld = now.tests.length > 0 && now.tests.every((name) => failed.has(name));
  if (broken.length) passing.failed ??= failureOf({ ...now, tests: broken });
  else if (isAllOld && passed.size && !now.cases?.some(({ loadFailure }) => loadFailure))
    passing.failedBefore.push({ ...failureOf(now), tests: now.tests });
  else passing.unworkable = failureOf(before);
}

/** Also gives the run of the tests on the change, if there was one. */
export async function judgePassing(
  trial: Trial,
  { base, head }: Change,
  commands: readonly string[],
  paths: readonly string[],
): Promise<{ passing: Passing; tests?: Ran }> {
  const passing: Passing = { passed: [], failedBefore: [] };
  const badSetup = await trial.fill(head);
  const runs: Ran[] = [];
  for (const command of badSetup ? [] : commands) runs.push(await trial.run(command));
  passing.passed = runs.flatMap(({ passed, command }) => (passed ? command : []));
  const result = { passing, tests: runs.find(({ command }) => command === trial.contract.test) };
  if (passing.passed.length === commands.length) return result;

  const badBase = await trial.fill(base);
  passing.unworkable = badBase && failureOf(badBase);
  if (passing.unworkable) return result;
  passing.failed = badSetup && failureOf(badSetup);
  for (const now of runs.filter(({ passed }) => !passed)) {
    const before = await trial.run(now.command);
    if (before.passed) {
      passing.failed = failureOf(now);
      break;
    }
    if (!trial.inheritsAll) {
      trial.inheritsAll = true;
      const inheriting = await trial.run(now.command);
      // The project itself needs a variable, such as the address of a database.
      if (inheriting.passed || inheriting.tests.length < before.tests.length) {
        updateSlot(trial.tree, { needsEnvironment: true });
        return judgePassing(trial, { base, head }, commands, paths);
      }
      trial.inheritsAll = false;
    }
    if (now === result.tests) blameTests(passing, before, now);
    else passing.failedBefore.push({ ...failureOf(now), worse: newComplaints(before, now, paths) });
  }
  return result;
}
