// The programs that are known to do nothing but read. Planners and verifiers may run these and no others.
// What a program writes, or runs in turn, is noted where that is worked out: `sed -i`, `sort -o`, `find -exec`.
import { preview } from '../../text';
import { readOptions } from './options';
import { isKnown, programName, type Shell } from './shell';

/** Gives the arguments that may be files, or nothing where they make the program do more than read. */
type Reader = (args: string[]) => string[] | undefined;

interface Usage {
  /** Options whose value is not a file. */
  valued?: string;
  /** Its first operand is a pattern or a script, unless one of these options gives that. */
  script?: string;
  /** Options that make it run or write something. */
  refused?: string;
  isPlain?(script: string): boolean;
}

function files({ valued = '', script, refused, isPlain = () => true }: Usage = {}): Reader {
  return (args) => {
    const { operands, has, values } = readOptions(args, valued);
    const scripts = script === undefined ? [] : has(script) ? values(script) : operands.splice(0, 1);
    if ((refused && has(refused)) || !scripts.every(isPlain)) return undefined;
    const attached = args.map((arg) => /^(--[\w-]+)=(.+)/s.exec(arg) ?? []);
    const named = attached.flatMap(([, name = '', value = []]) => (valued.split(' ').includes(name) ? [] : value));
    return [...operands, ...named];
  };
}

const noFiles: Reader = () => [];

/** sed can write and run programs too, with `w` and `e`. */
function isPlainSed(script: string): boolean {
  const substitution = /s([/|#,:@])(?:\\.|(?!\1).)*\1(?:\\.|(?!\1).)*\1[gpiI\d]*/g;
  const rest = script.replace(new RegExp(`/(?:\\\\.|[^/])*/|${substitution.source}`, 'g'), '');
  return /^[\d\s,;$~+!{}=IpPdDqQnNgGhHxl]*$/.test(rest);
}

function isPlainAwk(script: string): boolean {
  const code = script.replace(/"(?:\\.|[^"])*"/g, '');
  return isKnown(script) && !/system|getline|ENVIRON|ARGV|@|\bprintf?\b[^;}\n]*[>|]/.test(code);
}

const GIT_READS =
  `log show diff status blame annotate grep shortlog describe ls-files ls-tree cat-file rev-parse rev-list
  merge-base name-rev show-ref for-each-ref check-ignore check-attr diff-tree diff-index diff-files range-diff cherry
  whatchanged count-objects version`.split(/\s+/);
const LISTS_REFS =
  /^(-[arvl]+|-n\d*|--(all|remotes|verbose|list|show-current|(no-)?(contains|merged)|points-at|sort=.*|format=.*))$/;

/** Commands that change the repository unless they are given these. */
const GIT_LISTINGS: Record<string, (args: string[]) => boolean> = {
  'branch tag': (args) =>
    args.every((arg) => LISTS_REFS.test(arg) || !arg.startsWith('-')) &&
    (args.every((arg) => arg.startsWith('-')) ||
      args.some((arg) => /^(-l|--list|--.*(contains|merged|-at))$/.test(arg))),
  'stash worktree': ([verb = '']) => /^(list|show)$/.test(verb),
  'remote submodule reflog': (args) => /^(status|get-url|show)$/.test(readOptions(args, '-n').operands[0] ?? 'show'),
  config: ([verb = '']) => /^(--get|get)$/.test(verb),
};

const git: Reader = (args) => {
  const leading = readOptions(args, '-C', true);
  const [name = 'version', ...rest] = leading.operands;
  const given = args.slice(0, args.length - leading.operands.length).filter((arg) => arg.startsWith('-'));
  const listing = Object.entries(GIT_LISTINGS).find(([names]) => names.split(' ').includes(name))?.[1];
  if (!GIT_READS.includes(name) && !listing?.(rest)) return undefined;
  if (given.some((option) => !/^(-C|-P|--no-pager|--no-optional-locks|--version)$/.test(option))) return undefined;
  const usage = { valued: '-e -S -G -L --grep', refused: '-O --open-files-in-pager --ext-diff --output' };
  const named = files({ ...usage, script: name === 'grep' ? '-e' : undefined })(rest);
  return named && [...leading.values('-C'), ...named];
};

const find: Reader = (args) =>
  args.some((arg) => /^-(fprint|fls)/.test(arg))
    ? undefined
    : args.filter((_, at) => !/^-i?(name|path|regex|wholename)$/.test(args[at - 1] ?? ''));

/** A script that is given in the command is read like any other. A script's file is not. */
function shellWith(option: RegExp): Reader {
  // After the name of a script, an option is that script's.
  return (args) => (option.test(args.find((arg) => option.test(arg) || !arg.startsWith('-')) ?? '') ? [] : undefined);
}

/** PowerShell's lists have an entry on each line. Its other drives hold the environment and the registry. */
const cmdlet: Reader = (args) =>
  args.some((arg) => /^(env|variable|hk\w\w):/i.test(arg))
    ? undefined
    : args.flatMap((arg) => arg.replace(/^-\w+:/, '').split('\n'));

const SEARCH = '-e --regexp -A -B -C -m -g --glob -t --type --include --exclude --exclude-dir';

const READERS: Record<string, Reader> = {
  [`head tail nl wc stat du od hexdump strings realpath readlink diff cmp comm tac rev fold expand uniq
    md5sum sha1sum sha256sum shasum cksum`]: files(),
  'cut paste column': files({ valued: '-d --delimiter -s' }),
  sort: files({ valued: '-t -k', refused: '--compress-program' }),
  file: files({ refused: '-C --compile' }),
  tree: files({ valued: '-I -P -L', refused: '-o -R' }),
  'grep egrep fgrep': files({ valued: SEARCH, script: '-e --regexp -f --file' }),
  rg: files({ valued: SEARCH, script: '-e --regexp -f --file --files', refused: '--pre --hostname-bin' }),
  'fd fdfind': files({ valued: '-e -t -E -d', script: '', refused: '-x -X --exec --exec-batch' }),
  jq: files({ script: '-f --from-file', isPlain: (filter) => !/\$ENV|(?<![.\w])env\b/.test(filter) }),
  'sed gsed': files({
    valued: '-e --expression',
    script: '-e --expression',
    refused: '-f --file',
    isPlain: isPlainSed,
  }),
  'awk gawk': files({ valued: '-F -v', script: '', refused: '-f -i -e -E -l -o -p -d', isPlain: isPlainAwk }),
  git,
  find,
  [`echo printf true false : test [ pwd basename dirname tr seq sleep which read exit popd
    command xargs time timeout gateboard`]: noFiles,
  'cd pushd set-location sl push-location': (args) => (args.length > 0 ? args : ['~']),
  set: (args) => (args.length > 0 ? [] : undefined),
  npx: (args) => (/^((-y|--yes|--no-install) )?gateboard( |$)/.test(args.join(' ')) ? [] : undefined),
  'bash sh zsh dash': shellWith(/^-[leu]*c$/),
  'pwsh powershell': shellWith(/^-c(ommand)?$/i),
  'cat ls dir type get-content gc get-childitem gci get-item gi select-string sls test-path resolve-path': cmdlet,
  [`select-object select sort-object group-object measure-object measure where-object where ? format-list fl format-table
    ft out-string out-null out-host write-output write-host convertfrom-json convertto-json join-path split-path
    get-location pop-location if else`]: noFiles,
  // It calls a method that it is given by name.
  'foreach-object foreach %': (args) =>
    args.some((arg) => /^(delete|move|copy|create|open|append|replace|kill)\w*$/i.test(arg)) ? undefined : [],
};

const BY_NAME = new Map(
  Object.entries(READERS).flatMap(([names, reader]) => names.split(/\s+/).map((name) => [name, reader] as const)),
);

/** Variables that change which program runs, or make one run another. */
const STEERING = /^(ENV:)?(PATH|HOME|ENV|CDPATH|.*PAGER|(BASH|LD|DYLD|GIT|RIPGREP|NODE|XDG)_.*)$/;
const SYSTEM_FOLDER = /^\/(usr\/(local\/)?|opt\/homebrew\/)?bin\/(?=[^/]+$)/;

/** Notes what one program reads, or that it may do more. Gives whether it only reads. */
export function noteReading([path = '', ...args]: string[], shell: Shell): boolean {
  for (const [name, value] of shell.variables)
    if (STEERING.test(name) && value !== (name === 'HOME' ? '~' : 'cat')) shell.doesMore(`set ${name}`);
  if (!path) return true;
  // A program of the project's own may have any name.
  const isInstalled = isKnown(path) && !/[\\/]/.test(path.replace(SYSTEM_FOLDER, ''));
  const reader = BY_NAME.get(programName(path));
  const read = isInstalled && (args.join() === '--version' ? [] : reader?.(args));
  if (!read) {
    const command = preview([path, ...(reader ? args : [])].join(' ').replaceAll('\0', '…'), 80);
    shell.doesMore(`run \`${command}\`, which is not known to only read`);
  } else shell.read(read);
  return Boolean(read);
}
