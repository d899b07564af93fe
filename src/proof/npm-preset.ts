import { posix } from 'node:path';
import type { TestSetup } from '../core/results';
import { WATCH_FLAG } from './gaps';
import {
  configurationOf,
  declares,
  hasAbove,
  JUNIT,
  LCOV,
  packageManager,
  provides,
  readManifest,
  RESULTS,
  scriptsOf,
  textOf,
} from './project';
import { splitSteps } from './steps';
import { vitestCommand, workspaceCommand } from './vitest-preset';

type Command = Omit<TestSetup, 'tests'>;

/** How to run the project's test script once. */
interface Script {
  text: string;
  /** Its last step, which is the only one that added flags reach. */
  last: string;
  plain: string;
  withFlags: string;
  /** It is written out, and not called through the package manager. */
  isCopy: boolean;
  /** What must follow the flags. */
  after: string;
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

const launcherOf = (manager: string): string => (manager === 'npm' ? 'npx --no --' : manager);

function testScript(workDir: string): Script {
  const manager = packageManager(workDir);
  const { test = '', pretest, posttest } = scriptsOf(workDir);
  const given = test.includes('no test specified') ? '' : test;
  const text = given.replace(WATCH_FLAG, '').replace(/\bvitest (watch|dev)\b/, 'vitest');
  const steps = splitSteps(text).map((step) => step.text);
  const last = steps.at(-1) ?? '';
  if (text === given) {
    const withFlags = manager === 'npm' ? 'npm test --' : `${manager} run test`;
    return { text, last, plain: `${manager} test`, withFlags, isCopy: false, after: '' };
  }
  // Not every runner lets a later flag turn watching off, so the script is copied without it.
  const launched = text.replace(/((?:^|&&|\|\||;)\s*(?:\w+=\S*\s+)*)([\w-]+)(?= |$)/g, (whole, before, program) =>
    declares(workDir, program) || hasAbove(workDir, `node_modules/.bin/${program}`)
      ? `${before}${launcherOf(manager)} ${program}`
      : whole,
  );
  const copy = `${pretest ? `${manager} run pretest && ` : ''}${launched}`;
  return {
    text,
    last,
    plain: copy,
    withFlags: copy,
    isCopy: true,
    after: posttest ? ` && ${manager} run posttest` : '',
  };
}

function nodeCommand(workDir: string, { text, plain, withFlags, isCopy }: Script): Command {
  const { pretest, posttest } = scriptsOf(workDir);
  const both = { junit: [JUNIT], coverage: [LCOV] };
  const flagged = (line: string): string => line.replace(/ --test(?= )(?!.* --test )/, `$& ${NODE_JUNIT} ${NODE_LCOV}`);
  if (text.includes('--test-reporter')) return { test: plain, ...NO_RESULTS };
  if (/ --test( --[\w-]+(=\S+)?)*$/.test(text)) return { test: `${withFlags} ${NODE_JUNIT} ${NODE_LCOV}`, ...both };
  // Flags after a file name would not reach Node, so they go inside a copy of the script, or else by the environment.
  if (isCopy) return { test: flagged(plain), ...both };
  if (/^node [\w\s./*=@:,"'-]+$/.test(text) && !pretest && !posttest)
    return { test: flagged(text.replaceAll("'", '"')), ...both };
  if (plain === 'npm test') return { test: `${plain} --node-options="${NODE_JUNIT}"`, junit: [JUNIT], coverage: [] };
  return { test: plain, ...NO_RESULTS };
}

function jestCommand(workDir: string, start: string, step: string): Command {
  // jest-junit takes its destination from the manifest or the environment, never from a flag.
  const { outputFile, outputDirectory = '.', outputName = 'junit.xml' } = readManifest(workDir)['jest-junit'] ?? {};
  const destination = (outputFile ?? posix.join(outputDirectory, outputName)).replace('<rootDir>/', '');
  const junit = provides(workDir, 'jest-junit') ? [destination] : [];
  const settings = configurationOf(workDir, 'jest', step);
  const measures =
    / --(coverage|collect-?[cC]overage)(=true)?( |$)/.test(step) || /\bcollectCoverage["']?\s*:\s*true/.test(settings);
  const flags = [
    `--coverage --coverageReporters=lcovonly --coverageDirectory=${RESULTS}`,
    // A threshold holds only where the project measures by itself.
    !measures && /\b(coverageThreshold|preset|require|import)\b/.test(settings) && '--coverageThreshold={}',
    junit.length > 0 && '--reporters=default --reporters=jest-junit',
  ];
  return { test: [start, ...flags].filter(Boolean).join(' '), junit, coverage: [LCOV] };
}

function proposalFor(workDir: string, script: Script): TestSetup | undefined {
  const { text, last, plain, withFlags } = script;
  const manager = packageManager(workDir);
  const start = (runner: string): string | undefined => {
    if (text) return last.split(/\s+/).includes(runner) ? withFlags : undefined;
    return declares(workDir, runner) ? `${launcherOf(manager)} ${runner}` : undefined;
  };
  const [vitest, jest, mocha] = ['vitest', 'jest', 'mocha'].map(start);
  const workspace = workspaceCommand(workDir, text);
  if (workspace) return { tests: TESTS, ...workspace };
  if (vitest) return { tests: TESTS, ...vitestCommand(vitest, [{ folder: workDir, step: last }]) };
  if (jest) return { tests: JEST_TESTS, ...jestCommand(workDir, jest, last) };
  // These start Jest, and have it watch unless they are told not to.
  if (/\b(react-scripts|craco|react-app-rewired) test\b/.test(last))
    return { tests: JEST_TESTS, ...jestCommand(workDir, `${withFlags} --watchAll=false`, last) };
  // Before version 10, Mocha may refuse a second reporter, or not know this option.
  const isOldMocha = /"mocha"\s*:\s*"\D*\d\./.test(textOf(workDir, 'package.json'));
  if (mocha && !isOldMocha && !/ --reporter-options?\b| -O /.test(last)) {
    const test = `${mocha} --reporter=xunit --reporter-option=output=${JUNIT}`;
    return { tests: TESTS, test, junit: [JUNIT], coverage: [] };
  }
  if (/\b(node|tsx)\b.* --test( |$)/.test(last)) return { tests: NODE_TESTS, ...nodeCommand(workDir, script) };
  const tests = declares(workDir, 'ava') ? NODE_TESTS : TESTS;
  return text ? { test: plain, tests, ...NO_RESULTS } : undefined;
}

export function npmPreset(workDir: string): TestSetup | undefined {
  const script = testScript(workDir);
  const proposal = proposalFor(workDir, script);
  return proposal && { ...proposal, test: proposal.test + script.after };
}
