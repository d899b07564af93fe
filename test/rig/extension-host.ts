// The test's end of the line to the driver extension in one window.
import type net from 'node:net';
import readline from 'node:readline';
import type * as vscode from 'vscode';
import { until } from './until';

export type HostAction<A, R> = (api: typeof vscode, argument: A) => R | PromiseLike<R>;

export class ExtensionHost {
  private readonly answers = new Map<number, { value?: unknown; error?: string }>();
  private calls = 0;

  constructor(private readonly socket: net.Socket) {
    readline
      .createInterface({ input: socket })
      .on('error', () => socket.destroy())
      .on('line', (line) => {
        const answer = JSON.parse(line);
        this.answers.set(answer.id, answer);
      });
  }

  get alive(): boolean {
    return !this.socket.destroyed;
  }

  async evaluate<A, R>(action: HostAction<A, R>, argument?: A): Promise<R> {
    const id = ++this.calls;
    this.socket.write(`${JSON.stringify({ id, source: String(action), argument })}\n`);
    const answered = () => this.answers.get(id) ?? (this.alive ? undefined : { error: 'The extension host ended.' });
    const answer = await until(`the extension host to run ${action}`, answered, 180_000);
    if (answer.error) throw new Error(answer.error);
    return answer.value as R;
  }
}
