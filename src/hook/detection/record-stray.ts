import { randomUUID } from 'node:crypto';
import type { FileChange } from '../../core/changes';
import type { Place } from '../../store/place';
import { readStrays, removeStray, saveStray, type Stray } from '../../store/strays';
import { sameVersion } from '../../workspace/archive';

/**
 * A file is in one stray at a time, which leads back to before the first command that changed it. Gives what is new:
 * not what undoes a stray, nor what another chat's comparison has found already.
 */
export function recordStray(place: Place, found: Omit<Stray, 'id' | 'at'>): FileChange[] {
  const fresh = new Map(found.changes.map((change) => [change.path, change]));
  const shortened: Stray[] = [];
  for (const stray of readStrays(place).filter(({ tree }) => tree === found.tree)) {
    const changes = stray.changes.filter(({ path, before, after }) => {
      const change = fresh.get(path);
      if (!change) return true;
      const [undone, known] = [sameVersion(change.after, before), sameVersion(change.after, after)];
      if (undone || known) fresh.delete(path);
      else if (sameVersion(change.before, after)) fresh.set(path, { ...change, before });
      else return true;
      return known;
    });
    if (changes.length < stray.changes.length) shortened.push({ ...stray, changes });
  }
  const changes = [...fresh.values()];
  if (changes.length > 0) saveStray(place, { ...found, id: randomUUID(), at: new Date().toISOString(), changes });
  for (const stray of shortened) (stray.changes.length > 0 ? saveStray : removeStray)(place, stray);
  return changes;
}
