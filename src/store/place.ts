// Finds a board and its git folders by reading files, since the hook cannot afford to start git.
import fs from 'node:fs';
import path from 'node:path';
import { Refusal } from '../core/refusal';
import { realPath } from './real-path';

export const BOARD_FOLDER = '.gateboard';

export interface Place {
  /** The folder that holds the live board. */
  root: string;
  /** Where the caller edits and tests. It differs from `root` in a linked worktree. */
  tree: string;
  boardDir: string;
  /** Locks, leases, caches, output and the run archive: nothing here is committed. */
  localDir: string;
  gitCommonDir: string;
}

interface Checkout {
  top: string;
  gitDir: string;
  commonDir: string;
}

function* upwards(folder: string): Generator<string> {
  for (let current = folder; ; current = path.dirname(current)) {
    yield current;
    if (current === path.dirname(current)) return;
  }
}

function pointedTo(file: string): string {
  return path.resolve(
    path.dirname(file),
    fs
      .readFileSync(file, 'utf8')
      .replace(/^gitdir:/, '')
      .trim(),
  );
}

export function findCheckout(folder: string): Checkout | undefined {
  for (const top of upwards(folder)) {
    const dotGit = path.join(top, '.git');
    const found = fs.statSync(dotGit, { throwIfNoEntry: false });
    if (!found) continue;
    const gitDir = found.isDirectory() ? dotGit : pointedTo(dotGit);
    const common = path.join(gitDir, 'commondir');
    return { top, gitDir, commonDir: fs.existsSync(common) ? pointedTo(common) : gitDir };
  }
  return undefined;
}

function holdsBoard(folder: string): boolean {
  return fs.existsSync(path.join(folder, BOARD_FOLDER));
}

function placeAt(tree: string): Place | undefined {
  const checkout = findCheckout(tree);
  if (!checkout) {
    if (!holdsBoard(tree)) return undefined;
    throw new Refusal('no-git', 'This board is not in a git repository.', 'Run `git init` in its folder.');
  }
  const { top, gitDir, commonDir } = checkout;
  const inside = path.relative(top, tree);
  const linked = gitDir !== commonDir && path.basename(commonDir) === '.git';
  const root = [...(linked ? [path.join(path.dirname(commonDir), inside)] : []), tree].find(holdsBoard);
  if (!root) return undefined;
  const key = inside ? `in-${encodeURIComponent(inside.split(path.sep).join('/'))}` : 'top';
  const localDir = path.join(commonDir, 'gateboard', key);
  return { root, tree, boardDir: path.join(root, BOARD_FOLDER), localDir, gitCommonDir: commonDir };
}

export function findPlace(folder: string): Place | undefined {
  const existing = [...upwards(path.resolve(folder))].find((candidate) => fs.existsSync(candidate)) ?? folder;
  for (const candidate of upwards(realPath(existing))) {
    const place = placeAt(candidate);
    if (place) return place;
  }
  return undefined;
}

export function requirePlace(folder: string): Place {
  const place = findPlace(folder);
  if (place) return place;
  const next = 'Run "Gateboard: Set Up Board" in VS Code, or `gateboard init` at the project\'s root.';
  throw new Refusal('no-board', 'There is no board in this folder or above it.', next);
}

/** The checked-out branch, or '' where there is none. */
export function branchOf(tree: string): string {
  const checkout = fs.existsSync(tree) ? findCheckout(tree) : undefined;
  if (!checkout) return '';
  return /^ref: refs\/heads\/(.*)/.exec(fs.readFileSync(path.join(checkout.gitDir, 'HEAD'), 'utf8'))?.[1] ?? '';
}
