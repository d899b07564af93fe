// What this clone keeps of an item's test runs and its proof. Outputs and long lists of names have files of their own.
import fs from 'node:fs';
import type { FileChange } from '../../core/changes';
import type { Contract } from '../../core/log/events';
import type { DeclaredTest, Spot } from '../../core/proof';
import type { Failure, Proof } from '../../core/proof-record';
import type { TestCase } from '../../core/results';
import { outputFiles } from '../../proof/evidence';
import { readRecord, writeRecord } from '../../store/files';
import type { Local } from '../../store/local-state';
import { differingPaths } from '../change/saving';
import { readWork, updateWork, type Work } from '../change/work';

const MOST_FAILURES = 10;
const MOST_NAMES = 20;

/** The tests of a proof by name: their results on the change, and how they fare on the old source. */
export interface Names {
  cases?: TestCase[];
  /** As the change's first test files declare them, so that a report need not load the parser. */
  declared?: DeclaredTest[];
  passedOnOld?: string[];
  failedOnOld?: string[];
  /** Where the tests begin that the change added or edited. */
  touched?: Spot[];
}

export function keepNames(place: Local, { output }: Proof, names: Names): void {
  if (names.cases ?? names.declared?.length) writeRecord(outputFiles(place, output).cases, names);
}

export function namesIn(place: Local, { output }: Proof): Names {
  return readRecord(outputFiles(place, output).cases) ?? {};
}

export function outputsOf({ red, last, report, recheck, checked, inLine, proof }: Work): string[] {
  return [red, last, report?.green, recheck, checked, inLine, proof].flatMap((kept) => kept?.output ?? []);
}

/** Also removes the output of the evidence that this replaces. Needs the lock on changes. */
export function updateEvidence(place: Local, item: string, update: Partial<Work>): void {
  const before = outputsOf(readWork(place, item));
  const after = outputsOf(updateWork(place, item, update));
  for (const output of before.filter((name) => !after.includes(name)))
    for (const file of Object.values(outputFiles(place, output))) fs.rmSync(file, { force: true });
}

/** A proof holds for one change only. */
export function proofOf({ proof }: Work, changes: readonly FileChange[]): Proof | undefined {
  return proof && !differingPaths(proof.changes, changes).length ? proof : undefined;
}

/** The contract, with the tests that were seen to fail without the change among its known failures. */
export function excusing(contract: Contract, { failingAtBase = [] }: Pick<Work, 'failingAtBase'>): Contract {
  return { ...contract, knownFailures: [...contract.knownFailures, ...failingAtBase] };
}

export function rememberingFailure(
  { failedOn = [] }: Work,
  code: string,
  { command, tests }: Omit<Failure, 'output'>,
): Pick<Work, 'failedOn'> {
  return { failedOn: [...failedOn, { code, command, tests: tests.slice(0, MOST_NAMES) }].slice(-MOST_FAILURES) };
}
