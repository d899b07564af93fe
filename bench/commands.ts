// The two command lines, timed in turn: each round visits every size, so that a busy moment hits all alike.
import fs from 'node:fs';
import path from 'node:path';
import { npmProgram } from '../test/rig/provision';
import { taskId } from './backlog-files';
import { backlogOf, gateboardOf, restore, warmUp } from './boards';
import { idOf, plannedNumber } from './items';
import { gateboard, run, runWithMemory } from './measure';
import type { Command, Figures } from './measure';

const ROUNDS = 9;
/** For what takes seconds. */
const SLOW_ROUNDS = 3;
const LARGEST_FOR_PEER = 10_000;

interface Measure {
  name: string;
  slow?: true;
  ours(root: string, round: number): Command;
  after?(root: string, output: string): void;
  theirs?: { name: string; args(round: number): string[]; expect: RegExp };
}

export const PEER = {
  list: 'Backlog.md `task list`',
  search: 'Backlog.md `search`',
  view: 'Backlog.md `task view`',
  create: 'Backlog.md `task create`',
  edit: 'Backlog.md `task edit`',
};

const QUERY = 'overdue invoice';
const LISTED = /^(REQ|BUG)-\w+ {2}submitted/m;

const MEASURES: Measure[] = [
  {
    name: '`list`, no cache',
    slow: true,
    ours(root) {
      fs.rmSync(path.join(root, '.git', 'gateboard'), { recursive: true, force: true });
      return gateboard(root, ['list'], LISTED);
    },
    theirs: { name: PEER.list, args: () => ['task', 'list'], expect: /TASK-100 / },
  },
  { name: '`list`', ours: (root) => gateboard(root, ['list'], LISTED) },
  { name: '`list --all`', ours: (root) => gateboard(root, ['list', '--all'], /^\d+ items\./) },
  {
    name: '`list --query`',
    ours: (root) => gateboard(root, ['list', '--query', QUERY], /^(REQ|BUG)-/m),
    theirs: { name: PEER.search, args: () => ['search', QUERY], expect: /TASK-\d+/ },
  },
  {
    name: '`show`',
    ours: (root, round) => gateboard(root, ['show', idOf(round)], /status: done/),
    theirs: { name: PEER.view, args: (round) => ['task', 'view', taskId(round)], expect: /Acceptance/ },
  },
  {
    name: '`submit`',
    ours: (root, round) => gateboard(root, ['submit', `New ${round}`, '--body', 'Some text.'], /is submitted/),
    theirs: {
      name: PEER.create,
      args: (round) => ['task', 'create', `New ${round}`, '-d', 'Some text.'],
      expect: /New/,
    },
  },
  {
    name: '`claim ID`',
    ours: (root, round) => gateboard(root, ['claim', idOf(plannedNumber(round))], /^RUN-/),
    after: (root, output) => run(gateboard(root, ['release', output.split(':')[0]!, '--reason', 'Timed.'], /./)),
    theirs: {
      name: PEER.edit,
      args: (round) => ['task', 'edit', taskId(plannedNumber(round)), '-s', 'In Progress'],
      expect: /In Progress/,
    },
  },
];

export async function timeCommands(figures: Figures, sizes: number[], withPeer: boolean): Promise<void> {
  const boards = [];
  for (const size of sizes) {
    const peer = withPeer && size <= LARGEST_FOR_PEER ? await backlogOf(size) : undefined;
    boards.push({ size, root: await gateboardOf(size), peer });
  }
  for (const { root, peer } of boards) for (const folder of peer ? [root, peer] : [root]) await restore(folder);
  function record(name: string, size: number, command: Command): string {
    const { ms, mebibytes, output } = runWithMemory(command);
    figures.add(`${name}, ms`, size, ms);
    if (/list`/.test(name)) figures.add(`${name}, MiB`, size, mebibytes);
    return output;
  }
  for (const { name, slow, ours, after, theirs } of MEASURES) {
    console.error(`Timing ${name}`);
    for (let round = 0; round < (slow ? SLOW_ROUNDS : ROUNDS); round++) {
      for (const { size, root, peer } of boards) {
        if (!round || slow) warmUp(root);
        const output = record(name, size, ours(root, round));
        after?.(root, output);
        if (!peer || !theirs || round >= SLOW_ROUNDS) continue;
        warmUp(peer);
        const words = [npmProgram('backlog'), ...theirs.args(round), '--plain'];
        record(theirs.name, size, { cwd: peer, words, expect: theirs.expect });
      }
    }
  }
}
