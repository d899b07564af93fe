// Turns a project's test command into the fastest one that judges the same, for runs that are repeated.
import { readdirSync } from 'node:fs';
import { join, posix } from 'node:path';
import type { TestSetup } from '../core/results';
import { firstOnPath, has } from './project';
import { type Runner, RUNNERS } from './quick/runners';
import {
  binFolders,
  launcherLength,
  onlyChecks,
  type PlainCommand,
  plainCommandsOf,
  programOf,
  unquoted,
  writtenOut,
} from './quick/plain-commands';

export interface QuickRun {
  setup: TestSetup;
  env: Record<string, string>;
  /** It leaves out some tests that the project's own command runs. */
  narrowed: boolean;
}

interface Invocation {
  runner: Runner;
  start: string[];
  /** Each with its value. */
  flags: string[][];
  paths: string[];
  /** Every word is known to be a flag, a value or a path. Otherwise all stay among `flags`, in their order. */
  isCertain: boolean;
}

/** A name that is plain text to every shell, and no flag or pattern to any runner. */
const PLAIN_NAME = /^\w[\w./-]*$/;
const NOT_SOURCE = /^(\..*|node_modules|target|venv|vendor|dist|build|__pycache__)$/;
const COVERED_PROGRAM = /^(node|tsx|ava|_?mocha|tape|jest|vitest|npm|pnpm|yarn|npx|cross-env)$/;

function withoutCoverageTool(step: PlainCommand): PlainCommand {
  const { words } = step;
  const at = launcherLength(words);
  if (/^(c8|nyc)$/.test(programOf(words[at]))) {
    const inner = words.findIndex((word, index) => index > at && COVERED_PROGRAM.test(programOf(word)));
    // With these, nyc also loads code that the tests need.
    const loads = words.slice(at, inner).some((word) => /^(-i|--require)\b/.test(word));
    return inner < 0 || loads ? step : { ...step, words: [...words.slice(0, at), ...words.slice(inner)] };
  }
  const run = words.findIndex(
    (word, index) => word === '-m' && words[index + 1] === 'coverage' && words[index + 2] === 'run',
  );
  const module = run < 0 ? -1 : words.indexOf('-m', run + 1);
  return module < 0 ? step : { ...step, words: words.toSpliced(run, module - run) };
}

function invocationOf({ words }: PlainCommand): Invocation | undefined {
  const at = launcherLength(words);
  const line = [programOf(words[at]), ...words.slice(at + 1).map((word) => word.replaceAll(' ', '_'))].join(' ');
  const runner = RUNNERS.find(({ starts }) => starts.test(line));
  if (!runner) return undefined;
  const length = at + runner.starts.exec(line)![0].split(' ').length;
  const rest = words.slice(length);
  const groups: string[][] = [];
  let isCertain = !rest.includes('--');
  for (let word = rest.shift(); word !== undefined; word = rest.shift()) {
    const mayHaveValue = word.startsWith('-') && !word.includes('=') && rest[0]?.startsWith('-') === false;
    if (mayHaveValue && !runner.valued?.test(word) && !runner.switches?.test(word)) isCertain = false;
    groups.push(mayHaveValue && runner.valued?.test(word) ? [word, rest.shift()!] : [word]);
  }
  const isPath = ([word]: string[]): boolean => isCertain && !word?.startsWith('-');
  const [flags, paths] = [groups.filter((group) => !isPath(group)), groups.filter(isPath).flat()];
  return { runner, start: words.slice(0, length), flags, paths, isCertain };
}

/** Node pairs each reporter with the destination in the same place. */
function withoutLcovReporter(flags: string[][]): string[][] {
  const given = (name: string): string[][] => flags.filter(([flag]) => flag?.split('=')[0] === name);
  const at = given('--test-reporter').findIndex((flag) => flag.join('=').endsWith('=lcov'));
  return flags.filter(
    (flag) => flag !== given('--test-reporter')[at] && flag !== given('--test-reporter-destination')[at],
  );
}

function hasFile(workDir: string, isWanted: (file: string) => boolean, folder = ''): boolean {
  return readdirSync(join(workDir, folder), { withFileTypes: true }).some((entry) => {
    const path = posix.join(folder, entry.name);
    return entry.isDirectory() ? !NOT_SOURCE.test(entry.name) && hasFile(workDir, isWanted, path) : isWanted(path);
  });
}

/** What stands for the command's paths, if that runs fewer tests. */
function selection(
  { runner, paths, flags, isCertain }: Invocation,
  workDir: string,
  given: readonly string[],
): string[] | undefined {
  const plain = paths.map(unquoted);
  const selectsTargets = flags.some(([flag = '']) =>
    /^--(lib|doc|bins?|tests|all-targets|spec|dir|root|pyargs)(=|$)/.test(flag),
  );
  if (!isCertain || selectsTargets || plain.some((path) => /\\|::|^!|^$/.test(path))) return undefined;
  const files = [...new Set(given)].filter((file) => runner.runs(file, plain) && has(workDir, file));
  if (files.length === 0 || !files.every((file) => PLAIN_NAME.test(file))) return undefined;
  const words = runner.select(files, plain, workDir);
  const isLeftOut = (file: string): boolean =>
    !files.includes(file) &&
    runner.runs(file, plain) &&
    runner.select([...files, file], plain, workDir)?.join() !== words?.join();
  return words && hasFile(workDir, isLeftOut) ? words : undefined;
}

function wordsOf(
  { runner, start, flags, paths }: Invocation,
  selected: string[] | undefined,
  workDir: string,
  bail: boolean,
): string[] {
  const isDropped = (flag: string): boolean => Boolean(runner.drops?.test(flag) || (bail && runner.goesOn?.test(flag)));
  const kept = withoutLcovReporter(flags)
    .filter(([flag = '']) => !isDropped(flag))
    .flat();
  const added = [...(runner.adds?.(workDir) ?? []), ...(bail && runner.bail ? [runner.bail] : [])].filter(
    (flag) => !kept.includes(flag),
  );
  const options = kept.toSpliced(kept.includes('--') ? kept.indexOf('--') : kept.length, 0, ...added);
  const head = selected && start.at(-1) === 'unittest' ? [...start, 'discover'] : start;
  return runner.pathsFirst
    ? [...head, ...(selected ?? paths), ...options]
    : [...head, ...options, ...(selected ?? paths)];
}

/**
 * `files` are test files, as paths from `workDir`; none means all. A command that cannot be read with certainty comes
 * back as it is.
 */
export function quickRun(
  setup: TestSetup,
  workDir: string,
  how: { files: readonly string[]; bail: boolean },
): QuickRun {
  const unchanged = { setup, env: {}, narrowed: false };
  const env: Record<string, string> = {};
  const open = (steps: PlainCommand[]): PlainCommand[] =>
    steps.flatMap((step) => writtenOut(step, workDir, env)).map(withoutCoverageTool);
  // A coverage tool may stand before another script.
  const all = open(open(plainCommandsOf(setup.test) ?? []));
  const steps = all.filter((step) => !onlyChecks(step, workDir));
  const invocations = steps.map(invocationOf);
  const known = invocations.filter((one) => one !== undefined);
  const isPlainNode = steps.every(({ words }) => words[0] === 'node');
  if (steps.length === 0 || (known.length === 0 && steps.length === all.length && !isPlainNode)) return unchanged;

  // After a build, the runner may know a TypeScript test only by the name of what it is compiled to.
  const isCompiled =
    steps.some(({ words }) => words.includes('tsc')) && how.files.some((file) => /\.[cm]?tsx?$/.test(file));
  const [only] = known;
  const selected =
    only && known.length === 1 && !(isCompiled && only.paths.length === 0)
      ? selection(only, workDir, how.files)
      : undefined;
  const test = steps.map(({ assignments, words }, at) => {
    const invocation = invocations[at];
    return [...assignments, ...(invocation ? wordsOf(invocation, selected, workDir, how.bail) : words)].join(' ');
  });

  const bins = binFolders(workDir);
  if (bins.length > 0 && /\b(npm|npx|pnpm|yarn)\b/.test(setup.test)) Object.assign(env, firstOnPath(...bins));
  return {
    setup: { ...setup, test: test.join(' && '), coverage: [] },
    env: Object.assign(env, ...known.map(({ runner }) => runner.env)),
    narrowed: selected !== undefined,
  };
}
