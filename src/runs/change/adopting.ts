// The person's say over which files belong to a change. Nothing on disk moves. All of this needs the lock on changes.
import { type FileChange, pathsOf } from '../../core/changes';
import { editTree } from '../../git/edit-tree';
import { sideOf, versionsIn } from '../../git/objects';
import type { Place } from '../../store/place';
import { pathsHere, withChange, type Work, works } from './work';

const without = (some: readonly string[], gone: readonly string[]): string[] =>
  some.filter((path) => !gone.includes(path));

/** Makes these the item's change to each file. `lying` is how much of that this worktree holds. */
export async function adopt(place: Place, work: Work, files: readonly FileChange[], lying = files): Promise<Work> {
  if (!work.change || !files.length) return work;
  const { base, head } = work.change;
  const edit = (tree: string, side: 'before' | 'after', some = files): Promise<string> =>
    editTree(place, tree, sideOf(some, side));
  const here = work.site && (work.live || pathsHere(work, place).length) ? work.site.present : base;
  const paths = pathsOf(files);
  const next = await withChange(
    place,
    {
      ...work,
      takenIn: [...work.takenIn, ...paths],
      mixed: without(work.mixed, paths),
      unsaved: Object.fromEntries(Object.entries(work.unsaved).filter(([path]) => !paths.includes(path))),
      trouble: work.trouble?.doing === 'land' ? undefined : work.trouble,
    },
    { base: await edit(base, 'before'), head: await edit(head, 'after') },
    await edit(here, 'after', lying),
  );
  works.write(place, next);
  return next;
}

/** The same for what a command changed, which comes on top of what the change has for that file already. */
export async function adoptEdits(place: Place, work: Work, edits: readonly FileChange[]): Promise<Work> {
  if (!work.change) return work;
  const bases = await versionsIn(place, work.change.base, pathsOf(edits));
  return adopt(
    place,
    work,
    edits.map((edit) => (work.paths.includes(edit.path) ? { ...edit, before: bases.get(edit.path) ?? null } : edit)),
  );
}

/** The files stay in the checkout, as the person's own. */
export async function disown(place: Place, work: Work, paths: readonly string[]): Promise<Work> {
  if (!work.change) return work;
  const heads = await versionsIn(place, work.change.head, paths);
  const beside = { ...work.beside, ...Object.fromEntries(paths.map((path) => [path, 'left-out' as const])) };
  return adopt(
    place,
    { ...work, beside },
    paths.map((path) => ({ path, before: heads.get(path) ?? null, after: heads.get(path) ?? null })),
  );
}
