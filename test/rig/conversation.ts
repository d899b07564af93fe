// One script, played for one turn of one chat, subagent or CLI process.
import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import type { Answer, ModelRequest } from './protocols/protocol';
import { until } from './until';

/** A tool call, or the text with which the model ends its turn. */
export type Move = readonly [tool: string, input: unknown] | string;
export type Decide = (replies: string[], request: ModelRequest) => Move | void | Promise<Move | void>;
/** In a list, a function that gives nothing only checks or acts. A lone function is asked until it gives nothing. */
export type Script = readonly (Move | Decide)[] | Decide;
/** Text or a pattern is looked for in the prompt and in the system text. */
export type Matcher = string | RegExp | ((request: ModelRequest) => boolean);

function replyIn(request: ModelRequest, id: string): string | undefined {
  return request.results.find(({ callId }) => callId.startsWith(id))?.text;
}

/** VS Code replies to an edit a moment before it is saved, and a scripted model is quicker than any real one. */
async function saved(move: Move | undefined, reply = ''): Promise<void> {
  const { filePath, content, newString } = Object(typeof move === 'object' && move[1]);
  const text = content ?? newString;
  if (!filePath || text === undefined || /denied|^ERROR/.test(reply)) return;
  await until(
    `${filePath} to be saved`,
    () => fs.existsSync(filePath) && fs.readFileSync(filePath, 'utf8').includes(text),
  );
}

export class Conversation {
  readonly requests: ModelRequest[] = [];
  /** What each of this script's tool calls returned, as last seen: VS Code adds a PostToolUse hook's text late. */
  readonly replies: string[] = [];
  state: 'unstarted' | 'deciding' | 'calling' | 'finished' = 'unstarted';
  private readonly callIds: string[] = [];
  private position = 0;
  private lastMove: Move | undefined;

  constructor(
    private readonly matcher: Matcher,
    private readonly script: Script,
  ) {}

  /** The tools offered in the latest request. */
  get tools(): string[] {
    return this.requests.at(-1)?.tools ?? [];
  }

  startsWith(request: ModelRequest): boolean {
    if (this.state !== 'unstarted') return false;
    if (typeof this.matcher === 'function') return this.matcher(request);
    const text = `${request.system}\n${request.prompt}`;
    return typeof this.matcher === 'string' ? text.includes(this.matcher) : this.matcher.test(text);
  }

  continuesWith(request: ModelRequest): boolean {
    return this.state === 'calling' && replyIn(request, this.callIds.at(-1)!) !== undefined;
  }

  async answer(request: ModelRequest): Promise<Answer> {
    this.requests.push(request);
    this.callIds.forEach((id, index) => (this.replies[index] = replyIn(request, id) ?? this.replies[index]!));
    this.state = 'deciding';
    await saved(this.lastMove, this.replies.at(-1));
    const move = (this.lastMove = (await this.nextMove(request)) ?? 'Finished.');
    this.state = typeof move === 'string' ? 'finished' : 'calling';
    if (typeof move === 'string') return { text: move };
    const callId = `call_${randomBytes(8).toString('hex')}`;
    this.callIds.push(callId);
    return { callId, tool: move[0], input: move[1] };
  }

  toString(): string {
    const last = this.replies.at(-1)?.slice(0, 500) ?? 'none';
    return `the script for "${this.matcher}" (${this.state}, ${this.replies.length} replies, the last: ${last})`;
  }

  private async nextMove(request: ModelRequest): Promise<Move | void> {
    if (typeof this.script === 'function') return this.script(this.replies, request);
    while (this.position < this.script.length) {
      const step = this.script[this.position++]!;
      const move = typeof step === 'function' ? await step(this.replies, request) : step;
      // A step such as `() => page.click()` may give a value that is no move.
      if (typeof move === 'string' || Array.isArray(move)) return move as Move;
    }
  }
}
