// What every format is read into.
import type { ItemType } from '../core/ids';
import { sentences, t } from '../core/language';
import type { Priority } from '../core/priorities';
import { LineRefusal } from '../core/problems';
import { explain } from '../core/refusal';
import { reworded } from '../core/reworded';

export interface SourceFile {
  mark: string;
  read(): Buffer;
}

export interface SourceRecord {
  /** As the source spells it. It need not be unique. */
  id: string;
  /** Where it is in the source, for the report. */
  name: string;
  /** Only compared, to tell apart records with one id. */
  created?: string;
  title: string;
  type: ItemType;
  /** `submitted` proposes nothing. Missing where this copy of the source does not say. */
  status?: 'submitted' | 'accepted' | 'done' | 'dropped';
  text: string;
  priority?: Priority;
  labels: string[];
  /** Missing where this copy of the source does not say. */
  dependsOn?: string[];
  /** Fields that the board has no place for. They are kept as text. */
  details: Record<string, unknown>;
  /** By their path in the item's folder. */
  files?: Record<string, SourceFile>;
}

export interface Remark {
  name: string;
  reason: string;
}

export interface Source {
  records: SourceRecord[];
  /** Records that do not become items. */
  skipped: Remark[];
  /** Anything else that was left out or had to be assumed. */
  notes: Remark[];
}

export interface Format {
  tool: string;
  title: string;
  /** Where a project keeps the data. */
  places: readonly string[];
  /** The place that the project's own settings name, which comes first. */
  placeSetIn?(project: string): string | undefined;
  /** Whether this file or folder is the data itself. */
  isData(path: string): boolean;
  /** The same for all spellings of one id. */
  key(id: string): string;
  /** Pauses after each record, so that a long read can be shown and cancelled. */
  read(data: string, into: Source): Iterable<void>;
}

/** For whoever is being spoken to. What to do about a file without access is said of the board's files, not a source's. */
export function reasonOf(error: unknown): string {
  const { code, message, next } = reworded(explain(error));
  return sentences(message, code !== 'no-access' && next);
}

/** One bad record or file never stops the rest. */
export function attempt(remarks: Remark[], name: string, work: () => void): void {
  try {
    work();
  } catch (error) {
    const where = error instanceof LineRefusal ? t('{0}, line {1}', name, error.line) : name;
    remarks.push({ name: where, reason: reasonOf(error) });
  }
}
