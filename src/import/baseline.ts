// What the last import wrote to an item. It is committed beside the item, so any clone can tell which side has changed.
import * as z from 'zod';
import { DECISIONS_FILE, ITEM_FILE, LOG_FILE, PLAN_FILE, PROGRESS_FILE } from '../core/item-files';
import { STATUSES } from '../core/states';
import type { Board } from '../store/board';
import { readDocument } from '../store/board-files';
import { itemFolder } from '../store/item';
import { contentMark } from '../store/journal';
import type { SourceRecord } from './source';

export const BASELINE_FILE = 'import.json';
export const ATTACHMENT_BYTES = 8 * 1024 * 1024;

const baselineSchema = z.object({
  imported: z.string(),
  /** These recognise the record again. */
  created: z.string().optional(),
  title: z.string(),
  text: z.string(),
  status: z.enum(STATUSES),
  /** With the status, this stands in where a clone has not all of the source. */
  dependsOn: z.array(z.string()).optional(),
  /** A mark of item.md's content, and of each other file. */
  marks: z.record(z.string(), z.string()),
});
export type Baseline = z.infer<typeof baselineSchema>;

/** A source's file must never pass for a log, or for a plan with a scope and a test command. */
export function isBoardsOwn(name: string): boolean {
  const own = [ITEM_FILE, LOG_FILE, PLAN_FILE, PROGRESS_FILE, DECISIONS_FILE, BASELINE_FILE];
  return own.includes(name.toLowerCase().split('/')[0] ?? '');
}

export function fileMark(bytes: Buffer): string {
  return contentMark(bytes.toString('latin1'));
}

export function textMark({ text }: SourceRecord): string {
  return text.trim() && contentMark(text.trim());
}

export function baselineText(baseline: Baseline): string {
  return `${JSON.stringify(baseline, null, 2)}\n`;
}

/** Nothing if it is missing or damaged. The item then counts as edited. */
export function readBaseline(board: Board, id: string): Baseline | undefined {
  try {
    return baselineSchema.parse(JSON.parse(readDocument(itemFolder(board, id), BASELINE_FILE)?.trim() ?? 'null'));
  } catch {
    return undefined;
  }
}
