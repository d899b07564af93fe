// A brief quotes past decisions from a cache of its own, without reading the other items.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { addByHand, decided, emptyBoard } from './boards';

const QUESTION = 'Which currency do invoices use?';
const cache = (project, kind = '') => path.join(project.board.localDir, 'cache', kind);

async function briefOn(project, title) {
  const id = addByHand(project, `REQ-${Math.random().toString().slice(2, 9)}`, `title: ${title}`);
  await project.move(id, 'accepted');
  return project.ok('claim', id, '--for', 'plan').brief;
}

test('an answer reaches the next brief, and stops when its seal is broken', async () => {
  const project = await emptyBoard();
  const id = await decided(project, 'Send invoices', QUESTION, 'Always francs');
  fs.rmSync(cache(project, 'cards'), { recursive: true, force: true });
  assert.match(await briefOn(project, 'Show the currency on invoices'), /Always francs/);
  assert.doesNotMatch(await briefOn(project, 'Resize avatars'), /francs/);
  assert.equal(fs.existsSync(cache(project, 'cards')), false, 'the index was not needed');
  project.edit(project.itemFile(id, 'log.jsonl'), 'Always francs', 'Always pounds');
  assert.doesNotMatch(await briefOn(project, 'Print the currency on invoices'), /francs|pounds/);
});

test("a teammate's answers are there in a fresh clone, after a pull, and after damage to the cache", async () => {
  const project = await emptyBoard();
  await decided(project, 'Send invoices', QUESTION, 'Always francs');
  project.commit();
  const clone = project.clone();
  clone.person = project.person;
  assert.match(await briefOn(clone, 'Show the currency on invoices'), /Always francs/);

  await decided(project, 'Crop avatars', 'Which shape do avatars have?', 'Round ones');
  project.commit();
  clone.git('pull', '-q', '--ff-only');
  assert.match(await briefOn(clone, 'Resize avatars'), /Round ones/);

  for (const name of fs.readdirSync(cache(clone, 'decisions')))
    fs.truncateSync(path.join(cache(clone, 'decisions'), name), 100);
  assert.match(await briefOn(clone, 'Upload avatars'), /Round ones/);
});
