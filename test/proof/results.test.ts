import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { delimiter, join } from 'node:path';
import { test } from 'node:test';
import { testFileMatcher } from '../../src/core/test-files';
import { readOutput, runCommand } from '../../src/proof/command';
import { proposeTestSetup } from '../../src/proof/presets';
import { prepareResultFiles, readResults } from '../../src/proof/result-files';
import { at, folder, repository } from '../support/repository';

async function runProposed(repo) {
  const setup = proposeTestSetup(repo.workDir);
  const mark = await prepareResultFiles(repo.workDir, setup);
  const outputFile = join(repo.place.localDir, 'output');
  const { ending } = await runCommand({ command: setup.test, cwd: repo.workDir, timeLimitSeconds: 120, outputFile });
  return { setup, ending, output: readOutput(outputFile, 9000), ...(await readResults(repo.workDir, setup, mark)) };
}

async function readWritten(repo, setup, files) {
  const entries = { junit: [], coverage: [], ...setup };
  const mark = await prepareResultFiles(repo.workDir, entries);
  repo.write(files);
  return readResults(repo.workDir, entries, mark);
}

for (const script of [
  'node --test',
  'node --test test/a.test.mjs test/b.test.mjs',
  'node -v && node --test test/a.test.mjs test/b.test.mjs',
])
  test(`node:test as "${script}"`, async () => {
    const run = await runProposed(
      repository({
        'package.json': `\uFEFF${JSON.stringify({ scripts: { test: script } })}`,
        'sum.mjs': 'export const one = 1;\nexport function unused() {\n  return 2;\n}\n',
        'test/a.test.mjs': `import { describe, it } from 'node:test'; import '../sum.mjs';
          describe('sum', () => { it('a < b', () => {}); it('fails', () => { throw new Error('no'); }); it.skip('later'); });`,
        'test/b.test.mjs': `import './absent.mjs';`,
      }),
    );
    assert.deepEqual(run.ending, { kind: 'exited', exitCode: 1 });
    assert.deepEqual(run.cases, [
      { name: 'sum > a < b', status: 'passed' },
      { name: 'sum > fails', status: 'failed' },
      { name: 'sum > later', status: 'skipped' },
      { name: 'test/b.test.mjs', status: 'failed', loadFailure: true },
    ]);
    assert.match(run.output, /fails/);
    assert.deepEqual(run.problems, []);
    if (!script.includes('&&'))
      assert.deepEqual(
        [1, 3].map((line) => run.hits.get('sum.mjs').get(line)),
        [1, 0],
      );
  });

for (const ignored of ['', '.coverage\n'])
  test(`pytest leaves the tree clean, ${ignored ? 'with' : 'without'} .coverage ignored`, async (t) => {
    // The system's Python is the likeliest to have pytest-cov too.
    const { PATH } = process.env;
    process.env.PATH = `/usr/bin${delimiter}${PATH}`;
    t.after(() => (process.env.PATH = PATH));
    const repo = repository({
      '.gitignore': `.gateboard/\n${ignored}`,
      'tests/test_a.py': 'import calc\ndef test_one():\n    assert calc.one == 1\n',
    });
    const red = await runProposed(repo);
    assert.deepEqual(red.cases, [{ name: 'pytest > tests.test_a', status: 'failed', loadFailure: true }]);
    assert.deepEqual(red.ending, { kind: 'exited', exitCode: 2 });
    repo.commit({ 'calc.py': 'one = 1\ndef unused():\n    return 2\n' });
    const green = await runProposed(repo);
    assert.deepEqual(green.ending, { kind: 'exited', exitCode: 0 });
    assert.deepEqual(green.cases, [{ name: 'tests.test_a > test_one', status: 'passed' }]);
    assert.equal(repo.git('status', '--porcelain'), '');
    const skip = spawnSync(green.setup.test.split(' ')[0], ['-c', 'import pytest_cov']).status !== 0;
    await t.test('and measures coverage', { skip }, () => {
      assert.deepEqual(Object.fromEntries(green.hits.get('calc.py')), { 1: 1, 2: 1, 3: 0 });
    });
  });

test('cargo', async () => {
  const run = await runProposed(
    repository({
      'Cargo.toml': '[package]\nname = "calc"\nversion = "0.1.0"\n',
      'src/lib.rs': '#[test]\nfn fails() { panic!() }\n',
    }),
  );
  assert.deepEqual([run.setup.tests, run.ending], ['inline', { kind: 'exited', exitCode: 101 }]);
  assert.match(run.output, /test fails \.\.\. FAILED/);
});

test('a proposal follows the lock file and asks only for what is there', () => {
  const project = at(folder());
  assert.equal(proposeTestSetup(project.workDir), undefined);
  project.write({ 'package.json': '{"scripts":{"test":"vitest"}}', 'pnpm-lock.yaml': '', '.git': '' });
  assert.match(proposeTestSetup(project.workDir).test, /^pnpm run test --run (?!.*coverage)/);
  const isTest = testFileMatcher(proposeTestSetup(project.workDir));
  assert.deepEqual(['a.test.js', 'types/a.test-d.ts', 'a.d.ts'].map(isTest), [true, true, false]);
  project.write({ 'package.json': '{' });
  assert.throws(() => proposeTestSetup(project.workDir), { code: 'bad-manifest' });
});

const manifest = (script, runner) => ({
  'package.json': JSON.stringify({ scripts: { test: script }, devDependencies: { [runner]: '*' } }),
});

for (const [runner, files, tests, sources] of [
  [
    'ava',
    manifest('xo && ava && tsd', 'ava'),
    ['test.js', 'source/test.js', 'lib/test-a.mjs'],
    ['index.js', 'test.json'],
  ],
  ['node:test', manifest('node --test', 'c8'), ['test.mjs', 'lib/test.js', 'test-a.cjs'], ['src/commands/test.ts']],
  ['jest', manifest('jest', 'jest'), ['test.ts', 'src/add/test.tsx', 'src/spec.js'], ['src/test-cases.ts']],
  ['tape', manifest('tape test.js', 'tape'), ['test.js', 'packages/a/test.js'], ['src/test.js', 'latest.js']],
  ['jasmine', manifest('jasmine', 'jasmine'), ['spec/a/CartSpec.js'], ['spec/openapi.yml']],
  ['pytest', { 'pytest.ini': '' }, ['shop/tests.py', 'conftest.py'], ['shop/models.py']],
])
  test(`the proposal for ${runner} opens the files in which its tests are usually kept, and no source`, () => {
    const project = at(folder());
    project.write({ ...files, '.git': '' });
    assert.deepEqual([...tests, ...sources].filter(testFileMatcher(proposeTestSetup(project.workDir))), tests);
  });

const suite = (name) => `<testsuite><testcase classname="c" name="${name}"/></testsuite>`;

test('a stale file is neither counted nor deleted, and a rewritten one counts', async () => {
  const repo = repository({ 'out/old.xml': suite('old'), 'out/same.xml': suite('same') });
  const setup = { junit: ['./out/**/*.xml', 'out/old.xml'] };
  assert.deepEqual(
    await readWritten(repo, setup, { 'out/same.xml': suite('same'), 'out/d/new.xml': `\uFEFF${suite('new')}` }),
    {
      cases: ['c > new', 'c > same'].map((name) => ({ name, status: 'passed' })),
      problems: ['This run did not write out/old.xml.'],
      unwritten: ['out/old.xml'],
    },
  );
  assert.equal(repo.read('out/old.xml'), suite('old'));
});

test("a workspace's tests are named from its root", async () => {
  const file = (name) => `packages/${name}/node_modules/.gateboard/junit.xml`;
  const files = { [file('a')]: suite('same'), [file('b')]: suite('same') };
  const { cases } = await readWritten(repository(), { junit: [file('*')] }, files);
  assert.deepEqual(
    cases.map(({ name }) => name),
    ['packages/a/c > same', 'packages/b/c > same'],
  );
});

test('a torn, foreign or huge file spoils the count, and entities stay text', async () => {
  const repo = repository();
  for (const [content, cause] of [
    ['<testsuite><testcase name="a"/>', /not counted/],
    ['<html/>', /not JUnit/],
    [Buffer.alloc(33 << 20), /32 MiB/],
  ]) {
    const { cases, problems } = await readWritten(
      repo,
      { junit: ['*.xml'] },
      { 'bad.xml': content, 'good.xml': suite('a') },
    );
    assert.equal(cases, undefined);
    assert.match(problems[0], cause);
  }
  const { cases } = await readWritten(
    repo,
    { junit: ['e.xml'] },
    { 'e.xml': `<!DOCTYPE t [<!ENTITY e "x">]>${suite('&e;&#x41;')}` },
  );
  assert.equal(cases[0].name, 'c > &e;A');
});

test('coverage paths in any style lead to the file', async () => {
  const repo = repository({ 'pkg/src/a.go': '', 'src/a.go': '' });
  const lcov = (path) => `SF:${path}\r\nDA:2,3\r\nend_of_record\r\n`;
  for (const [report, content] of [
    ['absolute', lcov(join(repo.workDir, 'pkg/src/a.go'))],
    ['windows', lcov('pkg\\src\\a.go')],
    ['container', lcov('/app/pkg/src/a.go')],
    ['pkg/coverage/lcov.info', lcov('src/a.go')],
    ['go', 'mode: count\nexample.invalid/m/pkg/src/a.go:2.1,2.9 1 3\n'],
    [
      'cobertura',
      `<coverage><sources><source>${repo.workDir}/pkg</source></sources><packages><class filename="src/a.go"><lines><line number="2" hits="3"/></lines></class></packages></coverage>`,
    ],
  ]) {
    const { hits } = await readWritten(repo, { coverage: [report] }, { [report]: content });
    assert.deepEqual(hits, new Map([['pkg/src/a.go', new Map([[2, 3]])]]), report);
  }
});

test('a file that Jest or Vitest could not load is one load failure', async () => {
  const jest = '<testcase classname="Test suite failed to run" name="a.test.js"><error>x</error></testcase>';
  const vitest = '<testcase classname="b.test.js" name="b.test.js"><failure message="x"/></testcase>';
  const files = { 'r.xml': `<testsuite>${jest}${jest}${vitest}</testsuite>` };
  assert.deepEqual((await readWritten(repository(), { junit: ['r.xml'] }, files)).cases, [
    { name: 'Test suite failed to run > a.test.js', status: 'failed', loadFailure: true },
    { name: 'b.test.js', status: 'failed', loadFailure: true },
  ]);
});
