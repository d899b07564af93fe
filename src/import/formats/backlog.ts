import path from 'node:path';
import { splitFrontMatter } from '../../core/documents/front-matter';
import { readItemFile } from '../../core/documents/item-file';
import { leavesRoot } from '../../core/documents/plan';
import { keyOf } from '../../core/documents/yaml';
import { t } from '../../core/language';
import { Refusal } from '../../core/refusal';
import { attempt } from '../source';
import type { Format, Remark, SourceRecord } from '../source';
import { entryAt, filesBelow, readSourceText } from '../source-files';
import { withoutMarkers } from './backlog-text';

const ROOT_CONFIG = 'backlog.config.yml';
const TASK_FILE = /^(archive\/)?(tasks|completed|drafts)\/.*\.md$/i;
const NOT_CONTENT = /(^|\/)(readme\.md|config\.ya?ml)$/i;
/** The last two change whenever a card is dragged, which is no change to the task. */
const NOT_DETAILS = ['id', 'title', 'labels', 'updateddate', 'ordinal'];
/** Backlog.md writes `assignee: @name`, which is not YAML. While it is parsed, a noncharacter stands in for the sign. */
const AT = '\uFDD0';

function statusOf(name: string, typed: string, notes: Remark[]): SourceRecord['status'] {
  const status = keyOf(typed).replace(/['’]/g, '');
  if (/^(wontdo|wontfix|cancell?ed|rejected|dropped|abandoned|duplicate|archived)$/.test(status)) return 'dropped';
  if (/^(done|completed?|closed|resolved|finished)$/.test(status) || /^completed\//i.test(name)) return 'done';
  if (/^archive\//i.test(name)) return 'dropped';
  if (status === 'draft' || /^drafts\//i.test(name)) return 'submitted';
  if (!/^(|todo|inprogress)$/.test(status))
    notes.push({ name, reason: t('The status "{0}" is taken as open work.', typed) });
  return 'accepted';
}

function readTask(name: string, source: string, notes: Remark[]): SourceRecord {
  const text = source.replaceAll('@', AT);
  const { fields } = splitFrontMatter(text);
  const id = fields.text('id');
  if (!id) throw new Refusal({ kind: 'taskWithoutId' });
  const { title, type, priority, labels, body } = readItemFile(text, id);
  const details = fields
    .names()
    .filter((key) => !NOT_DETAILS.includes(keyOf(key)) && !(priority && keyOf(key) === 'priority'))
    .map((key) => [key, fields.field(key)?.value?.toJSON()]);
  const record: SourceRecord = {
    id,
    name,
    created: fields.text('created_date'),
    title,
    // Older versions have no type, and people use a label instead.
    type: !fields.text('type') && labels.some((label) => label.toLowerCase() === 'bug') ? 'bug' : type,
    status: statusOf(name, fields.text('status') ?? '', notes),
    text: withoutMarkers(body),
    priority,
    labels,
    dependsOn: fields.list('dependencies') ?? [],
    details: Object.fromEntries(details),
  };
  return JSON.parse(JSON.stringify(record).replaceAll(AT, '@')) as SourceRecord;
}

/** Backlog.md reads this file line by line, so it need not be YAML. */
function placeSetIn(project: string): string | undefined {
  let settings = '';
  attempt([], ROOT_CONFIG, () => (settings = readSourceText(project, ROOT_CONFIG)));
  const typed = [...settings.matchAll(/^\s*backlog(?:_d|D)irectory *:(.*)/gm)].at(-1)?.[1];
  const place = path.posix.normalize(
    (typed ?? '')
      .trim()
      .replace(/^['"]|['"]$/g, '')
      .replaceAll('\\', '/'),
  );
  return place === '.' || leavesRoot(place) ? undefined : place.replace(/\/$/, '');
}

export const backlog: Format = {
  tool: 'backlog',
  title: 'Backlog.md',
  places: ['backlog', '.backlog'],
  placeSetIn,
  isData: (folder) => ['tasks', 'completed', 'drafts'].some((name) => entryAt(folder, name)?.isDirectory()),
  // A project can change its prefix and its padding, and older references keep theirs: task-12 is BACK-012.
  key: (id) =>
    id
      .toLowerCase()
      .replace(/^(?!draft-)[a-z]+-(?=\d)/, '')
      .replace(/\b0+(?=\d)/g, ''),
  *read(folder, { records, skipped, notes }) {
    for (const name of filesBelow(folder, notes)) {
      if (NOT_CONTENT.test(name)) continue;
      if (!TASK_FILE.test(name)) notes.push({ name, reason: t('Left out: it is not a task.') });
      else attempt(skipped, name, () => records.push(readTask(name, readSourceText(folder, name), notes)));
      yield;
    }
  },
};
