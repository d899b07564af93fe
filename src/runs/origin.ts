import type { FileChange } from '../core/changes';
import type { Origin } from '../core/log/events';
import { Refusal } from '../core/refusal';
import { suggestOrigins } from '../git/blame';
import { resolveCommit } from '../git/objects';
import type { Board } from '../store/board';
import { findItem } from '../store/item';

/** Where a bug came from. `typed` is another item, a commit, or "unknown: why". */
export async function requireOrigin(board: Board, bug: string, changes: FileChange[], typed = ''): Promise<Origin> {
  const unknown = /^unknown\b[\s:,.-]*([^]*)/i.exec(typed.trim());
  if (unknown?.[1]) return { kind: 'unknown', value: unknown[1] };
  if (typed.trim() && !unknown) {
    const commit = /^[0-9a-f]{7,64}$/i.test(typed.trim()) ? await resolveCommit(board, typed.trim()) : undefined;
    if (commit) return { kind: 'commit', value: commit };
    const item = findItem(board, typed)?.id;
    if (item && item !== bug) return { kind: 'item', value: item };
  }
  const likely = (await suggestOrigins(board, changes)).slice(0, 3);
  throw new Refusal({ kind: 'noOrigin', typed, unknown: Boolean(unknown), likely });
}
