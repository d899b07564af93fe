import assert from 'node:assert/strict';
import { test } from 'node:test';
import { acceptanceOf } from '../../src/core/documents/plan';
import { checkBoard } from '../../src/operations/check';
import { Desk } from '../changes/desk';

test('a list flag takes several values, and a typed backslash-n breaks the line', async () => {
  const desk = Desk.usual();
  const others = [await desk.accepted('A'), await desk.accepted('B'), await desk.accepted('C')] as const;
  const body = String.raw`导出。\n\n## 验收说明\n\n- CSV 能打开\n- 空表也可以`;
  const { id, note } = desk.ok(
    'submit',
    'Export',
    '--depends-on',
    others[0],
    others[1],
    '--body',
    body,
    '--depends-on',
    others[2],
  );
  assert.deepEqual(desk.item(id).file.dependsOn, others);
  assert.deepEqual(acceptanceOf(desk.item(id).file.body, ''), ['CSV 能打开', '空表也可以']);
  assert.match(note, /--body was read as a line break/);

  const { run, id: held } = await desk.begin();
  const refusal = (...words: string[]) => desk.refused('usage', 'hold', '--reason', 'Unsure', ...words).message;
  assert.match(refusal(run, '--question', 'Which', 'way'), /Put quotes around/);
  assert.match(refusal('--question', 'Q', '--paths', 'a.txt', 'b.txt', run), /which is the run/);
  desk.ok('hold', run, '--paths', 'a.txt', 'b.txt', '--question', 'Which way?', 'How far?', '--reason', 'Unsure');
  const [hold] = desk.item(held).history.state.holds;
  assert.deepEqual(hold?.paths, ['a.txt', 'b.txt']);
  assert.deepEqual(
    hold.questions.map(({ prompt }) => prompt),
    ['Which way?', 'How far?'],
  );
});

test('a misspelt key is told to the planner and shown on the card, until the item is finished', async () => {
  const desk = Desk.usual();
  const id = await desk.accepted('Export');
  const { run } = (await desk.tool('claim', { id, for: 'plan' })).data as { run: string };
  const { text } = await desk.tool('write', { run, document: 'plan', text: '---\ntdd: none\nscopes: [src/**]\n---\n' });
  assert.match(text, /line 3.*"scopes" is ignored, and looks like a misspelt "scope"/);
  assert.deepEqual(
    desk.card(id).problems.map(({ file, line }) => [file, line]),
    [['plan.md', 3]],
  );
  await desk.drop(id);
  assert.deepEqual(checkBoard(desk.board).problems, []);
});

test('an item whose front matter is displaced is broken, and nothing is written to it', async () => {
  const desk = Desk.usual();
  const id = await desk.accepted('Export');
  const text = `A note\n${desk.read(desk.itemFile(id))}`;
  desk.write(desk.itemFile(id), text);
  assert.deepEqual(
    desk.card(id).needs.map(({ kind }) => kind),
    ['broken'],
  );
  await assert.rejects(desk.drop(id), /above the front matter/);
  assert.equal(desk.read(desk.itemFile(id)), text);
});
