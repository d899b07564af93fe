// Anthropic's Messages, spoken by Claude Code.
import { randomUUID } from 'node:crypto';
import { type Content, namedEvents, type Protocol, saidBy, textOf } from './protocol';

interface Body {
  tools?: { name: string }[];
  system?: Content;
  messages: { role: string; content: string | { text?: string; tool_use_id?: string; content?: Content }[] }[];
}

export const messages: Protocol = {
  path: '/v1/messages',
  read: (body: Body) => ({
    tools: (body.tools ?? []).map((tool) => tool.name),
    system: `${textOf(body.system)}\n${saidBy(body.messages, 'system')}`,
    prompt: saidBy(body.messages, 'user'),
    results: body.messages
      .flatMap(({ content }) => (typeof content === 'string' ? [] : content))
      .flatMap(({ tool_use_id: callId, content }) => (callId ? { callId, text: textOf(content) } : [])),
  }),
  write(answer) {
    const usage = { input_tokens: 1, output_tokens: 1 };
    const message = { id: `msg_${randomUUID()}`, type: 'message', role: 'assistant', model: 'scripted', usage };
    const [block, delta, reason] =
      'text' in answer
        ? [{ type: 'text', text: '' }, { type: 'text_delta', text: answer.text }, 'end_turn']
        : [
            { type: 'tool_use', id: answer.callId, name: answer.tool, input: {} },
            { type: 'input_json_delta', partial_json: JSON.stringify(answer.input) },
            'tool_use',
          ];
    return namedEvents([
      { type: 'message_start', message: { ...message, content: [] } },
      { type: 'content_block_start', index: 0, content_block: block },
      { type: 'content_block_delta', index: 0, delta },
      { type: 'content_block_stop', index: 0 },
      { type: 'message_delta', delta: { stop_reason: reason }, usage },
      { type: 'message_stop' },
    ]);
  },
};
