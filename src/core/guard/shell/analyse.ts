import type { ShellCommand, ShellEffects } from '../action';
import type { DiskFacts } from '../facts';
import { gateboard } from './board-calls';
import { BUILTINS } from './builtins';
import { runCmdlet } from './cmdlets';
import { FILE_WRITERS } from './file-writers';
import { find } from './find';
import { git } from './git';
import { plainPosixLength, runPosix } from './posix';
import { isPlainPowerShell, runPowerShell } from './powershell';
import { type Analysis, isKnown, Shell, UNKNOWN } from './shell';
import { WRAPPERS } from './wrappers';

const DEEPEST_SCRIPT = 16;
const MOST_PROGRAMS = 100_000;
const FILE_CMDLET = /^((set|add|clear)-content|out-file|(new|remove|copy|move|rename)-item)$/;

const PROGRAMS = new Map(
  Object.entries({ ...BUILTINS, ...WRAPPERS, ...FILE_WRITERS, find, git, gateboard }).flatMap(([names, program]) =>
    names.split(' ').map((name) => [name, program] as const),
  ),
);

function runProgram([path = '', ...args]: string[], shell: Shell, input: string): string {
  const name = path.replace(/^.*[\\/]|\.(exe|cmd|bat|ps1)$/gis, '').toLowerCase();
  if (shell.analysis.started.push(path) > MOST_PROGRAMS) throw new Error(`it runs over ${MOST_PROGRAMS} programs.`);
  const { folders } = shell.analysis.effects;
  if (isKnown(shell.cwd) && folders.at(-1) !== shell.cwd) folders.push(shell.cwd);
  // A terminal on macOS or Linux may be PowerShell too, and no other program has these names.
  if (FILE_CMDLET.test(name)) return runCmdlet([name, ...args], shell, input);
  return PROGRAMS.get(name)?.(args, shell, input) ?? UNKNOWN;
}

function isLone({ text, dialect }: ShellCommand, { started, effects }: Analysis): boolean {
  if (effects.boardCalls.length !== 1 || effects.writes.some(({ path }) => path !== '/dev/null')) return false;
  if (!/^((cat|echo|printf)\n)?(npx\n)?gateboard(\.cmd)?$/.test(started.join('\n'))) return false;
  // An option to npx could name another package to run.
  if (started.includes('npx') && !/^\s*npx\s+((-y|--yes|--no-install)\s+)?gateboard\s/.test(text)) return false;
  if (dialect === 'powershell') return isPlainPowerShell(text);
  return plainPosixLength(text) === started.filter((name) => name !== 'npx').length;
}

/** What a command line can be seen to do. Whatever only running it would tell is left out. */
export function analyse(command: ShellCommand, facts: DiskFacts): ShellEffects {
  let depth = 0;
  const analysis: Analysis = {
    facts,
    effects: { writes: [], discards: [], pushes: false, boardCalls: [], folders: [], lone: false },
    started: [],
    madeFolders: new Set(),
    gitAliases: new Map(),
    runProgram,
    runScript: (text, dialect, shell) => {
      if (++depth > DEEPEST_SCRIPT) throw new Error(`its scripts and aliases nest over ${DEEPEST_SCRIPT} deep.`);
      const output = dialect === 'posix' ? runPosix(text, shell) : runPowerShell(text, shell);
      depth--;
      return output;
    },
  };
  analysis.runScript(command.text, command.dialect, new Shell(analysis, command.cwd));
  return { ...analysis.effects, lone: isLone(command, analysis) };
}
