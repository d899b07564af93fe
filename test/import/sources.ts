import fs from 'node:fs';
import path from 'node:path';
import { Project } from '../support/project';

export function task(id, title, fields = {}, body = `About ${title}.`) {
  const all = { id, title, status: 'To Do', created_date: "'2025-03-01'", ...fields };
  const lines = Object.entries(all).map(([key, value]) => `${key}: ${value}`);
  return `---\n${lines.join('\n')}\n---\n\n## Description\n\n${body}\n`;
}

export const jsonl = (...rows) =>
  rows.map((row) => `${typeof row === 'string' ? row : JSON.stringify(row)}\n`).join('');

export const withSource = (files) => Project.create(files, { init: ['--test', 'true'] });

export const itemsOf = (project) => fs.readdirSync(project.path('.gateboard/items')).map((id) => project.item(id));

export function titled(project, title) {
  const found = itemsOf(project).filter(({ file }) => file.title === title);
  if (found.length !== 1) throw new Error(`${found.length} items are titled "${title}"`);
  return found[0]!;
}

export const proposals = (project) =>
  Object.fromEntries(itemsOf(project).map(({ id, file }) => [file.title, project.card(id).proposal]));

export const counts = ({ created, updated, unchanged, conflicts }) => [created, updated, unchanged, conflicts.length];

export function moveFile(project, from, to) {
  fs.mkdirSync(path.dirname(project.path(to)), { recursive: true });
  fs.renameSync(project.path(from), project.path(to));
}
