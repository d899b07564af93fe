import assert from 'node:assert/strict';
import fs from 'node:fs';
import test from 'node:test';
import { writeLine } from '../../src/core/log/lines';
import { cancelTests } from '../../src/operations/person/runs';
import { isAlive } from '../../src/store/lock';
import { until } from '../rig/until';
import { CART, COUNT_CODE, COUNT_TEST, Project, testFile } from '../support/project';

const SCOPE = 'scope: [src/**, test/**]';
const TEST = 'test/count.test.js';
const done = ['--summary', 'Done.'];

async function claimed(plan = SCOPE, project = Project.create()) {
  const id = await project.planned('Count the items', plan);
  return { project, id, run: project.ok('claim', id).run as string };
}

async function atRed(...given: Parameters<typeof claimed>) {
  const { project, id, run } = await claimed(...given);
  project.write(TEST, COUNT_TEST);
  assert.equal(project.ok('test', run).outcome, 'red');
  return { project, id, run };
}

test('a report is refused until the board itself has seen red, then green, on that very tree', async () => {
  const { project, id, run } = await claimed();
  assert.equal(project.ok('test', run).outcome, 'green');
  project.refused('no-red', 'report', run, ...done);

  project.write(TEST, COUNT_TEST);
  project.append('src/cart.js', '// A start.\n');
  const early = project.ok('test', run);
  assert.deepEqual([early.outcome, early.why], ['failing', 'Source changed before red: src/cart.js.']);
  project.refused('no-red', 'report', run, ...done);

  project.write('src/cart.js', CART['src/cart.js']);
  assert.deepEqual(project.ok('test', run).failed, ['counts items']);
  project.append('src/cart.js', COUNT_CODE);
  const data = { run, outcome: 'green', exitCode: 0, ms: 1, tree: 'any' } as const;
  const envelope = {
    parents: project.item(id).history.heads,
    at: new Date().toISOString(),
    actor: { kind: 'agent', name: 'CLI' },
  } as const;
  project.append(project.itemFile(id, 'log.jsonl'), `${writeLine({ type: 'tested', data, ...envelope }).line}\n`);
  project.refused('no-green', 'report', run, ...done);

  project.append('src/cart.js', 'export function unused() {\n  return 0;\n}\n');
  assert.deepEqual(project.ok('test', run).coverage, { covered: 4, total: 6 });
  assert.match(project.read(project.itemFile(id, 'progress.md')), /src\/cart.js[^]*First red[^]*Latest: green/);
  project.append('src/cart.js', '// One more thing.\n');
  assert.match(project.refused('changed-after-green', 'report', run, ...done).message, /src\/cart.js/);

  project.ok('test', run);
  assert.match(project.ok('write', run, 'progress', '--text', 'Green.').next, /^If the work is whole/);
  project.commit('A commit changes no content');
  const summary = '## Heading\n\n---\n\nCosts $1, or $&.';
  assert.equal(project.ok('report', run, '--summary', summary).outcome, 'reported');
  const { review } = await project.detail(id);
  assert.deepEqual(
    [review!.report!.summary, review!.redToGreen, review!.callouts.map(({ kind }) => kind)],
    [summary, ['counts items'], ['unguarded']],
  );
  assert.ok(
    project.read(project.itemFile(id, 'progress.md')).includes('> ## Heading\n>\n> ---\n>\n> Costs $1, or $&.'),
  );
});

test('deleting or skipping the failing test is no fix, and replacing it takes a word from the person', async () => {
  const { project, id, run } = await atRed();
  const attempts = {
    'no-test-change': [() => fs.rmSync(project.path(TEST))],
    'test-removed': [
      () => project.write(TEST, testFile('something easier', 'total([])', 0)),
      () => project.write(TEST, COUNT_TEST.replace("test('", "test.skip('")),
    ],
  };
  for (const [code, changes] of Object.entries(attempts)) {
    for (const change of changes) {
      change();
      assert.equal(project.ok('test', run).outcome, 'green');
      project.refused(code, 'report', run, ...done);
    }
  }
  project.ok('hold', run, '--question', 'May I test something else?', '--reason', 'The test was wrong.');
  await project.answer(id, 'Yes');
  const second = project.ok('claim', id).run;
  project.ok('test', second);
  project.refused('test-removed', 'report', second, ...done);
  project.write(TEST, testFile('something else', 'total([])', 0));
  project.ok('test', second);
  project.refused('not-needed', 'report', second, ...done);
  project.write(TEST, testFile('something else', 'size([1])', 1));
  project.append('src/cart.js', COUNT_CODE.replace('count', 'size'));
  project.ok('test', second);
  project.ok('report', second, ...done);
  assert.match(JSON.stringify((await project.detail(id)).review!.callouts), /gone at green: counts items/);
});

test('without JUnit the exit code serves, the review says so, and a deleted test is still noticed', async () => {
  const { project, id, run } = await atRed(SCOPE, Project.create(CART, { init: ['--test', 'node --test'] }));
  project.write(TEST, COUNT_TEST.replace(/test\('counts[^]*/, ''));
  project.ok('test', run);
  project.refused('test-removed', 'report', run, ...done);
  project.write(TEST, COUNT_TEST);
  project.append('src/cart.js', COUNT_CODE);
  project.ok('test', run);
  project.ok('report', run, ...done);
  assert.match(JSON.stringify((await project.detail(id)).review!.callouts), /only their exit code is known/);
});

test('without JUnit, an old test that was made to fail cannot be deleted either', async () => {
  const { project, run } = await claimed(SCOPE, Project.create(CART, { init: ['--test', 'node --test'] }));
  project.edit('test/total.test.js', ', 3)', ', 4)');
  assert.equal(project.ok('test', run).outcome, 'red');
  project.write('test/total.test.js', '');
  assert.equal(project.ok('test', run).outcome, 'green');
  project.refused('test-removed', 'report', run, ...done);
});

test('a test command that stops running the tests is noticed', async () => {
  const { project, run } = await atRed('');
  project.edit('package.json', 'node --test', 'node -e 0 --');
  const { outcome, counts } = project.ok('test', run);
  assert.deepEqual([outcome, counts], ['void', undefined], "the red run's result file is stale");
  project.refused('no-green', 'report', run, ...done);
});

test('a missing command and a timeout are neither red nor green', async () => {
  const project = Project.create();
  project.edit('.gateboard/config.yml', 'timeLimit: 900', 'timeLimit: 1');
  for (const [command, why] of [
    ['no-such-runner', /not found/],
    ['node -e "setTimeout(Date, 60000)"', /time limit/],
  ] as const) {
    const { run } = await claimed(`test: ${command}`, project);
    project.write(TEST, COUNT_TEST);
    const result = project.ok('test', run);
    assert.equal(result.outcome, 'void');
    assert.match(result.why, why);
    project.refused('no-red', 'report', run, ...done);
    project.ok('release', run, '--reason', 'No runner.');
  }
});

test('a first test that does not load is red, and a known failure is neither', async () => {
  const project = Project.create({ ...CART, 'test/old.test.js': testFile('old, and broken', 'total([])', 1) });
  project.edit('.gateboard/config.yml', 'knownFailures: []', 'knownFailures: old, and broken');
  const { id, run } = await claimed(SCOPE, project);
  project.append('test/total.test.js', '// A comment.\n');
  assert.equal(project.ok('test', run).outcome, 'green');
  project.write(TEST, COUNT_TEST.replace('cart.js', 'count.js'));
  assert.equal(project.ok('test', run).outcome, 'red');
  project.write('src/count.js', COUNT_CODE);
  assert.deepEqual(project.ok('test', run).counts, { passed: 2, failed: 0, skipped: 0, known: 1 });
  project.ok('report', run, ...done);
  assert.deepEqual((await project.detail(id)).review!.redToGreen, ['counts items']);
});

test('red lasts past a send-back, green and the run id do not, and the review calls out what happened since', async () => {
  const { project, id, run } = await atRed('scope: [src/**, test/**, package.json]');
  project.append('src/cart.js', COUNT_CODE);
  project.ok('test', run);
  project.ok('report', run, ...done);
  await project.move(id, 'planned', { note: 'Name it better' });
  const second = project.ok('claim', id);
  assert.match(second.brief, /Name it better/);
  project.refused('run-ended', 'report', run, ...done);
  project.refused('unknown-run', 'report', 'RUN-000000', ...done);
  project.refused('no-green', 'report', second.run, ...done);

  project.append(TEST, "test.skip('later', () => {});\n");
  project.write('test/total.test.js', '');
  project.edit('package.json', '"cart"', '"basket"');
  project.append('README.md', 'My own note.\n');
  project.ok('test', second.run);
  project.ok('report', second.run, ...done);
  const review = (await project.detail(id)).review!;
  assert.deepEqual(
    review.callouts.map(({ text }) => text),
    [
      'A test is now skipped, or expected to fail: later',
      'An old test was deleted: adds prices',
      'Changed outside the scope during the run, perhaps by you: README.md.',
      "No hook watched this run, so all that changed in its scope counts as the item's. Leave out what is yours.",
    ],
  );
  assert.ok(!review.files.some(({ path }) => path === 'README.md'));
  project.commit();
  assert.match((await project.clone().detail(id)).review!.callouts[0]!.text, /another clone/);
});

test('green needs only the passing run, and none only a summary', async () => {
  const { project, run } = await claimed('tdd: green');
  project.refused('no-green', 'report', run, ...done);
  project.ok('test', run);
  project.ok('report', run, ...done);
  const prose = await claimed('tdd: none', project);
  project.refused('usage', 'report', prose.run, '--summary', ' ');
  project.ok('report', prose.run, ...done);
});

test('a suite that outlasts a call can be asked again, or cancelled with all its processes', async () => {
  const wait = `require('fs').writeFileSync('dist/pid', String(process.pid)); console.log('working');
    setInterval(() => require('fs').existsSync('dist/go') && process.exit(), 20);`;
  const { project, id, run } = await claimed(
    'tdd: green\ntest: node wait.cjs',
    Project.create({ ...CART, 'wait.cjs': wait, 'dist/keep': '' }),
  );
  const started = () => until('the suite', () => project.ok('test', run, '--seconds', '0').lastLine === 'working');
  await started();
  project.refused('tests-running', 'report', run, ...done);
  cancelTests(project.board, id);
  assert.match(project.ok('test', run).why, /cancelled/);
  await until('the suite to end', () => !isAlive(Number(project.read('dist/pid'))));

  await started();
  project.append('src/cart.js', '// Meanwhile.\n');
  project.write('dist/go', '');
  await until('the result', async () => !(await project.detail(id)).testing);
  project.refused('no-green', 'report', run, ...done);
  assert.equal(project.ok('test', run).outcome, 'green');
  project.ok('report', run, ...done);
});

test("a run leaves the user's index, branches and stash alone, and its diff leaves out what was dirty", async () => {
  const project = Project.create();
  project.append('README.md', 'Stashed.\n');
  project.git('stash');
  project.append('README.md', 'Staged.\n');
  project.git('add', 'README.md');
  project.edit('src/cart.js', 'export', '// Mine.\nexport');
  const gitFiles = () =>
    (fs.readdirSync(project.path('.git'), { recursive: true }) as string[])
      .filter(
        (file) =>
          !/^(gateboard|objects|refs.gateboard|worktrees.gateboard-)/.test(file) &&
          fs.statSync(project.path(`.git/${file}`)).isFile(),
      )
      .sort()
      .map((file) => [file, fs.readFileSync(project.path(`.git/${file}`), 'hex')]);
  const before = gitFiles();
  const { id, run } = await atRed(SCOPE, project);
  project.append('src/cart.js', COUNT_CODE);
  project.ok('test', run);
  project.ok('report', run, ...done);
  assert.deepEqual((await project.detail(id)).review!.files[0], {
    path: 'src/cart.js',
    kind: 'changed',
    lines: { added: 3, removed: 0 },
  });
  assert.deepEqual(gitFiles(), before);
});
