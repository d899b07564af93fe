// Vitest, in one package or in every package of a pnpm workspace.
import { readdirSync } from 'node:fs';
import { join, posix } from 'node:path';
import { Fields } from '../core/documents/yaml';
import { matcher } from '../core/globs';
import { orNothing } from '../core/or-nothing';
import type { TestSetup } from '../core/results';
import { watches } from './gaps';
import { configurationOf, has, PACKAGE_RESULTS, provides, RESULTS, scriptsOf, textOf } from './project';
import { splitSteps } from './steps';

type Command = Omit<TestSetup, 'tests'>;

const RECURSIVE =
  /^pnpm(?=.* (-r|--recursive)( |$))( -r| --recursive| --parallel| --stream| --if-present| run)* test( -r)?$/;
const DEEPEST_PACKAGE = 4;

/** Nothing where measuring would turn on a threshold that the project's own command does not apply. */
function coverageProvider(folder: string, step: string): string | undefined {
  // Vitest refuses an option that is given twice.
  if (step.includes('--coverage')) return undefined;
  const settings = configurationOf(folder, 'vitest', step);
  const limited = /\bthresholds\b|\b(lines|branches|functions|statements)\s*:\s*\d/.test(settings);
  if (limited && !/\bcoverage\s*:\s*\{[^{}]*\benabled\s*:\s*true/.test(settings)) return undefined;
  return ['v8', 'istanbul'].find((name) => provides(folder, `@vitest/coverage-${name}`));
}

/** `start` takes the flags, and hands them to the step that starts Vitest in each folder. */
export function vitestCommand(start: string, uses: { folder: string; step: string }[], results = RESULTS): Command {
  const providers = new Set(uses.map(({ folder, step }) => coverageProvider(folder, step)));
  const [provider] = providers.size === 1 ? providers : [];
  const running = uses.filter(({ step }) => step.includes('--run')).length;
  const flags = [
    running === 0 ? '--run' : running < uses.length && '--watch=false',
    `--reporter=default --reporter=junit --outputFile.junit=${results}/junit.xml`,
    provider && `--coverage.enabled --coverage.provider=${provider} --coverage.reporter=lcovonly`,
    provider && `--coverage.reportsDirectory=${results}/coverage`,
  ];
  return {
    test: [start, ...flags].filter(Boolean).join(' '),
    junit: [`${results}/junit.xml`],
    coverage: provider ? [`${results}/coverage/lcov.info`] : [],
  };
}

function packagesIn(workDir: string, folder: string, depth: number): string[] {
  return readdirSync(join(workDir, folder), { withFileTypes: true })
    .filter((entry) => entry.isDirectory() && !/^(\.|node_modules$)/.test(entry.name))
    .map(({ name }) => posix.join(folder, name))
    .flatMap((path) => [
      ...(has(workDir, `${path}/package.json`) ? [path] : []),
      ...(depth > 1 ? packagesIn(workDir, path, depth - 1) : []),
    ]);
}

/** For a root whose `script` only hands on to its packages, if every one that has tests runs them with Vitest. */
export function workspaceCommand(workDir: string, script: string): Command | undefined {
  const listed = orNothing(() => new Fields(textOf(workDir, 'pnpm-workspace.yaml')).list('packages')) ?? [];
  if (listed.length === 0 || (script && !RECURSIVE.test(script))) return undefined;
  const globs = listed.filter((glob) => !glob.startsWith('!')).map((glob) => posix.join(glob, '.'));
  const isListed = matcher(globs.map((glob) => `${glob}/package.json`));
  const isLeftOut = matcher(listed.filter((glob) => glob.startsWith('!')).map((glob) => glob.slice(1)));
  const uses = packagesIn(workDir, '', DEEPEST_PACKAGE)
    .filter((path) => isListed(`${path}/package.json`) && !isLeftOut(path))
    .map((path) => join(workDir, path))
    .map((folder) => ({ folder, step: splitSteps(scriptsOf(folder).test ?? '').at(-1)?.text ?? '' }))
    .filter(({ step }) => step);
  const takesFlags = (step: string): boolean => /(^| )vitest(?! watch| dev)( |$)/.test(step) && !watches(step);
  if (uses.length === 0 || !uses.every(({ step }) => takesFlags(step))) return undefined;
  const { pretest, posttest } = script ? scriptsOf(workDir) : {};
  // Without --no-bail, a known failure in one package would keep the others from running.
  const { test, junit, coverage } = vitestCommand('pnpm -r --no-bail run test', uses, PACKAGE_RESULTS);
  const inEach = (files: string[]): string[] => files.flatMap((file) => globs.map((glob) => `${glob}/${file}`));
  return {
    test: [pretest && 'pnpm run pretest', test, posttest && 'pnpm run posttest'].filter(Boolean).join(' && '),
    junit: inEach(junit),
    coverage: inEach(coverage),
  };
}
