// What the tests of trees share: a run in a tree of its own, and a look at the checkout that it must leave alone.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { CLI, COUNT_CODE, COUNT_TEST, Project, scratchFolder } from '../support/project';

export const SCOPED = 'scope: [src/**, test/**]';
export const UNTESTED = 'tdd: none';

export function claimApart(project: Project, id: string) {
  const { run, tree } = project.ok('claim', id, '--apart');
  return { run: run as string, tree: new Project(tree) };
}

export function release(project: Project, run: string) {
  project.ok('release', run, '--reason', 'Enough');
}

export function configure(project: Project, key: string, value: string | number) {
  project.edit(
    '.gateboard/config.yml',
    new RegExp(`^${key}:.*`, 'm'),
    `${key}: ${JSON.stringify(value).replaceAll('$', '$$$$')}`,
  );
}

export function expectTests(project: Project, run: string, outcome: string) {
  const result = project.ok('test', run, '--seconds', '600');
  assert.equal(result.outcome, outcome, JSON.stringify(result));
}

/** Takes the cart's `count` from red to a report. */
export function implementCount(tree: Project, run: string) {
  tree.write('test/count.test.js', COUNT_TEST);
  expectTests(tree, run, 'red');
  tree.append('src/cart.js', COUNT_CODE);
  expectTests(tree, run, 'green');
  tree.ok('report', run, '--summary', 'Counts.');
}

export const uncommittedCode = (project: Project) => project.git('status', '--porcelain', '--', ':!.gateboard');

export const landedFiles = (project: Project) =>
  project.git('show', '--format=', '--name-only', '--', ':!.gateboard').split('\n');

/** A worktree as an agent's host makes it, on a branch of its own. */
export function hostWorktree(project: Project, folder = path.join(scratchFolder(), 'host')) {
  project.git('worktree', 'add', '-q', '-b', path.basename(folder), folder);
  return new Project(folder);
}

/** Every file under a folder, by its path from there. */
export function filesUnder(folder: string): Record<string, string> {
  const names = fs.readdirSync(folder, { recursive: true, encoding: 'utf8' }).sort();
  const files = names.filter((name) => fs.lstatSync(path.join(folder, name)).isFile());
  return Object.fromEntries(files.map((name) => [name, fs.readFileSync(path.join(folder, name), 'latin1')]));
}

/** Calls the tools of an MCP server that was started in the project's folder. */
export async function mcpIn(t, { root }: Project, name = 'Some Agent') {
  const client = new Client({ name, version: '1' });
  const env = process.env as Record<string, string>;
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [CLI, 'mcp'], cwd: root, env }));
  t.after(() => client.close());
  return async (verb: string, input = {}): Promise<string> => {
    const call = { name: `gateboard_${verb}`, arguments: input };
    return (await client.callTool(call, undefined, { timeout: 600_000 })).content[0].text;
  };
}
