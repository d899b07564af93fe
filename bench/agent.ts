// What an agent pays besides the commands: the hook before each tool call, and the size of replies.
import path from 'node:path';
import { userHook } from '../src/hosts/launching';
import { TOOLS, replyToModel } from '../src/operations/agent/tools';
import { callFrom } from '../src/operations/call';
import { writeLauncher } from '../src/operations/connect/launcher';
import { gateboardOf, restore } from './boards';
import { idOf, plannedNumber } from './items';
import { DIST, gateboard, run } from './measure';
import type { Command, Figures } from './measure';

const HOOK_ROUNDS = 41;
const COMMAND_ROUNDS = 5;
const ALLOWED = /^$/;

function hook(cwd: string, event: string, call: object, expect = ALLOWED): Command {
  const input = JSON.stringify({ hook_event_name: event, session_id: 'bench', tool_use_id: 'call', cwd, ...call });
  return { cwd, words: [process.execPath, path.join(DIST, 'hook.cjs')], input, expect };
}

/** As Copilot starts it in each of the user's other projects. */
function hookWithNoBoard(cwd: string): Command {
  writeLauncher(cwd, DIST);
  return { cwd, words: ['bash', '-c', userHook(cwd, 'vscode').bash], expect: ALLOWED };
}

/** In a chat that is implementing an item. */
export async function timeHook(figures: Figures, size: number): Promise<void> {
  const root = await gateboardOf(size);
  await restore(root);
  const id = idOf(plannedNumber(0));
  const claim = { tool_name: 'gateboard_claim', tool_input: { id } };
  run(hook(root, 'PreToolUse', claim));
  const { output } = run(gateboard(root, ['claim', id], /^RUN-/));
  run(hook(root, 'PostToolUse', { ...claim, tool_response: output }));
  const onFile = (tool: string, file: string, expect?: RegExp): Command =>
    hook(root, 'PreToolUse', { tool_name: tool, tool_input: { filePath: path.join(root, file) } }, expect);
  const commands = {
    '`node -e 0`': { cwd: root, words: [process.execPath, '-e', '0'], expect: ALLOWED },
    '`bash -c :`': { cwd: root, words: ['bash', '-c', ':'], expect: ALLOWED },
    "editor's hook where there is no board": hookWithNoBoard(path.join(path.dirname(root), 'no-board')),
    'hook allows a read': onFile('read_file', 'src/index.js'),
    'hook allows an edit': onFile('create_file', 'test/new.test.js'),
    'hook denies an edit': onFile('create_file', 'README.md', /"deny"/),
  };
  for (let round = 0; round < HOOK_ROUNDS; round++)
    for (const [name, command] of Object.entries(commands)) figures.add(`${name}, ms`, size, run(command).ms);
  for (const [kind, command] of Object.entries({ 'a command that only reads': 'ls', 'a command': 'npm test' })) {
    const terminal = { tool_name: 'run_in_terminal', tool_input: { command } };
    for (let round = 0; round < COMMAND_ROUNDS; round++) {
      const ms = run(hook(root, 'PreToolUse', terminal)).ms + run(hook(root, 'PostToolUse', terminal)).ms;
      figures.add(`hook before and after ${kind}, ms`, size, ms);
    }
  }
}

export async function measureReplies(figures: Figures, size: number): Promise<void> {
  const root = await gateboardOf(size);
  await restore(root);
  const calls: [string, object][] = [
    ['list', { all: true }],
    ['list', { query: 'the' }],
    ['list', { ready: true }],
    ['show', { id: idOf(0) }],
    ['batch', {}],
    ['claim', { for: 'plan' }],
    ['claim', {}],
  ];
  let largest = 0;
  for (const [verb, input] of calls) {
    const tool = TOOLS.find((known) => known.verb === verb)!;
    const call = () => callFrom(root, { agent: 'Benchmark', programs: DIST, paged: true });
    const { text, refused } = await replyToModel(tool, call, input);
    if (refused) throw new Error(text);
    largest = Math.max(largest, Buffer.byteLength(text));
  }
  figures.add('largest tool reply, KiB', size, largest / 1024);
}
