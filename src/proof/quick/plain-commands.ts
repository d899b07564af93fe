// Reads a test command as a row of plain commands, with npm's scripts written out. What it gives is run in the command's
// place, so it gives up on whatever it cannot read exactly.
import { dirname, join } from 'node:path';
import { type Command, parse } from 'unbash';
import { has, scriptsOf, textOf } from '../project';

/** Its words are as they were typed, quotes and all, so that they mean the same in either shell. */
export interface PlainCommand {
  assignments: string[];
  words: string[];
}

const CHANGES_SHELL = /^(cd|pushd|export|set|source|\.|exit|exec)$/;
const CHECKER =
  /^(xo|eslint|oxlint|tslint|jshint|(semi|ts-)?standard|prettier|biome|stylelint|markdownlint\S*|tsd|tstyche|attw|publint|knip|flow|size-limit|ruff|flake8|pylint|mypy|pyright|black|isort|golangci-lint|staticcheck|gofmt|codecov|coveralls|go vet|cargo (clippy|fmt)|(c8|nyc) (report|check-coverage)|coverage (xml|report|html|json|lcov|combine|erase))( |$)|^(vue-)?tsc .*--noEmit/;
const CHECKING_SCRIPT = /^(test[:-])?(lint|format|fmt|prettier|type-?check|check[:-]types)([:-]|$)/;
const DEEPEST = 5;

export function unquoted(word: string): string {
  return word.replace(/["']/g, '');
}

export function programOf(word = ''): string {
  return unquoted(word).replace(/^.*[\\/]|\.(exe|cmd|bat|[cm]?js)$/g, '');
}

function plainCommandOf(command: Command): PlainCommand | undefined {
  if (!command.name || command.redirects.length > 0 || CHANGES_SHELL.test(command.name.text)) return undefined;
  const texts = (nodes: readonly object[]): string[] => nodes.map((node) => ('text' in node ? String(node.text) : ''));
  return { assignments: texts(command.prefix), words: [command.name.text, ...texts(command.args)] };
}

/** Missing unless the line is plain commands joined by `&&`. */
export function plainCommandsOf(line: string): PlainCommand[] | undefined {
  if (/[$`%]/.test(line)) return undefined;
  const { commands, errors } = parse(line);
  const [statement] = commands;
  if (!statement || commands.length > 1 || statement.background || errors?.length) return undefined;
  const { command } = statement;
  if (command.type === 'AndOr' && command.operators.some((operator) => operator !== '&&')) return undefined;
  const row = command.type === 'AndOr' ? command.commands : [command];
  const steps = row.map((one) => (one.type === 'Command' ? plainCommandOf(one) : undefined));
  return steps.every((step) => step !== undefined) ? steps : undefined;
}

/** How many words only start the real program. */
export function launcherLength(words: readonly string[]): number {
  const line = [programOf(words[0]), ...words.slice(1)].join(' ');
  const launcher =
    /^(npx( --no| --no-install| --)*|(pnpm|yarn) exec|(uv|poetry|pdm|pipenv) run|(cross-)?env( \w+=[^\s"']*)*) /.exec(
      line,
    );
  return launcher ? launcher[0].split(' ').length - 1 : 0;
}

/** A linter, a check of types or a coverage report. */
export function onlyChecks({ words }: PlainCommand, workDir: string): boolean {
  const [program, ...rest] = words.slice(launcherLength(words));
  const line = [programOf(program), ...rest].join(' ').replace(/^py(thon[\d.]*)? (-B )?-m /, '');
  if (line === 'tsc') return /^[^/\n]*"noEmit"\s*:\s*true/m.test(textOf(workDir, 'tsconfig.json'));
  return CHECKER.test(line) || CHECKING_SCRIPT.test(/^(?:npm|pnpm|yarn)(?: run)?(?: -s)? (\S+)$/.exec(line)?.[1] ?? '');
}

/** The folders of installed programs, as npm puts them on the path. */
export function binFolders(folder: string): string[] {
  const own = has(folder, 'node_modules/.bin') ? [join(folder, 'node_modules', '.bin')] : [];
  return dirname(folder) === folder ? own : [...own, ...binFolders(dirname(folder))];
}

/** None under settings with which a script does not run as it would in a plain shell. */
function plainScriptsOf(workDir: string): Record<string, string> {
  const isAltered = /script-shell|node-options|ignore-scripts|shell-emulator/.test(textOf(workDir, '.npmrc'));
  return isAltered || has(workDir, '.pnp.cjs') ? {} : scriptsOf(workDir);
}

function scriptCall(words: readonly string[]): { name: string; added: string[]; nodeOptions?: string } | undefined {
  const [manager = '', ...given] = words;
  if (!/^(npm|pnpm|yarn)$/.test(manager)) return undefined;
  const end = given.includes('--') ? given.indexOf('--') : given.length;
  const own = given.slice(0, end).filter((word) => !/^(-s|--silent)$/.test(word));
  const runs = /^run(-script)?$/.test(own[0] ?? '');
  const [name = '', ...flags] = own.slice(runs ? 1 : 0);
  if (!runs && !/^(test|t)$/.test(name) && manager === 'npm') return undefined;
  const call = { name: !runs && name === 't' ? 'test' : name, added: given.slice(end + 1) };
  if (manager !== 'npm')
    return end < given.length || flags.some((flag) => /^(-r|--recursive|--filter|-F)/.test(flag))
      ? undefined
      : { ...call, added: flags };
  const nodeOptions = /^--node-options="([^"]*)"$/.exec(flags.join(' '))?.[1];
  return flags.length === 0 || nodeOptions ? { ...call, nodeOptions } : undefined;
}

/** The steps that `step` comes to. What the package manager would have set goes into `env`. */
export function writtenOut(
  step: PlainCommand,
  workDir: string,
  env: Record<string, string>,
  depth = 0,
): PlainCommand[] {
  if (depth > DEEPEST || onlyChecks(step, workDir)) return [step];
  const again = (steps: PlainCommand[]): PlainCommand[] =>
    steps.flatMap((one) =>
      writtenOut({ ...one, assignments: [...step.assignments, ...one.assignments] }, workDir, env, depth + 1),
    );
  const [first = '', ...rest] = step.words;
  if (/^(run-s|npm-run-all)$/.test(first) && rest.every((name) => /^\w[\w:-]*$/.test(name)))
    return again(rest.map((name) => ({ assignments: [], words: ['npm', 'run', name] })));
  const scripts = plainScriptsOf(workDir);
  const call = scriptCall(step.words);
  if (call && typeof scripts[call.name] === 'string') {
    const lines = [
      scripts[`pre${call.name}`],
      [scripts[call.name], ...call.added].join(' '),
      scripts[`post${call.name}`],
    ];
    const rows = lines
      .filter((line) => typeof line === 'string' && line !== '')
      .map((line) => plainCommandsOf(String(line)));
    if (!rows.every((row) => row !== undefined)) return [step];
    if (call.nodeOptions) env.NODE_OPTIONS = call.nodeOptions;
    env.npm_lifecycle_event ??= call.name;
    return again(rows.flat());
  }
  const started = /^(npx|pnpm|yarn)$/.test(first) ? step.words.slice(launcherLength(step.words) || 1) : [];
  const isInstalled =
    /^\w[\w-]*$/.test(started[0] ?? '') && binFolders(workDir).some((folder) => has(folder, started[0]!));
  return [isInstalled ? { ...step, words: started } : step];
}
