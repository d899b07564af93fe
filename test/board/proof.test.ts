import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { takeIn } from '../../src/operations/person/take-in';
import { proveAgain } from '../../src/operations/person/prove';
import { cancelTests } from '../../src/operations/person/runs';
import { boardStatus } from '../../src/operations/views/board-status';
import { Agent, Desk, FILES } from '../changes/desk';
import { until } from '../rig/until';
import { CART, DIST, Project, scratchFolder } from '../support/project';

const HEAD =
  "import assert from 'node:assert/strict';\nimport test from 'node:test';\nimport * as cart from '../src/cart.js';\n";
const TEST = 'test/shipping.test.js';
const SHIPPING = 'export function shipping(sum) {\n  if (sum >= 50) return 0;\n  return sum / 10 + 2;\n}\n';
const tests = (bodies: Record<string, string>) =>
  HEAD +
  Object.entries(bodies)
    .map(([name, body]) => `test('${name}', () => {\n  ${body}\n});\n`)
    .join('');
const STRONG = tests({
  'ships free from 50': 'assert.equal(cart.shipping(50), 0);',
  'charges a tenth and 2 below that': 'assert.equal(cart.shipping(40), 6);',
});
const CRITERIA = '## Acceptance\n\n- Shipping is free from 50\n- Below that it charges a tenth, plus 2\n';
const COVERS = [['ships free from 50'], ['charges a tenth and 2 below that']];

const LINT = `for (const name of require('fs').readdirSync('src'))
  require('fs').readFileSync('src/' + name, 'utf8').split('\\n').forEach((line, at) => {
    if (/^var /.test(line)) (process.exitCode = 1), console.log('src/' + name + ':' + (at + 1) + ': no var');
  });`;

let cart: Desk | undefined;

function newDesk(settings: Record<string, unknown> = {}, files: Record<string, string> = {}) {
  const desk = (cart ??= new Desk(Project.create(CART).root)).copy();
  for (const [key, value] of Object.entries(settings))
    desk.edit('.gateboard/config.yml', new RegExp(`^${key}:.*`, 'm'), `${key}: ${JSON.stringify(value)}`);
  for (const [file, text] of Object.entries(files)) desk.write(file, text);
  desk.commit();
  return desk;
}

async function begin(desk: Desk, tdd?: string, body = '', title = 'Charge for shipping') {
  const id = await desk.accepted(title);
  desk.append(desk.itemFile(id), body);
  if (tdd) desk.write(desk.itemFile(id, 'plan.md'), `---\ntdd: ${tdd}\n---\n`);
  await desk.approve(id);
  return new Agent(desk, id).claim();
}

/** Red, then the source, then the reply to the next run. */
async function testFirst(agent: Agent, testText = STRONG, code = SHIPPING) {
  await agent.write(TEST, testText);
  assert.equal((await agent.test()).data.outcome, 'red');
  await agent.write('src/cart.js', CART['src/cart.js'] + code);
  return agent.test();
}

const skipRed = (agent: Agent, reason = 'Nothing can fail.') => agent.tool('test', { run: agent.run, skipRed: reason });
const report = (agent: Agent, covers?: string[][]) =>
  agent.tool('report', { run: agent.run, summary: 'Done.', covers });
const reviewOf = async ({ desk, id }: Agent) => (await desk.detail(id)).review!;
const warningsOf = async (agent: Agent) =>
  (await reviewOf(agent)).callouts.flatMap(({ level, kind }) => (level === 'warning' ? kind : []));
const refused = (agent: Agent, code: string, message = /./) => assert.rejects(report(agent), { code, message });

test('a weak test is told to its worker, warned of, sent back, and returns proven', async () => {
  const desk = newDesk({ proofTime: 600, checks: ['node --check src/cart.js'] });
  const weak = await begin(desk, undefined, CRITERIA);
  const reply = await testFirst(weak, STRONG.replace(/equal\((.*), \d\)/g, "equal(typeof $1, 'number')"));
  assert.match(reply.text, /Warnings that the person will see[^]*The tests pin little[^]*\n {2}\+ /);
  assert.match(reply.next, /covers \(2 lists/);
  await report(weak, COVERS);
  const first = await reviewOf(weak);
  assert.match(first.verdict.text, /^\d things? to look at$/);
  assert.deepEqual(first.callouts.find(({ kind }) => kind === 'survivor')!.at!.path, 'src/cart.js');
  assert.match(desk.ok('claim', weak.id, '--for', 'verify').brief, /The tests pin little/);

  await desk.sendBack(weak.id);
  const strong = await new Agent(desk, weak.id).claim();
  await strong.write(TEST, STRONG);
  await strong.test();
  desk.ok('report', strong.run, '--summary', 'A <b>tenth</b>.', '--covers', JSON.stringify(COVERS));
  const { verdict, files, criteria, rows, proof } = desk.ok('review', strong.id);
  assert.deepEqual([verdict.text, files.map((file) => file.path)], ['Proven', ['src/cart.js', TEST]]);
  assert.deepEqual(
    rows.map(({ row, state }) => `${row} ${state}`),
    ['passes', 'needs-change', 'old-tests', 'luck', 'mutation', 'criteria', 'dodges', 'leaks'].map(
      (row) => `${row} proven`,
    ),
  );
  assert.deepEqual(criteria[0].tests, [
    {
      name: 'ships free from 50',
      status: 'passed',
      needsChange: true,
      at: { path: TEST, line: 4 },
      assertions: ['assert.equal(cart.shipping(50), 0)'],
    },
  ]);
  assert.ok(proof.runs <= 4);
  const markdown = desk.run(['review', strong.id]).stdout;
  assert.match(
    markdown,
    /^# .*\n\n\*\*Proven\*\*\n[^]*`assert.equal\(cart.shipping\(40\), 6\)`[^]*```text\nA <b>tenth/,
  );
  assert.doesNotMatch(markdown, /Next:/);

  desk.append('src/cart.js', '// My own line.\n');
  await takeIn(desk.board, strong.id, ['src/cart.js']);
  assert.deepEqual([await warningsOf(strong), (await reviewOf(strong)).provable], [['no-proof'], true]);
  await proveAgain(desk.board, DIST, strong.id);
  assert.equal((await reviewOf(strong)).verdict.text, 'Proven');
});

test('what passes only here, or breaks a check, is refused', async () => {
  const agent = await begin(newDesk({ checks: ['node lint.cjs'] }, { 'lint.cjs': LINT }));
  agent.desk.write('dist/free.js', 'export default 50;\n');
  const reply = await testFirst(
    agent,
    STRONG,
    `import free from '../dist/free.js';\n${SHIPPING.replace('50', 'free')}`,
  );
  assert.match(reply.next, /A clean tree has only/);
  await refused(agent, 'checks-failed', /fails with this change in a clean tree/);

  await agent.write('src/cart.js', CART['src/cart.js'] + SHIPPING.replace('50', 'process.env.FREE_FROM'));
  process.env.FREE_FROM = '50';
  assert.equal((await agent.test().finally(() => delete process.env.FREE_FROM)).data.outcome, 'green');
  await refused(agent, 'checks-failed', /ships free from 50/);

  await agent.write('src/cart.js', `${CART['src/cart.js']}${SHIPPING}var unused;\n`);
  await agent.test();
  await refused(agent, 'checks-failed', /`node lint.cjs`[^]*src\/cart.js:8: no var/);
});

test('what fails without the change is said once and blocks nothing, and hides nothing new', async () => {
  const broken = tests({ 'was broken': 'assert.equal(cart.total([]), 1);' });
  const files = { 'lint.cjs': LINT, 'src/old.js': 'var old;\n', 'test/old.test.js': broken };
  const agent = await begin(newDesk({ checks: ['node lint.cjs'] }, files));
  assert.equal((await testFirst(agent, STRONG, `${SHIPPING}var fresh;\n`)).data.outcome, 'green');
  assert.deepEqual(await warningsOf(agent), ['check-worse']);
  await agent.write('src/cart.js', CART['src/cart.js'] + SHIPPING);
  await agent.test();
  await report(agent);
  assert.deepEqual(
    (await reviewOf(agent)).callouts.map(({ level, text }) => `${level}: ${text}`),
    [
      'note: In a clean tree this fails without the change too: `node lint.cjs`.',
      'note: These tests fail without the change too: was broken.',
    ],
  );
  agent.desk.write('NOTES.md', 'The branch moves.\n');
  agent.desk.git('add', 'NOTES.md');
  agent.desk.git('commit', '-qm', 'Notes');
  assert.ok(await agent.desk.land(agent.id));
});

test('tests that need no change are refused under red-green, and warned of under auto', async () => {
  for (const tdd of ['red-green', undefined]) {
    const agent = await begin(newDesk(), tdd);
    await assert.rejects(agent.write('src/cart.js', SHIPPING), /skipRed/);
    await skipRed(agent, 'It is a rename.');
    await agent.write('src/cart.js', CART['src/cart.js'].replaceAll('prices', 'amounts'));
    await agent.test();
    if (tdd) {
      await refused(agent, 'not-needed');
      continue;
    }
    await report(agent);
    assert.deepEqual(await warningsOf(agent), ['needs-no-change']);
    assert.match(JSON.stringify((await reviewOf(agent)).callouts), /The worker says: It is a rename\./);
  }
});

test('upkeep that the item asks for, and that the old tests do not load with, gets notes and no warning', async () => {
  const named =
    "import assert from 'node:assert/strict';\nimport test from 'node:test';\nimport { total } from '../src/cart.js';\ntest('adds', () => assert.equal(total([1, 2]), 3));\n";
  const agent = await begin(newDesk({}, { 'test/total.test.js': named }), undefined, '', 'Refactor the cart');
  await skipRed(agent);
  await agent.edit('src/cart.js', /price\b/g, 'amount');
  await agent.test();
  assert.deepEqual(
    (await reviewOf(agent)).callouts.map(({ kind, level }) => `${level} ${kind}`),
    ['note needs-no-change', 'note skip-red'],
  );
  for (const file of ['src/cart.js', 'test/total.test.js']) await agent.edit(file, /total/g, 'sumOf');
  await agent.test();
  assert.deepEqual(
    (await reviewOf(agent)).callouts.map(({ kind, level }) => `${level} ${kind}`),
    ['note old-test-fails', 'note skip-red'],
  );
});

test('prose and what is always in scope are open before red, and prose is reported with no warning', async () => {
  const agent = await begin(newDesk({ alwaysInScope: ['.changeset/**'] }));
  await agent.write('.changeset/one.json', '{}\n');
  await agent.shell('rm .changeset/one.json');
  await agent.write('README.md', '# The cart\n');
  await skipRed(agent);
  await report(agent);
  assert.equal((await reviewOf(agent)).verdict.text, 'Nothing to look at');
});

test('an old test that was bent to fit is shown, and so is one that a script no longer runs', async () => {
  const junit = '--test-reporter=junit --test-reporter-destination=.gateboard/results/junit.xml';
  const other = tests({ 'totals nothing': 'assert.equal(cart.total([]), 0);' });
  const files = { 'ci.sh': `node --test ${junit} test/\n`, 'test/other.test.js': other };
  const agent = await begin(newDesk({ test: 'sh ci.sh' }, files));
  await agent.edit('test/total.test.js', ', 3)', ', 4)');
  await testFirst(agent);
  await agent.edit('src/cart.js', 'price, 0)', 'price, 1)');
  await agent.edit('ci.sh', ' test/', ` test/total.test.js ${TEST}`);
  await agent.test();
  await report(agent);
  const found = Object.fromEntries((await reviewOf(agent)).callouts.map((callout) => [callout.kind, callout]));
  assert.match(found['tests-vanished']!.text, /no longer run: totals nothing\./);
  assert.deepEqual(found['old-test-fails']!.at, { path: 'test/total.test.js', line: 6 });
  assert.match(JSON.stringify(found['old-test-fails']!.diff), /before.*, 3\).*after.*, 4\)/);
});

test('an answer that was bent after red, and a check whose settings were bent, are both shown', async () => {
  const lint = `if (!require('fs').readFileSync('.lintrc', 'utf8').includes('off')) {${LINT}}`;
  const agent = await begin(newDesk({ checks: ['node lint.cjs'] }, { 'lint.cjs': lint, '.lintrc': 'on\n' }));
  await testFirst(agent, STRONG, `${SHIPPING.replace('+ 2', '+ 3')}var unused;\n`);
  await agent.edit(TEST, '(40), 6', '(40), 7');
  await agent.write('.lintrc', 'off\n');
  await agent.test();
  assert.deepEqual(await warningsOf(agent), ['check-dodged', 'bent-since-red']);
});

test('a failure on the very tree that then passes is luck, and no red', async () => {
  const flake = path.join(scratchFolder(), 'flake');
  const flaky = `import fs from 'node:fs';\n${tests({ network: `assert.ok(!fs.existsSync(${JSON.stringify(flake)}));` })}`;
  const agent = await begin(newDesk({}, { 'test/network.test.js': flaky }));
  await agent.write(TEST, tests({ 'totals one': 'assert.equal(cart.total([1]), 1);' }));
  fs.writeFileSync(flake, '');
  await agent.test();
  fs.rmSync(flake);
  await agent.test();
  await report(agent);
  assert.deepEqual(await warningsOf(agent), ['needs-no-change', 'flaky']);
});

test('a test that is named for a criterion is checked, and one that came with its fix was never red', async () => {
  const agent = await begin(newDesk(), undefined, `${CRITERIA}- A negative sum throws a RangeError\n`);
  await testFirst(agent, tests({ 'ships free from 50': 'assert.equal(cart.shipping(50), 0);' }));
  await agent.write(TEST, STRONG);
  await agent.test();
  await report(agent, [['ships free from 50'], ['adds prices'], ['throws below zero']]);
  const { criteria, redToGreen } = await reviewOf(agent);
  assert.deepEqual(
    criteria.map(({ doubt }) => doubt),
    [undefined, 'passed-before', 'not-run'],
  );
  assert.deepEqual(redToGreen, ['ships free from 50']);
});

test('a secret is refused in any mode, is never repeated, and stays only if the person allows it', async () => {
  const token = ['ghp', 'wWPw5k4aXcaT4fNP0UcnZwJUVFk6LO0pINUx'].join('_');
  const agent = await begin(newDesk(), 'none');
  await agent.write('src/key.js', `export const key = '${token}';\n`);
  await refused(agent, 'secret', /^(?![^]*wWPw).*src\/key.js:1/);
  await agent.tool('hold', { run: agent.run, questions: [{ prompt: `Keep ${token}?` }], reason: 'A secret' });
  await agent.desk.answer(agent.id, 'It is made up', { allowPaths: true });
  await agent.claim();
  await agent.write('src/other.js', `export const key = '${token.replace('w', 'x')}';\n`);
  await refused(agent, 'secret', /secret: [^,]*src\/other.js:1\.$/);
  await agent.shell('rm src/other.js');
  await agent.report(`It uses ${token}.`);
  assert.match(JSON.stringify((await reviewOf(agent)).callouts), /allowed in a hold/);
  assert.ok(!agent.desk.read(agent.desk.itemFile(agent.id, 'log.jsonl')).includes('wWPw'));
});

test('where no clean tree works, the review says what is unproven, and Needs you says how to mend it', async () => {
  const needy = `import '../dist/built.js';\n${CART['src/cart.js']}`;
  const desk = newDesk({}, { 'src/cart.js': needy, 'dist/built.js': '' });
  const agent = await begin(desk);
  await agent.write(TEST, STRONG);
  await agent.test();
  await agent.write('src/cart.js', needy + SHIPPING);
  const before = desk.files();
  await agent.test();
  await report(agent);
  assert.deepEqual([await warningsOf(agent), desk.files()], [['unproven'], before]);
  const { notices } = await boardStatus(desk.board, await desk.catalog(), true);
  assert.equal(notices.filter(({ kind }) => kind === 'setup').length, 1);
});

test('a setup that builds is repeated for the old source, and a made-up shell test is not found', async () => {
  const files = { ...FILES, '.gitignore': 'dist/\n', build: 'mkdir -p dist && cp src/* dist/\n' };
  const desk = Desk.with(files);
  desk.edit('.gateboard/config.yml', /^setup:.*/m, 'setup: sh build');
  const agent = await begin(desk, 'red-green', CRITERIA);
  await agent.write('test/free.sh', 'grep -q free dist/a.txt\n');
  await agent.test();
  await agent.edit('src/a.txt', 'a1', 'free');
  await agent.shell('sh build');
  await agent.test();
  await report(agent, [['test/free.sh'], ['charges a tenth']]);
  assert.deepEqual(
    (await reviewOf(agent)).criteria.map(({ doubt }) => doubt),
    [undefined, 'not-run'],
  );
});

test('a mutant that hangs is killed, and a proof shows its progress and can be cancelled', async () => {
  const agent = await begin(newDesk({ proofTime: 600 }));
  const loop = 'export function steps(n) {\n  let i = 0;\n  while (i < n) i += 2;\n  return i;\n}\n';
  await testFirst(agent, tests({ steps: 'assert.deepEqual([cart.steps(3), cart.steps(4)], [4, 4]);' }), loop);
  const { tried } = agent.desk.work(agent.id).proof!.mutation!;
  assert.ok(tried.some(({ line }) => line === 6));
  assert.deepEqual([...new Set(tried.map(({ fate }) => fate))], ['killed']);

  const waits =
    "test('waits', () => new Promise((go) => process.env.GATEBOARD_SLOT ? setInterval(Date, 99) : go()));\n";
  await agent.write(TEST, agent.read(TEST) + waits);
  await agent.tool('test', { run: agent.run, seconds: 0 });
  await until('the proof', async () => (await agent.desk.detail(agent.id)).testing?.step?.row === 'passes');
  assert.match((await agent.tool('test', { run: agent.run, seconds: 0 })).next, /^The proof is still running/);
  cancelTests(agent.desk.board, agent.id);
  await report(agent);
  assert.ok((await warningsOf(agent)).includes('cancelled'));
  assert.equal((await reviewOf(agent)).provable, true);
});

test("a new approval starts with no red, and a bug's brief asks for its origin", async () => {
  const desk = newDesk();
  const { id } = desk.ok('submit', 'It is wrong', '--bug');
  await desk.move(id, 'accepted');
  await desk.approve(id);
  const agent = await new Agent(desk, id).claim();
  await agent.write(TEST, STRONG);
  await agent.test();
  await agent.release();
  desk.write(desk.itemFile(id, 'plan.md'), '---\ntdd: red-green\n---\nAnother way.\n');
  await desk.approve(id);
  const { run, brief } = desk.ok('claim', id);
  assert.match(brief, /its report needs an origin/);
  desk.append('src/cart.js', SHIPPING);
  desk.ok('test', run);
  desk.refused('no-red', 'report', run, '--summary', 'Done.');
});
