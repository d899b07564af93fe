// Whether a span is what the person confirmed, and if it is not, why.
import { pathsOf } from '../../core/changes';
import { scopeMatcher } from '../../core/globs';
import type { Done } from '../../core/log/dones';
import { type Explained, explained } from '../../core/refusal';
import type { RangeItem } from './items';
import type { Span } from './spans';

/** The scope may have been matched on a disk on which letter case does not count. */
function outsideScopeOf({ scope = [], beyond = [] }: Done, paths: readonly string[]): string[] {
  const [exact, folded] = [scopeMatcher(scope), scopeMatcher(scope.map((glob) => glob.toLowerCase()))];
  const confirmed = new Set(beyond);
  return paths.filter((path) => !confirmed.has(path) && !exact(path) && !folded(path.toLowerCase()));
}

/**
 * The dones that together name all of a span, each with its files. A squash of several is taken apart by their lists of
 * files. That is sound, since each part must have its done's `patch`, and no file may be left over.
 */
export function donesNaming(span: Span, dones: readonly Done[]): Map<Done, string[]> | undefined {
  const paths = pathsOf(span.files);
  const patch = span.patchOf(paths);
  const whole = dones.find(({ change }) => change.patch === patch);
  if (whole) return new Map([[whole, paths]]);
  const left = new Set(paths);
  const parts = new Map<Done, string[]>();
  for (const done of dones.toSorted((a, b) => (b.files?.length ?? 0) - (a.files?.length ?? 0))) {
    const { files = [], change } = done;
    if (!files.length || !files.every((path) => left.has(path)) || span.patchOf(files) !== change.patch) continue;
    parts.set(done, files);
    for (const path of files) left.delete(path);
  }
  return left.size ? undefined : parts;
}

/** What is wrong with a change that these dones name. */
export function flawsOfNamed(parts: ReadonlyMap<Done, readonly string[]>): Explained[] {
  return [...parts].flatMap(([done, files]) => {
    if (!done.scope) return explained({ kind: 'confirmedUnapproved' });
    const paths = outsideScopeOf(done, files);
    return paths.length ? explained({ kind: 'committedOutsideScope', paths }) : [];
  });
}

/** Why an item can have no commit at all. */
export function whyUnconfirmed(item: RangeItem | undefined): Explained | undefined {
  if (!item) return explained({ kind: 'itemNotCommitted' });
  if (item.obstacle) return item.obstacle;
  if (item.dones.some(({ scope }) => scope)) return undefined;
  if (item.voidSeal) return item.voidSeal;
  return explained(item.dones.length ? { kind: 'confirmedUnapproved' } : { kind: 'notConfirmed', isDone: item.isDone });
}

/** What is wrong with a change that no dones name, although each of its items has one. */
export function flawsOfUnnamed(span: Span, items: readonly RangeItem[]): Explained[] {
  const latest = items.flatMap(({ dones }) => dones.at(-1) ?? []);
  const outside = latest.reduce((paths, done) => outsideScopeOf(done, paths), pathsOf(span.files));
  const shared = pathsOf(span.files).filter((path) => latest.filter(({ files }) => files?.includes(path)).length > 1);
  return [
    explained(shared.length ? { kind: 'itemsInseparable', paths: shared } : { kind: 'changedAfterDone' }),
    ...(outside.length ? [explained({ kind: 'committedOutsideScope', paths: outside })] : []),
    ...items.flatMap(({ voidSeal }) => voidSeal ?? []),
  ];
}
