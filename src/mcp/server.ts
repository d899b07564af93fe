// The MCP face of the agent's operations, made from their one definition.
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { CallToolRequestSchema, ErrorCode, ListToolsRequestSchema, McpError } from '@modelcontextprotocol/sdk/types.js';
import { version } from '../../package.json';
import { preview, withoutControls } from '../core/text';
import { TOOLS, replyToModel } from '../operations/agent/tools';
import { inputSchema, toolName } from '../operations/tool-input';
import { callFrom } from '../operations/call';
import { UNMARKED } from '../operations/runs/worker-runs';
import { Catalog } from '../store/catalog';

/** The names that the CLI gives the same agents. */
const KNOWN_CLIENTS = new Map([
  ['copilot-cli', 'Copilot CLI'],
  ['claude-code', 'Claude Code'],
  ['codex-mcp-client', 'Codex'],
]);

function agentName(client = ''): string {
  return KNOWN_CLIENTS.get(client) ?? (withoutControls(preview(client, 60)) || 'MCP client');
}

/** Serves until the client closes standard input. The board is looked for at each call, so it may come later. */
export async function serve(programs: string): Promise<void> {
  // The SDK's higher-level server would write the schemas and check the inputs a second way.
  const server = new Server({ name: 'gateboard', version }, { capabilities: { tools: {} } });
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
    const settings = { agent: agentName(server.getClientVersion()?.name), worker, programs, paged: true, signal };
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
