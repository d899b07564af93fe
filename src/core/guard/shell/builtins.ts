import { readOptions } from './options';
import { type Program, UNKNOWN } from './shell';

/** Commands that move the shell, or whose output is plain from their arguments. */
export const BUILTINS: Record<string, Program> = {
  cd: (args, shell) => void shell.enter(readOptions(args).operands[0] ?? '~'),
  pushd: ([folder = UNKNOWN], shell) => {
    shell.folderStack.push(shell.cwd);
    shell.enter(folder);
  },
  popd: (_, shell) => void shell.enter(shell.folderStack.pop() ?? UNKNOWN),
  'read unset': (args, shell) => args.forEach((name) => shell.variables.set(name, UNKNOWN)),
  pwd: (_, shell) => shell.cwd,
  'echo write-output': (args) => args.filter((arg, index) => index > 0 || !/^-[neE]+$/.test(arg)).join(' '),
  printf: ([format = '', ...args]) => {
    if (/^%s(\\n|\\0)?$/.test(format)) return args.join('\n');
    return format.includes('%') ? UNKNOWN : format.replaceAll('\\n', '\n');
  },
  cat: (args, _, input) => (args.length === 0 ? input : UNKNOWN),
  which: ([name]) => name,
};
