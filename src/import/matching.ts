// Which item a record became last time, or which id it gets now. Old ids repeat, so an id alone does not say.
import type { Card } from '../core/card';
import { sha256 } from '../core/hash';
import { newItemId } from '../core/ids';
import { groupBy } from '../core/lists';
import type { Board } from '../store/board';
import { readBaseline, textMark } from './baseline';
import type { Baseline } from './baseline';
import type { Format, SourceRecord } from './source';

export interface Earlier extends Partial<Baseline> {
  id: string;
  key: string;
}

export function earlierImport(board: Board, format: Format, card: Card): Earlier | undefined {
  const baseline = readBaseline(board, card.id);
  const imported = baseline?.imported ?? card.imported;
  if (!imported?.startsWith(`${format.tool}:`)) return undefined;
  return { title: card.title, ...baseline, id: card.id, key: format.key(imported.slice(format.tool.length + 1)) };
}

/** 0 if they are different records. */
function likeness(record: SourceRecord, earlier: Earlier, sameId: boolean): number {
  const text = Boolean(earlier.text) && earlier.text === textMark(record);
  const title = earlier.title === record.title;
  const created = Boolean(record.created) && earlier.created === record.created;
  // A draft gets a new id when it becomes a task, and a project can rename all its ids.
  const renamed = title && created && (text || earlier.status === 'submitted' || record.status === 'submitted');
  const same = sameId ? title || created || text || !record.created || !earlier.created : renamed;
  const clues = [sameId, text, title, created, earlier.status === record.status];
  return same ? clues.reduce((score, clue) => score * 2 + Number(clue), 0) : 0;
}

function matchEarlier(
  format: Format,
  records: readonly SourceRecord[],
  earlier: readonly Earlier[],
): Map<SourceRecord, string> {
  const ids = new Map<SourceRecord, string>();
  const used = new Set<string>();
  for (const sameId of [true, false]) {
    const left = earlier.filter(({ id }) => !used.has(id));
    const groups = groupBy(left, ({ key, title, created }) => (sameId ? key : `${title} ${created}`));
    const pairs = records.flatMap((record) => {
      const group = groups.get(sameId ? format.key(record.id) : `${record.title} ${record.created}`) ?? [];
      return group.map((item) => ({ record, id: item.id, score: likeness(record, item, sameId) }));
    });
    for (const { record, id, score } of pairs.sort((one, other) => other.score - one.score)) {
      if (!score || ids.has(record) || used.has(id)) continue;
      ids.set(record, id);
      used.add(id);
    }
  }
  return ids;
}

/** New ids follow from the record, so a reference written before an interruption is still right after it. */
export function assignIds(
  format: Format,
  records: readonly SourceRecord[],
  earlier: readonly Earlier[],
  cards: readonly Card[],
): Map<SourceRecord, string> {
  const matched = matchEarlier(format, records, earlier);
  const taken = new Set(cards.map(({ id }) => id.toUpperCase()));
  function freeId(record: SourceRecord, turn = 0): string {
    const seed = sha256([format.tool, format.key(record.id), record.created, turn].join('\n'));
    const id = newItemId(record.type, Buffer.from(seed, 'hex').subarray(0, 6));
    if (taken.has(id)) return freeId(record, turn + 1);
    taken.add(id);
    return id;
  }
  return new Map(records.map((record) => [record, matched.get(record) ?? freeId(record)]));
}
