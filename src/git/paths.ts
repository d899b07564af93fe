// The rest of Gateboard names files from the board's root, and git from the top of the worktree.
import fs from 'node:fs';
import path, { posix } from 'node:path';
import { Refusal } from '../core/refusal';
import { localPath } from '../store/local-state';
import type { Place } from '../store/place';

/** Well inside the length of a command line on Windows. */
const MOST_PATHSPEC_CHARACTERS = 8000;

export function topOf({ workDir, prefix }: Place): string {
  return path.resolve(workDir, prefix.replace(/[^/]+/g, '..'));
}

/** Paths are read back from records that anyone can edit, so none may lead out of the worktree or into git's files. */
export function fromTop({ prefix }: Place, file: string): string {
  const joined = posix.join(prefix, file);
  const parts = joined.split(process.platform === 'win32' ? /[\\/:]/ : '/');
  if (!parts.some((part) => /^(\.{0,2}|\.git|git~1)$/i.test(part))) return joined;
  throw new Refusal({ kind: 'pathOutsideRepository', file });
}

export function fromRoot({ prefix }: Pick<Place, 'prefix'>, file: string): string {
  return file.startsWith(prefix) ? file.slice(prefix.length) : posix.relative(`/${prefix}`, `/${file}`);
}

export function onDisk(place: Place, file: string): string {
  return path.join(topOf(place), fromTop(place, file));
}

/** Names paths from the top, or everything where they are too many. */
export function pathspecsFor(paths: Iterable<string>): string[] {
  const pathspecs = [...new Set(paths)].map((file) => `:(literal)${file}`);
  return pathspecs.join().length < MOST_PATHSPEC_CHARACTERS ? pathspecs : ['.'];
}

export async function withScratch<Result>(place: Place, use: (folder: string) => Promise<Result>): Promise<Result> {
  fs.mkdirSync(localPath(place, 'scratch'), { recursive: true });
  const folder = fs.mkdtempSync(localPath(place, 'scratch', 'job-'));
  try {
    return await use(folder);
  } finally {
    await fs.promises.rm(folder, { recursive: true, force: true });
  }
}
