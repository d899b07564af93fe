import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { DEFAULT_CONFIG } from '../../src/core/documents/config';
import { testFileMatcher } from '../../src/core/test-files';
import { proposeChecks } from '../../src/proof/checks-preset';
import { runSuite } from '../../src/proof/evidence';
import { proposeTestSetup } from '../../src/proof/presets';
import { Project } from '../support/project';
import { at, folder, repository } from '../support/repository';

function holding(files: Record<string, string>) {
  const project = at(folder());
  project.write({ '.git': '', ...files });
  return project.workDir;
}

const manifest = (scripts: object, ...installed: string[]) =>
  JSON.stringify({ scripts, devDependencies: Object.fromEntries(installed.map((name) => [name, '*'])) });
const proposed = (script: string, installed: string[], files = {}) =>
  proposeTestSetup(holding({ 'package.json': manifest({ test: script }, ...installed), ...files }))!;

test('checks are the scripts that only read, end, and add something to the tests', () => {
  const lint = 'eslint .';
  for (const [scripts, names] of [
    [{ lint, typecheck: 'tsc --noEmit', 'format:check': 'prettier -c .', build: 'tsc' }, 'lint typecheck format:check'],
    [{ lint: 'eslint --fix .', 'lint:fix': lint, 'check-format': 'prettier -w .', format: 'prettier .' }, ''],
    [{ lint: 'vue-cli-service lint', 'check-types': 'tsc -w', 'lint:css': 'stylelint --watch' }, ''],
    [{ lint: 'run-p lint:*', 'lint:js': lint, 'lint:md': 'markdownlint --fix .' }, 'lint:js'],
    [{ lint: 'eslint --fix-dry-run .', check: 'npm run lint && jest' }, 'lint'],
    [{ lint, typecheck: 'tsc', check: 'npm run lint && npm run typecheck' }, 'check'],
    [{ lint, typecheck: 'tsc', test: 'npm run lint && jest' }, 'typecheck'],
    [{ lint, pretest: lint, test: 'jest' }, ''],
  ] as const) {
    const checks = proposeChecks(holding({ 'package.json': manifest(scripts) }), 'npm test -- --ci');
    assert.equal(checks.map((check) => check.replace('npm run ', '')).join(' '), names, JSON.stringify(scripts));
  }
});

test('checks in other languages are those that are configured and installed', () => {
  const python = {
    'pyproject.toml': '[tool.ruff.lint]\n[tool.mypy]\nstrict = true\nfiles = ["src"]\n',
    'uv.lock': ['pytest', 'ruff', 'mypy', 'flake8'].map((name) => `name = "${name}"\n`).join(''),
  };
  const mypy = 'uv run python -m mypy';
  assert.deepEqual(proposeChecks(holding(python), 'pytest'), ['uv run python -m ruff check --no-fix .', mypy]);
  assert.deepEqual(proposeChecks(holding(python), 'ruff check && pytest'), [mypy]);
  assert.deepEqual(proposeChecks(holding({ 'go.mod': '' }), 'go test ./...'), ['go vet ./...']);
  assert.deepEqual(proposeChecks(holding({ 'Cargo.toml': '' }), 'cargo test'), []);
});

test("init writes and prints the checks, also with a command of the person's own", () => {
  const project = Project.create({ 'package.json': manifest({ lint: 'eslint .' }) }, { init: false });
  assert.match(project.run(['init', '--test', 'sh run.sh']).stdout, /"checks" in .*: npm run lint$/m);
  assert.deepEqual(project.board.config.checks, ['npm run lint']);
});

test('a script that watches is proposed as one that runs once', async () => {
  assert.match(proposed('TZ=UTC jest --watchAll', ['jest']).test, /^TZ=UTC npx --no -- jest --coverage /);
  assert.match(proposed('tsc && mocha -w spec', ['mocha']).test, /^tsc && npx --no -- mocha spec --reporter=xunit /);
  assert.match(proposed('vitest watch', ['vitest']).test, /^npx --no -- vitest --run /);
  assert.match(proposed('react-scripts test', []).test, /^npm test -- --watchAll=false /);
  const { workDir } = repository({
    'package.json': manifest({ test: 'node --test --watch a.test.js' }),
    'a.test.js': "require('node:test')('adds', () => {});",
  });
  const how = { cwd: workDir, outputFile: join(folder(), 'output'), timeLimitSeconds: 60 };
  const { ending, cases } = await runSuite(proposeTestSetup(workDir)!, how);
  assert.deepEqual([ending, cases], [{ kind: 'exited', exitCode: 0 }, [{ name: 'adds', status: 'passed' }]]);
});

test('a threshold of coverage holds only where the project measures by itself', () => {
  const jest = { 'jest.config.js': 'module.exports = { coverageThreshold: { global: { lines: 100 } } };' };
  assert.match(proposed('jest', [], jest).test, / --coverageThreshold=\{\}/);
  assert.doesNotMatch(proposed('jest --coverage', [], jest).test, /Threshold/);
  const vitest = (coverage: string) =>
    proposed('vitest', ['@vitest/coverage-v8'], { 'vite.config.ts': `({ test: { coverage: { ${coverage} } } })` });
  assert.doesNotMatch(vitest('thresholds: { lines: 100 }').test, /coverage/);
  assert.match(vitest('enabled: true, thresholds: { lines: 100 }').test, /--coverage\.enabled/);
  const pytest = (settings: string) =>
    proposeTestSetup(
      holding({
        'pyproject.toml': settings,
        '.gitignore': '.coverage',
        'uv.lock': 'name = "pytest"\nname = "pytest-cov"',
      }),
    )!.test;
  assert.match(pytest('[tool.coverage.report]\nfail_under = 100'), / --cov=\. --cov-fail-under=0 /);
  assert.doesNotMatch(pytest('addopts = [\n  "--cov=shop",\n]'), /--cov=|fail-under/);
});

test('a pnpm workspace with vitest gets JUnit and coverage from each package', () => {
  const files = {
    'pnpm-workspace.yaml': "packages:\n  - 'packages/*'\n",
    'packages/a/package.json': manifest({ test: 'vitest run' }, '@vitest/coverage-v8'),
    'packages/b/package.json': manifest({}),
  };
  const { test: command, junit, coverage } = proposed('pnpm -r test', [], files);
  assert.match(command, /^pnpm -r --no-bail run test --run /);
  assert.deepEqual(junit, ['packages/*/node_modules/.gateboard/junit.xml']);
  assert.deepEqual(coverage, ['packages/*/node_modules/.gateboard/coverage/lcov.info']);
  const mixed = { ...files, 'packages/b/package.json': manifest({ test: 'jest' }) };
  assert.equal(proposed('pnpm -r test', [], mixed).test, 'pnpm test');
});

test('the test files of Maven, Gradle, .NET, Swift and Android are known', () => {
  const java = ['app/src/test/java/CartTest.java', 'app/src/androidTest/java/Cart.kt'];
  const sources = ['app/src/main/java/Contest.java', 'Shop/Cart.cs', 'Sources/Latest/Cart.swift'];
  for (const build of ['pom.xml', 'build.gradle.kts'])
    assert.deepEqual([...java, ...sources].filter(testFileMatcher(proposeTestSetup(holding({ [build]: '' }))!)), java);
  const tests = [...java, 'Shop.Tests/Cart.cs', 'Tests/Shop/Cart.swift'];
  assert.deepEqual([...tests, ...sources].filter(testFileMatcher(DEFAULT_CONFIG)), tests);
});

test('an old Mocha, which may refuse a second reporter, is run as it is', () => {
  const files = {
    'package.json': JSON.stringify({ scripts: { test: 'mocha -R spec' }, devDependencies: { mocha: '^6.2.0' } }),
  };
  const { test: command, junit } = proposed('', [], files);
  assert.deepEqual([command, junit], ['npm test', []]);
});
