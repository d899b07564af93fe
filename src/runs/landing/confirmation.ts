// What the person's seal says of the code that they confirm, so that any clone can hold a commit to it.
import { type Change, pathsOf } from '../../core/changes';
import { scopeMatcher } from '../../core/globs';
import type { Item } from '../../core/item';
import { LIMITS } from '../../core/limits';
import { stepOf } from '../../core/log/confirmed';
import type { Confirmed } from '../../core/log/events';
import { scopeOf } from '../../core/log/state';
import { filesOf, patchIdOf } from '../../git/diff';
import type { Place } from '../../store/place';

/** `seen` is the change that was reviewed, and `landed` that of its commit, after the merge and the person's hooks. */
export async function confirmation(place: Place, item: Item, seen: Change, landed: Change): Promise<Confirmed> {
  const { contract, granted } = item.history.state;
  const [patch, changed] = await Promise.all([patchIdOf(place, landed), filesOf(place, landed)]);
  const files = pathsOf(changed);
  const inScope = scopeMatcher(contract ? scopeOf(contract, granted) : []);
  const beyond = files.filter((path) => !inScope(path));
  return {
    change: { base: seen.base, head: seen.head, patch },
    ...(files.length <= LIMITS.confirmedFiles && { files, versions: changed.map(stepOf) }),
    ...(beyond.length > 0 && { beyond }),
  };
}
