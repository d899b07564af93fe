// A model on loopback that plays scripts of tool calls. It is the only part of an agent that tests replace.
import { once } from 'node:events';
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { Conversation, type Matcher, type Script } from './conversation';
import { chatCompletions } from './protocols/chat-completions';
import { copilotService } from './protocols/copilot-service';
import { messages } from './protocols/messages';
import type { Answer, ModelRequest } from './protocols/protocol';
import { responses } from './protocols/responses';
import { until } from './until';

export class ScriptedModel {
  /** Every request, also those that no script took. */
  readonly requests: ModelRequest[] = [];
  private readonly conversations: Conversation[] = [];
  private readonly failures: unknown[] = [];
  private readonly server = http.createServer((request, response) => {
    this.serve(request, response).catch((error) => {
      this.failures.push(error);
      response.destroy();
    });
  });

  static async start(): Promise<ScriptedModel> {
    const model = new ScriptedModel();
    await once(model.server.listen(0, '127.0.0.1').unref(), 'listening');
    return model;
  }

  get url(): string {
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
  }

  /** Whether a step's function is running, and so may be using the editor. */
  get deciding(): boolean {
    return this.conversations.some(({ state }) => state === 'deciding');
  }

  /** Plays `script` once, for the next new turn that matches. Scripts that match alike are used in the order given. */
  play(matcher: Matcher, script: Script): Conversation {
    const conversation = new Conversation(matcher, script);
    this.conversations.push(conversation);
    return conversation;
  }

  /** Waits for the script's end. Throws what a step of any script threw, or if the client falls silent. */
  async finished(conversation: Conversation, meanwhile?: () => Promise<void>): Promise<Conversation> {
    for (this.check(); conversation.state !== 'finished'; this.check()) {
      const seen = this.requests.length;
      const moved = async (): Promise<boolean> => {
        this.check();
        await meanwhile?.();
        return conversation.state === 'finished' || this.requests.length > seen;
      };
      await until(() => String(conversation), moved, 120_000);
    }
    return conversation;
  }

  /** Throws, once, what a step threw. */
  check(): void {
    if (this.failures.length) throw this.failures.shift();
  }

  close(): void {
    this.server.close().closeAllConnections();
    this.check();
  }

  private async serve(incoming: http.IncomingMessage, response: http.ServerResponse): Promise<void> {
    const asked = incoming.url!.split('?')[0]!;
    const listing = copilotService(this.url)[asked];
    if (listing)
      return void response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(listing));
    const protocol = [chatCompletions, messages, responses].find(({ path }) => [asked, `/v1${asked}`].includes(path));
    if (!protocol || incoming.method !== 'POST') return void response.writeHead(404).end();
    const body = await json(incoming);
    const request = { ...protocol.read(body as never), body };
    this.requests.push(request);
    response.writeHead(200, { 'content-type': 'text/event-stream' }).flushHeaders();
    response.end(protocol.write(await this.answer(request)));
  }

  private async answer(request: ModelRequest): Promise<Answer> {
    // Clients also ask for titles and summaries, and offer no tools then.
    if (!request.tools.length) return { text: 'Scripted chat' };
    const conversation =
      this.conversations.find((each) => each.continuesWith(request)) ??
      this.conversations.find((each) => each.startsWith(request));
    try {
      return (await conversation?.answer(request)) ?? { text: 'No script matches.' };
    } catch (error) {
      this.failures.push(error);
      if (conversation) conversation.state = 'finished';
      return { text: 'The script failed.' };
    }
  }
}
