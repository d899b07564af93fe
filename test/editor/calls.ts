// Copilot's own tool calls, as the scripted model makes them.
import assert from 'node:assert/strict';
import type { Project } from '../support/project';

export const createFile = (project: Project, file: string, content: string) =>
  ['create_file', { filePath: project.path(file), content }] as const;

export const replaceIn = (project: Project, file: string, oldString: string, newString: string) =>
  ['replace_string_in_file', { filePath: project.path(file), oldString, newString }] as const;

/** Adds code above the first function of the cart. */
export const addToCart = (project: Project, code: string) =>
  replaceIn(project, 'src/cart.js', 'export function total', `${code}\nexport function total`);

export const terminal = (command: string) =>
  ['run_in_terminal', { command, explanation: 'Run it', goal: 'Run it', mode: 'sync' }] as const;

/** A board tool on the run that this conversation claimed last. */
export const onRun =
  (verb: string, input = {}) =>
  (replies: string[]) => {
    const run = replies.findLast((reply) => /^RUN-\w{6}/.test(reply))?.slice(0, 10);
    assert.ok(run, `no claim succeeded: ${replies.at(-1)}`);
    return [`gateboard_${verb}`, { run, ...input }] as const;
  };

/** Checks the latest reply. */
export const saw = (pattern: RegExp) => (replies: string[]) => void assert.match(replies.at(-1)!, pattern);
