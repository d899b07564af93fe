// What a proof finds in a change without running it.
import { type FileChange, pathsOf, sameVersion } from '../../core/changes';
import type { Contract } from '../../core/log/events';
import type { Spot } from '../../core/proof';
import type { Proof } from '../../core/proof-record';
import { changeOf } from '../../git/diff';
import { scanChange } from '../../proof/scan/scan';
import { possibleSecretsIn } from '../../proof/scan/secrets';
import { changedSources } from '../../proof/sources';
import { flawsInTests } from '../../proof/tests/flaws';
import { bentSinceRed } from '../../proof/tests/since-red';
import type { Board } from '../../store/board';
import type { Work } from '../change/work';
import type { Subject } from './replay';
import type { TestCase } from '../../core/results';
import type { ChangedSource } from '../../proof/syntax/parser';

const MOST_FINDINGS = 100;
const MEDIA = /\.(png|jpe?g|gif|webp|avif|ico|woff2?|[ot]tf|mp[34]|wav|ogg|pdf)$/i;

export function unreadPaths({ changes, sources }: Subject): string[] {
  const read = new Set(sources.flatMap(({ path, after }) => (after ? path : [])));
  const files = changes.filter(({ path, after }) => after?.mode.startsWith('100') && !MEDIA.test(path));
  return pathsOf(files)
    .filter((path) => !read.has(path))
    .slice(0, MOST_FINDINGS);
}

/** The files that have been edited since red, from how they were then. */
export async function sourcesSinceRed(
  place: Board,
  programs: string,
  { red }: Work,
  changes: readonly FileChange[],
  contract: Contract,
): Promise<ChangedSource[]> {
  const now = new Map(changes.map(({ path, after }) => [path, after]));
  const edited = (red?.changes ?? []).flatMap(({ path, after: before }) => {
    const after = now.get(path);
    return before && after && !sameVersion(before, after) ? { path, before, after } : [];
  });
  return edited.length ? changedSources(place, programs, await changeOf(place, edited), contract) : [];
}

export function findingsIn(
  { sources, criteria }: Subject,
  sinceRed: readonly ChangedSource[],
  { contract, cases, secrets }: { contract: Contract; cases?: TestCase[]; secrets: readonly Spot[] },
): Proof['read'] {
  const isAt = (spots: readonly Spot[], { path, line }: Spot): boolean =>
    spots.some((spot) => spot.path === path && spot.line === line);
  const flaws = flawsInTests(sources, cases);
  const bent = bentSinceRed(sinceRed).filter((finding) => !isAt(flaws, finding));
  return [...flaws, ...bent, ...scanChange(sources, contract, criteria), ...possibleSecretsIn(sources)]
    .filter((finding) => !isAt(secrets, finding))
    .slice(0, MOST_FINDINGS);
}
