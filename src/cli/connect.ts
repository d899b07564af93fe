import { Refusal } from '../core/refusal';
import { bullets, paragraphs } from '../core/text';
import { CONNECTABLE } from '../hosts/host';
import { requirePlace } from '../store/place';
import type { Verb } from './verb';

export const connect: Verb<'connect'> = {
  name: 'connect',
  usage: `${CONNECTABLE.join('|')} [--undo]`,
  summary: "Set up that agent's MCP server, guard and worker instructions, or take them out again.",
  options: { undo: { type: 'boolean' } },
  async run({ values, positionals }) {
    const id = CONNECTABLE.find((known) => known === positionals[0]?.toLowerCase());
    if (!id || positionals.length > 1) throw new Refusal({ kind: 'noAgentNamed', agents: CONNECTABLE });
    const { connectHost, disconnectHost } = await import('../operations/connect/connect');
    const place = requirePlace(process.cwd());
    const { message, files, next } = await (values.undo
      ? disconnectHost(place, id)
      : connectHost(place, id, __dirname));
    return {
      text: paragraphs(message, files.length > 0 && `Changed:\n${bullets(files)}`),
      next,
      data: { host: id, connected: !values.undo, message, files },
    };
  },
};
