// The board's tools as real Copilot calls them, with the guard's hook: from the model's call until it has the reply.
import path from 'node:path';
import type { Decide, Move } from '../test/rig/conversation';
import type { Editor } from '../test/rig/editor';
import { until } from '../test/rig/until';
import { idOf, plannedNumber } from './items';
import type { Add } from './measure';

const ROUNDS = 5;

type Timed = [name: string, call: (replies: string[]) => Move, expect: RegExp];

function callsOf(root: string, round: number): Timed[] {
  const claimed = (replies: string[]): string => /RUN-\w+/.exec(replies.at(-1)!)![0];
  return [
    // The floor: what Copilot takes for a tool of its own that has next to nothing to do.
    ['its own `list_dir`', () => ['list_dir', { path: path.join(root, 'src') }], /index\.js/],
    ['`list`', () => ['gateboard_list', {}], /^(REQ|BUG)-/m],
    ['`list --query`', () => ['gateboard_list', { query: 'overdue invoice' }], /^(REQ|BUG)-/m],
    ['`show`', () => ['gateboard_show', { id: idOf(round) }], /status: done/],
    ['`submit`', () => ['gateboard_submit', { title: `New ${round}`, body: 'Some text.' }], /is submitted/],
    ['`claim ID`', () => ['gateboard_claim', { id: idOf(plannedNumber(round)) }], /^RUN-/m],
    [
      '`release`',
      (replies) => ['gateboard_release', { run: claimed(replies), reason: 'Timed.' }],
      /failed \(implement\): Timed/,
    ],
  ];
}

export async function timeCopilot(editor: Editor, root: string, add: Add): Promise<void> {
  // In its very first chat, Copilot sometimes says that its own tools are disabled.
  await until('Copilot to offer its tools', async () => (await editor.copilot.chat([])).tools.includes('list_dir'));
  for (let round = 0; round < ROUNDS; round++) {
    let start = 0;
    const steps = callsOf(root, round).flatMap(([name, call, expect]): Decide[] => [
      (replies) => {
        start = performance.now();
        return call(replies);
      },
      (replies) => {
        add(`${name}, through Copilot, ms`, performance.now() - start);
        if (!expect.test(replies.at(-1)!)) throw new Error(`${name} did not reply ${expect}: ${replies.at(-1)}`);
      },
    ]);
    await editor.copilot.chat(steps);
  }
}
