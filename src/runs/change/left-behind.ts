// What could not leave a worktree when a run took the change on to another. It is still the item's, and never the person's.
import { filesOf } from '../../git/diff';
import { mergeFilesOnto } from '../../git/merge';
import { editTree } from '../../git/edit-tree';
import { versionsIn } from '../../git/objects';
import { keepTrees } from '../../git/refs';
import { pathsOf } from '../../core/changes';
import { inWorktree, type Place } from '../../store/place';
import { siteOf, type Work } from './work';

/** For a change that has been taken out as far as it would go. */
export async function noteLeftBehind(place: Place, work: Work): Promise<Work> {
  const { change, site } = work;
  if (!change || !site) return work;
  await keepTrees(place, work.item, 'left', [change.base, site.present]);
  return { ...work, site: undefined, leftIn: { worktree: site.worktree, base: change.base, head: site.present } };
}

/** Makes that the site again, of a change that has no other. The change may have got another base since. */
export async function withLeftBehind(board: Place, work: Work): Promise<Work> {
  const { change, site, leftIn } = work;
  const place = leftIn && inWorktree(board, leftIn.worktree);
  if (!change || site || !place) return work;
  const files = await filesOf(place, leftIn);
  const bases = await versionsIn(place, change.base, pathsOf(files));
  const lying = await mergeFilesOnto(place, files, bases);
  const heads = await versionsIn(place, change.head, pathsOf(files));
  // A file that no longer merges is taken to hold the whole of its change, which errs towards leaving it alone.
  const versions = files.map(({ path }) => [path, (lying.has(path) ? lying : heads).get(path) ?? null] as const);
  const found = await siteOf(place, change.base, await editTree(place, change.base, versions));
  return { ...work, leftIn: undefined, site: found.paths.length ? found : undefined };
}
