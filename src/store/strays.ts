import type { FileChange } from '../core/changes';
import { type Local, Records } from './local-state';

/** What changed beyond a chat's rights while one of its commands ran. */
export interface Stray {
  id: string;
  at: string;
  /** The item whose run the chat held, if any. */
  item?: string;
  worktree: string;
  command: string;
  changes: FileChange[];
  /** The command ran for so long that the person may have made these changes. No agent is told to undo them. */
  unsure?: boolean;
  /** The permissions of those files that others could not read before. */
  permissions?: Record<string, number>;
}

export const strays = new Records<Stray>('stray');

export function readStrays(place: Local): Stray[] {
  return strays.all(place).sort((a, b) => a.at.localeCompare(b.at));
}
