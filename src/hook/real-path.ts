import { readlinkSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join, sep } from 'node:path';
import { pathFrom } from '../core/guard/action';

const MOST_LINKS = 40;

/** The answer, or nothing where the path leads nowhere. */
export function orNothing<T>(ask: () => T): T | undefined {
  try {
    return ask();
  } catch {
    return undefined;
  }
}

/** A shell's path as this system writes it: with the home folder for `~`, and a drive for Git Bash's `/c/`. */
export function nativePath(path: string): string {
  const fromHome = path.replace(/^~(?=[\\/]|$)/, () => homedir());
  return sep === '/' ? fromHome : fromHome.replace(/^\/([a-z])(\/|$)/i, '$1:/');
}

/** Where writing to a path would land, even if the file is not there yet or a link dangles. */
export function realPath(path: string, links = 0): string {
  const real = orNothing(() => realpathSync.native(path));
  if (real !== undefined || dirname(path) === path) return real ?? path;
  const folder = realPath(dirname(path), links);
  const joined = join(folder, basename(path));
  const target = links < MOST_LINKS ? orNothing(() => readlinkSync(joined)) : undefined;
  if (target !== undefined) return realPath(pathFrom(folder, target), links + 1);
  return orNothing(() => realpathSync.native(joined)) ?? joined;
}
