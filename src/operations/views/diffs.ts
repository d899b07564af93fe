// The diffs that a review offers, file by file.
import type { Change } from '../../core/changes';
import type { Item } from '../../core/item';
import type { DiffKind } from '../../core/views/review';
import { mergeOnto } from '../../git/merge';
import { isPresent } from '../../git/objects';
import { topOf } from '../../git/paths';
import { tryGit } from '../../git/run';
import { type ComparedFile, comparedFiles } from '../../proof/compared-files';
import { workOf } from '../../runs/change/renamed';
import type { Work } from '../../runs/change/work';
import type { Board } from '../../store/board';
import type { Place } from '../../store/place';
import { besideOf } from './change';

export type { ComparedFile };

/** A log names objects, and anybody can write a log. */
export function isObjectId(name: string): boolean {
  return /^([0-9a-f]{40}|[0-9a-f]{64})$/.test(name);
}

/** Nothing, where this clone lacks it. */
export async function readBlob(place: Place, blob: string): Promise<Buffer | undefined> {
  const read = isObjectId(blob) ? await tryGit(topOf(place), ['cat-file', 'blob', blob]) : undefined;
  return read?.exitCode === 0 ? read.stdout : undefined;
}

/** From an earlier state of a change, made on today's base, to the change as it is. A conflict shows its markers. */
async function since(board: Board, earlier: Change, change: Change): Promise<Change> {
  return { base: (await mergeOnto(board, earlier, change.base)).tree, head: change.head };
}

export async function sinceRebuilt(board: Board, { rebuilt, change }: Work): Promise<Change | undefined> {
  return rebuilt && change && since(board, rebuilt.from, change);
}

/** Nothing before a Send back, and where the review was made in another clone. */
export async function sinceReview(board: Board, item: Item, { change }: Work): Promise<Change | undefined> {
  const { reviewed, status } = item.history.state;
  if (!reviewed || !change || status !== 'in-progress') return undefined;
  const trees = [reviewed.base, reviewed.head];
  const present = await Promise.all(trees.map((tree) => isObjectId(tree) && isPresent(board, `${tree}^{tree}`)));
  return present.every(Boolean) ? since(board, reviewed, change) : undefined;
}

export async function reviewedFiles(board: Board, item: Item, of: DiffKind): Promise<ComparedFile[]> {
  const work = await workOf(board, item);
  if (of === 'beside') return besideOf(board, work);
  if (of === 'filesAtRed') return work.red?.changes ?? [];
  const change =
    of === 'files'
      ? work.change
      : await (of === 'sinceReview' ? sinceReview(board, item, work) : sinceRebuilt(board, work));
  return change ? comparedFiles(board, change) : [];
}
