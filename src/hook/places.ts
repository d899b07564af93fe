// The boards that a call concerns. In a monorepo or a workspace of several folders, they need not be above its cwd.
import { delimiter, dirname } from 'node:path';
import type { Action, ShellEffects } from '../core/guard/action';
import type { Facts } from '../core/guard/facts';
import { systemCode } from '../core/refusal';
import { findPlace, type Place } from '../store/place';
import { fileFacts } from './file-facts';
import { nativePath, orNothing, realPath } from './real-path';

function placeOf(path: string): Place | undefined {
  try {
    return findPlace(path);
  } catch (error) {
    // `path` is a file, and the search looks for names under it.
    if (systemCode(error) === 'ENOTDIR') return placeOf(dirname(path));
    throw error;
  }
}

export function placesOf(cwd: string, action: Action, effects: readonly ShellEffects[]): Place[] {
  const writes = [...(action.kind === 'edit' ? action.writes : []), ...effects.flatMap((one) => one.writes)];
  const named = [...writes.map(({ path }) => path), ...effects.flatMap(({ folders }) => folders)];
  // The extension names the boards of its window. A CLI names its project, which the agent may have left with `cd`.
  const { GATEBOARD_ROOTS = '', CLAUDE_PROJECT_DIR = '', COPILOT_PROJECT_DIR = '' } = process.env;
  const open = [...GATEBOARD_ROOTS.split(delimiter), CLAUDE_PROJECT_DIR, COPILOT_PROJECT_DIR].filter(Boolean);
  const places = [...new Set([cwd, ...open, ...named])].flatMap((path) => placeOf(realPath(nativePath(path))) ?? []);
  return [...new Map(places.map((place) => [place.tree, place])).values()];
}

/** The board that governs a path, unless that is this one. */
export function otherBoardOf(place: Place, absolute: string): Place | undefined {
  const found = orNothing(() => placeOf(absolute));
  return found?.tree === place.tree ? undefined : found;
}

/** Each file is judged by its nearest board alone. */
export function factsForWrites(place: Place): Facts {
  const facts = fileFacts(place);
  return {
    ...facts,
    locate(path, keepLink) {
      const found = facts.locate(path, keepLink);
      const theirs = (found.zone === 'root' || found.zone === 'beside-root') && otherBoardOf(place, found.absolute);
      return theirs ? { ...found, zone: 'outside' } : found;
    },
  };
}
