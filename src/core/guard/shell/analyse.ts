import type { ShellCommand, ShellEffects } from '../action';
import type { DiskFacts } from '../facts';
import { gateboard } from './board-calls';
import { BUILTINS } from './builtins';
import { runCmdlet } from './cmdlets';
import { FILE_WRITERS } from './file-writers';
import { find } from './find';
import { git } from './git';
import { runPosix } from './posix';
import { runPowerShell } from './powershell';
import { PUSHERS } from './pushers';
import { noteReading } from './readers';
import { type Analysis, isKnown, programName, Shell, UNKNOWN } from './shell';
import { WRAPPERS } from './wrappers';

const DEEPEST_SCRIPT = 16;
const MOST_PROGRAMS = 100_000;
const FILE_CMDLET = /^((set|add|clear)-content|out-file|(new|remove|copy|move|rename)-item)$/;
/** Programs that write nothing but what their arguments name. */
const PLAIN_WRITER =
  /^(rm|rmdir|mkdir|cp|mv|tee|touch|g?sed|chmod|ln|export|cd|apply_?patch|[a-z]+-(content|item|file))$/;

const PROGRAMS = new Map(
  Object.entries({ ...BUILTINS, ...WRAPPERS, ...FILE_WRITERS, ...PUSHERS, find, git, gateboard }).flatMap(
    ([names, program]) => names.split(' ').map((name) => [name, program] as const),
  ),
);

function runProgram([path = '', ...args]: string[], shell: Shell, input: string): string {
  const name = programName(path);
  if (++shell.analysis.programsStarted > MOST_PROGRAMS) throw new Error(`it runs over ${MOST_PROGRAMS} programs.`);
  const onlyReads = noteReading([path, ...args], shell);
  const { folders, opaqueIn } = shell.analysis.effects;
  if (!onlyReads && !PLAIN_WRITER.test(name)) opaqueIn.push(isKnown(shell.cwd) ? shell.cwd : '');
  if (isKnown(shell.cwd) && folders.at(-1) !== shell.cwd) folders.push(shell.cwd);
  // A terminal on macOS or Linux may be PowerShell too, and no other program has these names.
  if (FILE_CMDLET.test(name)) return runCmdlet([name, ...args], shell, input);
  return PROGRAMS.get(name)?.(args, shell, input) ?? UNKNOWN;
}

/** What a command line can be seen to do. Whatever only running it would tell is left out. */
export function analyse(command: ShellCommand, facts: DiskFacts): ShellEffects {
  let depth = 0;
  const analysis: Analysis = {
    facts,
    effects: {
      writes: [],
      discards: [],
      history: [],
      opaqueIn: [],
      pushes: false,
      boardCalls: [],
      folders: [],
      reads: [],
    },
    programsStarted: 0,
    madeFolders: new Set(),
    staged: [],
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
  return analysis.effects;
}
