// Which items hold answers, and on what topics, so that a brief need not read the other items. These are only hints:
// a brief reads the items that it quotes.
import type { DecisionHint, PastDecision } from '../core/past-decisions';
import { hintOf } from '../core/past-decisions';
import { type Board, trustKey } from './board';
import { CacheFile } from './cache-file';
import { inSlices } from './slices';

interface Frame {
  hints: DecisionHint[];
  /** Every answer in this commit has been noted. Empty in a repository with no commit. */
  commit?: string;
}

/** Not the build, since an answer given in the editor must reach a CLI of another version. */
const LAYOUT = 1;
const HINTS_PER_FRAME = 200;

function cacheOf(board: Board): CacheFile {
  return new CacheFile(board, 'decisions', [LAYOUT, trustKey(board)]);
}

function append(board: Board, frame: Frame): void {
  cacheOf(board).append(JSON.stringify(frame));
}

export function noteAnswers(board: Board, decisions: readonly PastDecision[]): void {
  if (decisions.length) append(board, { hints: decisions.map(hintOf) });
}

/** The same for many, and then for the commit that they complete. */
export async function noteDecisions(board: Board, decisions: readonly PastDecision[], commit?: string): Promise<void> {
  const starts = Array.from({ length: Math.ceil(decisions.length / HINTS_PER_FRAME) }, (_, at) => at * HINTS_PER_FRAME);
  await inSlices(starts, (start) => noteAnswers(board, decisions.slice(start, start + HINTS_PER_FRAME)));
  if (commit !== undefined) append(board, { hints: [], commit });
}

/** Without a `commit`, the hints are not known to be whole. */
export function readHints(board: Board): Frame {
  const cache = cacheOf(board);
  const hints = new Map<string, DecisionHint>();
  let commit: string | undefined;
  let saved = 0;
  for (const bytes of cache.frames()) {
    const frame = JSON.parse(bytes.toString()) as Frame;
    for (const hint of frame.hints) hints.set(hint.key, hint);
    commit = frame.commit ?? commit;
    saved += frame.hints.length + 1;
  }
  if (!cache.damaged && saved < hints.size * 3 + 1000) return { hints: [...hints.values()], commit };
  cache.clear();
  return { hints: [] };
}
