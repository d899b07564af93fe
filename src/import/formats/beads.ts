import * as z from 'zod';
import { t } from '../../core/language';
import { PRIORITIES } from '../../core/priorities';
import { Refusal } from '../../core/refusal';
import { paragraphs, quote } from '../../core/text';
import { decode } from '../../store/board-files';
import { attempt } from '../source';
import type { Format, SourceRecord } from '../source';
import { entryAt, readSourceBytes } from '../source-files';

const EXPORT_BYTES = 256 * 1024 * 1024;
/** The other links, such as parent-child, do not make one issue wait for another. */
const BLOCKING = ['blocks', 'conditional-blocks', 'waits-for'];
const DECLINED = /^(won['’]?t[ -]?(fix|do|implement)|will not|not planned|duplicate|superseded)/i;

const text = z.string().nullish();
const rowSchema = z.looseObject({
  id: z.string().trim().min(1),
  title: text,
  description: text,
  design: text,
  acceptance_criteria: text,
  notes: text,
  status: text,
  priority: z.union([z.number(), z.string()]).nullish(),
  issue_type: text,
  created_at: text,
  updated_at: text,
  close_reason: text,
  labels: z.array(z.string()).nullish(),
  dependencies: z.array(z.object({ depends_on_id: z.string(), type: text })).nullish(),
  comments: z.array(z.object({ author: text, created_at: text, text })).nullish(),
});
type Row = z.infer<typeof rowSchema>;

function readRow(line: string): Row {
  let json;
  try {
    json = JSON.parse(line) as { _type?: unknown } | null;
  } catch {
    throw new Refusal({ kind: 'lineNotJson', isMarker: /^[<=>|]{7}/.test(line) });
  }
  if (json?._type === 'memory') throw new Refusal({ kind: 'memoryRow' });
  const { data, error } = rowSchema.safeParse(json);
  if (data) return data;
  const [issue] = error.issues;
  throw new Refusal({ kind: 'badRow', said: issue?.message, path: issue?.path.join('.') });
}

function section(heading: string, body: string | null | undefined): string | undefined {
  return body?.trim() ? `## ${heading}\n\n${body}` : undefined;
}

function statusOf({ status, close_reason }: Row): SourceRecord['status'] {
  if (status?.trim().toLowerCase() !== 'closed') return 'accepted';
  return DECLINED.test(close_reason ?? '') ? 'dropped' : 'done';
}

function recordOf(name: string, row: Row): SourceRecord {
  const { id, title, description, design, acceptance_criteria, notes, close_reason, comments, ...fields } = row;
  const { labels, dependencies, updated_at: _changesWithAnyTouch, ...details } = fields;
  const level = /^p?([0-4])$/i.exec(String(row.priority).trim())?.[1];
  const links = (dependencies ?? []).map((link) => ({ type: link.type || 'blocks', id: link.depends_on_id }));
  const said = (comments ?? []).map((comment) =>
    paragraphs([comment.author, comment.created_at].filter(Boolean).join(', '), quote(comment.text ?? '')),
  );
  return {
    id,
    name,
    created: row.created_at ?? undefined,
    title: title ?? '',
    type: row.issue_type?.trim().toLowerCase() === 'bug' ? 'bug' : 'requirement',
    status: statusOf(row),
    // English: it is stored in the item.
    text: paragraphs(
      description ?? '',
      section('Design', design),
      section('Acceptance criteria', acceptance_criteria),
      section('Notes', notes),
      section('Comments', paragraphs(...said)),
      section('Why it was closed', close_reason),
    ),
    priority: level ? (PRIORITIES[Number(level)] ?? 'low') : undefined,
    labels: labels ?? [],
    dependsOn: links.filter(({ type }) => BLOCKING.includes(type.toLowerCase())).map((link) => link.id),
    details: { ...details, dependencies: links.map((link) => `${link.type} ${link.id}`) },
  };
}

function whySkipped(row: Row): string | undefined {
  if (row.status?.trim().toLowerCase() === 'tombstone') return t('It was deleted in Beads (a tombstone).');
  // Some versions of Beads call it `wisp`.
  return row.ephemeral === true || row.wisp === true ? t('It is ephemeral.') : undefined;
}

export const beads: Format = {
  tool: 'beads',
  title: 'Beads',
  places: ['.beads/issues.jsonl', '.beads/beads.jsonl', 'issues.jsonl', 'beads.jsonl'],
  isData: (file) => Boolean(entryAt(file, '')?.isFile()),
  key: (id) => id.toLowerCase(),
  *read(file, { records, skipped }) {
    const latest = new Map<string, { name: string; row: Row }>();
    // Each line is decoded by itself, so that one bad byte costs one row.
    const lines = readSourceBytes(file, '', EXPORT_BYTES)
      .toString('latin1')
      .split(/\r\n?|\n/);
    for (const [index, bytes] of lines.entries()) {
      attempt(skipped, t('line {0}', index + 1), () => {
        const line = decode(Buffer.from(bytes, 'latin1')).trim();
        if (!line) return;
        const row = readRow(line);
        // A merge can leave two versions of one issue.
        const key = `${row.id} ${row.created_at}`;
        const [next, seen] = [{ name: t('{0} (line {1})', row.id, index + 1), row }, latest.get(key)];
        const isOlder = seen && Date.parse(row.updated_at ?? '') < Date.parse(seen.row.updated_at ?? '');
        if (seen) skipped.push({ name: (isOlder ? next : seen).name, reason: t('Another line has a later version.') });
        if (!isOlder) latest.set(key, next);
      });
      yield;
    }
    for (const { name, row } of latest.values()) {
      const reason = whySkipped(row);
      if (reason) skipped.push({ name, reason });
      else records.push(recordOf(name, row));
    }
  },
};
