// A tool's input: its schema, and the check that comes before the tool runs.
import * as z from 'zod';
import { toDotPath } from 'zod/v4/core';
import { Refusal } from '../core/refusal';
import { catchUp } from '../runs/transaction';
import type { Call, Reply, Tool } from './tool';

export function toolName({ verb }: Tool): string {
  return `gateboard_${verb}`;
}

/** Without the bounds, which cost every request tokens. A refusal names the one that was passed. */
export function inputSchema(tool: Tool): object {
  const unsaid = [
    '$schema',
    'additionalProperties',
    'maxLength',
    'minLength',
    'maxItems',
    'minimum',
    'maximum',
    'pattern',
  ];
  return JSON.parse(
    JSON.stringify(z.toJSONSchema(tool.input), (key, value: unknown) => (unsaid.includes(key) ? undefined : value)),
  ) as object;
}

/** Models send null or "" for an input that they mean to leave out. */
function withoutBlanks(input: unknown): unknown {
  if (!input || typeof input !== 'object') return input ?? {};
  return Object.fromEntries(
    Object.entries(input).filter(
      ([name, value]) => value !== null && (value !== '' || name === 'title' || name === 'text'),
    ),
  );
}

export async function runTool(tool: Tool, call: Call, input: unknown): Promise<Reply> {
  const parsed = tool.input.safeParse(withoutBlanks(input), {
    error: (issue) => (issue.input === undefined ? 'is missing' : undefined),
  });
  if (parsed.success) {
    if (tool.readOnly) await catchUp(call.board);
    return tool.run(call, parsed.data);
  }
  const { issues } = parsed.error;
  const flaws = issues.slice(0, 8).map(({ path, message }) => ({ path: toDotPath(path), said: message }));
  throw new Refusal({
    kind: 'wrongInput',
    tool: toolName(tool),
    flaws,
    onlyTooBig: issues.every((issue) => issue.code === 'too_big'),
  });
}
