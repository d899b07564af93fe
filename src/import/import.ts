import { setTimeout as sleep } from 'node:timers/promises';
import type { Card } from '../core/card';
import { t } from '../core/language';
import { Refusal } from '../core/refusal';
import { changeBoard } from '../runs/transaction';
import type { Board } from '../store/board';
import { inSlices } from '../store/slices';
import { applyRecord } from './apply';
import { readBaseline } from './baseline';
import { mapDependencies } from './dependencies';
import { nothingToImport, requireData } from './formats';
import { checkRecord, newItemOf } from './item-content';
import { assignIds, earlierImport } from './matching';
import type { Earlier } from './matching';
import type { ImportReport } from './report';
import { attempt, reasonOf } from './source';
import type { Format, Source, SourceRecord } from './source';

const BATCH_MS = 200;
/** Between batches, so that a process that polls for the lock gets its turn. */
const PAUSE_MS = 30;

export interface ImportRequest {
  format: Format;
  /** The project, or the data itself. */
  path: string;
  signal?: AbortSignal;
  onProgress?(done: number, total: number): void;
}

function* untilAborted<Step>(steps: Iterable<Step>, signal: AbortSignal | undefined): Generator<Step> {
  for (const step of steps) {
    if (signal?.aborted) return;
    yield step;
  }
}

async function readSource({ format, path, signal }: ImportRequest): Promise<Source> {
  const source: Source = { records: [], skipped: [], notes: [] };
  await inSlices(untilAborted(format.read(requireData(format, path), source), signal), () => {});
  if (!source.records.length && !source.skipped.length && !signal?.aborted) throw nothingToImport(format, path);
  const records: SourceRecord[] = [];
  await inSlices(untilAborted(source.records, signal), (record) =>
    attempt(source.skipped, record.name, () => {
      checkRecord(format, record);
      records.push(record);
    }),
  );
  return { ...source, records };
}

/** `cards` are all of the board's. It decides nothing: a source's status arrives as a proposal. */
export async function importItems(board: Board, cards: readonly Card[], request: ImportRequest): Promise<ImportReport> {
  const { format, signal, onProgress } = request;
  const { records, skipped, notes } = await readSource(request);
  const earlier: Earlier[] = [];
  await inSlices(untilAborted(cards, signal), (card) => {
    const found = earlierImport(board, format, card);
    if (found) earlier.push(found);
  });
  const ids = assignIds(format, records, earlier, cards);
  const dependencies = mapDependencies(format, ids, earlier);
  const report: ImportReport = {
    read: records.length + skipped.length,
    created: 0,
    updated: 0,
    unchanged: 0,
    skipped,
    conflicts: [],
    dependencies: { kept: 0, unresolved: dependencies.unresolved },
    notes,
    cancelled: false,
  };

  // They are worded afterwards, since all that is worded under the lock is English.
  const refused: { id: string; record: SourceRecord; error: Refusal }[] = [];

  function importOne(record: SourceRecord, id: string): void {
    const dependsOn = dependencies.of.get(record) ?? readBaseline(board, id)?.dependsOn ?? [];
    try {
      report[applyRecord(board, id, record, newItemOf(format, record, dependsOn))]++;
      report.dependencies.kept += dependsOn.length;
    } catch (error) {
      // Anything else, such as a full disk, would fail every later record too.
      if (!(error instanceof Refusal)) throw error;
      refused.push({ id, record, error });
    }
  }

  const left = [...ids].reverse();
  while (left.length && !signal?.aborted) {
    await changeBoard(board, () => {
      const end = performance.now() + BATCH_MS;
      for (let next = left.pop(); next; next = performance.now() < end && !signal?.aborted ? left.pop() : undefined) {
        importOne(...next);
        onProgress?.(ids.size - left.length, ids.size);
      }
    });
    if (left.length) await sleep(PAUSE_MS);
  }
  for (const { id, record, error } of refused) {
    const list = error.code === 'changed-on-both' ? report.conflicts : report.skipped;
    list.push({ name: t('{0}, from {1}', id, record.name), reason: reasonOf(error) });
  }
  return { ...report, cancelled: Boolean(signal?.aborted) };
}
