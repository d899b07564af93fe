import assert from 'node:assert/strict';
import test from 'node:test';
import { draftContract } from '../../src/core/contract';
import { decide } from '../../src/operations/person/decide';
import { endRun } from '../../src/runs/end';
import { requireRun } from '../../src/runs/live-run';
import { changeBoard } from '../../src/runs/transaction';
import { Project } from '../support/project';

const project = Project.create();
const ask = ['--question', 'May I?', '--reason', 'No test can fail.'];
const stateOf = (id: string) => project.item(id).history.state;
const lastEvent = (id: string) =>
  JSON.parse(project.read(project.itemFile(id, 'log.jsonl')).trim().split('\n').at(-1)!);

test('auto is the default only for a requirement with no plan, and voids no earlier approval', async () => {
  const id = await project.accepted('Bump');
  const drafted = (item = id) => draftContract(project.item(item), project.board.config);
  assert.equal(drafted().tdd, 'auto');
  assert.equal(draftContract(project.item(id), { ...project.board.config, test: '' }).tdd, 'none');
  assert.equal(drafted(project.ok('submit', 'Wrong total', '--bug').id).tdd, 'red-green');
  const plans = { '## Goal\n\nBump.\n': 'red-green', '---\nscope: [src/**]\n---\n': 'red-green', '\n': 'auto' };
  for (const [plan, mode] of Object.entries(plans)) {
    project.write(project.itemFile(id, 'plan.md'), plan);
    assert.equal(drafted().tdd, mode, plan);
  }

  const { board } = project;
  const contract = { ...drafted(), tdd: 'red-green' } as const;
  await changeBoard(board, () =>
    decide(board, project.person, project.item(id), { type: 'approved', data: { contract } }),
  );
  assert.deepEqual(project.needs(id), []);
  project.write(project.itemFile(id, 'plan.md'), '---\ntdd: auto\n---\n');
  assert.deepEqual(project.needs(id), ['changed']);
});

test('a mode chosen at approval is sealed, and written into plan.md where it differs', async () => {
  const id = await project.accepted('Rename');
  const plan = project.itemFile(id, 'plan.md');
  await project.approve(id, 'auto');
  assert.ok(!project.exists(plan));
  await project.approve(id, 'green');
  assert.deepEqual(
    [project.read(plan), stateOf(id).contract!.tdd, project.needs(id)],
    ['---\ntdd: green\n---\n', 'green', []],
  );

  const text = '---\r\nscope: [src/**]\r\ntdd: red-green # why\r\n---\r\n\r\n## Goal\r\n';
  project.write(plan, text);
  const { modes } = (await project.detail(id)).approval!;
  const warned = modes.filter(({ warnings }) => /No test file/.test(warnings.join()));
  assert.deepEqual([modes.length, warned.map(({ tdd }) => tdd)], [4, ['red-green', 'auto']]);
  await project.approve(id, 'none');
  assert.deepEqual([project.read(plan), project.needs(id)], [text.replace('red-green', 'none'), []]);

  await project.move(id, 'dropped', { note: 'Not needed' });
  await assert.rejects(project.approve(id, 'green'), { code: 'illegal-move' });
  assert.match(project.read(plan), /tdd: none/);
});

test('a hold is granted another mode, which lasts until the next approval', async () => {
  const id = await project.accepted('Docs');
  const planning = project.ok('claim', id, '--for', 'plan').run;
  project.refused('bad-value', 'hold', planning, ...ask, '--tdd', 'none');
  await project.approve(id, 'red-green');

  project.ok('hold', project.ok('claim', id).run, ...ask, '--tdd', 'none');
  await project.answer(id, 'No');
  assert.deepEqual([lastEvent(id).v, Object.keys(lastEvent(id).data)], [1, ['answers', 'hold', 'paths', 'reason']]);
  const denied = project.ok('claim', id);
  assert.equal(denied.contract.tdd, 'red-green');
  assert.match(denied.brief, /Another mode: No tests[^]*That was not allowed/);

  project.ok('hold', denied.run, ...ask, '--tdd', 'none');
  await project.answer(id, 'Yes', { allowPaths: true });
  assert.deepEqual([lastEvent(id).must, lastEvent(id).data.tdd, project.needs(id)], [['granted-tdd'], 'none', []]);
  const { run, contract, brief } = project.ok('claim', id);
  assert.equal(contract.tdd, 'none');
  assert.match(brief, /Another mode: No tests[^]*That was allowed/);
  project.ok('release', run, '--reason', 'Evening.');
  await project.approve(id);
  assert.equal(stateOf(id).contract!.tdd, 'red-green');
});

test('a brief names only the checks that its mode has', async () => {
  const said = [/skipRed/, /on the old source/, /makes your lines wrong/, /No test has to pass/];
  const modes = {
    'red-green': [true, true, true, false],
    auto: [true, true, true, false],
    green: [false, false, true, false],
    none: [false, false, false, true],
  };
  for (const [tdd, expected] of Object.entries(modes)) {
    const { run, brief } = project.ok('claim', await project.planned('Brief', `tdd: ${tdd}`));
    assert.deepEqual(
      said.map((words) => words.test(brief)),
      expected,
      tdd,
    );
    project.ok('release', run, '--reason', 'Read.');
  }

  const id = await project.planned('Prose', 'tdd: none');
  project.ok('report', project.ok('claim', id).run, '--summary', 'It says so already.');
  const { run, brief } = project.ok('claim', id, '--for', 'verify');
  assert.match(brief, /This item needs no test/);
  assert.doesNotMatch(brief, /the test that would fail/);
  project.ok('release', run, '--reason', 'Read.');
});

test('the secrets of a hold are allowed by their marks, until the item loses its approval', async () => {
  const id = await project.planned('Fixture', 'tdd: none');
  const secrets = [{ sort: 'private key', path: 'test/key.pem', line: 3, mark: 'abc123' }];
  const questions = [{ prompt: 'May I?', type: 'text' as const, options: [] }];
  const hold = (run: string, board = project.board) =>
    changeBoard(board, () =>
      endRun(board, requireRun(board, run).lease, {
        type: 'held',
        data: { run, reason: 'A made-up key.', questions, paths: [], secrets },
      }),
    );
  await hold(project.ok('claim', id).run);
  await project.answer(id, 'No');
  assert.deepEqual(stateOf(id).allowedSecrets, []);
  await hold(project.ok('claim', id).run);
  await project.answer(id, 'Yes', { allowPaths: true });
  assert.deepEqual([lastEvent(id).data.secrets, stateOf(id).allowedSecrets], [['abc123'], ['abc123']]);
  assert.match(
    project.read(project.itemFile(id, 'decisions.md')),
    /That was not allowed[^]*private key, in test\/key.pem, line 3\s+That was allowed/,
  );
  await project.move(id, 'accepted');
  assert.deepEqual(stateOf(id).allowedSecrets, []);
});

test('a secret is masked in the log, however a run ends', async () => {
  const said = `The key ${['AKIA', 'Q7RT2XWZ5NBM4KLP'].join('')} is refused.`;
  const endings = [
    ['release', '--reason', said],
    ['hold', '--question', 'May I?', '--reason', said],
    ['report', '--summary', said],
  ];
  for (const [verb, ...flags] of endings) {
    const id = await project.planned('Deploy', 'tdd: none');
    project.ok(verb!, project.ok('claim', id).run, ...flags);
    const { reason, summary } = lastEvent(id).data;
    assert.equal(reason ?? summary, 'The key [secret] is refused.', verb);
  }
});

test('a secret is masked in the items and documents that an agent writes', async () => {
  const said = `The key ${['AKIA', 'Q7RT2XWZ5NBM4KLP'].join('')} is refused.`;
  const { id: filed } = project.ok('submit', 'Rotate the key', '--body', said);
  assert.match(project.read(project.itemFile(filed)), /The key \[secret\] is refused\./);
  const id = await project.planned('Deploy', 'tdd: none');
  const { run } = project.ok('claim', id);
  project.ok('write', run, 'progress', '--text', said);
  assert.match(project.read(project.itemFile(id, 'progress.md')), /The key \[secret\] is refused\./);
  project.ok('release', run, '--reason', 'Noted.');
});
