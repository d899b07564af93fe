import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createDemo } from '../../scripts/demo';
import { checkBoard } from '../../src/operations/check';
import { readTrustedKeys, shareTrustedKeys } from '../../src/store/people';
import { Project } from '../support/project';

test('the demo has four things to decide, and a new key can decide them', async () => {
  const project = new Project();
  const { toApprove, toAnswer, proven, withFinding } = await createDemo(project.root);
  const ids = [toApprove, toAnswer, proven, withFinding];
  // As an editor does when it first opens a board, and makes its own key.
  shareTrustedKeys(project.board, [...readTrustedKeys(project.board), project.person.key]);

  assert.deepEqual(checkBoard(project.board).problems, []);
  assert.deepEqual(
    ids.map((id) => project.needs(id)),
    [['plan'], ['question'], ['review'], ['review']],
  );
  const [good, doubtful] = [(await project.detail(proven)).review!, (await project.detail(withFinding)).review!];
  assert.deepEqual([good.verdict.state, good.callouts], ['proven', []]);
  assert.deepEqual(
    [doubtful.verdict.state, doubtful.callouts.map(({ kind, at }) => [kind, at])],
    ['look', [['limit-untested', { path: 'src/shipping.js', line: 2 }]]],
  );

  await project.approve(toApprove);
  await project.answer(toAnswer, 'Once, on the total');
  await project.land(proven);
  await project.move(withFinding, 'planned', { note: 'Exactly 5,000 ships free.' });
  assert.deepEqual(
    ids.map((id) => [project.card(id).status, project.needs(id)]),
    ['planned', 'accepted', 'done', 'planned'].map((status) => [status, []]),
  );
  assert.match(project.git('show', 'HEAD:src/basket.js'), /RangeError/);
  assert.ok(!project.exists('src/shipping.js'));
});
