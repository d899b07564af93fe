// The test's end of the line to the driver extension in one window.
import type net from 'node:net';
import readline from 'node:readline';
import type * as vscode from 'vscode';

export type HostAction<A, R> = (api: typeof vscode, argument: A) => R | PromiseLike<R>;

interface Answer {
  value?: unknown;
  error?: string;
}

const ENDED = { error: 'The extension host ended.' };

export class ExtensionHost {
  private readonly waiting = new Map<number, (answer: Answer) => void>();
  private calls = 0;

  constructor(private readonly socket: net.Socket) {
    socket.on('close', () => this.waiting.forEach((settle) => settle(ENDED)));
    readline
      .createInterface({ input: socket })
      .on('error', () => socket.destroy())
      .on('line', (line) => {
        const answer = JSON.parse(line);
        this.waiting.get(answer.id)?.(answer);
      });
  }

  async evaluate<A, R>(action: HostAction<A, R>, argument?: A): Promise<R> {
    if (this.socket.destroyed) throw new Error(ENDED.error);
    const id = ++this.calls;
    const answered = new Promise<Answer>((settle) => this.waiting.set(id, settle));
    const late = { error: `Gave up waiting for the extension host to run ${action}` };
    const patience = setTimeout(this.waiting.get(id)!, 180_000, late);
    this.socket.write(`${JSON.stringify({ id, source: String(action), argument })}\n`);
    const { value, error } = await answered;
    clearTimeout(patience);
    this.waiting.delete(id);
    if (error) throw new Error(error);
    return value as R;
  }
}
