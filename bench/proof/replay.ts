// Turns a commit of any project into an honest item, in a scratch clone at the commit's parent.
import fs from 'node:fs';
import path from 'node:path';
import { matcher } from '../../src/core/globs';
import { proposeConfig } from '../../src/operations/setup';
import { isDependencyFile, proposeSetup } from '../../src/proof/setup-preset';
import { Project } from '../../test/support/project';
import { type Change, configure, demandShell, type Item, plainSuite, settings } from './agent';
import { changedTests, CODE } from './changed';
import type { Edit } from './edits';

const NOT_SOURCE = /(^|\/)(\.|(docs?|examples?|scripts|bench\w*)\/|setup\.py$)|\.(config|bench|d)\.\w+$/;

export interface Commit {
  hash: string;
  tests: string[];
  source: string[];
  /** All but the tests. */
  rest: string[];
}

export interface Replay {
  project: Project;
  item: Item;
  change: Change;
}

/** The newest commits that change both source and tests, leaving out merges and the first commit. */
export function* commitsOf(folder: string): Generator<Commit> {
  const origin = new Project(path.resolve(folder));
  const isTest = matcher([proposeConfig(origin.root).tests].flat());
  for (const hash of origin.git('rev-list', '--min-parents=1', '--max-parents=1', 'HEAD').split('\n')) {
    const files = origin.git('diff', '--name-only', '--no-renames', '-z', `${hash}^`, hash).split('\0').filter(Boolean);
    const rest = files.filter((file) => !isTest(file));
    const source = rest.filter((file) => CODE.test(file) && !NOT_SOURCE.test(file));
    const tests = files.filter(isTest);
    if (source.length && tests.some((file) => CODE.test(file))) yield { hash, tests, source, rest };
  }
}

export function cloneAt(folder: string, revision: string): Project {
  const project = new Project(path.resolve(folder)).clone('--no-checkout');
  project.git('checkout', '-q', '-B', 'replay', revision);
  return project;
}

/** Install scripts are left out, since they may download anything from anywhere. */
export function installCommand({ root }: Project): string {
  return proposeSetup([root], root).replace(/\b(npm ci|(npm|pnpm|yarn|bun) install)\b/, '$& --ignore-scripts');
}

function install(project: Project): void {
  const command = installCommand(project);
  if (command) demandShell(project, command);
}

export function setUpBoard(project: Project): void {
  project.ok('init');
  configure(project, { setup: installCommand(project) });
  const { test } = settings(project);
  // This stands in for an editable install, which would need a package index.
  if (test.includes('pytest') && project.exists('src')) configure(project, { test: `PYTHONPATH=src ${test}` });
}

/** Why the commit's own tests do not pass here outside the board, if they do not. */
function faultOf(project: Project): string | undefined {
  try {
    install(project);
  } catch (error) {
    return `Its install fails here: ${String(error).slice(-200)}`;
  }
  setUpBoard(project);
  if (!settings(project).test) return 'It has no test command.';
  const { ok, output } = plainSuite(project);
  return ok ? undefined : `Its own tests fail here: ${output.trim().slice(-200)}`;
}

/** Gives the reason instead where the commit is left out. */
export function prepare(folder: string, { hash, tests, rest }: Commit): Replay | string {
  const project = cloneAt(folder, hash);
  const fault = faultOf(project);
  if (fault) return fault;

  const changesDependencies = rest.some(isDependencyFile);
  fs.rmSync(project.path('.gateboard'), { recursive: true });
  project.git('reset', '-q', '--hard', `${hash}^`);
  project.git('clean', '-fdq');
  if (changesDependencies) install(project);
  setUpBoard(project);
  project.commit('Set up the board');

  const take = (files: string[]): Edit => {
    return () => project.git('--literal-pathspecs', 'restore', `--source=${hash}`, '--worktree', '--', ...files);
  };
  const title = project.git('log', '-1', '--format=%s', hash);
  return {
    project,
    item: { title: title.replace(/^-+/, '').slice(0, 100), criteria: [title] },
    change: {
      tests: [take(tests)],
      rest: [take(rest), ...(changesDependencies ? [install] : [])],
      covers: [changedTests(project, hash, tests)],
    },
  };
}
