// Whose seals count in a range: the keys at its start, less what a retirement anywhere in it takes away.
import { posix } from 'node:path';
import { type FileChange, pathsOf } from '../../core/changes';
import { orNothing } from '../../core/or-nothing';
import { type Problem, problemAt, problemIn } from '../../core/problems';
import { judgeRetirements, readRetirement, type Retirement, RETIREMENT_SUFFIX } from '../../core/retirements';
import type { Reason } from '../../core/wording/reasons';
import { blobsIn, objectsNamed } from '../../git/history';
import { type PublicKey, keyIn } from '../../store/people';
import { BOARD_FOLDER } from '../../store/place';
import { verifies } from '../../store/seals';
import { onBoard, type Range } from './range';

export interface RangeKeys {
  trusted: string[];
  retirements: Retirement[];
  added: PublicKey[];
  /** The keys that the range retires, and by whom. */
  retired: (PublicKey & { by: string })[];
  problems: Problem[];
}

/** Files of people/, each with its blob. */
type Listing = (readonly [name: string, blob: string])[];

export function keyLabel({ name, file }: PublicKey): string {
  return `${name} (people/${file})`.trim();
}

/** At A, as a merge of B would leave it, and all that any commit of the range has had there. */
async function listingsOf(range: Range): Promise<Record<'start' | 'merged' | 'passing', Listing>> {
  const people = `${BOARD_FOLDER}/people`;
  const written = (files: readonly FileChange[]): Listing =>
    files.flatMap(({ path, after }): Listing =>
      after?.mode.startsWith('100') && posix.dirname(path) === people ? [[posix.basename(path), after.blob]] : [],
    );
  const start = [...(await blobsIn(range, range.from, onBoard(range, 'people')))];
  const changed = new Set(pathsOf(range.changed));
  return {
    start,
    merged: [...start.filter(([name]) => !changed.has(`${people}/${name}`)), ...written(range.changed)],
    passing: [...range.commits.values()].flatMap(({ files }) => written(files)),
  };
}

export async function keysOf(range: Range): Promise<RangeKeys> {
  const { start, merged, passing } = await listingsOf(range);
  const all = [...start, ...merged, ...passing];
  const texts = await objectsNamed(range, [...new Set(all.map(([, blob]) => blob))]);
  const named = (listing: Listing, suffix: string): Listing =>
    listing.filter(([name]) => name.endsWith(suffix) && !name.startsWith('.'));
  const read = (blob: string): Retirement => readRetirement(texts.get(blob) ?? '', verifies);
  const keysIn = (listing: Listing): PublicKey[] =>
    named(listing, '.pub').flatMap(([name, blob]) => keyIn(name, texts.get(blob) ?? '') ?? []);
  const retirementsIn = (listing: Listing): Retirement[] =>
    named(listing, RETIREMENT_SUFFIX).flatMap(([, blob]) => orNothing(() => read(blob)) ?? []);
  const rawKeysIn = (listing: Listing): string[] => keysIn(listing).map(({ key }) => key);
  const has = (some: readonly Retirement[], { id }: Retirement): boolean => some.some((one) => one.id === id);
  const publicKey = (key: string): PublicKey =>
    keysIn(all).find((known) => known.key === key) ?? { key, name: key, file: '' };

  const trusted = rawKeysIn(start);
  const before = judgeRetirements(retirementsIn(start), [], trusted);
  const settled = before.counting.filter((one) => !before.disputed.includes(one));
  const { counting } = judgeRetirements(retirementsIn(all), settled, trusted);
  const retirements = [...settled, ...counting.filter((one) => !has(settled, one))];
  const added = [...new Map(keysIn(all).map((known) => [known.key, known])).values()].filter(
    ({ key }) => !trusted.includes(key),
  );
  const brought = retirements.filter((one) => !has(before.counting, one));

  // A fresh clone will know only the files, so they must say the same after the merge.
  const after = judgeRetirements(retirementsIn(merged), [], rawKeysIn(merged)).counting;
  const problems = [...settled, ...brought]
    .filter((one) => !has(after, one))
    .map(({ key }) => problemAt('people', undefined, { kind: 'retirementUndone', key: keyLabel(publicKey(key)) }));
  for (const [name, blob] of named(merged, RETIREMENT_SUFFIX)) {
    if (start.some(([, known]) => known === blob)) continue;
    const file = `people/${name}`;
    try {
      const one = read(blob);
      if (!has(retirements, one)) problems.push(problemAt(file, undefined, whyVoid(one.sealedWith, trusted, added)));
    } catch (error) {
      problems.push(problemIn(file, error));
    }
  }
  return { trusted, retirements, added, retired: brought.map(({ key, by }) => ({ ...publicKey(key), by })), problems };
}

export function whyUntrusted(keys: readonly string[], added: readonly PublicKey[]): Reason {
  const known = added.filter(({ key }) => keys.includes(key));
  return known.length ? { kind: 'sealedByAddedKey', keys: known.map(keyLabel) } : { kind: 'sealedByUnknownKey' };
}

function whyVoid(key: string, trusted: readonly string[], added: readonly PublicKey[]): Reason {
  return trusted.includes(key) ? { kind: 'voidRetirement', isRetired: true } : whyUntrusted([key], added);
}
