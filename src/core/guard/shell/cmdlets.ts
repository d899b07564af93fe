import { posix } from 'node:path';
import { transfer } from './file-writers';
import { noteReading } from './readers';
import { type Shell, UNKNOWN } from './shell';
import { expandWildcards } from './wildcards';

const PATH = 'path literalpath filepath';
const VALUED = `${PATH} destination destinationpath newname name value itemtype type encoding filter include exclude
  erroraction ea inputobject outfile uri method headers body width delimiter childpath target`.split(/\s+/);
const SWITCHES = ['force', 'recurse', 'append', 'nonewline', 'whatif', 'confirm', 'passthru', 'verbose'];

/** With forward slashes, and with the null device under its POSIX name. */
export function windowsPath(word: string): string {
  return /^nul:?$/i.test(word) ? '/dev/null' : word.replaceAll('\\', '/');
}

/** A cmdlet's arguments. Names take any letter case and any unambiguous start. */
class Parameters {
  private readonly named = new Map<string, string>();
  private readonly positional: string[] = [];

  constructor(
    args: string[],
    private readonly shell: Shell,
  ) {
    const rest = [...args];
    for (let arg = rest.shift(); arg !== undefined; arg = rest.shift()) {
      const [, typed = '', attached] = /^-(\w+)(?::(.*))?$/s.exec(arg) ?? [];
      const known = [...SWITCHES, ...VALUED];
      const start = typed.toLowerCase();
      const name = known.includes(start) ? start : (known.find((one) => one.startsWith(start)) ?? start);
      if (typed) this.named.set(name, attached ?? (VALUED.includes(name) ? (rest.shift() ?? '') : ''));
      // The switches of cmd's own `del` and `rd`.
      else if (!/^\/[a-z]$/i.test(arg)) this.positional.push(arg);
    }
  }

  option(names: string): string | undefined {
    return [...this.named].find(([name]) => names.split(' ').includes(name))?.[1];
  }

  /** A parameter that is named, or else next by position. */
  take(names: string): string | undefined {
    return this.option(names) ?? this.positional.shift();
  }

  paths(names: string, piped = ''): string[] {
    const paths = (this.take(names) ?? piped).split('\n').map((path) => windowsPath(path.trim()));
    const onDisk = paths.filter((path) => path !== '' && !/^(env|variable|alias|function|hk\w\w):/i.test(path));
    if (this.option('literalpath') !== undefined) return onDisk;
    if (this.option('filter include exclude') !== undefined) return onDisk.map((path) => `${path}/${UNKNOWN}`);
    return onDisk.flatMap((path) => expandWildcards(path, this.shell, true));
  }

  rest(): string[] {
    return this.positional.map(windowsPath);
  }
}

type Cmdlet = (parameters: Parameters, shell: Shell, input: string) => string | void;

const newItem: Cmdlet = (parameters, shell) => {
  const name = parameters.option('name');
  const paths = parameters.paths(PATH, '.').map((path) => (name ? `${path}/${name}` : path));
  shell.change(/^d/i.test(parameters.option('itemtype type') ?? '') ? 'make-folder' : 'write', paths);
};

const rename: Cmdlet = (parameters, shell, input) => {
  const [from] = parameters.paths(PATH, input);
  if (from) transfer([from], `${posix.dirname(from)}/${parameters.take('newname') ?? UNKNOWN}`, shell, 'move');
};

function transferring(mode: 'copy' | 'move'): Cmdlet {
  return (parameters, shell, input) => {
    const sources = parameters.paths(PATH, input);
    transfer(sources, parameters.paths('destination')[0] ?? '.', shell, mode);
  };
}

const CMDLETS: [names: string, cmdlet: Cmdlet][] = [
  ['set-content clear-content clc', (p, shell) => shell.change('replace', p.paths(PATH))],
  ['add-content ac out-file tee-object tee export-csv', (p, shell) => shell.change('write', p.paths(PATH))],
  [
    'remove-item ri rm del erase rd rmdir',
    (p, shell, input) => shell.change('remove', [...p.paths(PATH, input), ...p.rest()]),
  ],
  ['new-item ni', newItem],
  ['mkdir md', (p, shell) => shell.change('make-folder', p.paths(PATH))],
  ['copy-item cpi cp copy', transferring('copy')],
  ['move-item mi mv move', transferring('move')],
  ['rename-item rni ren', rename],
  [
    'invoke-webrequest iwr invoke-restmethod irm',
    (p, shell) => shell.change('write', [p.option('outfile')?.replaceAll('\\', '/')]),
  ],
  ['expand-archive', (p, shell) => shell.change('within', [p.option('destinationpath')?.replaceAll('\\', '/')])],
  ['set-location sl cd chdir', (p, shell) => void shell.enter(p.paths(PATH)[0] ?? '~')],
  ['push-location pushd', (p, shell) => shell.analysis.runProgram(['pushd', ...p.paths(PATH)], shell, '')],
  ['pop-location', (_, shell) => shell.analysis.runProgram(['popd'], shell, '')],
  ['get-location', (_, shell) => shell.cwd],
  ['get-item gi', (p) => p.paths(PATH).join('\n')],
  [
    'get-childitem gci ls dir',
    (p) =>
      p
        .paths(PATH, '.')
        .map((path) => `${path}/${UNKNOWN}`)
        .join('\n'),
  ],
  ['join-path', (p) => `${p.take(PATH) ?? UNKNOWN}/${p.take('childpath') ?? UNKNOWN}`],
  [
    'invoke-expression iex',
    (p, shell, input) => shell.analysis.runScript(p.take('command') ?? input, 'powershell', shell),
  ],
];

/** Runs a cmdlet, one of its aliases, or else a program. */
export function runCmdlet(words: string[], shell: Shell, input: string): string {
  const [name = '', ...args] = words;
  const cmdlet = CMDLETS.find(([names]) => names.split(' ').includes(name.toLowerCase()))?.[1];
  const slashed = words.map((word) => word.replaceAll('\\', '/'));
  if (!cmdlet) return shell.analysis.runProgram(slashed, shell, input);
  noteReading(slashed, shell);
  const parameters = new Parameters(args, shell);
  return parameters.option('whatif') === undefined ? (cmdlet(parameters, shell, input) ?? UNKNOWN) : UNKNOWN;
}
