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
/** A large install takes about as long again to remove. */
const LONGEST_REPEATED_MS = 10_000;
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

async function medianCost(project: Project, way: Way): Promise<Cost> {
  const costs = [await costOf(project, way)];
  while (costs.length < ROUNDS && costs[0]!.ms < LONGEST_REPEATED_MS) costs.push(await costOf(project, way));
  return { ms: median(costs.map(({ ms }) => ms)), git: median(costs.map(({ git }) => git)) };
}

async function measure(folder: string): Promise<void> {
  const project = cloneAt(folder, 'HEAD');
  const files = project.git('ls-files').split('\n').length;
  const name = `${path.basename(folder)} ${project.git('rev-parse', '--short=7', 'HEAD')}, ${files} files`;
  setUpBoard(project);
  // This also fills the package manager's cache, so its own time says nothing.
  await costOf(project, lend);

  const fresh = await medianCost(project, newWorktree);
  row(name, '`git worktree add` and the install', seconds(fresh.ms, 2), fresh.git, '');
  for (const [title, way] of Object.entries(WARM_WAYS)) {
    const { ms, git } = await medianCost(project, way);
    const ratio = ms / fresh.ms;
    row('', title, seconds(ms, 2), git, `${ratio.toFixed(2)}, ${ratio <= TARGET ? 'met' : '**missed**'}`);
  }
}

export async function measureTrees(folders: string[]): Promise<void> {
  heading('Trees', 'Project', 'Way', 'Ready after', 'Git processes', 'Ratio');
  for (const folder of folders) await measure(folder);
}
