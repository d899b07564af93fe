import { isToolVerb, TOOL_VERBS } from '../../verbs';
import type { BoardCall } from '../action';
import { readOptions } from './options';
import { isKnown, type Program, UNKNOWN } from './shell';

const SWITCHES = ['json', 'help', ...Object.values(TOOL_VERBS).flatMap(({ switches }) => switches)];

export const gateboard: Program = (args, shell, input) => {
  const valued = args.filter((arg) => /^--[\w-]+$/.test(arg) && !SWITCHES.includes(arg.slice(2)));
  const { operands, values } = readOptions(args, valued.join(' '));
  const [verb = '', ...given] = operands;
  const positional: readonly string[] = isToolVerb(verb) ? TOOL_VERBS[verb].positional : [];
  const call: BoardCall = { verb, args: args.toSpliced(args.indexOf(verb), 1).filter(isKnown) };
  for (const key of ['run', 'id', 'for'] as const) {
    const word = given[positional.indexOf(key)] ?? values(`--${key}`).at(-1);
    if (word !== undefined && isKnown(word)) call[key] = word;
  }
  if (isKnown(verb)) shell.analysis.effects.boardCalls.push(call);
  else shell.doesMore('run gateboard with a verb that the guard cannot read');
  if (verb === 'run' && args.includes('--'))
    shell.analysis.runProgram(args.slice(args.indexOf('--') + 1), shell.child(), input);
  return UNKNOWN;
};
