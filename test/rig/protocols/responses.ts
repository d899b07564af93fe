// OpenAI's Responses, spoken by Codex. A tool in a namespace, as an MCP server's are, is named `namespace.tool`.
import { randomUUID } from 'node:crypto';
import { type Answer, type Content, namedEvents, type Protocol, saidBy, textOf } from './protocol';

interface Body {
  instructions?: string;
  tools?: { type: string; name?: string; tools?: { name: string }[] }[];
  input: { role?: string; content?: Content; call_id?: string; output?: Content }[];
}

function outputItem(answer: Answer): object {
  if ('text' in answer) {
    return { type: 'message', role: 'assistant', content: [{ type: 'output_text', text: answer.text }] };
  }
  const [name, namespace] = answer.tool.split('.').reverse();
  const call = { call_id: answer.callId, name, namespace };
  return typeof answer.input === 'string'
    ? { type: 'custom_tool_call', ...call, input: answer.input }
    : { type: 'function_call', ...call, arguments: JSON.stringify(answer.input) };
}

export const responses: Protocol = {
  path: '/v1/responses',
  read: ({ instructions = '', tools = [], input }: Body) => ({
    tools: tools.flatMap((tool) => tool.tools?.map(({ name }) => `${tool.name}.${name}`) ?? tool.name ?? tool.type),
    system: `${instructions}\n${saidBy(input, 'system', 'developer')}`,
    prompt: saidBy(input, 'user'),
    results: input.flatMap(({ call_id: callId, output }) =>
      callId && output !== undefined ? { callId, text: textOf(output) } : [],
    ),
  }),
  write(answer) {
    const response = { id: `resp_${randomUUID()}` };
    return namedEvents([
      { type: 'response.created', response },
      { type: 'response.output_item.done', output_index: 0, item: outputItem(answer) },
      { type: 'response.completed', response },
    ]);
  },
};
