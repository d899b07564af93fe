// The size of the replies that an agent must read.
import { TOOLS, replyToModel } from '../src/operations/agent/tools';
import { callFrom } from '../src/operations/call';
import { gateboardOf, restore } from './boards';
import { idOf } from './items';
import { DIST } from './measure';
import type { Figures } from './measure';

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
