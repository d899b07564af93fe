// The one account of a dispatcher's time: where each item that it touched stands at the end, and what is left.
import path from 'node:path';
import { explained } from '../../core/refusal';
import { preview } from '../../core/text';
import type { LoggedReceipt, Receipt, SummaryEntry, SummaryView } from '../../core/views/queue';
import { SUMMARY_PARTS, type SummaryPart } from '../../core/wording/dispatching';
import type { Reason } from '../../core/wording/reasons';
import type { Board } from '../../store/board';
import { loadItem } from '../../store/item';
import { type Local, Records } from '../../store/local-state';
import { findLog, logOfRun } from './worker-log';

const MOST_KEPT = 100;
const MOST_TEXT_CHARACTERS = 400;

export interface Summary extends SummaryView {
  /** Oldest first. */
  receipts: LoggedReceipt[];
}

export interface Ending extends Pick<SummaryView, 'state' | 'message' | 'next' | 'wordedFrom' | 'error' | 'lastWords'> {
  problems: readonly string[];
}

export function endingFor(state: Ending['state'], reason: Reason, problems: readonly string[] = []): Ending {
  const { message, next, wordedFrom } = explained(reason);
  return { state, message, next, wordedFrom, problems };
}

export function textFor(reason: Reason): Pick<SummaryEntry, 'text' | 'wordedFrom'> {
  return { text: explained(reason).message, wordedFrom: reason };
}

type Parts = Record<SummaryPart, SummaryEntry[]>;

/** In this record a `log` is a name in the logs' folder, and not a path. */
const kept = new Records<SummaryView>('summary');

function partsFrom(entries: (part: SummaryPart) => SummaryEntry[]): Parts {
  return Object.fromEntries(SUMMARY_PARTS.map((part) => [part, entries(part)])) as Parts;
}

/** A report that has a failed or asking verifier is in two parts. One that was handed back to the queue is in none. */
function entriesOf(board: Board, receipts: readonly LoggedReceipt[]): (SummaryEntry & { part: SummaryPart })[] {
  const last = receipts.at(-1);
  if (!last) return [];
  const { item, title, outcome, log } = last;
  const state = loadItem(board, item)?.history.state;
  const entry = { item, title, text: preview(last.summary, MOST_TEXT_CHARACTERS) };
  const verdicts = state?.verifications.at(-1)?.verdicts.map((one) => ({ ...one, why: preview(one.why, 200) }));
  const isReported = receipts.some((receipt) => receipt.for !== 'plan' && receipt.outcome === 'reported');
  const report = isReported && state?.status !== 'planned' ? state?.report : undefined;
  return [
    report && ({ ...entry, part: 'reported', text: preview(report.summary, MOST_TEXT_CHARACTERS), verdicts } as const),
    outcome === 'reported' && last.for === 'plan' && ({ ...entry, part: 'planned' } as const),
    outcome === 'blocked' && ({ ...entry, part: 'asking' } as const),
    outcome === 'failed' && ({ ...entry, part: 'failed', log } as const),
  ].flatMap((found) => found || []);
}

export function summaryOf(
  board: Board,
  { agent, kinds, since }: Pick<SummaryView, 'agent' | 'kinds' | 'since'>,
  ending: Ending,
  given: readonly Receipt[],
  left: readonly SummaryEntry[],
): Summary {
  const receipts = given.map((receipt) => ({ ...receipt, log: receipt.run && logOfRun(board, receipt.run) }));
  const entries = [...new Set(receipts.map(({ item }) => item))].flatMap((id) =>
    entriesOf(
      board,
      receipts.filter(({ item }) => item === id),
    ),
  );
  const isTold = (id: string): boolean => entries.some(({ item, part }) => item === id && part !== 'reported');
  const parts = partsFrom((wanted) =>
    wanted === 'waiting'
      ? left.filter(({ item }) => !isTold(item))
      : entries.flatMap(({ part, ...entry }) => (part === wanted ? entry : [])),
  );
  const endedAt = new Date().toISOString();
  return { ...ending, problems: [...ending.problems], agent, kinds, since, endedAt, ...parts, receipts };
}

export function keepSummary(place: Local, { receipts: _receipts, ...summary }: Summary): void {
  const parts = partsFrom((part) =>
    summary[part].slice(0, MOST_KEPT).map((entry) => ({ ...entry, log: entry.log && path.basename(entry.log) })),
  );
  kept.write(place, { ...summary, ...parts });
}

export function lastSummary(place: Local): SummaryView | undefined {
  const summary = kept.read(place);
  if (!summary) return undefined;
  const parts = partsFrom((part) => summary[part].map((entry) => ({ ...entry, log: findLog(place, entry.log) })));
  return { ...summary, ...parts };
}

export function dismissSummary(place: Local): void {
  kept.remove(place);
}
