import path from 'node:path';
import * as z from 'zod';
import { refuseConflict } from '../../core/documents/front-matter';
import { t } from '../../core/language';
import { LIMITS } from '../../core/limits';
import { Refusal } from '../../core/refusal';
import { bullets, paragraphs } from '../../core/text';
import { ATTACHMENT_BYTES, fileMark, isBoardsOwn } from '../baseline';
import { attempt } from '../source';
import type { Format, Remark, SourceFile, SourceRecord } from '../source';
import { entryAt, filesBelow, readSourceBytes, readSourceText } from '../source-files';

/** The innermost item folder, since a requirement may hold bugs. */
const IN_ITEM = /^((?:.*\/)?(?:requirements|bugs)\/(?:REQ|BUG)-[^/]+)\/(.+)$/i;
const README = /^readme\.md$/i;
const STATUS_FILE = 'status.json';
const POLICIES_FILE = 'dispatch/policies.json';
const policiesSchema = z.record(z.string(), z.object({ dependsOn: z.array(z.string()).nullish() }));
type Policies = z.infer<typeof policiesSchema>;
const stateSchema = z.object({ status: z.string().trim().toLowerCase() });

function readFile(root: string, name: string): SourceFile {
  const isDocument = /\.md$/i.test(name);
  const read = (): Buffer => readSourceBytes(root, name, isDocument ? LIMITS.documentBytes : ATTACHMENT_BYTES);
  if (isDocument) refuseConflict(readSourceText(root, name));
  return { mark: fileMark(read()), read };
}

/** The older layout keeps such a file among the data. The newer one keeps it beside them, and out of git. */
function runtimeFile(data: string, older: string, newer = older): [root: string, name: string] | undefined {
  const places: [string, string][] = [[data, older]];
  if (path.basename(data) === 'data') places.unshift([path.dirname(data), `runtime/${newer}`]);
  return places.find((where) => entryAt(...where));
}

function readPolicies(data: string): Policies | undefined {
  const place = runtimeFile(data, POLICIES_FILE);
  if (!place) return undefined;
  const text = readSourceText(...place);
  try {
    const { items, deps } = JSON.parse(text) as Record<string, unknown>;
    return policiesSchema.parse(items ?? deps);
  } catch {
    throw new Refusal({ kind: 'badPoliciesFile' });
  }
}

/** The file is kept whole, for its history and notes. */
function readState(data: string, folder: string): { status: SourceRecord['status']; file: SourceFile } | undefined {
  const place = runtimeFile(data, `${folder}/${STATUS_FILE}`, `status/${path.posix.basename(folder)}.json`);
  if (!place) return undefined;
  const text = readSourceText(...place);
  let status;
  try {
    ({ status } = stateSchema.parse(JSON.parse(text)));
  } catch {
    throw new Refusal({ kind: 'badStatusFile' });
  }
  return { status: status === 'submitted' || status === 'done' ? status : 'accepted', file: readFile(...place) };
}

function linkTo(name: string): string {
  const address = encodeURI(name).replace(/[()#?]/g, (sign) => `%${sign.charCodeAt(0).toString(16)}`);
  return `[${name.replace(/[\\[\]*_`<]/g, '\\$&')}](${address})`;
}

function readItem(data: string, folder: string, names: string[], notes: Remark[]): SourceRecord {
  const id = path.posix.basename(folder);
  const readme = names.find((name) => README.test(name));
  if (!readme) throw new Refusal({ kind: 'noReadme' });
  const whole = readSourceText(data, `${folder}/${readme}`);
  const [heading, title] = /^\s*#[ \t]+(?:(?:REQ|BUG)-[\w-]+[ \t:：]*)?(.*)\n?/i.exec(whole) ?? [];
  if (!heading) throw new Refusal({ kind: 'untitledReadme' });
  // The status line is written once and never kept up, so it would only mislead.
  const text = whole.slice(heading.length).replace(/^\s*- (状态|status)[:：].*\n?/i, '');

  const state = readState(data, folder);
  if (!state)
    notes.push({ name: folder, reason: t('It has no status file, as in a fresh clone, so none is proposed.') });

  const files: Record<string, SourceFile> = {};
  for (const name of names.filter((other) => other !== readme && other !== STATUS_FILE)) {
    const kept = isBoardsOwn(name) ? `atb-${name}` : name;
    attempt(notes, `${folder}/${name}`, () => (files[kept] = readFile(data, `${folder}/${name}`)));
  }
  const links = bullets(Object.keys(files).map(linkTo));
  return {
    id,
    name: folder,
    created: /^- (?:创建|created)[:：]\s*(\S+)/im.exec(text)?.[1],
    title: title ?? '',
    type: /^bug/i.test(id) ? 'bug' : 'requirement',
    status: state?.status,
    // English: it is stored in the item.
    text: paragraphs(text.trimEnd(), links && `## Files\n\n${links}`),
    labels: [],
    details: { parent: IN_ITEM.exec(folder)?.[1]?.split('/').at(-1) },
    files: { ...files, ...(state && { [STATUS_FILE]: state.file }) },
  };
}

export const atb: Format = {
  tool: 'atb',
  title: 'Agent Team Board',
  places: ['agent-team-board/data', 'docs/agent-team-board', 'data'],
  isData: (folder) => ['requirements', 'bugs'].some((name) => entryAt(folder, name)?.isDirectory()),
  key: (id) => id.toLowerCase(),
  *read(data, { records, skipped, notes }) {
    const folders = new Map<string, string[]>();
    for (const file of filesBelow(data, notes)) {
      const [, folder, name] = IN_ITEM.exec(file) ?? [];
      if (folder && name) folders.set(folder, [...(folders.get(folder) ?? []), name]);
      else if (file.includes('/') && file !== POLICIES_FILE)
        notes.push({ name: file, reason: t('Left out: it belongs to no requirement or bug.') });
    }
    let policies: Policies | undefined;
    attempt(notes, POLICIES_FILE, () => (policies = readPolicies(data)));
    for (const [folder, names] of folders) {
      const dependsOn = policies && (policies[path.posix.basename(folder)]?.dependsOn ?? []);
      attempt(skipped, folder, () => records.push({ ...readItem(data, folder, names, notes), dependsOn }));
      yield;
    }
  },
};
