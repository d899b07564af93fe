import { createRequire } from 'node:module';
import type * as Server from '../mcp/server';
import type { Verb } from './verb';

export const mcp: Verb<'mcp'> = {
  name: 'mcp',
  usage: '',
  summary: "Serve the agent's ten tools over the Model Context Protocol, on standard input and output.",
  options: {},
  async run() {
    // A bundle of its own, so that no other verb pays for loading the SDK.
    const { serve } = createRequire(__filename)('./mcp.cjs') as typeof Server;
    await serve(__dirname);
    return undefined;
  },
};
