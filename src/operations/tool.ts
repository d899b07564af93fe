import type * as z from 'zod';
import { pagesOf } from '../core/paging';
import { Refusal } from '../core/refusal';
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
}

export interface Reply {
  text: string;
  /** What to do now. Every reply ends with it. */
  next: string;
  /** For `--json`. */
  data: object;
}

/** An agent's operation. The Copilot tool, the MCP tool and the CLI verb are all made from this. */
export interface Tool<Input extends z.ZodObject = z.ZodObject> {
  verb: string;
  /** For the person. */
  title: string;
  /** For the model. */
  description: string;
  input: Input;
  /** The inputs that the CLI takes by position. */
  positional: readonly string[];
  readOnly?: true;
  run(call: Call, input: z.infer<Input>): Promise<Reply>;
}

export function defineTool<Input extends z.ZodObject>(tool: Tool<Input>): Tool<Input> {
  return tool;
}

/** One page of a long reply. `again` are the inputs that make `gateboard_show` give the same text. */
export function onePage(call: Call, reply: Reply, again: object, page?: number): Reply {
  if (!call.paged && !page) return reply;
  const pages = pagesOf(reply.text);
  const number = page ?? 1;
  const text = pages[number - 1];
  if (text === undefined)
    throw new Refusal('no-page', `There is no page ${number}.`, `The last is page ${pages.length}.`);
  if (number === pages.length) return { ...reply, text };
  const next = `This is page ${number} of ${pages.length}. Read on: gateboard_show ${JSON.stringify({ ...again, page: number + 1 })}.`;
  return { ...reply, text, next };
}
