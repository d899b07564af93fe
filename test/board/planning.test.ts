import assert from 'node:assert/strict';
import test from 'node:test';
import { quickChange, revise } from '../../src/operations/person/approve';
import { Project, planText } from '../support/project';

async function planning(project = Project.create()) {
  const id = await project.accepted('Count the items');
  return { project, id, run: project.ok('claim', id, '--for', 'plan').run as string };
}

test('items are planned side by side, one run each, and a plan is ready only when whole', async () => {
  const { project, id, run } = await planning();
  await planning(project);
  project.refused('claimed', 'claim', id, '--for', 'plan');
  project.refused('wrong-run', 'test', run);
  const template = /Template for plan.md ===\n([^]*?)\n\n===/.exec(project.ok('show', '--run', run).brief)![1]!;
  assert.deepEqual(project.ok('write', run, 'plan', '--text', template).empty, [
    'Goal',
    'Not doing',
    'Options compared',
    'Decisions',
    'Steps',
    'Acceptance',
    'scope',
  ]);
  project.refused('plan-incomplete', 'report', run, '--summary', 'Ready.');
  assert.match(project.refused('bad-yaml', 'write', run, 'plan', '--text', planText('**/*.js')).next, /quotes/);
  assert.equal(
    project.run(['write', run, 'plan'], planText().replace('---\n\n', 'test: node --test test/count.test.js\n---\n\n'))
      .status,
    0,
  );
  project.ok('report', run, '--summary', 'Ready.');
  assert.deepEqual(project.needs(id), ['plan']);
  const { matchedFiles, projectTest } = (await project.detail(id)).approval!;
  assert.deepEqual([matchedFiles, projectTest], [2, project.board.config.test]);

  await revise(project.board, project.person, project.card(id), 'Think of gifts');
  assert.match(project.ok('claim', id, '--for', 'plan').brief, /Think of gifts[^]*Use the length/);
});

test('a write never overwrites what the person changed since the agent read it', async () => {
  const { project, id, run } = await planning();
  project.ok('write', run, 'plan', '--text', planText());
  project.append(project.itemFile(id, 'plan.md'), '\nMind the gifts.\n');
  project.ok('write', run, 'test-cases', '--text', '- [ ] One');
  project.refused('changed-since-read', 'write', run, 'plan', '--text', planText());
  assert.match(project.ok('show', '--run', run).brief, /Mind the gifts/);
  project.ok('write', run, 'plan', '--text', `${planText()}\nMind the gifts, too.\n`);
});

test('a worker may tick steps and add cases, and nothing else of what was approved', async () => {
  const { project, id, run: planner } = await planning();
  project.ok('write', planner, 'plan', '--text', planText().replaceAll('* [ ]', '1.'));
  project.ok('write', planner, 'test-cases', '--text', '- [ ] Two prices\n');
  await project.approve(id);
  project.refused('run-ended', 'write', planner, 'plan', '--text', planText('["**"]'));
  const { run } = project.ok('claim', id);
  project.refused('plan-approved', 'write', run, 'plan', '--text', planText('["**"]'));
  project.ok('write', run, 'test-cases', '--text', '- [ ] No prices');
  project.ok('write', run, 'progress', '--text', 'Next: the code.', '--step', '1');
  project.ok('release', run, '--reason', 'Evening.');
  project.commit();
  assert.match(project.clone().ok('claim', id).brief, /step 2 of 2[^]*Two prices[^]*No prices[^]*Next: the code/);
});

test('each part of the contract needs a new approval when it changes, and a run obeys the sealed one', async () => {
  const project = Project.create();
  const id = await project.planned('Count', 'scope: [src/**]', '--body', 'Up to 10.');
  assert.match((await project.detail(id)).approval!.warnings.join(), /No test file is in the scope/);
  const edits = [
    [project.itemFile(id), 'Up to 10', 'Up to 100'],
    [project.itemFile(id), 'title: Count', 'title: Sum'],
    [project.itemFile(id, 'plan.md'), 'src/**', '"**"'],
    [project.itemFile(id, 'plan.md'), 'scope', 'tdd: none\nscope'],
    ['.gateboard/config.yml', 'test: npm', 'test: echo npm'],
    ['.gateboard/config.yml', 'knownFailures: []', 'knownFailures: [all]'],
  ] as const;
  for (const [file, from, to] of edits) {
    const text = project.read(file);
    project.edit(file, from, to);
    project.refused('changed-since-approval', 'claim', id);
    project.write(file, text);
  }
  const { run } = project.ok('claim', id);
  project.edit(...edits[3]);
  project.refused('no-red', 'report', run, '--summary', 'Done.');
});

test('a decision is refused when the item changed after the person looked', async () => {
  const project = Project.create();
  const id = await project.accepted('Count');
  const seen = project.card(id);
  project.write(project.itemFile(id, 'plan.md'), '---\ntest: echo fine\n---\n');
  await assert.rejects(project.move(id, 'submitted', { cards: [seen] }), { code: 'changed' });
});

test('help outlines the JSON that a flag takes', () => {
  const project = Project.create();
  const help = (verb: string) => project.run([verb, '--help']).stdout;
  assert.match(help('hold'), /--questions takes \[\{"prompt": string, .*"options"\?: \[\{"label": string, "effect": /);
  assert.match(help('report'), /--verdicts takes \[\{"verdict": "pass"\|"fail"\|"unsure", "why": string\}\]/);
});

test('a malformed questionnaire is refused with what to mend', async () => {
  const { project, run } = await planning();
  const option = (label: string, more = {}) => ({ label, effect: 'e', cost: 'c', ...more });
  const flawed = [
    ['bad-questions', /1 to 8 questions/, Array(9).fill({ prompt: 'Why?' })],
    ['usage', /questions\[0\].options\[0\] must be \{label, effect, cost/, [{ prompt: 'Which?', options: ['A', 'B'] }]],
    [
      'usage',
      /options\[1\].cost is missing/,
      [{ prompt: 'Which?', options: [option('A'), option('B', { cost: undefined })] }],
    ],
    ['bad-questions', /two options with one label/, [{ prompt: 'Which?', options: [option('A'), option('a')] }]],
    [
      'bad-questions',
      /only one/,
      [{ prompt: 'Which?', options: ['A', 'B'].map((label) => option(label, { recommended: true })) }],
    ],
  ] as const;
  for (const [code, message, questions] of flawed) {
    assert.match(
      project.refused(code, 'hold', run, '--reason', 'Unclear.', '--questions', JSON.stringify(questions)).message,
      message,
    );
  }
});

test('an answered question is found by search, with who asked and why', async () => {
  const { project, id, run } = await planning();
  project.ok('hold', run, '--question', 'Do vouchers count?', '--reason', 'Unclear.');
  await assert.rejects(project.approve(id), { code: 'held' });
  await project.answer(id, 'Never', { reason: 'They are not shipped' });
  const [{ question, answer, why, askedBy, answeredBy }] = project.ok('list', '--query', 'vouch').decisions;
  assert.deepEqual(
    [question, answer, why, answeredBy],
    ['Do vouchers count?', 'Never', 'They are not shipped', 'Owner'],
  );
  assert.equal(askedBy, project.item(id).history.state.closedHolds[0]!.hold.by);
});

test('a verifier gives one verdict for each criterion, and changes nothing', async () => {
  const project = Project.create();
  const id = await quickChange(project.board, project.person, 'Add a notice', 'none');
  project.refused('wrong-status', 'claim', id, '--for', 'verify');
  project.ok('report', project.ok('claim', id).run, '--summary', 'Done.');
  const { run } = project.ok('claim', '--for', 'verify');
  project.refused('read-only-run', 'write', run, 'progress', '--text', 'Fine.');
  project.refused('bad-verdicts', 'report', run, '--summary', 'No.');
  project.ok('report', run, '--summary', 'No.', '--verdicts', '[{"verdict":"fail","why":"No file changed."}]');
  assert.deepEqual((await project.detail(id)).review!.verifications[0]!.verdicts, [
    { criterion: 'Add a notice', verdict: 'fail', why: 'No file changed.' },
  ]);
  assert.deepEqual([project.card(id).status, project.needs(id)], ['in-progress', ['review']]);
});
