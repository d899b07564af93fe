// The boards that a call concerns. In a monorepo or a workspace of several folders, they need not be above its cwd.
import { dirname } from 'node:path';
import type { Action, ShellEffects } from '../core/guard/action';
import type { Facts } from '../core/guard/facts';
import { orNothing } from '../core/or-nothing';
import { systemCode } from '../core/refusal';
import { ALL_HOSTS } from '../hosts';
import type { Host } from '../hosts/host';
import { windowBoards } from '../hosts/window-boards';
import { findPlace, type Place } from '../store/place';
import { fileFacts } from './file-facts';
import { nativePath, realPath } from '../store/real-path';

function placeOf(path: string): Place | undefined {
  try {
    return findPlace(path);
  } catch (error) {
    // `path` is a file, and the search looks for names under it.
    if (systemCode(error) === 'ENOTDIR') return placeOf(dirname(path));
    throw error;
  }
}

function placesAt(paths: readonly string[]): Place[] {
  const places = [...new Set(paths)].flatMap((path) => placeOf(realPath(nativePath(path))) ?? []);
  return [...new Map(places.map((place) => [place.workDir, place])).values()];
}

/** The boards that a chat works on, whatever its call names. `owner` is the host in whose settings the hook is. */
export function chatFolders(cwd: string, owner: Host | undefined): string[] {
  const projects = ALL_HOSTS.flatMap(({ projectVariable }) => (projectVariable && process.env[projectVariable]) || []);
  return [cwd, ...projects, ...(owner?.id === 'vscode' ? windowBoards(realPath(nativePath(cwd))) : [])];
}

export function placesOf(folders: readonly string[], action?: Action, effects: readonly ShellEffects[] = []): Place[] {
  const writes = [...(action?.kind === 'edit' ? action.writes : []), ...effects.flatMap((one) => one.writes)];
  return placesAt([...folders, ...writes.map(({ path }) => path), ...effects.flatMap((one) => one.folders)]);
}

/** The board that governs a path, unless that is this one. */
export function otherBoardOf(place: Place, absolute: string): Place | undefined {
  const found = orNothing(() => placeOf(absolute));
  return found?.workDir === place.workDir ? undefined : found;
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
