// The page's only line to the extension host.
import type { Envelope, HostMessage, Request } from '../src/core/protocol';
import type { RefusalJson } from '../src/core/refusal';

declare function acquireVsCodeApi(): {
  postMessage(envelope: Envelope): void;
  getState(): unknown;
  setState(state: unknown): void;
};

export type News = Exclude<HostMessage, { type: 'done' }>;

const vscode = acquireVsCodeApi();
const waiting = new Map<number, (error?: RefusalJson) => void>();
let tickets = 0;

export const storage = {
  read: (): unknown => vscode.getState(),
  write: (state: unknown): void => vscode.setState(state),
};

/** Resolves once the host has dealt with the request: with its refusal, if it refused. */
export function send(request: Request): Promise<RefusalJson | undefined> {
  const ticket = tickets++;
  vscode.postMessage({ ticket, request });
  return new Promise((resolve) => waiting.set(ticket, resolve));
}

export function listen(receive: (news: News) => void): void {
  window.addEventListener('message', ({ data, origin }: MessageEvent<HostMessage>) => {
    if (origin !== window.origin) return;
    if (data.type !== 'done') return receive(data);
    waiting.get(data.ticket)?.(data.error);
    waiting.delete(data.ticket);
  });
}
