import { setTimeout as sleep } from 'node:timers/promises';
import type * as z from 'zod';
import { pagesOf } from '../core/paging';
import { Refusal } from '../core/refusal';
import type { TOOL_VERBS, ToolVerb } from '../core/verbs';
import type { Host } from '../hosts/host';
import type { Board } from '../store/board';
import type { Catalog } from '../store/catalog';

/** One call by an agent, through any adapter. */
export interface Call {
  board: Board;
  /** The agent's name, for the log. It proves nothing. */
  agent: string;
  /** The mark that `gateboard run` gave the agent's process. */
  worker?: string;
  /** The folder of Gateboard's bundled programs. */
  programs: string;
  /** The index, checked against the files. */
  catalog(): Promise<Catalog>;
  /** Whether a long reply must be cut into pages. A model's must; a terminal's need not. */
  paged: boolean;
  signal?: AbortSignal;
  /** The host whose hook should have seen this call. */
  host?: Host;
  /** The answer to a claim that no hook saw. Without it, such a claim goes on, unguarded. */
  refuseUnguarded?(): Refusal | undefined;
  /** Its host gives up on a call that takes much longer. */
  longestWaitSeconds?: number;
  /** The command line that runs a program as confined as the agent's own shell is. */
  sandbox?: string[];
}

/** One step of a wait that the agent's host may cancel. */
export async function pauseCall({ signal }: Call, ms: number): Promise<void> {
  await sleep(ms);
  if (signal?.aborted) throw new Refusal({ kind: 'waitCancelled' });
}

export interface Reply {
  text: string;
  /** What to do now. Every reply ends with it. */
  next: string;
  /** For `--json`. */
  data: object;
}

/** An agent's operation. The Copilot tool, the MCP tool and the CLI verb are all made from this. */
export interface Tool<Verb extends ToolVerb = ToolVerb, Input extends z.ZodObject = z.ZodObject> {
  verb: Verb;
  /** For the person. */
  title: string;
  /** For the model. */
  description: string;
  input: Input;
  readOnly?: true;
  run(call: Call, input: z.infer<Input>): Promise<Reply>;
}

type Switches<Values> = {
  [Name in keyof Values]-?: Values[Name] extends boolean | undefined ? Name : never;
}[keyof Values];
type Listed<Verb extends ToolVerb, List extends 'positional' | 'switches'> = (typeof TOOL_VERBS)[Verb][List][number];
/** `never`, unless the tool's inputs are as `TOOL_VERBS` says. */
type AsListed<Verb extends ToolVerb, Values> = [
  Listed<Verb, 'positional'>,
  Listed<Verb, 'switches'>,
  Switches<Values>,
] extends [keyof Values, Switches<Values>, Listed<Verb, 'switches'>]
  ? unknown
  : never;

export function defineTool<Verb extends ToolVerb, Input extends z.ZodObject>(
  tool: Tool<Verb, Input> & NoInfer<AsListed<Verb, z.infer<Input>>>,
): Tool<Verb, Input> {
  return tool;
}

/** One page of a long reply. `again` are the inputs that make `gateboard_show` give the same text. */
export function onePage(call: Call, reply: Reply, again: object, page?: number): Reply {
  if (!call.paged && !page) return reply;
  const pages = pagesOf(reply.text);
  const number = page ?? 1;
  const text = pages[number - 1];
  if (text === undefined) throw new Refusal({ kind: 'noPage', page: number, last: pages.length });
  if (number === pages.length) return { ...reply, text };
  const next = `This is page ${number} of ${pages.length}. Read on: gateboard_show ${JSON.stringify({ ...again, page: number + 1 })}.`;
  return { ...reply, text, next };
}
