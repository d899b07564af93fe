// The commits of a range, with what each of them changes.
import path from 'node:path';
import { type Change, type FileChange, foldersAbove, isUnder } from '../../core/changes';
import { CONFIG_FILE, readConfig } from '../../core/documents/config';
import { problemIn, refusalFor } from '../../core/problems';
import { Refusal } from '../../core/refusal';
import { itemsNamedIn } from '../../core/trailer';
import { type Commit, commitsIn, filesOfEach, objectsNamed, type Repository } from '../../git/history';
import { git, gitAnswer } from '../../git/run';
import { requireGit } from '../../git/version';
import { BOARD_FOLDER } from '../../store/place';

export interface RangeCommit extends Commit {
  /** Those that its trailers name. */
  items: string[];
  /** Against its first parent. */
  files: FileChange[];
}

export interface Range extends Repository {
  /** The commits A and B. A need not be an ancestor of B. */
  from: string;
  to: string;
  /** By id, parents first. */
  commits: Map<string, RangeCommit>;
  /** By commit, for A, the range and its commits' parents. */
  trees: Map<string, string>;
  /** All that B changes, from where it left A. */
  changed: FileChange[];
}

const NO_COMMIT = '';

/** A first commit has no `base`, and starts from the empty tree. */
export function changeBetween(trees: Range['trees'], base: string | undefined, head: string): Change {
  return { base: trees.get(base ?? NO_COMMIT)!, head: trees.get(head)! };
}

/** As `patch` does, it leaves out this board's folder alone. */
export function codeIn(files: readonly FileChange[]): FileChange[] {
  return files.filter((file) => !isUnder(file.path, BOARD_FOLDER));
}

export function onBoard({ prefix }: Repository, file: string): string {
  return `${prefix}${BOARD_FOLDER}/${file}`;
}

async function commitNamed(folder: string, name: string): Promise<string> {
  const verifying = ['rev-parse', '--verify', '--quiet', '--end-of-options', `${name}^{commit}`];
  const commit = await gitAnswer(folder, verifying);
  if (commit && /^[0-9a-f]+$/.test(commit)) return commit;
  throw new Refusal({ kind: 'noSuchCommit', name });
}

/** The nearest board from a folder upwards. One that a later Gateboard wrote may hold a rule that this one would miss. */
async function boardAbove({ top, prefix: here }: Repository, ends: readonly string[]): Promise<Repository> {
  const places = ['', ...foldersAbove(here).map((folder) => `${folder}/`)].reverse().map((prefix) => ({ top, prefix }));
  const namesAt = (place: Repository): string[] => ends.map((end) => `${end}:${onBoard(place, CONFIG_FILE)}`);
  const folders = (place: Repository): string[] => ends.map((end) => `${end}:${place.prefix}${BOARD_FOLDER}`);
  const found = await objectsNamed({ top, prefix: here }, places.flatMap(folders), 'tree');
  const board = places.find((place) => folders(place).some((name) => found.has(name)));
  if (!board) throw new Refusal({ kind: 'noBoardInRange' });
  for (const config of (await objectsNamed(board, namesAt(board))).values()) {
    try {
      readConfig(config);
    } catch (error) {
      const problem = problemIn(CONFIG_FILE, error);
      // Any other flaw is left to a plain check, or no range could mend it.
      if (problem.code === 'newer-format') throw refusalFor(problem);
    }
  }
  return board;
}

export async function readRange(folder: string, typed: string): Promise<Range> {
  const [start, end, more] = typed.split('..');
  if (!start || end === undefined || end.startsWith('.') || more !== undefined)
    throw new Refusal({ kind: 'badRange', typed });
  await requireGit(folder);
  const facts = await git(folder, ['rev-parse', '--is-shallow-repository', '--show-prefix']);
  const [shallow, prefix = ''] = facts.split('\n');
  if (shallow === 'true') throw new Refusal({ kind: 'shallowClone' });
  const [from, to] = [await commitNamed(folder, start), await commitNamed(folder, end || 'HEAD')];
  const board = await boardAbove({ top: path.resolve(folder, prefix.replace(/[^/]+/g, '..')), prefix }, [from, to]);
  const listed = await commitsIn(board, [to, `^${from}`]);
  const trees = new Map(listed.map(({ id, tree }) => [id, tree]));
  const outside = listed.flatMap(({ parents }) => parents.filter((parent) => !trees.has(parent)));
  const fork = await gitAnswer(board.top, ['merge-base', from, to]);
  for (const { id, tree } of await commitsIn(board, [from, to, fork ?? from, ...outside], '--no-walk'))
    trees.set(id, tree);
  trees.set(NO_COMMIT, await git(board.top, ['hash-object', '-t', 'tree', '--stdin']));
  const changes = listed.map(({ id, parents }) => changeBetween(trees, parents[0], id));
  const [changed = [], ...files] = await filesOfEach(board, [changeBetween(trees, fork, to), ...changes]);
  const commits = listed.map((commit, at): [string, RangeCommit] => [
    commit.id,
    { ...commit, items: itemsNamedIn(commit.message), files: files[at]! },
  ]);
  return { ...board, from, to, commits: new Map(commits), trees, changed };
}
