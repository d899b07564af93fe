import { text } from 'node:stream/consumers';
import type { Verb } from './verb';

export const hook: Verb<'hook'> = {
  name: 'hook',
  usage: '< PAYLOAD',
  summary: "The guard, for an agent's host to call before and after each tool.",
  options: {},
  async run() {
    const { respond } = await import('../hook/respond');
    process.stdout.write(await respond(await text(process.stdin)));
    return undefined;
  },
};
