// Spoken by Copilot, in VS Code and in its CLI.
import { randomUUID } from 'node:crypto';
import { type Content, type Protocol, saidBy, textOf } from './protocol';

interface Body {
  tools?: { function?: { name: string }; custom?: { name: string } }[];
  messages: { role: string; content: Content; tool_call_id?: string }[];
}

export const chatCompletions: Protocol = {
  path: '/v1/chat/completions',
  read: ({ tools = [], messages }: Body) => ({
    tools: tools.flatMap((tool) => (tool.function ?? tool.custom)?.name ?? []),
    system: saidBy(messages, 'system', 'developer'),
    prompt: saidBy(messages, 'user'),
    results: messages.flatMap(({ tool_call_id: callId, content }) => (callId ? { callId, text: textOf(content) } : [])),
  }),
  write(answer) {
    const head = { id: randomUUID(), object: 'chat.completion.chunk', model: 'scripted' };
    const chunk = (delta: object, reason: string | null): string =>
      `data: ${JSON.stringify({ ...head, choices: [{ index: 0, delta, finish_reason: reason }] })}\n\n`;
    const stream = (said: object, reason: string): string =>
      `${chunk({ role: 'assistant', ...said }, null)}${chunk({}, reason)}data: [DONE]\n\n`;
    if ('text' in answer) return stream({ content: answer.text }, 'stop');
    const call = { name: answer.tool, arguments: JSON.stringify(answer.input) };
    return stream({ tool_calls: [{ index: 0, id: answer.callId, type: 'function', function: call }] }, 'tool_calls');
  },
};
