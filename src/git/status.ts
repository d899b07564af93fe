// The files of a worktree that may differ from its last commit. The hook asks before and after each command, so all that
// follows from git's index and that commit is remembered, and then `git status` is the only process.
import fs from 'node:fs';
import path from 'node:path';
import { isSettled, stamp, statIfPresent } from '../store/files';
import { Records } from '../store/local-state';
import { BOARD_FOLDER, type Place } from '../store/place';
import { findWorktree } from '../store/worktrees';
import { type Part, pathspecOf } from './diff';
import { treeOf } from './objects';
import { pathspecsFor, topOf } from './paths';
import { gitAnswer, gitRecords } from './run';
import { requireGit } from './version';

export interface Status {
  commit: string | null;
  /** From the top. */
  files: { file: string; untracked: boolean; submodule?: string }[];
}

interface Committed {
  /** The stamp of git's index. */
  index: string;
  commit: string | null;
  tree: string;
  /** At the top of the commit. */
  names: string[];
  marked: string[];
}

/** How many fields come before the path, by kind of record in `git status --porcelain=v2`. */
const FIELDS_BEFORE_PATH: Record<string, number> = { '1': 8, u: 10, '?': 1 };

const remembered = new Records<Committed>('committed');

async function changedFiles(top: string, pathspecs: string[]): Promise<Status> {
  const format = ['--porcelain=v2', '-z', '--branch', '--no-ahead-behind', '--no-renames', '--untracked-files=all'];
  const records = await gitRecords(top, ['status', ...format, '--ignore-submodules=none', '--', ...pathspecs]);
  const files = records.flatMap((record): Status['files'] => {
    const [fields, before] = [record.split(' '), FIELDS_BEFORE_PATH[record.charAt(0)]];
    const submodule = record.startsWith('1') && fields[2]?.startsWith('S') ? fields[2] : undefined;
    return before
      ? [{ file: fields.slice(before).join(' ').replace(/\/$/, ''), untracked: before === 1, submodule }]
      : [];
  });
  const commit = records.map((record) => /^# branch\.oid ([0-9a-f]+)$/.exec(record)?.[1]).find(Boolean) ?? null;
  return { commit, files };
}

/** Status never looks at files that are marked assume-unchanged or skip-worktree. Each comes with its tag. */
async function markedFiles(top: string, pathspec: string): Promise<string[]> {
  return (await gitRecords(top, ['ls-files', '-z', '-v', '--', pathspec])).filter((line) => /^[hsS]/.test(line));
}

function withMarked(top: string, { commit, files }: Status, marked: readonly string[]): Status {
  const unwatched = marked.filter((line) => line.startsWith('h') || statIfPresent(path.join(top, line.slice(2))));
  return { commit, files: [...files, ...unwatched.map((line) => ({ file: line.slice(2), untracked: false }))] };
}

/** Git walks every item's folder even when the board is excluded, so all that is beside the board is named instead. */
function pathspecsOf(place: Place, part: Part, committed: readonly string[]): string[] {
  if (part === 'board' || place.prefix) return [pathspecOf(place, part)];
  const names = [...fs.readdirSync(place.workDir), ...committed];
  const beside = pathspecsFor(names.filter((name) => name !== '.git' && name !== BOARD_FOLDER));
  return beside.length && beside[0] !== '.' ? beside : [pathspecOf(place, part)];
}

async function namesInHead(top: string): Promise<string[]> {
  const lines = (await gitAnswer(top, ['ls-tree', '-z', 'HEAD']))?.split('\0').filter(Boolean) ?? [];
  return lines.map((line) => line.slice(line.indexOf('\t') + 1));
}

export async function statusOfRepository(top: string): Promise<Status> {
  const [status, marked] = await Promise.all([changedFiles(top, ['.']), markedFiles(top, '.')]);
  return withMarked(top, status, marked);
}

/** `tree` is that of the commit. */
export async function statusOf(place: Place, part: Part): Promise<Status & { tree: string }> {
  const [top, key] = [topOf(place), `${part} ${place.worktree}`];
  const index = statIfPresent(path.join(findWorktree(top)?.gitDir ?? '', 'index'));
  const settled = index && isSettled(index, Date.now());
  const known = remembered.read(place, key);
  if (known?.index === stamp(index)) {
    const status = await changedFiles(top, pathspecsOf(place, part, known.names));
    if (status.commit === known.commit) return { ...withMarked(top, status, known.marked), tree: known.tree };
  }
  const names = part === 'board' || place.prefix ? [] : await namesInHead(top);
  const [status, marked] = await Promise.all([
    changedFiles(top, pathspecsOf(place, part, names)),
    markedFiles(top, pathspecOf(place, part)),
    requireGit(top),
  ]);
  const { commit } = status;
  const tree = await treeOf(place, commit);
  if (settled) remembered.write(place, { index: stamp(index), commit, tree, names, marked }, key);
  return { ...withMarked(top, status, marked), tree };
}
