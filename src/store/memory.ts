// A log cannot show that its own last lines were cut off. So the clone remembers each item's log, as it stood at the
// last hold or decision that was written here, in a small git repository of the board's own. The ref
// `refs/seen/<item>/<branch>.<event>` names that log. Refs are never packed, so whether anything is missing can be told
// from their names alone, and the library is loaded only to write or restore a log.
import fs from 'node:fs';
import path from 'node:path';
import { sha256 } from '../core/hash';
import { namesIn, writeWhole } from './files';
import { type Local, localPath } from './local-state';
import type { Place } from './place';
import { branchOf } from './worktrees';

/** The library writes in place, so another process, or the next one after a crash, could meet half an object. */
const wholeWrites = {
  promises: { ...fs.promises, writeFile: async (file: string, content: Uint8Array) => writeWhole(file, content) },
};

const refName = (name: string): string => sha256(name).slice(0, 16);
const refsOf = (place: Local, item: string): string => localPath(place, 'memory', 'refs', 'seen', refName(item));

async function open(
  place: Local,
): Promise<[typeof import('isomorphic-git').default, { fs: typeof wholeWrites; gitdir: string }]> {
  const { default: library } = await import('isomorphic-git');
  const at = { fs: wholeWrites, gitdir: localPath(place, 'memory') };
  if (!fs.existsSync(path.join(at.gitdir, 'HEAD'))) {
    // A first attempt that was cut short leaves a config, at which `init` would stop.
    fs.rmSync(path.join(at.gitdir, 'config'), { force: true });
    await library.init({ ...at, bare: true, defaultBranch: 'main' });
  }
  return [library, at];
}

/** Another branch has a history of its own. */
function eventsOn(place: Place, item: string, branch?: string): { event: string; file: string }[] {
  const folder = refsOf(place, item);
  if (!fs.existsSync(folder)) return [];
  const start = `${refName(branch ?? branchOf(place.root))}.`;
  const names = namesIn(folder).filter((name) => name.startsWith(start));
  return names.map((name) => ({ event: name.slice(start.length), file: path.join(folder, name) }));
}

export async function rememberLog(
  place: Place,
  item: string,
  { event, log, branch = branchOf(place.root) }: { event: string; log: string; branch?: string },
): Promise<void> {
  const [library, at] = await open(place);
  const earlier = eventsOn(place, item, branch).filter((seen) => seen.event !== event);
  const value = await library.writeBlob({ ...at, blob: Buffer.from(log) });
  await library.writeRef({ ...at, ref: `refs/seen/${refName(item)}/${refName(branch)}.${event}`, value, force: true });
  for (const { file } of earlier) fs.rmSync(file, { force: true });
}

export function rememberedEvents(place: Place, item: string): string[] {
  return eventsOn(place, item).map(({ event }) => event);
}

export async function rememberedLog(place: Place, item: string): Promise<string> {
  const [library, at] = await open(place);
  const oids = eventsOn(place, item).map(({ file }) => fs.readFileSync(file, 'utf8').trim());
  const logs = await Promise.all(oids.map((oid) => library.readBlob({ ...at, oid })));
  return logs.map(({ blob }) => Buffer.from(blob).toString()).join('\n');
}

export function forgetLog(place: Place, item: string): void {
  for (const { file } of eventsOn(place, item)) fs.rmSync(file, { force: true });
}

/** Removes the logs that later ones have replaced. Needs the board's lock. */
export function pruneMemory(place: Local): void {
  const filesIn = (folder: string): string[] => namesIn(folder).map((name) => path.join(folder, name));
  const refs = filesIn(localPath(place, 'memory', 'refs', 'seen')).flatMap(filesIn);
  const named = new Set(refs.map((ref) => fs.readFileSync(ref, 'utf8').trim()));
  for (const object of filesIn(localPath(place, 'memory', 'objects')).flatMap(filesIn))
    if (!named.has(path.basename(path.dirname(object)) + path.basename(object))) fs.rmSync(object, { force: true });
}
