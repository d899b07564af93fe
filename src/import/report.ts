import { plural, sentences, t } from '../core/language';
import { groupBy } from '../core/lists';
import { bullets, oneLine, paragraphs } from '../core/text';
import type { Remark } from './source';

export interface ImportReport {
  /** Unless it was cancelled, the sum of the three counts and the two lists below. */
  read: number;
  created: number;
  updated: number;
  unchanged: number;
  skipped: Remark[];
  /** Changed on both sides. */
  conflicts: Remark[];
  dependencies: { kept: number; unresolved: Remark[] };
  notes: Remark[];
  cancelled: boolean;
}

export function summaryOf({ read, created, updated, unchanged, skipped, conflicts, cancelled }: ImportReport): string {
  return sentences(
    plural(
      read,
      '{0} record read: {1} imported, {2} updated, {3} unchanged, {4} skipped.',
      '{0} records read: {1} imported, {2} updated, {3} unchanged, {4} skipped.',
      created,
      updated,
      unchanged,
      skipped.length,
    ),
    conflicts.length > 0 && t('{0} changed on both sides.', conflicts.length),
    cancelled && t('Cancelled: import again for the rest.'),
  );
}

function section(heading: string, remarks: readonly Remark[]): string {
  const groups = [...groupBy(remarks, ({ reason }) => reason)].map(
    ([reason, group]) => `${oneLine(reason)} (${group.length})\n${bullets(group.map(({ name }) => oneLine(name)))}`,
  );
  return groups.length ? paragraphs(heading, ...groups) : '';
}

/** Everything that did not come across, by name. Empty if there is nothing. */
export function remarksOf({ conflicts, skipped, dependencies, notes }: ImportReport): string {
  return paragraphs(
    section(t('Changed on both sides:'), conflicts),
    section(t('Skipped:'), skipped),
    section(t('Unresolved dependencies:'), dependencies.unresolved),
    section(t('Notes:'), notes),
  );
}
