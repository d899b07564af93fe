// `gateboard run` over workers that mostly wait, with one job and with four.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { buildSync } from 'esbuild';
import { CLI, Project, scratchFolder } from '../../test/support/project';
import { median } from '../measure';
import { heading, row, seconds } from '../proof/table';
import { gitProcessesIn } from './trace';

const ITEMS = 8;
const WAIT_SECONDS = 10;
const MANY_JOBS = 4;
const TARGET = 3;
const CALLS = ['claim', 'report'];

interface Night {
  jobs: number;
  ms: number;
  /** The folder with each call's times and git's traces. */
  notes: string;
}

async function runQueue(worker: string, jobs: number): Promise<Night> {
  const project = Project.create(undefined, { mutants: true });
  const ids: string[] = [];
  for (let page = 1; page <= ITEMS; page++) ids.push(await project.planned(`Write page ${page}`, 'tdd: none'));
  project.commit('Approve the items');

  const notes = scratchFolder();
  const agent = [process.execPath, worker, CLI, String(WAIT_SECONDS), notes];
  const env = { ...process.env, GIT_TRACE: path.join(notes, 'run.trace') };
  const start = performance.now();
  const said = execFileSync(process.execPath, [CLI, 'run', '--jobs', String(jobs), '--', ...agent], {
    cwd: project.root,
    env,
  });
  const ms = performance.now() - start;
  const missing = ids.filter((id) => !project.item(id).history.state.report);
  if (missing.length) throw new Error(`The queue left ${missing.join(', ')} without a report:\n${said}`);
  return { jobs, ms, notes };
}

const floorOf = ({ jobs }: Night): number => Math.ceil(ITEMS / jobs) * WAIT_SECONDS * 1000;
/** Each job works its share of the items one after another, so each of those bears a part of the excess. */
const overheadOf = (night: Night): number => (night.ms - floorOf(night)) / Math.ceil(ITEMS / night.jobs);

function callTime({ notes }: Night, call: string): number {
  const times = fs.readFileSync(path.join(notes, `${call}.ms`), 'utf8');
  return median(times.trim().split('\n').map(Number));
}

function gitPerItem({ notes }: Night, call: string): number {
  return Math.round(gitProcessesIn(path.join(notes, `${call}.trace`)) / ITEMS);
}

export async function measureJobs(): Promise<void> {
  const worker = path.join(scratchFolder(), 'worker.cjs');
  buildSync({ entryPoints: [path.join(import.meta.dirname, 'worker.ts')], outfile: worker, format: 'cjs' });
  const one = await runQueue(worker, 1);
  const many = await runQueue(worker, MANY_JOBS);
  const line = (name: string, cell: (night: Night) => string | number, last = ''): void =>
    row(name, cell(one), cell(many), last);

  const ratio = one.ms / many.ms;
  heading('Jobs', `${ITEMS} workers that wait ${WAIT_SECONDS} s`, '`--jobs 1`', `\`--jobs ${MANY_JOBS}\``, 'Ratio');
  line('`gateboard run`', ({ ms }) => seconds(ms), `${ratio.toFixed(2)}, ${ratio >= TARGET ? 'met' : '**missed**'}`);
  line('The waits alone', (night) => seconds(floorOf(night)), (floorOf(one) / floorOf(many)).toFixed(2));
  line('Overhead per item', (night) => seconds(overheadOf(night)));
  for (const call of CALLS) {
    const cell = (night: Night): string => `${seconds(callTime(night, call))}, ${gitPerItem(night, call)} git`;
    line(`Of that, the worker's \`${call}\``, cell);
  }
  line('Git processes of the scheduler, per item', (night) => gitPerItem(night, 'run'));
}
