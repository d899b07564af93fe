// An item that is on its own branch, for a pull request, is not in the checkout, where its files would be in the way of
// `git pull`. The board reads it from a copy of the branch's folder instead, for as long as the checkout's log holds
// nothing that the branch's lacks. Nothing is written to that copy: a write first brings the folder into the checkout.
import fs from 'node:fs';
import path from 'node:path';
import { sha256 } from '../core/hash';
import { LOG_FILE } from '../core/item-files';
import { orNothing } from '../core/or-nothing';
import { boardFolder, writeBoardFile } from './board-files';
import { namesIn, statIfPresent, writeWhole } from './files';
import { contentMark } from './journal';
import { type Local, localPath, Records } from './local-state';
import { type PublicKey, publishKey, readTrustedKeys } from './people';
import type { Place } from './place';

/** A folder's files, by their paths in it. */
export type Files = ReadonlyMap<string, Buffer>;

export interface Away {
  item: string;
  commit: string;
  /** `home`: the checkout has the item, although its branch exists. `gone`: no branch has it any more. */
  state: 'shown' | 'home' | 'gone';
  /** This clone made its change. */
  own: boolean;
  /** Those on the branch that have sealed something in its log. */
  keys: PublicKey[];
  files: string[];
  /** Marks of what the checked-out commit has in the folder. Any other content there is somebody's edit. */
  committed: string[];
}

export const aways = new Records<Away>('away');

/** The item whose folder is on its way into the checkout. Half of one would be in the way of a pull. */
export const homecoming = new Records<string>('homecoming');

const copiesOf = (place: Local, item: string): string => localPath(place, 'awayFolder', sha256(item).slice(0, 16));

export function copyOf(place: Local, { item, commit }: Away): string {
  return path.join(copiesOf(place, item), commit);
}

function plainContent(file: string): Buffer | undefined {
  return statIfPresent(file)?.isFile() ? fs.readFileSync(file) : undefined;
}

export function logIn(folder: string): string {
  return plainContent(path.join(folder, LOG_FILE))?.toString() ?? '';
}

export function logInCheckout(place: Place, item: string): string {
  return orNothing(() => logIn(boardFolder(place, 'items', item))) ?? '';
}

/** The lines of a log that another lacks. */
export function linesBeyond(log: string, other: string): string[] {
  const known = new Set(other.split(/\r?\n/));
  return log.split(/\r?\n/).filter((line) => line && !known.has(line));
}

function stands(place: Place, away: Away): boolean {
  const log = away.state === 'home' ? '' : logIn(copyOf(place, away));
  return log !== '' && !linesBeyond(logInCheckout(place, away.item), log).length;
}

/** Nothing, for an item that is read from the checkout. */
export function awayOf(place: Place, item: string): Away | undefined {
  const away = fs.existsSync(aways.file(place, item)) ? aways.read(place, item) : undefined;
  return away?.item === item && stands(place, away) ? away : undefined;
}

export function awayItems(place: Place): Away[] {
  return aways.all(place).filter((away) => stands(place, away));
}

/** Needs the board's lock. */
export function keepAway(place: Local, away: Omit<Away, 'files'>, files: Files): void {
  const record = { ...away, files: [...files.keys()] };
  for (const [name, content] of files)
    writeWhole(path.join(copyOf(place, record), name), content, { durable: away.own });
  aways.write(place, record, away.item);
  for (const older of namesIn(copiesOf(place, away.item)).filter((commit) => commit !== away.commit))
    fs.rmSync(path.join(copiesOf(place, away.item), older), { recursive: true, force: true });
}

export function forgetAway(place: Local, item: string): void {
  aways.remove(place, item);
  fs.rmSync(copiesOf(place, item), { recursive: true, force: true });
}

/** Writes one file of an item's folder in the checkout, or removes it, unless it holds something that `mayGo` keeps. */
export function replaceInCheckout(
  place: Place,
  item: string,
  name: string,
  content: Buffer | undefined,
  mayGo: (mark: string) => boolean,
): void {
  const parts = name.split('/');
  const file = path.join(boardFolder(place, 'items', item, ...parts.slice(0, -1)), parts.at(-1) ?? '');
  const [before, after] = [plainContent(file)?.toString(), content?.toString()];
  if (before === after || (before !== undefined && !mayGo(contentMark(before)))) return;
  writeBoardFile(place, file, before, content);
  if (content) return;
  for (let depth = parts.length - 1; depth >= 0; depth--)
    orNothing(() => fs.rmdirSync(boardFolder(place, 'items', item, ...parts.slice(0, depth))));
}

function putInCheckout(place: Place, away: Away): void {
  const { item } = away;
  for (const name of away.files) {
    const content = plainContent(path.join(copyOf(place, away), name));
    if (content)
      replaceInCheckout(place, item, name, content, (mark) => name === LOG_FILE || away.committed.includes(mark));
  }
  const trusted = readTrustedKeys(place);
  for (const person of away.keys.filter(({ key }) => trusted.includes(key))) publishKey(place, person);
  aways.write(place, { ...away, state: 'home' }, item);
}

/** After a kill too. Needs the board's lock. */
export function finishHomecoming(place: Place): void {
  const item = homecoming.read(place);
  try {
    const away = item && awayOf(place, item);
    if (away) putInCheckout(place, away);
  } finally {
    homecoming.remove(place);
  }
}

/** Puts the folder into the checkout, around any edit that was made there. Needs the board's lock. */
export function bringHome(place: Place, item: string): void {
  if (!awayOf(place, item)) return;
  homecoming.write(place, item);
  finishHomecoming(place);
}
