// The MCP face of the agent's operations, made from their one definition.
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { CallToolRequestSchema, ErrorCode, ListToolsRequestSchema, McpError } from '@modelcontextprotocol/sdk/types.js';
import { version } from '../../package.json';
import { Refusal } from '../core/refusal';
import { preview, withoutControls } from '../core/text';
import { ALL_HOSTS } from '../hosts';
import type { Host } from '../hosts/host';
import { whyNotGuarding } from '../operations/connect/guard-state';
import { TOOLS, replyToModel } from '../operations/agent/tools';
import { inputSchema, toolName } from '../operations/tool-input';
import { callFrom } from '../operations/call';
import { UNMARKED } from '../runs/worker-runs';
import type { Call } from '../operations/tool';
import { Catalog } from '../store/catalog';
import { atHome, findPlace, isPooled } from '../store/place';

/** Under the minute after which some clients give up on a call. */
const UNKNOWN_CLIENT_WAIT_SECONDS = 50;

/** Nobody watches a worker, so one whose host skips the hook in its tree, and only there, must not go on. */
function whyNotUnseen(host: Host | undefined): Refusal | undefined {
  const place = findPlace(process.cwd());
  if (!host || !place || !isPooled(place.worktree) || whyNotGuarding(atHome(place), host)) return undefined;
  return new Refusal({ kind: 'workerUnguarded', name: host.name, cure: host.whenUnseen() });
}

function callerOf(
  client = '',
  meta: Record<string, unknown> = {},
): Pick<Call, 'agent' | 'host' | 'longestWaitSeconds' | 'sandbox' | 'refuseUnguarded'> {
  const host = ALL_HOSTS.find(({ mcpClient }) => mcpClient === client);
  return {
    agent: host?.name ?? (withoutControls(preview(client, 60)) || 'MCP client'),
    host,
    longestWaitSeconds: host?.longestWaitSeconds ?? UNKNOWN_CLIENT_WAIT_SECONDS,
    sandbox: host?.sandbox?.commandFrom(meta),
    refuseUnguarded: () => whyNotUnseen(host),
  };
}

/** Serves until the client closes standard input. The board is looked for at each call, so it may come later. */
export async function serve(programs: string): Promise<void> {
  const experimental = Object.fromEntries(
    ALL_HOSTS.flatMap(({ sandbox }) => (sandbox ? [[sandbox.capability, {}]] : [])),
  );
  // The SDK's higher-level server would write the schemas and check the inputs a second way.
  const server = new Server({ name: 'gateboard', version }, { capabilities: { tools: {}, experimental } });
  const catalog = new Catalog();
  const worker = process.env.GATEBOARD_WORKER ?? UNMARKED;

  server.setRequestHandler(ListToolsRequestSchema, () => ({
    tools: TOOLS.map((tool) => ({
      name: toolName(tool),
      description: tool.description,
      inputSchema: { ...inputSchema(tool), type: 'object' as const },
      annotations: tool.readOnly && { readOnlyHint: true },
    })),
  }));

  server.setRequestHandler(CallToolRequestSchema, async ({ params }, { signal }) => {
    const tool = TOOLS.find((known) => toolName(known) === params.name);
    if (!tool)
      throw new McpError(ErrorCode.InvalidParams, `No such tool. Use one of ${TOOLS.map(toolName).join(', ')}.`);
    const settings = {
      ...callerOf(server.getClientVersion()?.name, params._meta),
      worker,
      programs,
      paged: true,
      signal,
    };
    const { text, refused } = await replyToModel(
      tool,
      () => callFrom(process.cwd(), settings, catalog),
      params.arguments,
    );
    return { content: [{ type: 'text' as const, text }], isError: refused };
  });

  // Closing cancels the open calls. Otherwise a waiting claim would start a run for a client that has gone.
  process.stdin.once('end', () => void server.close());
  await server.connect(new StdioServerTransport());
}
