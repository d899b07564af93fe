import { CONFIG_FILE, unknownConfigKeys } from '../core/documents/config';
import { cardOf } from '../core/item';
import { problemIn } from '../core/problems';
import type { Problem } from '../core/problems';
import { dependencyProblems } from '../core/queue';
import type { Card } from '../core/card';
import { isClosed } from '../core/states';
import type { Board } from '../store/board';
import { boardFolder, readDocument } from '../store/board-files';
import { loadItem } from '../store/item';
import { itemIds } from '../store/item-ids';
import { readPeople } from '../store/people';
import { retirementProblems } from '../store/retirements';

/** Those of the board's own files, beyond any item. */
export function boardProblems(board: Board): Problem[] {
  if (board.problem) return [board.problem];
  const unknown = unknownConfigKeys(readDocument(boardFolder(board), CONFIG_FILE) ?? '');
  return [
    ...unknown.map((refusal) => problemIn(CONFIG_FILE, refusal)),
    ...readPeople(board).problems,
    ...retirementProblems(board),
  ];
}

function statusProblems({ needs }: Card): Problem[] {
  const next = 'The person settles it under Needs you.';
  return needs.flatMap(({ kind, text }) => {
    if (kind === 'conflict') return { code: kind, file: 'log.jsonl', message: 'Two decisions disagree.', next };
    if (kind === 'rivals')
      return { code: 'conflict', file: 'log.jsonl', message: 'Several runs have each reported it.', next };
    return kind === 'proposal'
      ? { code: kind, file: 'item.md', message: `${text} No sealed decision does.`, next }
      : [];
  });
}

/** Reads every file and verifies every seal. It does not use the index. */
export function checkBoard(board: Board): { items: number; problems: (Problem & { id?: string })[] } {
  const cards = new Map<string, Card>();
  const problems: (Problem & { id?: string })[] = boardProblems(board);
  const owners = new Map<string, string>();
  for (const id of itemIds(board)) {
    const item = loadItem(board, id);
    if (!item) continue;
    const card = cardOf(item, board);
    cards.set(id, card);
    // It is read from another branch, and is no problem of this one.
    if (item.away) continue;
    problems.push(...[...card.problems, ...statusProblems(card)].map((problem) => ({ id, ...problem })));
    const root = item.history.state.trail[0]?.id;
    const twin = root && owners.get(root);
    if (root) owners.set(root, id);
    if (twin)
      problems.push({
        id,
        code: 'copied',
        file: 'log.jsonl',
        message: `${twin} has the same history.`,
        next: "Delete the copy's log.",
      });
  }
  const open = [...cards.values()].filter(({ status }) => !isClosed(status));
  for (const message of dependencyProblems(open, { card: (id) => cards.get(id), cards: () => [...cards.values()] })) {
    problems.push({ code: 'dependency', file: 'items', message, next: 'Edit dependsOn in its item.md.' });
  }
  return { items: cards.size, problems };
}
