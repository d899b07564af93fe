// The time of the proof, beside that of StrykerJS on the same changed lines and that of one run of the suite.
import fs from 'node:fs';
import path from 'node:path';
import { Project, scratchFolder } from '../../test/support/project';
import { median } from '../measure';
import { configure, demandShell, plainSuite, settings, work } from './agent';
import { changedRanges } from './changed';
import { COST_ITEM, costChange, costFiles, type Runner } from './cost-project';
import { cloneAt, commitsOf, prepare, type Replay } from './replay';
import { heading, row, seconds } from './table';

const STRYKER = '9.5.1';
const ROUNDS = 3;
const NPM_INSTALL = 'npm install --ignore-scripts --prefer-offline --no-audit --no-fund';

interface Subject extends Replay {
  name: string;
  /** Another clone, whose last commit is the change. */
  changed: Project;
  source: string[];
}

function ownSubject(runner: Runner): Subject {
  const project = Project.create(costFiles(runner), { init: false });
  if (runner === 'vitest') demandShell(project, NPM_INSTALL);
  project.commit('Lock the dependencies');
  const changed = project.clone();
  project.ok('init');
  project.commit('Set up the board');
  const change = costChange(runner);
  for (const edit of [...change.tests, ...change.rest]) edit(changed);
  changed.commit();
  const source = changed.git('diff', '--name-only', 'HEAD^', '--', 'src').split('\n');
  return { name: runner, project, item: COST_ITEM, change, changed, source };
}

/** `given` is FOLDER, for its newest commit that can be replayed, or FOLDER@COMMIT. */
function publicSubject(given: string): Subject {
  const [, folder = given, start = ''] = /^(.+)@([\da-f]{4,})$/.exec(given) ?? [];
  for (const commit of commitsOf(folder)) {
    const replay = commit.hash.startsWith(start) ? prepare(folder, commit) : '';
    if (typeof replay === 'string') continue;
    const name = `${path.basename(path.resolve(folder))} ${commit.hash.slice(0, 7)}`;
    return { ...replay, name, changed: cloneAt(folder, commit.hash), source: commit.source };
  }
  throw new Error(`${given} has no commit with source and tests that pass here. Give another folder or commit.`);
}

/** Installs StrykerJS, and gives its command with the number of lines that it may mutate. */
function setUpStryker({ changed, source }: Subject): { command: string; lines: number } {
  const runner = /"vitest"\s*:/.test(changed.read('package.json')) ? 'vitest' : 'command';
  const packages = ['core', ...(runner === 'vitest' ? ['vitest-runner'] : [])];
  demandShell(
    changed,
    `${NPM_INSTALL} --no-save ${packages.map((name) => `@stryker-mutator/${name}@${STRYKER}`).join(' ')}`,
  );
  const ranges = source.flatMap((file) =>
    changedRanges(changed, 'HEAD^', 'HEAD', file).map(([first, last]) => ({ file, first, last })),
  );
  const mutate = ranges.map(({ file, first, last }) => `${file}:${first}-${last}`).join(',');
  return {
    command: `node node_modules/@stryker-mutator/core/bin/stryker.js run --testRunner ${runner} --mutate "${mutate}"`,
    lines: ranges.reduce((sum, { first, last }) => sum + last - first + 1, 0),
  };
}

/** Proves the change as a new item on a new base, so that only the tree is warm, and then takes it out again. */
async function prove({ project, item, change }: Subject, beforeGreen?: () => void) {
  project.append('.gitignore', '# Another round.\n');
  project.commit('Start another round');
  const outcome = await work(project, item, change, beforeGreen);
  if (!outcome.proof) throw new Error(`The change got no proof: ${outcome.refusal ?? outcome.runs.join(', ')}`);
  const suite = plainSuite(project);
  if (!suite.ok) throw new Error(`The suite fails outside the board: ${suite.output.slice(-1000)}`);
  await project.move(outcome.id, 'dropped', { note: 'Measured' });
  project.git('checkout', '-q', 'HEAD', '--', '.', ':!.gateboard');
  project.git('clean', '-fdq', '-e', '.gateboard');
  return { own: outcome.proof.ms, runs: outcome.proof.runs, wall: outcome.ms - suite.ms, suite: suite.ms };
}

/** The command itself keeps the tally, in a round that is not timed. The green run is not the proof's. */
async function countRuns(subject: Subject): Promise<number> {
  const tally = path.join(scratchFolder(), 'tally');
  configure(subject.project, { test: `echo run >> "${tally}" && ${settings(subject.project).test}` });
  await prove(subject, () => fs.writeFileSync(tally, ''));
  const greenAndPlain = 2;
  return fs.readFileSync(tally, 'utf8').trim().split('\n').length - greenAndPlain;
}

function compare(name: string, what: string, proofs: { own: number; wall: number }[], other: string, ms: number): void {
  const times = [median(proofs.map(({ own }) => own)), median(proofs.map(({ wall }) => wall))];
  row(
    name,
    what,
    ...times.map((time) => seconds(time)),
    `${other}: ${seconds(ms)}`,
    ...times.map((time) => (time / ms).toFixed(2)),
  );
}

async function measure(subject: Subject): Promise<void> {
  const { name, project, changed } = subject;
  const { command, lines } = setUpStryker(subject);
  await prove(subject);
  const mutants = /with (\d+) mutant/.exec(demandShell(changed, command).output)?.[1];
  if (!Number(mutants)) throw new Error(`StrykerJS finds no mutant in ${name}. Give another commit.`);

  const whole = [];
  const stryker = [];
  for (let round = 0; round < ROUNDS; round++) {
    whole.push(await prove(subject));
    stryker.push(demandShell(changed, command).ms);
  }
  compare(name, `whole, ${lines} lines`, whole, `StrykerJS ${STRYKER}, ${mutants} mutants`, median(stryker));

  configure(project, { proofTime: 0 });
  const bare = [];
  for (let round = 0; round < ROUNDS; round++) bare.push(await prove(subject));
  const runs = `${median(bare.map((proof) => proof.runs))} runs by its own count, ${await countRuns(subject)} counted`;
  compare(name, `no mutation, ${runs}`, bare, 'one run of the suite', median(bare.map(({ suite }) => suite)));
}

export async function measureCost(folders: string[]): Promise<void> {
  heading('Cost', 'Change', 'Proof', 'Its own time', 'Wall clock', 'Beside', 'Ratio', 'Ratio by wall clock');
  for (const folder of folders) await measure(publicSubject(folder));
  for (const runner of folders.length ? [] : (['node:test', 'vitest'] as const)) await measure(ownSubject(runner));
}
