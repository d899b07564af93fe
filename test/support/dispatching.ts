import { once } from 'node:events';
import { boardStatus } from '../../src/operations/views/board-status';
import { startGroup } from '../rig/process-group';
import { until } from '../rig/until';
import { CLI, Project } from './project';

export const PROSE = 'tdd: none';
export const FINISH = `gateboard('report', claim(), '--summary', 'Done.');`;
export const FOR_EVER = `note('pid', process.pid); setInterval(() => {}, 1000);`;

/** A worker that runs `body`. It talks with the test through files in `notes`. */
export function worker(body: string) {
  const notes = new Project();
  notes.write(
    'worker.cjs',
    `const fs = require('node:fs');
    const { GATEBOARD_ITEM: item, GATEBOARD_FOR: kind } = process.env;
    const gateboard = (...args) =>
      JSON.parse(require('node:child_process').spawnSync(process.execPath, [${JSON.stringify(CLI)}, ...args, '--json']).stdout);
    const claim = (id = item) => gateboard('claim', id, '--for', kind).run;
    const note = (name, value = '') => fs.appendFileSync(__dirname + '/' + name, value + '\\n');
    const waitFor = (name) => {
      while (!fs.existsSync(__dirname + '/' + name)) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20);
    };
    ${body}`,
  );
  const noted = (name: string) => until(name, () => notes.exists(name) && notes.read(name));
  return { notes, noted, command: ['--', process.execPath, notes.path('worker.cjs')] };
}

export function start(project: Project, ...args: string[]) {
  const group = startGroup(process.execPath, [CLI, 'run', '--json', ...args], project.root, process.env);
  let stdout = '';
  group.child.stdout.on('data', (text) => (stdout += text));
  const ended = once(group.child, 'close').then(([code]) => ({ code, ...JSON.parse(stdout || '{}') }));
  return { ...group, ended };
}

export const outcomes = ({ receipts }) => receipts.map(({ item, outcome }) => `${item} ${outcome}`);

export const items = (entries) => entries.map(({ item }) => item);

export const statusOf = async (project: Project) => boardStatus(project.board, await project.catalog(), true);

export async function plannedItems(project: Project, ...titles: string[]) {
  const ids: string[] = [];
  for (const title of titles) ids.push(await project.planned(title, PROSE));
  return ids;
}
