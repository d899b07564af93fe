// Runs one verb, and prints its reply.
import { version } from '../../package.json';
import { orNothing } from '../core/or-nothing';
import { explain, Refusal } from '../core/refusal';
import { paragraphs, withoutControls } from '../core/text';
import { logError } from '../store/error-log';
import { findPlace } from '../store/place';
import { toolVerb } from './tool-verbs';
import { parseArguments } from './verb';
import type { Verb } from './verb';

/** The commonest verbs load only their own code. */
async function verbsFor(name: string | undefined): Promise<Verb[]> {
  if (name === 'list') return [toolVerb((await import('../operations/agent/list')).list)];
  if (name === 'show') return [toolVerb((await import('../operations/agent/show')).show)];
  if (name === 'submit') return [toolVerb((await import('../operations/agent/submit')).submit)];
  if (name === 'claim') return [toolVerb((await import('../operations/agent/claim')).claim)];
  return (await import('./verbs')).allVerbs();
}

function helpFor({ name, usage, summary }: Verb): string {
  return `gateboard ${name} ${usage}`.trim() + `\n    ${summary}`;
}

/** Replies name tools, and at a terminal those are verbs. */
function asVerbs(text: string): string {
  return text.replace(/\bgateboard_(?=[a-z])/g, 'gateboard ');
}

function print(stream: NodeJS.WriteStream, text: string): void {
  stream.write(`${withoutControls(text)}\n`);
}

/** JSON escapes the low control characters itself, but not the others that a terminal obeys. */
function printJson(value: object): void {
  const escape = (sign: string): string => `\\u${sign.charCodeAt(0).toString(16).padStart(4, '0')}`;
  const json = JSON.stringify(value, (key, part: unknown) => (key === 'wordedFrom' ? undefined : part));
  process.stdout.write(`${json.replace(/[\u007f-\u009f\u202a-\u202e\u2066-\u2069]/g, escape)}\n`);
}

async function run([name, ...words]: string[], json: boolean): Promise<number> {
  const verbs = await verbsFor(name);
  if (name === '--version') {
    print(process.stdout, version);
    return 0;
  }
  if (!name || ['help', '--help', '-h'].includes(name)) {
    const ending =
      'Every verb takes --json. Exit codes: 0 done, 1 refused, 2 wrong usage.\nNo verb accepts, approves, answers or confirms: a person does that in VS Code.';
    print(process.stdout, paragraphs(...verbs.map((verb) => asVerbs(helpFor(verb))), ending));
    return name ? 0 : 2;
  }
  const verb = verbs.find((known) => known.name === name);
  if (!verb) throw new Refusal({ kind: 'unknownVerb', name });
  const given = parseArguments(verb, words);
  if (given.values.help) {
    print(process.stdout, asVerbs(helpFor(verb)));
    return 0;
  }
  const [extra] = given.positionals;
  if (verb.takesOnlyOptions && extra !== undefined)
    throw new Refusal({ kind: 'extraArgument', extra, verb: verb.name });
  const reply = await verb.run(given);
  if (reply && json) printJson({ ...reply.data, next: asVerbs(reply.next) || undefined });
  else if (reply) print(process.stdout, reply.next ? `${reply.text}\n\nNext: ${asVerbs(reply.next)}` : reply.text);
  return reply?.failed ? 1 : 0;
}

export async function main(argv: string[]): Promise<number> {
  // A reader such as `head` may leave early.
  process.stdout.on('error', () => process.exit());
  const json = argv.slice(0, argv.includes('--') ? argv.indexOf('--') : undefined).includes('--json');
  try {
    return await run(argv[0] === '--json' ? argv.slice(1) : argv, json);
  } catch (thrown) {
    const { code, message, next } = explain(thrown);
    const place = orNothing(() => findPlace('.'));
    if (place) logError(place, `gateboard ${argv[0]}`, thrown);
    if (json) printJson({ error: { code, message, next: asVerbs(next) } });
    else print(process.stderr, `${message}\n\nNext: ${asVerbs(next)}`);
    return code === 'usage' ? 2 : 1;
  }
}
