import { bullets, count, oneLine, paragraphs } from '../core/text';
import { groupBy } from './matching';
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
  const counts = `${created} imported, ${updated} updated, ${unchanged} unchanged, ${skipped.length} skipped`;
  const both = conflicts.length ? `, ${conflicts.length} changed on both sides` : '';
  return `${count(read, 'record')} read: ${counts}${both}.${cancelled ? ' Cancelled: import again for the rest.' : ''}`;
}

function section(heading: string, remarks: readonly Remark[]): string {
  const groups = [...groupBy(remarks, ({ reason }) => reason)].map(
    ([reason, group]) => `${oneLine(reason)} (${group.length})\n${bullets(group.map(({ name }) => oneLine(name)))}`,
  );
  return groups.length ? paragraphs(`${heading}:`, ...groups) : '';
}

/** Everything that did not come across, by name. Empty if there is nothing. */
export function remarksOf({ conflicts, skipped, dependencies, notes }: ImportReport): string {
  return paragraphs(
    section('Changed on both sides', conflicts),
    section('Skipped', skipped),
    section('Unresolved dependencies', dependencies.unresolved),
    section('Notes', notes),
  );
}
