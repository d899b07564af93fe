import { readOptions } from './options';
import { type Program, type Shell, UNKNOWN } from './shell';

function run(words: string[], shell: Shell, input: string): string {
  return words.length > 0 ? shell.analysis.runProgram(words, shell, input) : UNKNOWN;
}

/** Runs its operands as a command, after the first `skip` of them. */
function wrapping(valued = '', skip = 0): Program {
  return (args, shell, input) => run(readOptions(args, valued, true).operands.slice(skip), shell.child(), input);
}

/** As `env` and `sudo` do: a folder to run in, then variables, then the command. */
function withEnvironment(folderOption: string, valued: string): Program {
  return (args, outer, input) => {
    const { operands, values } = readOptions(args, `${folderOption} ${valued}`, true);
    const shell = outer.child().enter(values(folderOption)[0] ?? '.');
    while (/^(\w+=|-$)/.test(operands[0] ?? '')) {
      const [name = '', ...value] = (operands.shift() ?? '').split('=');
      shell.variables.set(name, value.join('='));
    }
    const split = values('-S --split-string').flatMap((text) => text.split(/\s+/));
    return run([...split, ...operands], shell, input);
  };
}

const posixShell: Program = (args, outer, input) => {
  const { operands, has } = readOptions(args, '-o -O --rcfile', true);
  const shell = outer.child();
  if (has('-n')) return;
  if (!has('-c'))
    return operands.length === 0 || has('-s') ? shell.analysis.runScript(input, 'posix', shell) : undefined;
  const [script = '', ...parameters] = operands;
  parameters.forEach((value, index) => shell.variables.set(String(index), value));
  return shell.analysis.runScript(script, 'posix', shell);
};

const powerShell: Program = (args, shell, input) => {
  const after = (option: RegExp): string[] => args.slice(args.findIndex((arg) => option.test(arg)) + 1 || args.length);
  const [encoded] = after(/^-(e|ec|enc\w*)$/i);
  const script = encoded
    ? Buffer.from(encoded, 'base64').toString('utf16le')
    : after(/^(-c|-com\w*|\/+[ck])$/i).join(' ');
  const unnamed = args[0]?.startsWith('-') ? '' : args.join(' ');
  return shell.analysis.runScript(script || unnamed || input, 'powershell', shell.child());
};

const xargs: Program = (args, shell, input) => {
  const { operands, values } = readOptions(args, '-I -n -P -d -L -s -a -E --max-args --max-procs --delimiter', true);
  const [placeholder] = values('-I');
  const entries = input.split(placeholder || input.trim().includes('\n') ? '\n' : /\s+/).filter(Boolean);
  if (!placeholder) return run(operands.length > 0 ? [...operands, ...entries] : [], shell.child(), UNKNOWN);
  for (const entry of entries)
    run(
      operands.map((word) => word.split(placeholder).join(entry)),
      shell.child(),
      UNKNOWN,
    );
};

const npx: Program = (args, shell, input) => {
  const { operands, values } = readOptions(args, '-p --package -c --call', true);
  const [script] = values('-c --call');
  if (script) return shell.analysis.runScript(script, 'posix', shell.child());
  return run(
    operands.map((word, index) => (index === 0 ? word.replace(/(?<=.)@.*/, '') : word)),
    shell.child(),
    input,
  );
};

/** `npm exec`, `uv run` and the like. */
function runningWith(verbs: string): Program {
  return ([verb = '', ...args], shell, input) =>
    verbs.split(' ').includes(verb) ? npx(args, shell, input) : undefined;
}

const node: Program = (args, shell, input) => {
  const [script = '', ...rest] = readOptions(args, '-r --require --import -e -p', true).operands;
  if (/gateboard[^/]*\/dist\/cli\.cjs$|\/gateboard$/.test(script)) return run(['gateboard', ...rest], shell, input);
};

export const WRAPPERS: Record<string, Program> = {
  'env cross-env': withEnvironment('-C --chdir', '-u --unset -S --split-string'),
  'sudo doas': withEnvironment('-D --chdir', '-u --user -g --group -p -C -h'),
  'command builtin': (args, shell, input) => {
    const { operands, has } = readOptions(args, '', true);
    return has('-v -V') ? undefined : run(operands, shell, input);
  },
  'nohup setsid busybox shx caffeinate winpty': wrapping(),
  exec: wrapping('-a'),
  time: wrapping('-f -o'),
  'nice ionice': wrapping('-n -c'),
  stdbuf: wrapping('-i -o -e'),
  watch: wrapping('-n --interval'),
  'timeout gtimeout': wrapping('-s --signal -k --kill-after', 1),
  flock: wrapping('-w -E', 1),
  'bash sh zsh dash ksh fish': posixShell,
  'pwsh powershell cmd': powerShell,
  eval: (args, shell) => shell.analysis.runScript(args.join(' '), 'posix', shell),
  'npx bunx pnpx': npx,
  'npm pnpm yarn bun bundle': runningWith('exec x dlx'),
  'uv poetry pipenv': runningWith('run'),
  xargs,
  node,
};
