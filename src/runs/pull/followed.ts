// What was last made of each item's branch, so that an item is read again only when something that bears on it has changed.
import path from 'node:path';
import { branchFor } from '../../core/elsewhere';
import { sha256 } from '../../core/hash';
import { LOG_FILE } from '../../core/item-files';
import { orNothing } from '../../core/or-nothing';
import type { Away } from '../../store/away';
import { boardFolder } from '../../store/board-files';
import { recallBranches } from '../../store/elsewhere';
import { stamp, statIfPresent } from '../../store/files';
import { Records } from '../../store/local-state';
import type { Place } from '../../store/place';
import { works } from '../change/work';
import { branchesByName, itemBranches, localRefFor, tipsOf } from './tips';

export interface Mark {
  item: string;
  /** A stamp of its log in the checkout. */
  log: string;
  /** A digest of its branches, its work and the trust. Empty where following it failed, so that it is tried again. */
  rest: string;
  /** The checked-out commit. It moves all the time, so it is kept only for the few items on which it bears. */
  head?: string;
  state?: Away['state'];
}

export const followed = new Records<{ refs: string; marks: Mark[] }>('followed');

const digestOf = (...facts: unknown[]): string => sha256(JSON.stringify(facts)).slice(0, 16);
const stampOf = (file: string): string => stamp(orNothing(() => statIfPresent(file)));

function logStamps(place: Place): (item: string) => string {
  const items = boardFolder(place, 'items');
  return (item) => stampOf(path.join(items, item, LOG_FILE));
}

function digestOfHead(place: Place): string {
  const here = recallBranches(place).memory?.here;
  return digestOf(here, tipsOf(place)[here?.ref ?? '']);
}

export function digestOfRefs(place: Place): string {
  return digestOf(itemBranches(place), digestOfHead(place), recallBranches(place).memory?.trust);
}

/** Gives any item's mark as things stand, without its `state`. */
export function marksNow(place: Place): (item: string) => Mark {
  const { here, trust } = recallBranches(place).memory ?? {};
  const [byName, logOf, head] = [branchesByName(place), logStamps(place), digestOfHead(place)];
  return (item) => {
    const work = stampOf(works.file(place, item));
    const rest = digestOf(byName.get(branchFor(item)), here?.ref === localRefFor(item), trust, work);
    return { item, log: logOf(item), rest, head };
  };
}

export function isStill(before: Mark, now: Mark): boolean {
  const { log, rest, head = now.head, state } = before;
  return log === now.log && rest === now.rest && head === now.head && state === now.state;
}

/** The log of an item that is shown from its branch is compared whenever it is read. Any other's may now let it be shown. */
export function isFollowed(place: Place): boolean {
  const last = followed.read(place);
  if (last?.refs !== digestOfRefs(place)) return false;
  const logOf = logStamps(place);
  return last.marks.every(({ item, log, state }) => state === 'shown' || log === logOf(item));
}
