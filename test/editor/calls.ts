// The Copilot harness's tool calls, as the scripted model makes them.
import assert from 'node:assert/strict';
import type { ModelRequest } from '../rig/protocols/protocol';
import { Project } from '../support/project';

export const createFile = (project: Project, file: string, text: string) =>
  ['create', { path: project.path(file), file_text: text }] as const;

export const replaceIn = (project: Project, file: string, old_str: string, new_str: string) =>
  ['edit', { path: project.path(file), old_str, new_str }] as const;

export const subagent = (prompt: string, agent_type = 'general-purpose') =>
  ['task', { name: 'helper', description: 'Help', prompt, agent_type }] as const;

/** Adds code above the first function of the cart. */
export const addToCart = (project: Project, code: string) =>
  replaceIn(project, 'src/cart.js', 'export function total', `${code}\nexport function total`);

export const terminal = (command: string) => ['bash', { command, description: 'Run it' }] as const;

/** A board tool on the run that this conversation claimed last. */
export const onRun =
  (verb: string, input = {}) =>
  (replies: string[]) => {
    const run = replies.map((reply) => /^RUN-\w{6}(?=: )/m.exec(reply)?.[0]).findLast(Boolean);
    assert.ok(run, `no claim succeeded: ${replies.at(-1)}`);
    return [`gateboard_${verb}`, { run, ...input }] as const;
  };

/** The tree that this conversation's last brief names as its own. */
export function ownTree(replies: string[]): Project {
  const folder = replies.map((reply) => /^=== Your tree ===\n(.+)/m.exec(reply)?.[1]).findLast(Boolean);
  return new Project(folder ?? assert.fail(`no brief names a tree: ${replies.at(-1)}`));
}

/** A step that needs the run's own tree, whose folder is known only once the claim has answered. */
export const inTree =
  <Result>(step: (tree: Project) => Result) =>
  (replies: string[]) =>
    step(ownTree(replies));

/** The file that went along with the prompt. */
export const attachedTo = ({ prompt }: ModelRequest) => /^- (.*\.agent\.md)$/m.exec(prompt)?.[1] ?? assert.fail(prompt);

/** Checks the latest reply. */
export const saw = (pattern: RegExp) => (replies: string[]) => void assert.match(replies.at(-1)!, pattern);
