import type { Verb } from './verb';

export const hook: Verb<'hook'> = {
  name: 'hook',
  usage: '< PAYLOAD',
  summary: "The guard, for an agent's host to call before and after each tool.",
  options: {},
  async run() {
    await (await import('../hook/program')).main([]);
    return undefined;
  },
};
