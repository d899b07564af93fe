// The two command lines and the MCP server, timed in turn: each round visits every board, so that a busy moment hits
// all alike.
import fs from 'node:fs';
import path from 'node:path';
import type { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { npmProgram } from '../test/rig/provision';
import { taskId } from './backlog-files';
import { backlogOf, gateboardOf, importedOf, restore, warmUp } from './boards';
import { idOf, plannedNumber } from './items';
import { callTool, startServer } from './mcp';
import type { ToolCall } from './mcp';
import { gateboard, run, runWithMemory } from './measure';
import type { Command, Figures } from './measure';

const ROUNDS = 9;
/** For what takes seconds. */
const SLOW_ROUNDS = 3;
const LARGEST_FOR_PEER = 10_000;

/** These end the name of a figure, in this order. */
export const IMPORTED = ', imported board';
export const THROUGH_MCP = ', through MCP';

export const PEER = {
  list: 'Backlog.md `task list`',
  search: 'Backlog.md `search`',
  view: 'Backlog.md `task view`',
  create: 'Backlog.md `task create`',
  edit: 'Backlog.md `task edit`',
};

interface Measure {
  name: string;
  /** With no index, and a server that has answered no call yet. */
  cold?: true;
  onImported?: true;
  args(round: number): string[];
  /** The same through MCP. */
  call?(round: number): ToolCall;
  expect: RegExp;
  after?(root: string, output: string): void;
  theirs?: { name: string; args(round: number): string[]; expect: RegExp };
}

const QUERY = 'overdue invoice';
const LIST = {
  onImported: true,
  args: () => ['list'],
  call: () => ({ verb: 'list', input: {} }),
  expect: /^(REQ|BUG)-\w+ {2}submitted/m,
} satisfies Partial<Measure>;

const MEASURES: Measure[] = [
  { ...LIST, name: '`list`, no cache', cold: true },
  { ...LIST, name: '`list`', theirs: { name: PEER.list, args: () => ['task', 'list'], expect: /TASK-100 / } },
  { name: '`list --all`', args: () => ['list', '--all'], expect: /^\d+ items\./ },
  {
    name: '`list --query`',
    onImported: true,
    args: () => ['list', '--query', QUERY],
    call: () => ({ verb: 'list', input: { query: QUERY } }),
    expect: /^(REQ|BUG)-/m,
    theirs: { name: PEER.search, args: () => ['search', QUERY], expect: /TASK-\d+/ },
  },
  {
    name: '`show`',
    args: (round) => ['show', idOf(round)],
    expect: /status: done/,
    theirs: { name: PEER.view, args: (round) => ['task', 'view', taskId(round)], expect: /Acceptance/ },
  },
  {
    name: '`submit`',
    args: (round) => ['submit', `New ${round}`, '--body', 'Some text.'],
    expect: /is submitted/,
    theirs: {
      name: PEER.create,
      args: (round) => ['task', 'create', `New ${round}`, '-d', 'Some text.'],
      expect: /New/,
    },
  },
  {
    name: '`claim ID`',
    args: (round) => ['claim', idOf(plannedNumber(round))],
    call: (round) => ({ verb: 'claim', input: { id: idOf(plannedNumber(round)) } }),
    expect: /^RUN-/,
    after: (root, output) => run(gateboard(root, ['release', output.split(':')[0]!, '--reason', 'Timed.'], /./)),
    theirs: {
      name: PEER.edit,
      args: (round) => ['task', 'edit', taskId(plannedNumber(round)), '-s', 'In Progress'],
      expect: /In Progress/,
    },
  },
];

interface Timed {
  size: number;
  root: string;
  imported?: true;
  /** Backlog.md's project with the same items. */
  peer?: string;
  server?: Client;
}

async function boardsOf(sizes: number[], withPeer: boolean): Promise<Timed[]> {
  const boards: Timed[] = [];
  for (const size of sizes) {
    const peer = withPeer && size <= LARGEST_FOR_PEER ? await backlogOf(size) : undefined;
    if (peer) await restore(peer);
    boards.push({ size, root: await gateboardOf(size), peer });
    if (size <= LARGEST_FOR_PEER) boards.push({ size, root: await importedOf(size), imported: true });
  }
  for (const { root } of boards) await restore(root);
  return boards;
}

function record(figures: Figures, name: string, size: number, command: Command): string {
  const { ms, mebibytes, output } = runWithMemory(command);
  figures.add(`${name}, ms`, size, ms);
  if (/list`/.test(name)) figures.add(`${name}, MiB`, size, mebibytes);
  return output;
}

function forgetIndex(root: string): void {
  fs.rmSync(path.join(root, '.git', 'gateboard'), { recursive: true, force: true });
}

async function timeRound(figures: Figures, measure: Measure, board: Timed, round: number): Promise<void> {
  const { cold, args, call, expect, after, theirs } = measure;
  const { size, root, peer } = board;
  const name = measure.name + (board.imported ? IMPORTED : '');
  if (!round || cold) warmUp(root);
  if (cold) forgetIndex(root);
  const printed = record(figures, name, size, gateboard(root, args(round), expect));
  after?.(root, printed);
  if (call) {
    if (cold) await board.server?.close();
    if (cold || !board.server) board.server = await startServer(root);
    if (cold) forgetIndex(root);
    const { ms, output } = await callTool(board.server, call(round), expect);
    figures.add(`${name}${THROUGH_MCP}, ms`, size, ms);
    after?.(root, output);
  }
  if (!peer || !theirs || round >= SLOW_ROUNDS) return;
  warmUp(peer);
  const words = [npmProgram('backlog'), ...theirs.args(round), '--plain'];
  record(figures, theirs.name, size, { cwd: peer, words, expect: theirs.expect });
}

export async function timeCommands(figures: Figures, sizes: number[], withPeer: boolean): Promise<void> {
  const boards = await boardsOf(sizes, withPeer);
  try {
    for (const measure of MEASURES) {
      console.error(`Timing ${measure.name}`);
      const visited = boards.filter(({ imported }) => measure.onImported || !imported);
      for (let round = 0; round < (measure.cold ? SLOW_ROUNDS : ROUNDS); round++)
        for (const board of visited) await timeRound(figures, measure, board, round);
    }
  } finally {
    for (const { server } of boards) await server?.close();
  }
}
