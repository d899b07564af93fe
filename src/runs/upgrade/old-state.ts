// The local state of Gateboard 0.1.0, as far as it holds anybody's work.
import fs from 'node:fs';
import path from 'node:path';
import type { FileChange, Version } from '../../core/changes';
import type { TestCase } from '../../core/results';
import type { Receipt } from '../../core/views/queue';
import type { Evidence } from '../../proof/evidence';
import type { Lease } from '../../store/leases';
import type { Local } from '../../store/local-state';
import type { Stray } from '../../store/strays';

export interface OldEvidence extends Omit<Evidence, 'code' | 'output' | 'named'> {
  cases?: TestCase[];
  outputFile: string;
  snapshot: unknown;
}

/** Its blobs are in the run archive, and `tree` is an absolute path. */
export interface OldWork {
  tree: string;
  /** The worktree at a live run's claim: a commit, and the name of a list of what differed from it. */
  base?: { head: string | null; overlay: string };
  reported: (FileChange & { mixed?: true })[];
  unfinished: (FileChange & { mixed?: true })[];
  setAside: boolean;
  outside: FileChange[];
  red?: OldEvidence;
  report?: { run: string; green?: OldEvidence };
  commit?: string;
  committed?: { commit: string; changes: FileChange[] };
}

export type OldOverlay = { files: [path: string, entry: { mode: Version['mode']; oid: string } | null][] };
export type OldLease = Omit<Lease, 'stage' | 'worktree' | 'apart'> & { tree: string; outcome?: Receipt['outcome'] };
export type OldStray = Omit<Stray, 'worktree'> & { tree: string };
export type OldWitness = { branch: string; eventId: string; log: string };

/** The folders whose records are carried over. */
export const CARRIED = ['work', 'runs', 'strays', 'witness'];
/** What those records point into, and what nothing reads any more. */
export const OBSOLETE = [
  'archive',
  'snapshots',
  'output',
  'journal',
  'half-made.json',
  'test-job.json',
  'guard/baselines',
  'guard/standings',
  'guard/commands',
  'guard/pruned.json',
];

export function hasOldState({ localDir }: Local): boolean {
  return CARRIED.some((folder) => fs.existsSync(path.join(localDir, folder)));
}
