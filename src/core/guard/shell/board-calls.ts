import type { BoardCall } from '../action';
import { readOptions } from './options';
import { isKnown, type Program, UNKNOWN } from './shell';

const VALUED = '--id --run --text --for --status --query --body --summary --origin --question --reason --test';
const NAMES_A_RUN = ['write', 'test', 'report', 'hold', 'release'];

export const gateboard: Program = (args, shell, input) => {
  const { operands, values } = readOptions(args, VALUED);
  const [verb = '', subject] = operands;
  const call: BoardCall = { verb, args: args.toSpliced(args.indexOf(verb), 1).filter(isKnown) };
  const given = {
    run: (NAMES_A_RUN.includes(verb) ? subject : undefined) ?? values('--run').at(-1),
    id: verb === 'claim' || verb === 'show' ? (subject ?? values('--id').at(-1)) : undefined,
    for: values('--for').at(-1),
  };
  for (const key of ['run', 'id', 'for'] as const) {
    const word = given[key];
    if (word !== undefined && isKnown(word)) call[key] = word;
  }
  if (isKnown(verb)) shell.analysis.effects.boardCalls.push(call);
  if (verb === 'run' && args.includes('--'))
    shell.analysis.runProgram(args.slice(args.indexOf('--') + 1), shell.child(), input);
  return UNKNOWN;
};
