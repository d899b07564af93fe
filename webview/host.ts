// The page's only line to the extension host.
import type { Envelope, HostMessage, Request } from '../src/core/protocol';
import type { Explained } from '../src/core/refusal';

declare function acquireVsCodeApi(): {
  postMessage(envelope: Envelope): void;
  getState(): unknown;
  setState(state: unknown): void;
};

export type News = Exclude<HostMessage, { type: 'done' }>;

interface Answer<Result> {
  error?: Explained;
  result?: Result;
}

const vscode = acquireVsCodeApi();
const waiting = new Map<number, (answer: Answer<unknown>) => void>();
let tickets = 0;
/** The requests that change which cards are selected, or their versions. */
const UNSETTLING: readonly Request['type'][] = ['edit', 'editText', 'rank', 'range'];
let unsettled: Promise<unknown> = Promise.resolve();

export const storage = {
  read: (): unknown => vscode.getState(),
  write: (state: unknown): void => vscode.setState(state),
};

/** Resolves once the host has dealt with the request: with what its handler gave, or its refusal. */
export function ask<Result>(request: Request): Promise<Answer<Result>> {
  const ticket = tickets++;
  vscode.postMessage({ ticket, request });
  const answer = new Promise<Answer<unknown>>((resolve) => waiting.set(ticket, resolve));
  if (UNSETTLING.includes(request.type)) unsettled = unsettled.then(() => answer);
  return answer as Promise<Answer<Result>>;
}

/** Resolves with the refusal, if the host refused. */
export async function send(request: Request): Promise<Explained | undefined> {
  return (await ask(request)).error;
}

/** The click that moves cards may be the very one that ended an edit of one of them. */
export function settled(): Promise<unknown> {
  return unsettled;
}

export function listen(receive: (news: News) => void): void {
  window.addEventListener('message', ({ data, origin }: MessageEvent<HostMessage>) => {
    if (origin !== window.origin) return;
    if (data.type !== 'done') return receive(data);
    waiting.get(data.ticket)?.(data);
    waiting.delete(data.ticket);
  });
}
