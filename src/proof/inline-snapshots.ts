// Jest and Vitest write a missing inline snapshot into the test file itself, while the tests run.
import { LIMITS } from '../core/limits';
import { versionsIn } from '../git/objects';
import { readTexts } from '../git/texts';
import type { Place } from '../store/place';
import { textOf } from './project';

const CALL = 'InlineSnapshot(';
const TEMPLATE = /`(?:\\[^]|[^`\\])*`/g;

export const holdsInlineSnapshots = (workDir: string, path: string): boolean =>
  /\.[cm]?[jt]sx?$/.test(path) && textOf(workDir, path).includes(CALL);

/** Jest also formats the file that it writes to. */
const apartFromSnapshots = (source: string): string => source.replace(TEMPLATE, '').replace(/[\s"';,()]/g, '');
const templatesIn = (source: string): number => source.match(TEMPLATE)?.length ?? 0;

/** Of these files, which have changed since they were as in `tree`, those that gained anything but inline snapshots. */
export async function beyondInlineSnapshots(place: Place, tree: string, paths: readonly string[]): Promise<string[]> {
  const holding = paths.filter((path) => holdsInlineSnapshots(place.workDir, path));
  const versions = await versionsIn(place, tree, holding);
  const texts = await readTexts(
    place,
    holding.flatMap((path) => versions.get(path) ?? []),
    LIMITS.changedFileBytes,
  );
  const snapshotted = holding.filter((path) => {
    const [before, now] = [texts.get(versions.get(path)?.blob ?? '') ?? '', textOf(place.workDir, path)];
    return templatesIn(now) > templatesIn(before) && apartFromSnapshots(now) === apartFromSnapshots(before);
  });
  return paths.filter((path) => !snapshotted.includes(path));
}
