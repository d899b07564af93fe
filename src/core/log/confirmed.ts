// Whether some code is what a done names. docs/format.md describes `patch` and `versions`.
import type { FileChange, Version } from '../changes';
import type { Confirmed } from './events';

type Step = NonNullable<Confirmed['versions']>[number];

export function stepOf({ before, after }: FileChange): Step {
  const name = (version: Version | null): string => (version ? `${version.mode} ${version.blob}` : '');
  return [name(before), name(after)];
}

/** `patch` is blind to where in a file its lines stand. But a file that starts as it did for the done must end so too. */
export function namesChange(
  { change, versions }: Partial<Confirmed>,
  patch: string,
  steps: readonly Step[] = [],
): boolean {
  return (
    change?.patch === patch &&
    steps.every(([before, after], at) => versions?.[at]?.[0] !== before || versions[at][1] === after)
  );
}

/**
 * Whether these dones, in some order, make just these changes. For each file, they must lead from its first version to
 * its last, and leave every other version as often as they reach it.
 */
export function addUpTo(dones: readonly Partial<Confirmed>[], changes: readonly FileChange[]): boolean {
  const balance = new Map<string, number>();
  const count = (path: string, [before, after]: Step, times: number): void => {
    const add = (key: string, amount: number): unknown => balance.set(key, (balance.get(key) ?? 0) + amount);
    add(`${path}\0${before}`, -times);
    add(`${path}\0${after}`, times);
  };
  for (const { files = [], versions = [] } of dones) versions.forEach((step, at) => count(files[at] ?? '', step, 1));
  for (const change of changes) count(change.path, stepOf(change), -1);
  return [...balance.values()].every((amount) => amount === 0);
}
