// Gateboard's MCP server, started and called as a host does it.
import path from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { CallToolResultSchema } from '@modelcontextprotocol/sdk/types.js';
import { bareEnvironment, DIST } from './measure';

export interface ToolCall {
  verb: string;
  input: Record<string, unknown>;
}

export async function startServer(cwd: string): Promise<Client> {
  const client = new Client({ name: 'Benchmark', version: '1' });
  const args = [path.join(DIST, 'cli.cjs'), 'mcp'];
  await client.connect(new StdioClientTransport({ command: process.execPath, args, cwd, env: bareEnvironment() }));
  await client.listTools();
  return client;
}

/** From the request to its reply, which must hold `expect`. */
export async function callTool(
  client: Client,
  { verb, input }: ToolCall,
  expect: RegExp,
): Promise<{ ms: number; output: string }> {
  const start = performance.now();
  const request = { name: `gateboard_${verb}`, arguments: input };
  const reply = await client.callTool(request, undefined, { timeout: 600_000 });
  const ms = performance.now() - start;
  const { content, isError } = CallToolResultSchema.parse(reply);
  const output = content.map((part) => (part.type === 'text' ? part.text : '')).join('');
  if (!isError && expect.test(output)) return { ms, output };
  throw new Error(`${request.name} did not reply ${expect}: ${output.slice(0, 500)}`);
}
