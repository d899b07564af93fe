// Where a board is, as seen from one worktree. All worktrees of a clone share one live board: that of the main
// worktree, or in a bare clone that of the worktree in which it was first used.
import fs from 'node:fs';
import path from 'node:path';
import { orNothing } from '../core/or-nothing';
import { Refusal } from '../core/refusal';
import { Records } from './local-state';
import { realPath } from './real-path';
import { findWorktree, linkedWorktree, linkedWorktrees, upwards, type Worktree, worktreeAt } from './worktrees';

export const BOARD_FOLDER = '.gateboard';

export interface Place {
  /** The folder that holds the live board. */
  root: string;
  /** The same folder in the worktree where the caller edits and tests. */
  workDir: string;
  /** That worktree's name. */
  worktree: string;
  /** From a worktree's top to its `workDir`: empty, or ending in a slash. */
  prefix: string;
  boardDir: string;
  /** Holds the local state. */
  localDir: string;
  gitCommonDir: string;
}

/** The way from git's common directory to the live board's worktree, where the directory's own place does not tell. */
const homes = new Records<string>('home');
/** The linked worktrees in which the person has had the board open. */
const windows = new Records<boolean>('window');

function holdsBoard(folder: string): boolean {
  return fs.existsSync(path.join(folder, BOARD_FOLDER));
}

/** The start of the name of each worktree that Gateboard makes. */
export const POOLED = 'gateboard-tree-';

export function isPooled(worktree: string): boolean {
  return worktree.startsWith(POOLED);
}

function liveRoot(here: Worktree, prefix: string, localDir: string): string | undefined {
  const { commonDir } = here;
  const withBoard = (top: string | undefined): string | undefined =>
    top !== undefined && holdsBoard(path.join(top, prefix)) ? top : undefined;
  if (path.basename(commonDir) === '.git') {
    const top = (here.name && withBoard(path.dirname(commonDir))) || undefined;
    if (top ?? !here.name) return top ?? withBoard(here.top);
  }
  const noted = homes.read({ localDir });
  const home = noted && orNothing(() => worktreeAt(path.resolve(commonDir, noted)));
  const known = home && realPath(home.commonDir) === realPath(commonDir) ? withBoard(home.top) : undefined;
  if (here.name && known) return known;
  if (!withBoard(here.top) || isPooled(here.name)) return undefined;
  const oldest = here.name
    ? linkedWorktrees(commonDir).find(({ name, top }) => !isPooled(name) && withBoard(top))
    : undefined;
  const { top } = oldest ?? here;
  // A board that can only be read is found all the same.
  if (top !== known) orNothing(() => homes.write({ localDir }, path.relative(commonDir, top)));
  return top;
}

function placeAt(workDir: string): Place | undefined {
  const here = findWorktree(workDir);
  if (!here) {
    if (!holdsBoard(workDir)) return undefined;
    throw new Refusal({ kind: 'boardOutsideGit' });
  }
  const inside = path.relative(here.top, workDir).split(path.sep).join('/');
  const localDir = path.join(here.commonDir, 'gateboard', inside ? `in-${encodeURIComponent(inside)}` : 'top');
  const top = liveRoot(here, inside, localDir);
  if (top === undefined) return undefined;
  const root = path.join(top, inside);
  const boardDir = path.join(root, BOARD_FOLDER);
  const prefix = inside && `${inside}/`;
  return { root, workDir, worktree: here.name, prefix, boardDir, localDir, gitCommonDir: here.commonDir };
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
  throw new Refusal({ kind: 'noBoard' });
}

/** The same board, seen from the worktree that holds it. */
export function atHome<Seen extends Place>(place: Seen): Seen {
  if (place.workDir === place.root) return place;
  return { ...place, workDir: place.root, worktree: findWorktree(place.root)?.name ?? '' };
}

/** The same board, seen from another worktree. Nothing, if that worktree is gone. */
export function inWorktree<Seen extends Place>(place: Seen, worktree: string): Seen | undefined {
  const home = atHome(place);
  if (worktree === home.worktree) return home;
  const top = worktree ? linkedWorktree(place.gitCommonDir, worktree)?.top : undefined;
  return top === undefined ? undefined : { ...place, worktree, workDir: path.resolve(top, place.prefix) };
}

export function noteWindow(place: Place): void {
  if (place.workDir !== place.root && !isPooled(place.worktree)) windows.write(place, true, place.worktree);
}

/** Whether the person works in this worktree too. Any other is a run's own. */
export function isPersons(place: Place): boolean {
  return place.workDir === place.root || windows.read(place, place.worktree) === true;
}

/** The checkout on whose branch the person's clicks land. */
export function personsCheckout<Seen extends Place>(place: Seen): Seen {
  return isPersons(place) ? place : atHome(place);
}
