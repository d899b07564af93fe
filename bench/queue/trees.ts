// The time until a tree of the pool is ready, beside that of a new worktree and an install.
import fs from 'node:fs';
import path from 'node:path';
import { withWorkersTree } from '../../src/runs/pool/lending';
import { DIST, Project, scratchFolder } from '../../test/support/project';
import { median } from '../measure';
import { demandShell } from '../proof/agent';
import { CODE } from '../proof/changed';
import { cloneAt, installCommand, setUpBoard } from '../proof/replay';
import { heading, row, seconds } from '../proof/table';
import { gitProcessesIn } from './trace';

const ROUNDS = 3;
const MOVED_FILES = 10;
const TARGET = 0.5;

interface Cost {
  ms: number;
  git: number;
}

/** Calls `ready` with the tree's folder at the moment when work could begin there. */
type Way = (project: Project, item: string, ready: (folder: string) => void) => void | Promise<void>;

const lend = (project: Project, item: string, use: (folder: string) => void): Promise<void> =>
  withWorkersTree(project.board, { item, kind: 'implement' }, { programs: DIST }, async (tree) => use(tree.workDir));

function claim(from: Project, args: string[], ready: (folder: string) => void): void {
  const { run, tree } = from.ok('claim', ...args);
  ready(tree);
  from.ok('release', run, '--reason', 'Measured');
}

const WARM_WAYS: Record<string, Way> = {
  'a warm tree, until its worker starts': lend,
  "the same, and the worker's `claim`": (project, item, ready) =>
    lend(project, item, (folder) => claim(new Project(folder), [item], ready)),
  'a warm tree through `claim --apart`': (project, item, ready) => claim(project, [item, '--apart'], ready),
};

const newWorktree: Way = (project, _item, ready) => {
  const folder = scratchFolder();
  project.git('worktree', 'add', '-q', '--detach', folder);
  demandShell(new Project(folder), installCommand(project));
  ready(folder);
  project.git('worktree', 'remove', '--force', folder);
};

/** Commits a change to some source files, as a landing would, and gives their names. */
function moveBranch(project: Project): string[] {
  const sources = project.git('ls-files', '-z').split('\0');
  const moved = sources.filter((file) => CODE.test(file)).slice(0, MOVED_FILES);
  for (const file of moved) project.append(file, '\n');
  project.commit('Move the branch');
  return moved;
}

async function costOf(project: Project, way: Way): Promise<Cost> {
  const item = await project.planned('Use a tree', 'tdd: none');
  const moved = moveBranch(project);
  const trace = (process.env.GIT_TRACE = path.join(scratchFolder(), 'trace'));
  let cost: Cost | undefined;
  const start = performance.now();
  await way(project, item, (folder) => {
    const taken = { ms: performance.now() - start, git: gitProcessesIn(trace) };
    const tree = new Project(folder);
    const isCurrent = moved.every((file) => tree.read(file) === project.read(file));
    if (isCurrent && tree.exists('node_modules') && fs.realpathSync(folder) !== project.root) cost = taken;
  });
  delete process.env.GIT_TRACE;
  if (!cost) throw new Error('The tree lacks the newest commit or its dependencies.');
  return cost;
}

async function measure(folder: string): Promise<void> {
  const project = cloneAt(folder, 'HEAD');
  const files = project.git('ls-files').split('\n').length;
  const name = `${path.basename(folder)} ${project.git('rev-parse', '--short=7', 'HEAD')}, ${files} files`;
  setUpBoard(project);
  // This also fills the package manager's cache, so its own time says nothing.
  await costOf(project, lend);

  const ways = Object.entries({ '`git worktree add` and the install': newWorktree, ...WARM_WAYS });
  const costs = ways.map((): Cost[] => []);
  for (let round = 0; round < ROUNDS; round++)
    for (const [at, [, way]] of ways.entries()) costs[at]?.push(await costOf(project, way));

  const middle = (at: number, key: keyof Cost): number => median(costs[at]?.map((cost) => cost[key]) ?? []);
  for (const [at, [way]] of ways.entries()) {
    const ratio = middle(at, 'ms') / middle(0, 'ms');
    const verdict = `${ratio.toFixed(2)}, ${ratio <= TARGET ? 'met' : '**missed**'}`;
    row(at ? '' : name, way, seconds(middle(at, 'ms'), 2), middle(at, 'git'), at ? verdict : '');
  }
}

export async function measureTrees(folders: string[]): Promise<void> {
  heading('Trees', 'Project', 'Way', 'Ready after', 'Git processes', 'Ratio');
  for (const folder of folders) await measure(folder);
}
