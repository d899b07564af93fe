import { posix } from 'node:path';
import type { Discard, HistoryChange } from '../action';
import { diffPaths } from '../patches';
import { gateboard } from './board-calls';
import { transfer } from './file-writers';
import { readOptions } from './options';
import { isKnown, type Program, type Shell, UNKNOWN } from './shell';

/** git ignores an alias with the name of one of its commands, so these need no look-up. */
const HARMLESS =
  `blame branch cat-file check-ignore clone describe fetch grep help init ls-files ls-remote ls-tree merge-base
  reflog remote rev-list shortlog status tag version worktree`.split(/\s+/);
/** The alias through which a connected host reaches the guard. */
const CONNECT_ALIAS = 'gateboard-connect';
const WHOLE_TREE = [':/'];

function discard(shell: Shell, pathspecs: string[], what: Partial<Discard> = {}): void {
  const known = pathspecs.filter((pathspec) => pathspec !== '' && isKnown(pathspec));
  if (known.length === 0 || !isKnown(shell.cwd)) return;
  const defaults = { tracked: true, untracked: false, ignored: false, stashed: false };
  shell.analysis.effects.discards.push({ cwd: shell.cwd, pathspecs: known, ...defaults, ...what });
}

function changeHistory(shell: Shell, how: HistoryChange['how'], pathspecs: string[] = []): void {
  if (isKnown(shell.cwd)) shell.analysis.effects.history.push({ cwd: shell.cwd, how, pathspecs });
}

/** What cannot be told may be anything. */
function named(operands: string[], all: boolean): string[] {
  return all || !operands.every(isKnown) ? WHOLE_TREE : operands;
}

const add: Program = (args, shell) => {
  const { operands, has } = readOptions(args);
  const pathspecs = named(operands, !operands.length && has('-A --all -u --update'));
  if (isKnown(shell.cwd)) shell.analysis.staged.push({ cwd: shell.cwd, how: 'commit', pathspecs });
};

const commit: Program = (args, shell) => {
  const { operands, has } = readOptions(
    args,
    '-m --message -F --file -C -c --author --date --fixup --squash --trailer',
  );
  if (has('--dry-run -h --help')) return;
  changeHistory(shell, 'commit', named(operands, has('-a --all')));
  shell.analysis.effects.history.push(...shell.analysis.staged);
};

const moveHead: Program = (args, shell) =>
  readOptions(args).has('-h --help') ? undefined : changeHistory(shell, 'move');

const reset: Program = (args, shell, input) => {
  const { operands, has } = readOptions(args);
  const [first = 'HEAD', path] = operands;
  if (has('--hard')) discard(shell, WHOLE_TREE);
  const isPath =
    args.includes('--') || path !== undefined || shell.analysis.facts.kindOf(shell.path(first)) !== undefined;
  if (first !== 'HEAD' && !isPath) moveHead(args, shell, input);
};

const switchBranch: Program = (args, shell, input) => {
  discardingAllWith('-f --force --discard-changes')(args, shell, input);
  moveHead(args, shell, input);
};

/** Files taken from another commit change even when nothing about them is uncommitted. */
function restoreFrom(source: string | undefined, paths: string[], shell: Shell): void {
  discard(shell, paths);
  if (source === undefined || source === 'HEAD') return;
  for (const path of paths) shell.change(shell.isFolder(path) ? 'remove' : 'write', [path]);
}

const push: Program = (args, shell) => {
  if (!readOptions(args, '-o --push-option').has('-n --dry-run -h --help')) shell.analysis.effects.pushes = true;
};

const checkout: Program = (args, shell) => {
  const dashes = args.indexOf('--');
  const { operands, has } = readOptions(dashes < 0 ? args : args.slice(0, dashes), '-b -B --orphan');
  if (dashes >= 0 && dashes < args.length - 1) return restoreFrom(operands[0], args.slice(dashes + 1), shell);
  if (has('-f --force') && operands.length < 2) return discard(shell, WHOLE_TREE);
  if (has('-b -B --orphan')) return changeHistory(shell, 'move');
  // With no `--`, a word is a path if there is such a file, and else a commit.
  const [first = '', ...paths] = operands;
  const isPath = !isKnown(shell.path(first)) || shell.analysis.facts.kindOf(shell.path(first)) !== undefined;
  if (!isPath && first && !paths.length && !/[*?]|\.\w+$/.test(first)) changeHistory(shell, 'move');
  return paths.length > 0 && !isPath ? restoreFrom(first, paths, shell) : discard(shell, operands);
};

const restore: Program = (args, shell) => {
  const { operands, has, values } = readOptions(args, '-s --source');
  if (has('-W --worktree') || !has('-S --staged')) restoreFrom(values('-s --source')[0], operands, shell);
};

const clean: Program = (args, shell) => {
  const { operands, has, values } = readOptions(args, '-e --exclude');
  const spared = values('-e --exclude').map((pattern) => `:(exclude)${pattern.replace(/^\//, '')}`);
  const pathspecs = [...(operands.length > 0 ? operands : ['.']), ...spared];
  if (!has('-n --dry-run')) discard(shell, pathspecs, { tracked: false, untracked: !has('-X'), ignored: has('-x -X') });
};

const stash: Program = (args, shell) => {
  const [verb = 'push', ...rest] = args[0]?.startsWith('-') ? ['push', ...args] : args;
  if (verb !== 'push' && verb !== 'save') return;
  const { operands, has } = readOptions(rest, '-m --message');
  const pathspecs = verb === 'push' && operands.length > 0 ? operands : WHOLE_TREE;
  discard(shell, pathspecs, {
    stashed: true,
    untracked: has('-u --include-untracked -a --all'),
    ignored: has('-a --all'),
  });
};

const config: Program = (args, shell, input) => {
  const [key = '', value] = readOptions(args, '-f --file').operands.filter((operand) => operand !== 'set');
  const removes = args.some((arg) => /^(--)?(unset|remove-section|rename-section)/.test(arg));
  const touchesGuard = args.some((arg) => ['alias', `alias.${CONNECT_ALIAS}`].includes(arg.toLowerCase()));
  if (touchesGuard && (removes || (value !== undefined && key !== 'get'))) gateboard(['connect'], shell, input);
  if (/^alias\./i.test(key) && value) shell.analysis.gitAliases.set(key.toLowerCase(), value);
};

const move: Program = (args, shell) => {
  const { operands, has } = readOptions(args);
  if (!has('-n --dry-run')) transfer(operands.slice(0, -1), operands.at(-1) ?? '', shell, 'move');
};

const remove: Program = (args, shell) => {
  const { operands, has } = readOptions(args);
  if (!has('--cached -n --dry-run')) shell.change('remove', operands);
};

const apply: Program = (args, shell, input) => {
  if (!readOptions(args).has('--check --stat --numstat --cached')) shell.change('write', diffPaths(input, 1));
};

const submodule: Program = (args, shell) => {
  const [verb, ...rest] = readOptions(args, '', true).operands;
  const script = readOptions(rest, '', true).operands.join(' ');
  if (verb === 'foreach') shell.analysis.runScript(script, 'posix', shell.child().enter(UNKNOWN));
};

const revParse: Program = (args, { cwd, analysis }) => {
  if (args.join() !== '--show-toplevel' || !isKnown(cwd)) return;
  for (let folder = cwd; folder !== posix.dirname(folder); folder = posix.dirname(folder)) {
    if (analysis.facts.kindOf(`${folder}/.git`)) return folder;
  }
};

function discardingAllWith(switches: string): Program {
  return (args, shell) => (readOptions(args, '-c -C').has(switches) ? discard(shell, WHOLE_TREE) : undefined);
}

const pushingVerb: Program = (args, shell, input) =>
  readOptions(args, '-P --prefix').operands[0]?.match(/^(push|dcommit)$/) ? push(args, shell, input) : undefined;
const writingOutput: Program = (args, shell) => shell.change('write', readOptions(args, '--output').values('--output'));

const COMMANDS = new Map<string, Program>(
  Object.entries({
    push,
    'send-pack': push,
    subtree: pushingVerb,
    lfs: pushingVerb,
    svn: pushingVerb,
    ...Object.fromEntries('am bisect cherry-pick merge pull rebase revert'.split(' ').map((name) => [name, moveHead])),
    switch: switchBranch,
    reset,
    add,
    commit,
    'checkout-index': discardingAllWith('-f --force'),
    'read-tree': discardingAllWith('-u'),
    'rev-parse': revParse,
    diff: writingOutput,
    log: writingOutput,
    show: writingOutput,
    mv: move,
    rm: remove,
    checkout,
    restore,
    clean,
    stash,
    config,
    apply,
    submodule,
  }),
);

function quoted(word: string): string {
  return `'${word.replaceAll("'", "'\\''")}'`;
}

export const git: Program = (args, outer, input) => {
  const { operands, values } = readOptions(args, '-C -c --git-dir --work-tree --namespace --config-env', true);
  const { analysis } = outer;
  const shell = outer.child();
  for (const folder of values('-C --work-tree')) shell.enter(folder);
  for (const setting of values('-c')) config(/^(.*?)=(.*)$/s.exec(setting)?.slice(1) ?? [], shell, input);
  const [name = '', ...rest] = operands;
  if (name.toLowerCase() === CONNECT_ALIAS) return gateboard(rest, shell, input);
  const command = COMMANDS.get(name);
  if (command) return command(rest, shell, input);
  if (HARMLESS.includes(name) || !/^[\w-]+$/.test(name)) return;
  const alias =
    analysis.gitAliases.get(`alias.${name.toLowerCase()}`) ??
    analysis.facts.gitAlias(isKnown(shell.cwd) ? shell.cwd : '~', name);
  if (!alias) return;
  const script = alias.startsWith('!') ? alias.slice(1) : `git ${alias}`;
  return analysis.runScript([script, ...rest.map(quoted)].join(' '), 'posix', shell);
};
