import { randomUUID } from 'node:crypto';
import { type FileChange, pathsOf, sameVersion } from '../../core/changes';
import { saveStray } from '../../runs/change/strays';
import type { Place } from '../../store/place';
import { readStrays, type Stray } from '../../store/strays';

export interface Strayed extends FileChange {
  /** The command was slow, so the person may have made this change. */
  slow: boolean;
  /** The file held uncommitted work before, which an agent's undoing would destroy. */
  heldWork: boolean;
}

/**
 * A file is in one stray at a time, which leads back to before the first command that changed it. Gives what is new:
 * not what undoes a stray, nor what another chat's comparison has found already.
 */
export async function recordStrays(
  place: Place,
  changes: readonly Strayed[],
  about: Pick<Stray, 'item' | 'command' | 'permissions'>,
): Promise<{ sure: string[]; unsure: string[] }> {
  const fresh = new Map(changes.map((change) => [change.path, change]));
  const shortened: Stray[] = [];
  let { permissions } = about;
  for (const stray of readStrays(place).filter(({ worktree }) => worktree === place.worktree)) {
    const left = stray.changes.filter(({ path, before, after }) => {
      const change = fresh.get(path);
      if (!change) return true;
      const [undone, known] = [sameVersion(change.after, before), sameVersion(change.after, after)];
      if (undone || known) fresh.delete(path);
      else if (sameVersion(change.before, after))
        fresh.set(path, { ...change, before, heldWork: Boolean(stray.unsure) });
      else return true;
      return known;
    });
    if (left.length === stray.changes.length) continue;
    shortened.push({ ...stray, changes: left });
    permissions = { ...permissions, ...stray.permissions };
  }
  const found = { sure: [] as string[], unsure: [] as string[] };
  for (const unsure of [false, true]) {
    const some = [...fresh.values()].filter(({ slow, heldWork }) => (slow || heldWork) === unsure);
    const files = some.map(({ path, before, after }) => ({ path, before, after }));
    const own = Object.fromEntries(Object.entries(permissions ?? {}).filter(([path]) => fresh.has(path)));
    const stray = {
      ...about,
      permissions: own,
      id: randomUUID(),
      at: new Date().toISOString(),
      worktree: place.worktree,
      unsure,
    };
    if (files.length > 0) await saveStray(place, { ...stray, changes: files });
    found[unsure ? 'unsure' : 'sure'] = pathsOf(files);
  }
  for (const stray of shortened) await saveStray(place, stray);
  return found;
}
