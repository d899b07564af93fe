import type { BoardCall } from '../action';
import { readOptions } from './options';
import { isKnown, type Program, UNKNOWN } from './shell';

const VALUED = '--for --status --query --body --summary --origin --question --reason --test';
const NAMES_A_RUN = ['write', 'test', 'report', 'hold', 'release'];

export const gateboard: Program = (args, shell, input) => {
  const { operands, values } = readOptions(args, VALUED);
  const [verb = '', subject] = operands;
  const call: BoardCall = { verb, args: args.toSpliced(args.indexOf(verb), 1).filter(isKnown) };
  if (subject !== undefined && isKnown(subject)) {
    if (NAMES_A_RUN.includes(verb)) call.run = subject;
    else if (verb === 'claim' || verb === 'show') call.id = subject;
  }
  const purpose = values('--for').at(-1);
  if (purpose !== undefined && isKnown(purpose)) call.for = purpose;
  if (isKnown(verb)) shell.analysis.effects.boardCalls.push(call);
  if (verb === 'run' && args.includes('--'))
    shell.analysis.runProgram(args.slice(args.indexOf('--') + 1), shell.child(), input);
  return UNKNOWN;
};
