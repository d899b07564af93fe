import assert from 'node:assert/strict';
import fs from 'node:fs';
import test from 'node:test';
import { settleRemovedHistory } from '../../src/operations/person/recover';
import { publishKey, shareTrustedKeys } from '../../src/store/people';
import { Project, newPerson } from '../support/project';

const logOf = (project: Project, id: string) => project.itemFile(id, 'log.jsonl');
const linesOf = (project: Project, id: string) => project.read(logOf(project, id)).trimEnd().split('\n');

test('a forged decision opens nothing, is shown, and fails the check', async (t) => {
  const project = Project.create();
  shareTrustedKeys(project.board, [project.person.key]);
  const source = await project.planned('Same');
  const id = await project.planned('Same');
  const approval = JSON.parse(linesOf(project, id)[2]!);
  await project.move(id, 'accepted');
  project.ok('check');
  const honest = project.read(logOf(project, id));
  const parents = project.item(id).history.heads;
  const add = (event: object) => project.append(logOf(project, id), `${JSON.stringify(event)}\n`);

  const forgeries: Record<string, [code: string, forge: () => unknown]> = {
    unsealed: ['forged', () => add({ ...approval, parents, seal: undefined })],
    'copied from earlier in this item': ['forged', () => add({ ...approval, parents })],
    changed: ['forged', () => project.edit(logOf(project, id), /"to":"accepted"(?=.*\n$)/, '"to":"done"')],
    'copied from another item': ['foreign-events', () => add(JSON.parse(linesOf(project, source)[2]!))],
    "with another item's whole log": [
      'foreign-events',
      () => project.append(logOf(project, id), project.read(logOf(project, source))),
    ],
    "in place of this item's log": [
      'foreign-events',
      () => project.write(logOf(project, id), project.read(logOf(project, source))),
    ],
    'sealed with a key that a script added': [
      'unverified',
      () => {
        const script = Object.assign(new Project(project.root), { person: newPerson('Script') });
        publishKey(project.board, script.person);
        return script.approve(id);
      },
    ],
  };
  for (const [name, [code, forge]] of Object.entries(forgeries)) {
    await t.test(name, async () => {
      await forge();
      assert.equal(project.run(['claim', id]).status, 1);
      assert.notEqual(project.card(id).status, 'done');
      assert.ok(project.needs(id).includes(code === 'unverified' ? code : 'broken'));
      const check = project.run(['check', '--json']);
      assert.equal(check.status, 1);
      assert.ok(JSON.parse(check.stdout).problems.some((problem) => problem.id === id && problem.code === code));
      project.write(logOf(project, id), honest);
    });
  }
});

test('a repeated line changes nothing, and a forged one can be deleted after later decisions', async () => {
  const project = Project.create();
  const id = await project.planned('Count');
  const approval = linesOf(project, id)[2]!;
  await project.move(id, 'accepted');
  const forged = `${JSON.stringify({ ...JSON.parse(approval), parents: project.item(id).history.heads })}\n`;
  project.append(logOf(project, id), `${approval}\n${forged}`);
  assert.equal(project.card(id).status, 'accepted');
  await project.approve(id);
  project.edit(logOf(project, id), forged, '');
  project.ok('check');
  project.ok('claim', id);
});

test('a copied folder is a new item, with none of the decisions', async () => {
  const project = Project.create();
  const id = await project.planned('Count');
  fs.cpSync(project.path(`.gateboard/items/${id}`), project.path('.gateboard/items/REQ-C0PY0'), { recursive: true });
  assert.deepEqual([project.card(id).status, project.card('REQ-C0PY0').status], ['planned', 'submitted']);
  await project.move('REQ-C0PY0', 'accepted');
  assert.equal(project.card('REQ-C0PY0').status, 'accepted');
});

test('a hold or a send-back that is cut from the log is caught, and can be restored', async () => {
  const project = Project.create();
  const id = await project.planned('Count', 'tdd: none');
  const cutAndRestore = async (lines: number) => {
    project.write(logOf(project, id), `${linesOf(project, id).slice(0, -lines).join('\n')}\n`);
    assert.ok(project.needs(id).includes('removed'));
    project.refused('history-removed', 'claim', id);
    await assert.rejects(project.move(id, 'done', { note: 'Fine' }), { code: 'history-removed' });
    await settleRemovedHistory(project.board, id, true);
  };
  project.ok('hold', project.ok('claim', id).run, '--question', 'Which?', '--reason', 'Unclear.');
  await cutAndRestore(2);
  assert.deepEqual(project.needs(id), ['question']);
  await project.answer(id, 'That');
  project.ok('report', project.ok('claim', id).run, '--summary', 'Done.');
  await project.move(id, 'planned', { note: 'Not like that' });
  await cutAndRestore(1);
  assert.match(project.ok('claim', id).brief, /Not like that/);
});

test('a search and replace through a log does not hand out finished work again', async () => {
  const project = Project.create();
  const id = await project.planned('Count', 'tdd: none');
  project.ok('report', project.ok('claim', id).run, '--summary', 'Done.');
  await project.move(id, 'done');
  project.edit(logOf(project, id), '"for":"implement"', '"for":"build"');
  project.commit();
  project.clone().refused('foreign-events', 'claim', id);
  project.refused('history-removed', 'claim', id);
  await settleRemovedHistory(project.board, id, true);
  assert.equal(project.card(id).status, 'done');
});
