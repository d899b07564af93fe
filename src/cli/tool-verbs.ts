// The CLI's face of the agent's operations, made from their one definition.
import { text as readAll } from 'node:stream/consumers';
import { LIMITS } from '../core/limits';
import { Refusal } from '../core/refusal';
import { TOOL_VERBS } from '../core/verbs';
import type { ToolVerb } from '../core/verbs';
import { inputSchema, runTool } from '../operations/tool-input';
import type { Tool } from '../operations/tool';
import { withLineBreaks } from './line-breaks';
import { callHere } from './verb';
import type { Arguments, Options, Verb } from './verb';

interface Property {
  type: string;
  enum?: string[];
  items?: Property;
  properties?: Record<string, Property>;
  required?: string[];
}

interface Input extends Omit<Property, 'required'> {
  name: string;
  flag: string;
  required: boolean;
}

function inputsOf(tool: Tool): Input[] {
  const { properties = {}, required = [] } = inputSchema(tool) as Pick<Property, 'properties' | 'required'>;
  return Object.entries(properties).map(([name, property]) => ({
    ...property,
    name,
    flag: name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`),
    required: required.includes(name),
  }));
}

function takesJson({ items }: Pick<Input, 'items'>): boolean {
  return items !== undefined && items.type !== 'string';
}

function usageOf({ name, flag, type, items, required, enum: choices }: Input, positional: boolean): string {
  const value = choices?.join('|') ?? (takesJson({ items }) ? 'JSON' : /number|integer/.test(type) ? 'N' : 'TEXT');
  if (name === 'questions') return '(--question TEXT... | --questions JSON)';
  if (name === 'text') return '(--text TEXT | < FILE)';
  const usage = positional
    ? (choices?.join('|') ?? name.toUpperCase())
    : type === 'boolean'
      ? `--${flag}`
      : `--${flag} ${value}${items?.type === 'string' ? '...' : ''}`;
  return required ? usage : `[${usage}]`;
}

/** A tool's caller sees the schema. At a terminal, this outline of it is all that says what JSON a flag takes. */
function outlineOf({ type, items, properties, required = [], enum: choices }: Property): string {
  if (items) return `[${outlineOf(items)}]`;
  if (!properties) return choices?.map((choice) => `"${choice}"`).join('|') ?? type;
  const fields = Object.entries(properties).map(
    ([name, field]) => `"${name}"${required.includes(name) ? '' : '?'}: ${outlineOf(field)}`,
  );
  return `{${fields.join(', ')}}`;
}

function valueOf(input: Input, given: Arguments['values'][string], verb: string): unknown {
  if (typeof given !== 'string') return given;
  if (/number|integer/.test(input.type)) return Number(given);
  if (input.enum) return given.toLowerCase();
  if (!takesJson(input)) return given;
  try {
    return JSON.parse(given);
  } catch {
    throw new Refusal({ kind: 'flagNotJson', flag: input.flag, verb });
  }
}

async function* limitedInput(): AsyncGenerator<Buffer> {
  let bytes = 0;
  for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
    bytes += chunk.length;
    if (bytes > LIMITS.documentBytes) throw new Refusal({ kind: 'documentTooLarge', limit: LIMITS.documentBytes });
    yield chunk;
  }
}

/** Several bare words after --question are one question without its quotes. */
const isWholeQuestion = (text: unknown): boolean => /[\s?]|[^ -~]/.test(String(text));

/**
 * `--paths a b` is `--paths a --paths b`. The verb's own arguments stay the first words without a flag, since the guard
 * reads them so.
 */
function withWholeLists({ values, positionals, afterList }: Arguments, verb: ToolVerb): Arguments['values'] {
  const own: readonly string[] = TOOL_VERBS[verb].positional;
  const whole = { ...values };
  for (const [index, extra] of [...positionals.entries()].slice(own.length).reverse()) {
    const list = afterList[index];
    const given = list && whole[list.flag];
    if (!list || !Array.isArray(given) || (list.flag === 'question' && ![...given, extra].every(isWholeQuestion)))
      throw new Refusal({ kind: 'extraArgument', extra: positionals[own.length] ?? extra, verb });
    const taken = own.findIndex((_name, at) => afterList[at]);
    if (taken >= 0) throw new Refusal({ kind: 'listBeforeArgument', flag: list.flag, argument: own[taken]!, verb });
    whole[list.flag] = given.toSpliced(list.at, 0, extra);
  }
  return whole;
}

/** The flags that take prose. */
const PROSE = ['body', 'text', 'summary', 'origin', 'reason', 'skip-red', 'question'];

/** Changes `values`, and gives what to say about it. */
function readLineBreaks(values: Arguments['values']): string {
  const notes = new Set<string>();
  for (const flag of PROSE) {
    const read = (typed: string | boolean): string => {
      const { text, note } = withLineBreaks(String(typed), flag);
      if (note) notes.add(note);
      return text;
    };
    const given = values[flag];
    if (given !== undefined) values[flag] = Array.isArray(given) ? given.map(read) : read(given);
  }
  return [...notes].join(' ');
}

export function toolVerb(tool: Tool): Verb {
  const { verb } = tool;
  const positional: readonly string[] = TOOL_VERBS[verb].positional;
  const inputs = inputsOf(tool);
  const takes = (name: string): boolean => inputs.some((input) => input.name === name);
  const options: Options = takes('questions') ? { question: { type: 'string', multiple: true } } : {};
  for (const { flag, type, items } of inputs) {
    options[flag] = { type: type === 'boolean' ? 'boolean' : 'string', multiple: items?.type === 'string' };
  }
  const outlines = inputs.flatMap(({ flag, items }) =>
    items && takesJson({ items }) ? [`--${flag} takes [${outlineOf(items)}]`] : [],
  );
  return {
    name: verb,
    usage: inputs.map((input) => usageOf(input, positional.includes(input.name))).join(' '),
    summary: [tool.description, ...outlines].join('\n    '),
    options,
    async run(given) {
      const { positionals } = given;
      const values = withWholeLists(given, verb);
      const note = readLineBreaks(values);
      const input: Record<string, unknown> = {};
      for (const each of inputs)
        input[each.name] = valueOf(each, positionals[positional.indexOf(each.name)] ?? values[each.flag], verb);
      if (Array.isArray(values.question)) input.questions ??= values.question.map((prompt) => ({ prompt }));
      if (takes('text') && input.text === undefined && !process.stdin.isTTY)
        input.text = (await readAll(limitedInput())) || undefined;
      const reply = await runTool(tool, callHere(), input);
      return note ? { ...reply, text: `${reply.text}\n\n${note}`, data: { ...reply.data, note } } : reply;
    },
  };
}
