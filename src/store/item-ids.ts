import fs from 'node:fs';
import path from 'node:path';
import { matchIds, spelledAsId } from '../core/ids';
import { Refusal, systemCode } from '../core/refusal';
import { awayItems, awayOf, copyOf } from './away';
import { boardFolder } from './board-files';
import { namesIn } from './files';
import type { Place } from './place';

export function itemIds(place: Place): string[] {
  return [...new Set([...namesIn(boardFolder(place, 'items')), ...awayItems(place).map(({ item }) => item)])];
}

/** Every id, and whether it is read from a plain folder of the checkout, or else the copy from its branch. */
export async function itemEntries(place: Place): Promise<Map<string, boolean | string>> {
  const entries = new Map<string, boolean | string>();
  try {
    for (const entry of await fs.promises.readdir(boardFolder(place, 'items'), { withFileTypes: true }))
      if (!entry.name.startsWith('.')) entries.set(entry.name, entry.isDirectory());
  } catch (error) {
    if (systemCode(error) !== 'ENOENT') throw error;
  }
  for (const away of awayItems(place)) entries.set(away.item, copyOf(place, away));
  return entries;
}

/** The id, as its folder spells it, if `name` is one. It reads no other item. */
export function exactId(place: Place, name: string): string | undefined {
  if (!/^[^./\\\0][^/\\\0]{0,200}$/.test(name)) return undefined;
  const folder = path.join(boardFolder(place, 'items'), name);
  const found = fs.lstatSync(folder, { throwIfNoEntry: false });
  if (!found) return awayOf(place, name)?.item;
  return found.isSymbolicLink() ? name : path.basename(fs.realpathSync.native(folder));
}

export function resolveId(place: Place, typed: string): string {
  const exact = exactId(place, typed) ?? exactId(place, spelledAsId(typed));
  const matches = exact ? [exact] : matchIds(typed, itemIds(place));
  const [id] = matches;
  if (!id) throw noSuchItem(typed);
  if (matches.length > 1) throw new Refusal({ kind: 'ambiguousId', typed, matches });
  return id;
}

export function noSuchItem(typed: string): Refusal {
  return new Refusal({ kind: 'noSuchItem', typed });
}
