import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { chatOfRun } from '../../src/store/chats';
import { leasesIn, liveLease, saveLease } from '../../src/store/leases';
import { connect, connectedHome } from '../hosts/agents';
import { until } from '../rig/until';
import { Project } from '../support/project';
import { allowed, Chat, denied } from './chat';

const PLAN = 'scope: [src/**]\ntdd: none';

function silentForAMinute(project: Project) {
  const [leases, then] = [path.join(project.board.localDir, 'open-runs.v2'), new Date(Date.now() - 60_000)];
  for (const name of fs.readdirSync(leases, { recursive: true })) fs.utimesSync(path.join(leases, name), then, then);
}

test("a run's rights belong to the chat that claimed it, until it ends", async () => {
  const project = Project.create();
  const id = await project.planned('Discounts', PLAN);
  const [first, second] = [new Chat(project), new Chat(project)];
  await denied(first.askToEdit('src/cart.js'), /no run/);
  const run = await first.claim(id);
  assert.equal(chatOfRun(project.board, run), first.id);
  await allowed(first.askToEdit('src/cart.js'));
  await denied(first.askToEdit('README.md'), /outside the approved scope/);
  await denied(first.ask('mcp__gateboard__gateboard_claim', { for: 'plan' }), /one run at a time/);
  await denied(second.askToEdit('src/cart.js'), /no run/);
  await denied(second.ask('gateboard_report', { run: ` ${run.toLowerCase()}` }), /another chat/);
  await denied(second.askToRun(`gateboard show --run ${run}`), /another chat/);
  await denied(second.askToRun(`gateboard release --reason x ${run}`), /another chat/);
  await denied(second.askToRun('gateboard claim; gateboard claim'), /more than once/);

  project.ok('report', run, '--summary', 'Nothing was needed.');
  await denied(first.askToEdit('src/cart.js'), /no run/);
  await denied(first.ask('gateboard_claim', { id: id.slice(4, 8), for: 'verify' }), /may not verify/);
  await denied(first.askToRun('gateboard claim --for=Verify'), /may not verify/);
  await second.claim(id, 'verify');
  await allowed(second.askToRun('ls'));
  await denied(second.askToRun('npm test'), /verifying/);
  await project.move(id, 'done');
  await allowed(first.askToRun('gateboard claim --for verify'));
});

test('a chat with a new id is told how to take its run up, and gets it unless the old one is still at work', async () => {
  const project = Project.create();
  const [before, after] = [new Chat(project), new Chat(project)];
  const run = await before.claim(await project.planned('Discounts', PLAN));
  await denied(after.askToEdit('src/cart.js'), new RegExp(`take ${run} up: call gateboard_claim`));
  const takeUp = async () => {
    const end = await after.begin('gateboard_claim', { run });
    const reply = await project.start('claim', '--run', run);
    await end(reply);
    return reply;
  };

  let refusal;
  void takeUp().then((reply) => (refusal = reply));
  await until('the refusal', async () => (await allowed(before.askToEdit('src/cart.js')), refusal));
  assert.match(refusal.error.message, /Another chat is still at work/);
  await denied(after.askToEdit('src/cart.js'), /no run/);

  const endOfBuild = await before.begin('Bash', { command: 'make' });
  silentForAMinute(project);
  assert.match((await takeUp()).error.message, /still at work/);
  await endOfBuild();

  silentForAMinute(project);
  assert.match((await takeUp()).brief, /Discounts/);
  await allowed(after.askToEdit('src/cart.js'));
  await denied(before.askToEdit('src/cart.js'), /no run/);
});

test('a client with no hook keeps its run while it calls the board, and a worker keeps it anyway', async () => {
  const project = Project.create();
  const { run } = project.ok('claim', await project.accepted('Coupons'), '--for', 'plan');
  let refusal;
  void project.start('claim', '--run', run).then((reply) => (refusal = reply));
  await until('the refusal', async () => (await project.start('show', '--run', run), refusal));
  assert.match(refusal.error.message, /still at work/);

  saveLease(project.board, { ...liveLease(project.board, run), worker: 'first' });
  silentForAMinute(project);
  assert.match(project.refused('claimed', 'claim', '--run', run).message, /belongs to a worker/);
});

test('a planner may not start a subagent that the guard could not tell for its own', async () => {
  const project = Project.create();
  const HOME = connectedHome(project, 'claude');
  const chat = Object.assign(new Chat(project), { host: 'claude', env: { HOME, COPILOT_PROJECT_DIR: project.root } });
  await chat.claim(await project.accepted('Coupons'), 'plan');
  await denied(chat.ask('Agent', { prompt: 'Explore.' }), /is planning/);
  connect(project, HOME, ['copilot']);
  chat.host = 'copilot';
  await allowed(chat.ask('Agent', { prompt: 'Explore.' }));
});

test('a claim in a shell binds, whatever becomes of its output', async () => {
  const project = Project.create();
  for (const ending of ['', '--json', '| tail -1', '> /dev/null']) {
    const id = await project.planned(`Claimed with ${ending}`, PLAN);
    const chat = new Chat(project);
    await chat.run(`gateboard claim ${id} ${ending}`);
    const [{ run }] = leasesIn(project.board, 'live');
    assert.equal(chatOfRun(project.board, run), chat.id, ending);
    project.ok('release', run, '--reason', 'Next');
  }
});

test('the next edit is allowed when the reply reaches the hook late, or never', async () => {
  const project = Project.create();
  for (const replies of [true, false]) {
    const chat = new Chat(project);
    const id = await project.planned('Discounts', PLAN);
    const end = await chat.begin('gateboard_claim', { id });
    const { run, brief } = project.ok('claim', id);
    await Promise.all([allowed(chat.askToEdit('src/cart.js')), replies && end(brief)]);
    project.ok('release', run, '--reason', 'Next');
  }
});

test("two chats that claim at once never get each other's run", async () => {
  const project = Project.create();
  for (const title of ['One', 'Two', 'Three', 'Four']) await project.accepted(title);
  for (const hidden of [false, true]) {
    const chats = [new Chat(project), new Chat(project)];
    const ends = await Promise.all(chats.map((chat) => chat.begin('Bash', { command: 'gateboard claim --for plan' })));
    const claims = chats.map(() => project.ok('claim', '--for', 'plan')).reverse();
    await Promise.all(ends.flatMap((end, at) => [chats[at].read(), end({ stdout: hidden ? '' : claims[at].brief })]));
    const owners = () => claims.map(({ run }) => chatOfRun(project.board, run));
    if (hidden) {
      assert.deepEqual(owners(), [undefined, undefined]);
      for (const [at, chat] of chats.entries()) await allowed(chat.ask('gateboard_write', { run: claims[at].run }));
    }
    assert.deepEqual(owners(), [chats[0].id, chats[1].id]);
  }
});

test('a refused claim and an echoed run id bind nothing', async () => {
  const project = Project.create();
  const id = await project.planned('Discounts', PLAN);
  const [loser, echoer] = [new Chat(project), new Chat(project)];
  const command = `gateboard claim ${id}`;
  const end = await loser.begin('Bash', { command });
  const { run } = project.ok('claim', id);
  await end(loser.shell(command));
  await echoer.run(`${command} 2>/dev/null; echo '${run}: implement ${id}: Discounts'`);
  for (const chat of [loser, echoer]) {
    await chat.ask('gateboard_show', { run });
    await denied(chat.askToEdit('src/cart.js'), /no run/);
  }
  assert.equal(chatOfRun(project.board, run), undefined);
});

test('a chat whose plan ended in a hold stays restricted until it claims again', async () => {
  const project = Project.create();
  const chat = new Chat(project);
  const run = await chat.claim(await project.accepted('Coupons'), 'plan');
  await denied(chat.ask('read_file', { filePath: `${project.root}/../notes.txt` }), /outside the workspace/);
  project.ok('hold', run, '--question', 'Do coupons stack?', '--reason', 'It changes the total.');
  await denied(chat.askToRun('npm test'), /planning/);
  await allowed(chat.askToRun('ls'));
  await allowed(chat.ask('gateboard_batch', { for: 'plan' }));
  await allowed(chat.ask('runSubagent', {}));
  await denied(chat.askToRun('npm test'), /planning/);
  await chat.claim(await project.planned('Discounts', PLAN));
  await allowed(chat.askToRun('npm test'));
});
