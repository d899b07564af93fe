// Whether a span is what the person confirmed, and if it is not, why.
import { type FileChange, pathsOf } from '../../core/changes';
import { scopeMatcher } from '../../core/globs';
import { addUpTo, namesChange, stepOf } from '../../core/log/confirmed';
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

/** A done and its `landed` allow one commit between them, so the later one stands for both. */
function oneForEachCommit(dones: readonly Done[]): Done[] {
  return [...new Map(dones.map((done) => [done.of ?? done.id, done])).values()];
}

/**
 * The dones that together name all of a span, each with its files. A squash of several is taken apart by their lists of
 * files, and what several of them changed must follow from their versions. No file may be left over.
 */
export function donesNaming(span: Span, dones: readonly Done[]): Map<Done, string[]> | undefined {
  const names = (done: Done, files: readonly FileChange[]): boolean =>
    namesChange(done, span.patchOf(files), files.map(stepOf));
  const whole = dones.find((done) => names(done, span.files));
  if (whole) return new Map([[whole, pathsOf(span.files)]]);
  const left = new Map(span.files.map((file) => [file.path, file]));
  const parts = new Map<Done, string[]>();
  for (const done of dones.toSorted((a, b) => (b.files?.length ?? 0) - (a.files?.length ?? 0))) {
    const { files: paths = [] } = done;
    const files = paths.flatMap((path) => left.get(path) ?? []);
    if (!paths.length || files.length < paths.length || !names(done, files)) continue;
    parts.set(done, paths);
    for (const path of paths) left.delete(path);
  }
  if (!left.size) return parts;
  const others = oneForEachCommit([...dones, ...parts.keys()]).filter((done) => done.versions && !parts.has(done));
  if (!addUpTo(others, [...left.values()])) return undefined;
  return new Map([...parts, ...others.map((done) => [done, done.files ?? []] as [Done, string[]])]);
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

/** For a change that no done names: those of its files that none of its items may touch. */
export function flawsOfScope(files: readonly FileChange[], items: readonly RangeItem[]): Explained[] {
  const latest = items.flatMap(({ dones }) => dones.at(-1) ?? []);
  const paths = latest.reduce((left, done) => outsideScopeOf(done, left), pathsOf(files));
  return paths.length ? [explained({ kind: 'committedOutsideScope', paths })] : [];
}

/** What is wrong with a change that the `unused` dones do not name, although each of its items has a done. */
export function flawsOfUnnamed({ files }: Span, items: readonly RangeItem[], unused: readonly Done[]): Explained[] {
  const lists = oneForEachCommit(unused).map((done) => new Set(done.files));
  const shared = pathsOf(files).filter((path) => lists.filter((list) => list.has(path)).length > 1);
  return [
    explained(shared.length ? { kind: 'itemsInseparable', paths: shared } : { kind: 'changedAfterDone' }),
    ...flawsOfScope(files, items),
    ...items.flatMap(({ voidSeal }) => voidSeal ?? []),
  ];
}
