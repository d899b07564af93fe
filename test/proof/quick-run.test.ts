import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { runCommand } from '../../src/proof/command';
import { proposeTestSetup } from '../../src/proof/presets';
import { quickRun } from '../../src/proof/quick-run';
import { at, folder } from '../support/repository';

const setupOf = (command) => ({ test: command, tests: [], junit: ['junit.xml'], coverage: ['lcov.info'] });
const JS = ['test/a.test.js', 'test/b.test.js'];

/** The first of `files` is wanted, with a helper and a snapshot. */
function quick(command, { scripts = {}, files = JS, more = {}, bail = true } = {}) {
  const project = at(folder());
  const beside = ['test/helpers/make.js', 'test/__snapshots__/a.test.js.snap'];
  const empty = Object.fromEntries([...files, ...beside].map((file) => [file, '']));
  project.write({ 'package.json': JSON.stringify({ scripts }), ...empty, ...more });
  return quickRun(setupOf(command), project.workDir, { files: [files[0], ...beside], bail });
}

test('a script runs directly, on the given tests, without linters or coverage', () => {
  for (const [script, expected] of [
    ['node --test', 'node --test test/a.test.js'],
    ['node --import tsx --test "test/**/*.test.js"', 'node --import tsx --test test/a.test.js'],
    ['xo && c8 --100 ava && tsd', 'ava --fail-fast test/a.test.js'],
    ['npm run lint && nyc mocha -R dot test/', 'mocha -R dot --bail test/a.test.js'],
    [
      'tsc --noEmit && TZ=UTC vitest run --coverage',
      'TZ=UTC vitest run test/a.test.js --coverage.enabled=false --bail=1',
    ],
    ['jest --watchAll --reporters=a', 'jest --runTestsByPath test/a.test.js --reporters=a --coverage=false --bail'],
    ['tape test/*.js', 'tape test/a.test.js'],
  ]) {
    const { setup, narrowed } = quick('npm test', { scripts: { test: script } });
    assert.deepEqual([setup, narrowed], [{ ...setupOf(expected), coverage: [] }, true]);
  }
  const scripts = { pretest: 'npm run build', build: 'node build.js', test: 'ava', posttest: 'eslint .' };
  assert.equal(quick('pnpm run test -s', { scripts, bail: false }).setup.test, 'node build.js && ava test/a.test.js');
});

test('the runners of other languages are narrowed in their own way', () => {
  const python = ['tests/test_a.py', 'tests/test_b.py'];
  const java = ['src/test/java/ATest.java', 'src/test/java/BTest.java'];
  for (const [command, files, expected] of [
    [
      'python3 -B -m coverage run --source=. -m pytest --junitxml=j.xml && python3 -B -m coverage xml -i',
      python,
      'python3 -B -m pytest --junitxml=j.xml -x tests/test_a.py',
    ],
    ['ruff check . && uv run pytest -q --cov app tests', python, 'uv run pytest -q -x tests/test_a.py'],
    ['python -m unittest discover -s tests', python, 'python -m unittest discover -s tests -f -p test_a.py'],
    [
      'gotestsum --junitfile j.xml -- -coverprofile=c.out ./...',
      ['a/a_test.go', 'b/b_test.go'],
      'gotestsum --junitfile j.xml -- -count=1 -vet=off -failfast ./a',
    ],
    ['cargo test --workspace --no-fail-fast', ['tests/a.rs', 'src/lib.rs'], 'cargo test --workspace --test=a'],
    ['./gradlew test', java, './gradlew test --fail-fast --tests=ATest'],
  ])
    assert.equal(quick(command, { files }).setup.test, expected);
  assert.match(quick('mvn -q test', { files: java }).setup.test, / -Dtest=ATest /);
});

test('all tests run where fewer cannot be named with certainty', () => {
  for (const [command, how, expected] of [
    ['node --test', { files: ['test/a b;c.test.js', ...JS] }, 'node --test'],
    ['node --test', { files: ['test/only.test.js'] }, 'node --test'],
    ['node --test dist/', {}, 'node --test dist/'],
    ['mocha --unheard-of test', {}, 'mocha --unheard-of test --bail'],
    ['mocha', { more: { '.mocharc.yml': 'spec: test' } }, 'mocha --bail'],
    ['go test ./...', { files: ['a_test.go', 'b_test.go'] }, 'go test -count=1 -vet=off -failfast ./...'],
  ]) {
    const { setup, narrowed } = quick(command, how);
    assert.deepEqual([setup.test, narrowed], [expected, false]);
  }
});

test('a command that cannot be read comes back as it is', () => {
  for (const command of ['make test', 'cd a && jest', 'jest | tee log', 'jest $FLAGS', 'jest "', 'npm test -w a', ''])
    assert.deepEqual(quick(command, { scripts: { test: 'jest' } }), {
      setup: setupOf(command),
      env: {},
      narrowed: false,
    });
});

test('the proposed command for node:test still writes its JUnit file', async () => {
  const { workDir, write } = at(folder());
  const source = (body) => `require('node:test')('${body}', () => { ${body} });`;
  write({
    'package.json': JSON.stringify({ scripts: { test: 'eslint . && node --test' } }),
    [JS[0]]: source('return'),
    [JS[1]]: source('throw 1'),
    '.gateboard/results/.keep': '',
  });
  const { setup, env } = quickRun(proposeTestSetup(workDir), workDir, { files: [JS[0]], bail: true });
  const outputFile = join(workDir, 'log');
  const { ending } = await runCommand({ command: setup.test, cwd: workDir, env, timeLimitSeconds: 60, outputFile });
  assert.deepEqual(ending, { kind: 'exited', exitCode: 0 });
  assert.doesNotMatch(setup.test, /lcov|coverage/);
  assert.deepEqual(readFileSync(join(workDir, setup.junit[0]), 'utf8').match(/<testcase name="\w+"/g), [
    '<testcase name="return"',
  ]);
});
