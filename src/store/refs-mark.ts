// Tells, without starting git, that no branch has moved. Git writes a loose ref by renaming a file into its folder,
// which changes the folder's time, and it replaces `packed-refs` and a reftable's list whole.
import fs from 'node:fs';
import path from 'node:path';
import { sha256 } from '../core/hash';
import { orNothing } from '../core/or-nothing';
import { stamp, statIfPresent } from './files';
import type { Place } from './place';
import { findWorktree } from './worktrees';

export interface RefsMark {
  /** The folders of loose refs, from git's common directory. A new one changes its parent. */
  folders: string[];
  /** Empty where something changed so recently that it could change again without its times moving. */
  stamp: string;
}

/** File times follow a clock that ticks every few milliseconds. FAT counts in two seconds. */
const SETTLE_MS = { fine: 50, coarse: 2100 };

function stampOf({ root, gitCommonDir }: Place, folders: readonly string[], asOfMs: number): string {
  const gitDir = findWorktree(root)?.gitDir ?? gitCommonDir;
  const stats = [
    ...['HEAD', 'reftable/tables.list'].map((name) => path.join(gitDir, name)),
    ...['packed-refs', 'reftable/tables.list', ...folders].map((name) => path.join(gitCommonDir, name)),
  ].map((file) => statIfPresent(file));
  // A time far ahead comes from another clock, and the next write will move it.
  const isSettled = ({ mtimeMs, mtimeNs }: fs.BigIntStats): boolean => {
    const margin = SETTLE_MS[mtimeNs % 10_000_000n ? 'fine' : 'coarse'];
    return mtimeMs < asOfMs - margin || mtimeMs > Date.now() + margin;
  };
  return stats.every((stat) => !stat || isSettled(stat)) ? sha256(stats.map(stamp).join('\n')) : '';
}

export function markRefs(place: Place): RefsMark {
  const asOfMs = Date.now();
  const folders = ['refs/heads', 'refs/remotes'];
  for (const folder of folders) {
    const entries = orNothing(() => fs.readdirSync(path.join(place.gitCommonDir, folder), { withFileTypes: true }));
    for (const entry of entries ?? []) if (entry.isDirectory()) folders.push(`${folder}/${entry.name}`);
  }
  return { folders, stamp: stampOf(place, folders, asOfMs) };
}

export function refsStandStill(place: Place, mark: RefsMark): boolean {
  return mark.stamp !== '' && mark.stamp === stampOf(place, mark.folders, Date.now());
}
