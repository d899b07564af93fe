import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { connectedHosts } from '../../src/operations/connect/guard-state';
import { runningJobs } from '../../src/runs/jobs/records';
import { leasesIn } from '../../src/store/leases';
import { Chat } from '../hook/chat';
import { until } from '../rig/until';
import { CART, CLI, Project } from '../support/project';
import { connectedHome, runIn } from './agents';

async function clientIn(t, { root }: Project, name = 'Some Agent') {
  const client = new Client({ name, version: '1' });
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [CLI, 'mcp'], cwd: root }));
  t.after(() => client.close());
  const call = async (verb: string, input = {}, signal?: AbortSignal) => {
    const { content, isError } = await client.callTool({ name: `gateboard_${verb}`, arguments: input }, undefined, {
      signal,
    });
    return { text: content[0].text as string, isError };
  };
  return { client, call };
}

test('it lists ten tools in under 7,000 bytes where there is no board, and finds one that is set up later', async (t) => {
  const project = Project.create(CART, { init: false });
  const { client, call } = await clientIn(t, project);
  const listed = await client.listTools();
  const bytes = Buffer.byteLength(JSON.stringify(listed));
  t.diagnostic(`tools/list is ${bytes} bytes`);
  assert.ok(bytes < 7000, `${bytes} bytes`);
  assert.equal(
    listed.tools.map(({ name }) => name.replace('gateboard_', '')).join(' '),
    'list show submit claim write test report hold release batch',
  );

  assert.match((await call('list')).text, /^Refused \(no-board\)/);
  project.ok('init');
  assert.equal((await call('submit', { title: 'Later' })).isError, false);
  assert.match((await call('list')).text, /Later/);
  await assert.rejects(call('approve'), /No such tool/);
});

test('the client names the agent, wrong input is a refusal, and a long reply comes in pages', async (t) => {
  const project = Project.create();
  const id = await project.planned('Long', 'tdd: none', '--body', 'A line of the description.\n'.repeat(2000));
  const { call } = await clientIn(t, project);
  const wrong = await call('claim', { for: 'deploy' });
  assert.equal(wrong.isError, true);
  assert.match(wrong.text, /^Refused \(usage\)[^]*Next: /);
  const { text } = await call('claim', { id });
  assert.match(text, /^RUN-[^]*This is page 1 of 3/);
  assert.ok(Buffer.byteLength(text) <= 24 * 1024);
  assert.equal(leasesIn(project.board, 'live')[0].agent, 'Some Agent');
});

test('cancelling a call ends its tests, and a client that leaves while it waits claims nothing', async (t) => {
  const project = Project.create(
    { ...CART, 'slow.js': 'setInterval(() => {}, 1000);\n' },
    { init: ['--test', 'node slow.js'] },
  );
  const [first, second] = [await project.planned('First'), await project.planned('Second')];
  const { call } = await clientIn(t, project);
  const run = runIn((await call('claim', { id: first })).text);
  const cancel = new AbortController();
  const testing = assert.rejects(call('test', { run, seconds: 600 }, cancel.signal));
  await until('the tests to start', () => runningJobs(project.board)[0]);
  cancel.abort();
  await testing;
  await until('the tests to end', () => !runningJobs(project.board)[0]);

  const other = await clientIn(t, project);
  const waiting = other.call('claim', { id: second, wait: true }).catch(() => undefined);
  await other.call('list');
  const closed = other.client.close();
  await call('release', { run, reason: 'Too slow.' });
  await Promise.all([closed, waiting]);
  assert.deepEqual(leasesIn(project.board, 'live'), []);
});

test('a wait that is longer than the client would bear is answered in time, and the tests go on', async (t) => {
  const project = Project.create(
    { ...CART, 'slow.js': 'setInterval(() => {}, 1000);\n' },
    { init: ['--test', 'node slow.js'] },
  );
  const { call } = await clientIn(t, project);
  const run = runIn((await call('claim', { id: await project.planned('First') })).text);
  t.after(() => project.ok('release', run, '--reason', 'Too slow.'));
  assert.match((await call('test', { run, seconds: 600 })).text, /still running/);
  assert.equal(runningJobs(project.board)[0]?.run, run);
});

test('a claim that the hook saw counts as seen beside other calls, and one that it missed does not', async (t) => {
  const project = Project.create();
  const [first, second] = [await project.accepted('Coupons'), await project.accepted('Refunds')];
  connectedHome(project, 'claude');
  const chat = Object.assign(new Chat(project), { host: 'claude' });
  const { call } = await clientIn(t, project, 'claude-code');
  const state = () => connectedHosts(project.board).find(({ id }) => id === 'claude').state;

  await chat.ask('mcp__gateboard__gateboard_claim', { id: first, for: 'plan' });
  await chat.read();
  await call('claim', { id: first, for: 'plan' });
  assert.equal(state(), 'guarded');
  assert.ok(!(await call('claim', { id: second, for: 'plan' })).isError);
  assert.equal(state(), 'off');
});
