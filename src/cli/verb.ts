import { parseArgs } from 'node:util';
import { Refusal } from '../core/refusal';
import type { CliVerb, ToolVerb } from '../core/verbs';
import { HOSTS } from '../hosts';
import { CONNECTABLE } from '../hosts/host';
import { callFrom } from '../operations/call';
import type { Call, Reply } from '../operations/tool';

export type Options = Record<string, { type: 'string' | 'boolean'; multiple?: boolean }>;

export interface Arguments {
  values: Record<string, string | boolean | (string | boolean)[] | undefined>;
  positionals: string[];
  /** For each positional, the flag with several values that it follows, if any, and how many that had by then. */
  afterList: ({ flag: string; at: number } | undefined)[];
}

export interface Verb<Name extends CliVerb | ToolVerb = CliVerb | ToolVerb> {
  name: Name;
  /** What follows the name, for the help. */
  usage: string;
  summary: string;
  options: Options;
  /** A stray word is refused. It may be the rest of a value without quotes, or a value without its flag. */
  takesOnlyOptions?: true;
  /** Gives nothing where it speaks a protocol of its own. */
  run(given: Arguments): Promise<(Reply & { failed?: boolean }) | undefined>;
}

export function parseArguments(verb: Verb, words: readonly string[]): Arguments {
  const options: Options = { ...verb.options, json: { type: 'boolean' }, help: { type: 'boolean' } };
  // Text often starts with a dash, as a Markdown list does, and parseArgs takes that only in the joined form.
  const args: string[] = [];
  const left = [...words];
  for (let word = left.shift(); word !== undefined; word = left.shift()) {
    if (word === '--') args.push(word, ...left.splice(0));
    else if (word.startsWith('--') && options[word.slice(2)]?.type === 'string' && left.length)
      args.push(`${word}=${left.shift()}`);
    else args.push(word === '-h' ? '--help' : word);
  }
  try {
    const { values, positionals, tokens } = parseArgs({ args, options, allowPositionals: true, tokens: true });
    const afterList = tokens.flatMap(({ kind }, index) => {
      if (kind !== 'positional') return [];
      const flags = tokens.slice(0, index).filter((token) => token.kind !== 'positional');
      const last = flags.at(-1);
      if (last?.kind !== 'option' || !options[last.name]?.multiple) return [undefined];
      return [
        { flag: last.name, at: flags.filter((token) => token.kind === 'option' && token.name === last.name).length },
      ];
    });
    return { values, positionals, afterList };
  } catch (error) {
    throw new Refusal({
      kind: 'badArguments',
      said: error instanceof Error ? error.message : String(error),
      verb: verb.name,
    });
  }
}

/** These variables can name an agent. They cannot prove a person, so the CLI is always an agent. */
function agentName(): string {
  // A CLI that is started in the editor's terminal has the editor's variable too.
  const hosts = [...CONNECTABLE.map((id) => HOSTS[id]), HOSTS.vscode];
  return hosts.find(({ shellVariable }) => process.env[shellVariable])?.name ?? 'CLI';
}

export function callHere(): Call {
  return callFrom(process.cwd(), { agent: agentName(), programs: __dirname, paged: false });
}
