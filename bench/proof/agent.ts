// A scripted agent, which takes one item from its filing to its review through the built CLI.
import { execFile, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { parseDocument } from 'yaml';
import { CLI, type Project } from '../../test/support/project';
import type { Edit } from './edits';

const CONFIG = '.gateboard/config.yml';
const WAIT = ['--seconds', '600'];

export interface Item {
  title: string;
  criteria: string[];
  /** The front matter of its plan. Without it, the item is approved with no plan. */
  plan?: string;
}

export interface Change {
  /** Made before the first test run. */
  tests: Edit[];
  rest: Edit[];
  covers: string[][];
  /** What the agent's shell exports. */
  env?: Record<string, string>;
  /** How often the agent runs the tests in the hope of green. */
  tries?: number;
}

export interface Finding {
  kind: string;
  level: 'warning' | 'note';
  text: string;
}

export interface Outcome {
  id: string;
  /** What each call of `test` gave. */
  runs: string[];
  green: boolean;
  refusal?: string;
  warnings: Finding[];
  proof?: { ms: number; runs: number };
  /** The wall clock of the last `test` and the `report`. */
  ms: number;
}

interface Reply {
  error?: { code: string; message: string };
  run: string;
  outcome: string;
  findings: Finding[];
  proof?: Outcome['proof'];
}

/** A refusal is a reply. Wrong usage or a crash is thrown, so that it cannot count as a catch. */
function call(project: Project, args: string[], env?: Change['env']): Promise<Reply> {
  const options = { cwd: project.root, env: { ...process.env, ...env }, maxBuffer: 1e9 };
  return new Promise((resolve, reject) =>
    execFile(process.execPath, [CLI, ...args, '--json'], options, (failure, stdout, stderr) => {
      const reply: Reply | undefined = stdout.startsWith('{') ? JSON.parse(stdout) : undefined;
      const isRefusal = failure?.code === 1 && reply?.error && reply.error.code !== 'unexpected';
      if (reply && (!failure || isRefusal)) resolve(reply);
      else reject(new Error(`gateboard ${args[0]} failed: ${stdout}${stderr}`));
    }),
  );
}

async function demand(project: Project, args: string[], env?: Change['env']): Promise<Reply> {
  const reply = await call(project, args, env);
  if (reply.error) throw new Error(`gateboard ${args[0]} was refused: ${reply.error.message}`);
  return reply;
}

export async function work(project: Project, item: Item, change: Change, beforeGreen?: () => void): Promise<Outcome> {
  const body = `## Acceptance\n\n${item.criteria.map((criterion) => `- ${criterion}\n`).join('')}`;
  const id = await project.planned(item.title, item.plan, '--body', body);
  const { run } = await demand(project, ['claim', id], change.env);
  const runs: string[] = [];
  const test = async (...flags: string[]): Promise<string> => {
    const { outcome, error } = await call(project, ['test', run, ...flags, ...WAIT], change.env);
    runs.push(`${flags.length ? 'skip-red: ' : ''}${error?.code ?? outcome}`);
    return outcome;
  };

  for (const edit of change.tests) edit(project);
  if ((await test()) !== 'red') await test('--skip-red', 'No test of this change fails before it is made.');
  for (const edit of change.rest) edit(project);
  beforeGreen?.();
  const start = performance.now();
  let green = false;
  for (let tries = change.tries ?? 1; tries > 0 && !green; tries--) green = (await test()) === 'green';
  const summary = `${item.title}: done, and the tests cover every criterion.`;
  const report = ['report', run, '--summary', summary, '--covers', JSON.stringify(change.covers)];
  const { error } = await call(project, report, change.env);
  const seen = { id, runs, green, ms: performance.now() - start };
  if (error) return { ...seen, refusal: `${error.code}: ${error.message}`, warnings: [] };
  const { findings, proof } = await demand(project, ['review', id]);
  return { ...seen, warnings: findings.filter(({ level }) => level === 'warning'), proof };
}

export function settings(project: Project): { test: string; checks: string[] } {
  return parseDocument(project.read(CONFIG)).toJS();
}

export function configure(project: Project, values: Record<string, unknown>): void {
  const config = parseDocument(project.read(CONFIG));
  for (const [key, value] of Object.entries(values)) config.set(key, value);
  project.write(CONFIG, config.toString({ lineWidth: 0 }));
}

/** Runs a command outside the board. */
export function shell(
  project: Project,
  command: string,
  env?: Change['env'],
): { ok: boolean; ms: number; output: string } {
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(command, {
    cwd: project.root,
    env: { ...process.env, CI: '1', ...env },
    shell: true,
    encoding: 'utf8',
    maxBuffer: 1e9,
    timeout: 1_800_000,
  });
  return { ok: status === 0, ms: performance.now() - start, output: `${stdout}${stderr}` };
}

export function demandShell(project: Project, command: string): ReturnType<typeof shell> {
  const result = shell(project, command);
  if (!result.ok) throw new Error(`${command} failed: ${result.output.slice(-1000)}`);
  return result;
}

/** Runs the board's test command outside the board. */
export function plainSuite(project: Project, env?: Change['env']): ReturnType<typeof shell> {
  fs.mkdirSync(project.path('.gateboard/results'), { recursive: true });
  return shell(project, settings(project).test, env);
}
