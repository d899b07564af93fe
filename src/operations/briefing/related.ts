// The past decisions that a brief quotes.
import type { Item } from '../../core/item';
import type { DecisionHint, PastDecision } from '../../core/past-decisions';
import { byBearing, hintOf, keyOf, pastDecisionsOf } from '../../core/past-decisions';
import type { Board } from '../../store/board';
import { noteDecisions, readHints } from '../../store/decision-hints';
import { findItem } from '../../store/item';
import { BOARD_FOLDER } from '../../store/place';
import { headOf } from '../../git/objects';
import { tryGit } from '../../git/run';
import type { Call } from '../tool';

const MOST_RELATED = 5;
/** Hints can be left from another branch. */
const MOST_CHECKED = 100;
/** Past this many changed items, the index is quicker. */
const MOST_READ = 200;

function decisionsIn(board: Board, id: string): PastDecision[] {
  const item = findItem(board, id);
  return item ? pastDecisionsOf(item) : [];
}

/** The items that a pull, a checkout or a commit changed, if git can tell and they are few. */
async function itemsChanged(board: Board, from: string, to: string): Promise<string[] | undefined> {
  const items = `${BOARD_FOLDER}/items/`;
  const options = ['-r', '-z', '--name-only', '--relative', '--diff-filter=d', '--end-of-options'];
  const { exitCode, stdout } = await tryGit(board.root, ['diff-tree', ...options, from, to, '--', items]);
  const files = stdout.toString().split('\0').slice(0, -1);
  const ids = new Set(files.map((file) => file.slice(items.length).split('/')[0] ?? ''));
  return exitCode === 0 && ids.size <= MOST_READ ? [...ids] : undefined;
}

async function currentHints(call: Call): Promise<DecisionHint[]> {
  const { board } = call;
  const head = headOf(board);
  const { hints, commit: noted } = readHints(board);
  const commit = (await head) ?? '';
  if (noted === commit) return hints;
  const changed = noted && commit ? await itemsChanged(board, noted, commit) : undefined;
  const found = changed?.flatMap((id) => decisionsIn(board, id)) ?? (await call.catalog()).decisions();
  const known = new Map(hints.map((hint) => [hint.key, hint]));
  const news = changed ? found : found.filter((decision) => !known.has(keyOf(decision)));
  await noteDecisions(board, news, commit);
  for (const decision of news) known.set(keyOf(decision), hintOf(decision));
  return [...known.values()];
}

/** Each is read from its item's files, with its seals verified. */
export async function relatedDecisions(call: Call, item: Item): Promise<PastDecision[]> {
  const related: PastDecision[] = [];
  for (const hint of byBearing(item, await currentHints(call)).slice(0, MOST_CHECKED)) {
    const decision = decisionsIn(call.board, hint.item).find((own) => keyOf(own) === hint.key);
    if (decision && related.push(decision) === MOST_RELATED) break;
  }
  return related;
}
