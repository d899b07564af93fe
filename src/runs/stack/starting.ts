// Gives a run's worktree the changes on top of which it starts. Needs the lock on changes.
import type { Item } from '../../core/item';
import { Refusal } from '../../core/refusal';
import type { Board } from '../../store/board';
import { isPersons, isPooled, personsCheckout } from '../../store/place';
import { branchOf } from '../../store/worktrees';
import { putIn } from '../change/moving';
import { pathsHere, readWork, type Work } from '../change/work';
import { fillTree } from '../pool/filling';
import { fateOf, footingFor, withAllBeneath } from './beneath';
import { groundOf } from './ground';

export async function layGround(place: Board, item: Item): Promise<Pick<Work, 'standsOn' | 'madeFor'>> {
  const footing = footingFor(place, item);
  if (isPooled(place.worktree)) {
    const { commit, standsOn } = await groundOf(place, item.id, footing);
    await fillTree(place, commit);
    return { standsOn, madeFor: branchOf(personsCheckout(place).workDir) };
  }
  for (const { id, state } of withAllBeneath(place, footing, item.id)) {
    const work = readWork(place, id);
    if (state !== 'reported' || pathsHere(work, place).length === work.paths.length) continue;
    // A worktree that a host made may be deleted at any time, so no other item's change is moved there.
    if (!isPersons(place)) throw new Refusal({ kind: 'dependencyElsewhere', item: item.id, dependency: id });
    await putIn(place, work);
  }
  const reported = footing.filter((id) => fateOf(place, id) === 'reported');
  return {
    standsOn: reported.map((id) => ({ item: id, head: readWork(place, id).change?.head ?? '' })),
    madeFor: undefined,
  };
}
