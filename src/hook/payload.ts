import type { Action } from '../core/guard/action';
import { actionOf, inputOf } from './tool-calls';
import { record, strings } from './tool-input';

/** One event of one tool call, whichever host sent it. */
export interface HookCall {
  before: boolean;
  chat: string;
  /** The same before and after the tool runs. */
  id: string;
  cwd: string;
  tool: string;
  action: Action;
  /** What it starts may go on after it has answered. */
  lingers: boolean;
  reply: string;
}

const LINGERING_TOOL = /^(create_and_run_task|run_task|send_to_terminal|run_vscode_command|Monitor|write_\w+)$/;
const LINGERING_COMMAND = /(?<![&>|<])&(?![&>])|\b(nohup|setsid|disown|Start-Process|Start-Job)\b/i;
const LINGERING_REPLY = /\b(still running|in the background|to (the )?background|process running with session)\b/i;

function textsIn(value: unknown): string[] {
  return typeof value === 'string' ? [value] : Object.values(record(value)).flatMap(textsIn);
}

/** Nothing, for an event that is not about a tool. */
export function readPayload(text: string): HookCall | undefined {
  // PowerShell may put a byte order mark before what it pipes.
  const payload = record(JSON.parse(text.trim()));
  const field = (key: string): string | undefined => strings(payload, key)[0];
  const [event = '', tool, cwd = process.cwd()] = ['hook_event_name', 'tool_name', 'cwd'].map(field);
  if (!tool || !/^(Pre|Post)ToolUse/.test(event)) return undefined;
  const input = inputOf(payload.tool_input);
  const action = actionOf({ tool_name: tool, tool_input: payload.tool_input, cwd });
  const reply = textsIn([payload.tool_response, payload.tool_result, payload.error]).join('\n');
  return {
    before: event === 'PreToolUse',
    chat: field('session_id') ?? 'unnamed',
    id: field('tool_use_id') ?? `${tool} ${JSON.stringify(input).slice(0, 300)}`,
    cwd,
    tool,
    action,
    lingers:
      LINGERING_TOOL.test(tool) ||
      Boolean(input.mode === 'async' || input.isBackground || input.run_in_background || input.detach) ||
      ('commands' in action && action.commands.some((command) => LINGERING_COMMAND.test(command.text))) ||
      LINGERING_REPLY.test(reply),
    reply,
  };
}
