// What a host sends its hooks, and what they answer. All four agree on the shape, but not on their tools.
import type { Action } from '../core/guard/action';
import type { Denial } from '../core/guard/situation';
import { orNothing } from '../core/or-nothing';
import { isToolVerb } from '../core/verbs';
import { ALL_HOSTS } from '.';
import type { Adapter } from './adapters';
import type { Host } from './host';
import { type Input, record, strings } from './tool-input';

export interface HookEvent {
  chat: string;
  cwd: string;
}

/** One event of one tool call. */
export interface HookCall extends HookEvent {
  before: boolean;
  /** The same before and after the tool runs. */
  id: string;
  tool: string;
  action: Action;
  /** What it starts may go on after it has answered. */
  lingers: boolean;
  reply: string;
}

/** A person's message to a chat, or a parent's to its subagent. */
export interface HookPrompt extends HookEvent {
  prompt: string;
}

/** Hosts put the server's name in front: `mcp__gateboard__`, `mcp_gateboard_`, `gateboard-`. */
const BOARD_TOOL = /(?:^|[-_./])gateboard_([a-z]+)$/;
const LINGERING_COMMAND = /(?<![&>|<])&(?![&>])|\b(nohup|setsid|disown|Start-Process|Start-Job)\b/i;
const LINGERING_REPLY = /\b(still running|in the background|to (the )?background|process running with session)\b/i;

function textsIn(value: unknown): string[] {
  return typeof value === 'string' ? [value] : Object.values(record(value)).flatMap(textsIn);
}

/** Copilot CLI passes some inputs as JSON text, and a patch as it is. */
function inputOf(raw: unknown): Input {
  return record(typeof raw === 'string' ? (orNothing(() => JSON.parse(raw)) ?? { input: raw }) : raw);
}

/** The calling host's own meaning of a name comes first. A host that is not known may use any other's. */
export function actionOf(tool: string, raw: unknown, cwd: string, host?: Host): ReturnType<Adapter> {
  const input = inputOf(raw);
  const verb = BOARD_TOOL.exec(tool)?.[1] ?? '';
  if (isToolVerb(verb)) return { kind: 'board', verb, input };
  const known = [host, ...ALL_HOSTS].flatMap((one) => Object.entries(one?.tools ?? {}));
  const adapter = known.find(([names]) => names.split(/\s+/).includes(tool))?.[1];
  return adapter ? adapter(input, cwd) : { kind: 'other', tool };
}

/** Nothing, for an event that the guard has no use for. */
export function readPayload(text: string, host?: Host): HookCall | HookPrompt | undefined {
  // PowerShell may put a byte order mark before what it pipes.
  const payload = record(JSON.parse(text.trim()));
  const field = (key: string): string | undefined => strings(payload, key)[0];
  const [event = '', tool, cwd = process.cwd()] = ['hook_event_name', 'tool_name', 'cwd'].map(field);
  const chat = field('session_id') ?? 'unnamed';
  if (event === 'UserPromptSubmit') return { chat, cwd, prompt: field('prompt') ?? '' };
  if (!tool || !/^(Pre|Post)ToolUse/.test(event)) return undefined;
  const input = inputOf(payload.tool_input);
  const { lingers, ...action } = actionOf(tool, input, cwd, host);
  const reply = textsIn([payload.tool_response, payload.tool_result, payload.error]).join('\n');
  return {
    before: event === 'PreToolUse',
    chat,
    id: field('tool_use_id') ?? `${tool} ${JSON.stringify(input).slice(0, 300)}`,
    cwd,
    tool,
    action,
    lingers:
      Boolean(lingers || input.mode === 'async' || input.isBackground || input.run_in_background || input.detach) ||
      ('commands' in action && action.commands.some((command) => LINGERING_COMMAND.test(command.text))) ||
      LINGERING_REPLY.test(reply),
    reply,
  };
}

/** What to print, with exit code 0, to stop a tool. Codex ignores an answer that has any other key. */
export function denyOutput({ why, next }: Denial): string {
  return JSON.stringify({
    hookSpecificOutput: {
      hookEventName: 'PreToolUse',
      permissionDecision: 'deny',
      permissionDecisionReason: `Gateboard: ${why} ${next}`,
    },
  });
}

/** What to print to let a tool run without its host asking the person. */
export function allowOutput(notices: readonly string[]): string {
  const additionalContext = notices.length > 0 ? `Gateboard: ${notices.join(' ')}` : undefined;
  return JSON.stringify({
    hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision: 'allow', additionalContext },
  });
}

/** What to print to tell the agent something, and leave the call to the host's own rules. */
export function noticeOutput(hookEventName: string, notices: readonly string[]): string {
  if (notices.length === 0) return '';
  return JSON.stringify({
    hookSpecificOutput: { hookEventName, additionalContext: `Gateboard: ${notices.join(' ')}` },
  });
}
