/** What a client sent to the model, in the same shape for every protocol. */
export interface ModelRequest {
  /** Names of the tools offered. */
  tools: string[];
  system: string;
  /** Everything said in the user's role. */
  prompt: string;
  results: { callId: string; text: string }[];
  body: unknown;
}

export type Answer = { text: string } | { callId: string; tool: string; input: unknown };

export interface Protocol {
  path: string;
  read(body: never): Omit<ModelRequest, 'body'>;
  /** The whole event stream for one answer. */
  write(answer: Answer): string;
}

export type Content = string | { text?: string }[] | null | undefined;

export function textOf(content: Content): string {
  return typeof content === 'string' ? content : (content ?? []).flatMap((part) => part.text ?? []).join('\n');
}

export function saidBy(messages: { role?: string; content?: Content }[], ...roles: string[]): string {
  return messages.flatMap(({ role = '', content }) => (roles.includes(role) ? textOf(content) : [])).join('\n');
}

export function namedEvents(events: { type: string; [key: string]: unknown }[]): string {
  return events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join('');
}
