import { dirname, posix } from 'node:path';
import { explain, Refusal } from '../core/refusal';
import { has, JUNIT, LCOV, type Proposal, RESULTS, textOf } from './project';

interface Manifest {
  scripts?: { test?: string; pretest?: string; posttest?: string };
  dependencies?: object;
  devDependencies?: object;
  'jest-junit'?: { outputFile?: string; outputDirectory?: string; outputName?: string };
}

const TESTS = [
  '**/*.{test,spec}{,-d}.*',
  '**/*[-_]test.*',
  '**/{test,tests,__tests__,__mocks__,__snapshots__}/**',
  '{,packages/*/}{test,tests,spec,test-*}.{,c,m}[jt]s{,x}',
  'spec/**/*[sS]pec.*',
];
// Deeper down, a file that is just called "test" may be source, unless the runner takes it for a test.
const JEST_TESTS = [...TESTS, '**/{test,spec}.{,c,m}[jt]s{,x}'];
const NODE_TESTS = [...TESTS, '**/{test,test-*}.{,c,m}js'];
const NODE_JUNIT = `--test-reporter=spec --test-reporter-destination=stdout --test-reporter=junit --test-reporter-destination=${JUNIT}`;
const NODE_LCOV = `--experimental-test-coverage --test-reporter=lcov --test-reporter-destination=${LCOV}`;
const NO_RESULTS = { junit: [], coverage: [] };

/** In a monorepo, the lock file and the installed packages are further up. */
function hasAbove(folder: string, path: string): boolean {
  if (has(folder, path)) return true;
  return !has(folder, '.git') && dirname(folder) !== folder && hasAbove(dirname(folder), path);
}

function readManifest(workDir: string): Manifest {
  try {
    return JSON.parse(textOf(workDir, 'package.json') || '{}') ?? {};
  } catch (error) {
    throw new Refusal({ kind: 'badManifest', said: explain(error).message });
  }
}

function nodeTest(manifest: Manifest, manager: string, withFlags: string): Omit<Proposal, 'runner' | 'tests'> {
  const { test: script = '', pretest, posttest } = manifest.scripts ?? {};
  const both = { junit: [JUNIT], coverage: [LCOV] };
  if (script.includes('--test-reporter')) return { test: `${manager} test`, ...NO_RESULTS };
  if (/ --test( --[\w-]+(=\S+)?)*$/.test(script)) return { test: `${withFlags} ${NODE_JUNIT} ${NODE_LCOV}`, ...both };
  // Flags after a file name would not reach Node, so they go inside a copy of the script, or else by the environment.
  if (/^node [\w\s./*=@:,"'-]+$/.test(script) && !pretest && !posttest)
    return { test: script.replaceAll("'", '"').replace(/ --test(?= )/, `$& ${NODE_JUNIT} ${NODE_LCOV}`), ...both };
  if (manager === 'npm') return { test: `npm test --node-options="${NODE_JUNIT}"`, junit: [JUNIT], coverage: [] };
  return { test: `${manager} test`, ...NO_RESULTS };
}

export function npmPreset(workDir: string): Proposal | undefined {
  const manifest = readManifest(workDir);
  const given = manifest.scripts?.test;
  const script = typeof given === 'string' && !given.includes('no test specified') ? given : '';
  const manager = hasAbove(workDir, 'pnpm-lock.yaml') ? 'pnpm' : hasAbove(workDir, 'yarn.lock') ? 'yarn' : 'npm';
  const withFlags = manager === 'npm' ? 'npm test --' : `${manager} run test`;
  const declares = (name: string): boolean => name in { ...manifest.dependencies, ...manifest.devDependencies };
  const provides = (name: string): boolean => declares(name) || hasAbove(workDir, `node_modules/${name}`);
  // Added flags reach only the script's last command.
  const last = script.split(/&&|\|\|?|;/).at(-1) ?? '';
  const start = (runner: string): string | undefined => {
    if (script) return last.split(/\s+/).includes(runner) ? withFlags : undefined;
    return declares(runner) ? `${manager === 'npm' ? 'npx --no --' : manager} ${runner}` : undefined;
  };

  const vitest = start('vitest');
  if (vitest) {
    const provider = ['v8', 'istanbul'].find((name) => provides(`@vitest/coverage-${name}`));
    // Vitest refuses an option that is given twice.
    const covers = provider && !last.includes('--coverage');
    const flags = [
      ...(last.includes('--run') ? [] : ['--run']),
      `--reporter=default --reporter=junit --outputFile.junit=${JUNIT}`,
      ...(covers ? [`--coverage.enabled --coverage.provider=${provider} --coverage.reporter=lcovonly`] : []),
      ...(covers ? [`--coverage.reportsDirectory=${RESULTS}/coverage`] : []),
    ];
    const coverage = covers ? [`${RESULTS}/coverage/lcov.info`] : [];
    return { runner: 'vitest', test: [vitest, ...flags].join(' '), tests: TESTS, junit: [JUNIT], coverage };
  }
  const jest = start('jest');
  if (jest) {
    // jest-junit takes its destination from the manifest or the environment, never from a flag.
    const { outputFile, outputDirectory = '.', outputName = 'junit.xml' } = manifest['jest-junit'] ?? {};
    const destination = (outputFile ?? posix.join(outputDirectory, outputName)).replace('<rootDir>/', '');
    const junit = provides('jest-junit') ? [destination] : [];
    const reporters = junit.length > 0 ? ' --reporters=default --reporters=jest-junit' : '';
    const test = `${jest} --coverage --coverageReporters=lcovonly --coverageDirectory=${RESULTS}${reporters}`;
    return { runner: 'jest', test, tests: JEST_TESTS, junit, coverage: [LCOV] };
  }
  if (/\b(node|tsx)\b.* --test( |$)/.test(last))
    return { runner: 'node:test', tests: NODE_TESTS, ...nodeTest(manifest, manager, withFlags) };
  const tests = declares('ava') ? NODE_TESTS : TESTS;
  return script ? { runner: manager, test: `${manager} test`, tests, ...NO_RESULTS } : undefined;
}
