import { stringify } from 'yaml';
import { withFrontMatter } from '../core/documents/front-matter';
import { readItemFile } from '../core/documents/item-file';
import { ITEM_FILE } from '../core/item-files';
import { oneLine, paragraphs } from '../core/text';
import { checkTitle } from '../core/title';
import type { NewItem } from '../operations/new-item';
import { checkDocument } from '../store/board-files';
import type { Format, SourceRecord } from './source';

export type ImportedItem = NewItem & Required<Pick<NewItem, 'body' | 'labels' | 'dependsOn' | 'imported'>>;

function detailsBlock({ id, details }: SourceRecord): string {
  const filled = Object.entries(details).filter(([, value]) =>
    Array.isArray(value) ? value.length : (value ?? '') !== '',
  );
  const yaml = stringify({ id, ...Object.fromEntries(filled) }, { lineWidth: 0, schema: 'core' });
  let fence = '```';
  while (yaml.includes(fence)) fence += '`';
  return `${fence}yaml\n${yaml}${fence}`;
}

export function newItemOf(format: Format, record: SourceRecord, dependsOn: string[]): ImportedItem {
  const text = record.text
    .replaceAll('\r\n', '\n')
    .replace(/^\s*\n/, '')
    .trimEnd();
  return {
    title: checkTitle(record.title),
    type: record.type,
    priority: record.priority,
    labels: [...new Set(record.labels.map(oneLine).filter(Boolean))],
    dependsOn,
    imported: `${format.tool}:${oneLine(record.id)}`,
    proposal: record.status,
    body: `${paragraphs(text, `## Imported from ${format.title}`, detailsBlock(record))}\n`.replace(
      /\p{Cs}/gu,
      '\ufffd',
    ),
  };
}

/** Asked before ids are given out, so that nothing comes to depend on a record that is then skipped. */
export function checkRecord(format: Format, record: SourceRecord): void {
  const { title, labels, dependsOn, imported, body } = newItemOf(format, record, record.dependsOn ?? []);
  readItemFile(checkDocument(ITEM_FILE, withFrontMatter({ title, labels, dependsOn, imported }, body)), record.id);
}
