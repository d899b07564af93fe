import { readlinkSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, isAbsolute, join, relative, sep } from 'node:path';
import { pathFrom } from '../core/guard/action';
import { orNothing } from '../core/or-nothing';

const MOST_LINKS = 40;

/** A shell's path as this system writes it: with the home folder for `~`, and a drive for `/c/` and `/c:/`. */
export function nativePath(path: string): string {
  const fromHome = path.replace(/^~(?=[\\/]|$)/, () => homedir());
  if (sep === '/') return fromHome;
  // Windows also drops the dots and spaces that end a name.
  return fromHome.replace(/^[\\/]([a-z])(?::[\\/]?|\/|$)/i, '$1:/').replace(/(?<=[^\\/. ])[. ]+(?=[\\/]|$)/g, '');
}

export function isInside(folder: string, path: string): boolean {
  const inside = relative(folder, path);
  return inside.split(sep)[0] !== '..' && !isAbsolute(inside);
}

/** Windows resolves a mapped drive to its share, which VS Code may not read and cmd.exe cannot start in. */
export function onItsDrive(path: string, real: string, resolve: (root: string) => string): string {
  const drive = /^[a-z]:/i.exec(path)?.[0].toUpperCase();
  if (!drive || !real.startsWith('\\\\')) return real;
  const share = resolve(`${drive}\\`).replace(/\\$/, '');
  return `${real}\\`.toLowerCase().startsWith(`${share.toLowerCase()}\\`)
    ? drive + (real.slice(share.length) || '\\')
    : real;
}

function existingRealPath(path: string): string | undefined {
  return orNothing(() => onItsDrive(path, realpathSync.native(path), realpathSync.native));
}

/** Where writing to a path would land, even if the file is not there yet or a link dangles. */
export function realPath(path: string, links = 0): string {
  const real = existingRealPath(path);
  if (real !== undefined || dirname(path) === path) return real ?? path;
  const folder = realPath(dirname(path), links);
  const joined = join(folder, basename(path));
  const target = links < MOST_LINKS ? orNothing(() => readlinkSync(joined)) : undefined;
  if (target !== undefined) return realPath(pathFrom(folder, target), links + 1);
  return existingRealPath(joined) ?? joined;
}
