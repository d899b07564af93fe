import assert from 'node:assert/strict';
import { test } from 'node:test';
import { undo } from '../../src/operations/person/move';
import { requeue, stopRun } from '../../src/operations/person/runs';
import { chats, readChat } from '../../src/store/chats';
import { recordAgentEvent } from '../../src/store/item-writer';
import { COUNT_TEST, Project } from '../support/project';
import { allowed, Chat, denied } from './chat';

const TOLD = /^Gateboard: The person stopped RUN-\w+ on REQ-\w+\. End your turn/;

const stop = (project: Project, id: string) => stopRun(project.board, project.person, id, project.card(id).runs[0].run);
const putBack = (project: Project, id: string) => requeue(project.board, project.person, project.card(id));

test('a stopped chat is told so, and its item waits for the person, with its work and its red', async () => {
  const project = Project.create();
  const id = await project.planned('Count');
  const chat = new Chat(project);
  const run = await chat.claim(id);
  await chat.edit('test/count.test.js', COUNT_TEST);
  assert.equal(project.ok('test', run).outcome, 'red');
  await stop(project, id);

  await denied(chat.askToEdit('src/cart.js'), TOLD);
  await denied(chat.askToRun('ls'), TOLD);
  await denied(chat.ask('gateboard_claim', {}), TOLD);
  await allowed(chat.read());
  assert.match(project.refused('run-ended', 'test', run).message, /The person stopped/);
  assert.match(project.refused('waiting-on-you', 'claim', id).message, /The person stopped/);
  project.refused('waiting-on-you', 'claim');
  assert.deepEqual([project.needs(id), project.card(id).readyFor], [['stopped'], undefined]);

  await putBack(project, id);
  assert.deepEqual([project.needs(id), project.card(id).readyFor], [[], 'implement']);
  await assert.rejects(putBack(project, id), /not stopped/);
  await chat.claim(id);
  assert.equal(project.read('test/count.test.js'), COUNT_TEST);
  await allowed(chat.askToEdit('src/cart.js'));
});

test('a stopped verification leaves the review, and its chat is told even if the item is put back first', async () => {
  const project = Project.create();
  const id = await project.planned('Count', 'tdd: none');
  project.ok('report', project.ok('claim', id).run, '--summary', 'Nothing was needed.');
  const verifier = new Chat(project);
  await verifier.claim(id, 'verify');
  await stop(project, id);
  assert.deepEqual(project.needs(id), ['stopped', 'review']);
  project.refused('waiting-on-you', 'claim', id, '--for', 'verify');
  await putBack(project, id);
  assert.deepEqual([project.needs(id), project.card(id).readyFor], [['review'], 'verify']);
  await denied(verifier.askToRun('ls'), TOLD);
  await allowed(verifier.askToRun('ls'));
});

test('a stopped chat is free once the person speaks in it, or its turn has ended, but its item is not', async () => {
  const project = Project.create();
  const id = await project.accepted('Count');
  const chat = new Chat(project);
  await chat.claim(id, 'plan');
  await stop(project, id);
  await chat.send('UserPromptSubmit', { prompt: 'List the files instead.' });
  await allowed(chat.askToRun('ls'));
  project.refused('waiting-on-you', 'claim', id, '--for', 'plan');

  await putBack(project, id);
  await chat.claim(id, 'plan');
  await stop(project, id);
  await denied(chat.askToRun('ls'), TOLD);
  chats.write(project.board, { ...readChat(project.board, chat.id), toldOfStopAt: Date.now() - 61_000 }, chat.id);
  await allowed(chat.askToRun('ls'));
  assert.deepEqual(project.needs(id), ['stopped']);
});

test('a claim that follows a stop in a log of the release still counts, and Undo of a drop leaves it stopped', async () => {
  const project = Project.create();
  const id = await project.planned('Count');
  project.ok('claim', id);
  await stop(project, id);
  await undo(project.board, project.person, await project.move(id, 'dropped', { note: 'No.' }));
  assert.deepEqual(project.needs(id), ['stopped']);
  const data = { run: 'RUN-AAAAAA', for: 'implement' } as const;
  await recordAgentEvent(project.board, project.item(id), 'Release', { type: 'claimed', data });
  assert.deepEqual([project.card(id).status, project.needs(id)], ['in-progress', []]);
});
