import assert from 'node:assert/strict';
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import test from 'node:test';
import { explainClaim } from '../../src/core/wording/sharing';
import { diagnose } from '../../src/operations/doctor';
import { takeOverClaim } from '../../src/operations/person/sharing';
import { withLock } from '../../src/store/lock';
import { until } from '../rig/until';
import { CLI, Project } from '../support/project';
import { type Clone, REF, type Remote, remoteWith } from './team';

const template = remoteWith(2);

async function team() {
  const { remote: original, ids } = await template;
  const remote = original.copy();
  return { remote, ann: remote.cloneFor('Ann'), first: ids[0]!, notes: new Project() };
}

/** The claim goes on, and both the agent and the card get the cause and the cure. */
async function claimUnshared(clone: Clone, words: RegExp) {
  const reply = await clone.call('claim');
  assert.equal(reply.claim?.state, 'unshared', reply.message);
  assert.match(reply.text, words);
  assert.match(explainClaim((await clone.claimOn(reply.id))!), words);
  assert.equal(clone.card(reply.id).status, 'in-progress');
  return reply;
}

async function doctorOn(clone: Clone) {
  const { checks } = await diagnose(clone.root, { runTests: false, signal: new AbortController().signal });
  const { level, text } = checks.find(({ name }) => name === 'Shared claims')!;
  return `${level} ${text}`;
}

const pidIn = async (notes: Project) => Number(await until('a pid', () => notes.exists('pid') && notes.read('pid')));

function hasEnded(pid: number) {
  const table = execFileSync('ps', ['-A', '-o', 'pid=', '-o', 'stat='], { encoding: 'utf8' });
  return !new RegExp(`^ *${pid} +[^Z ]`, 'm').test(table);
}

function putOnRef(remote: Remote, text: string) {
  const git = (input: string, ...args: string[]) =>
    execFileSync('git', args, { cwd: remote.root, input, encoding: 'utf8' }).trim();
  const tree = git(`100644 blob ${git(text, 'hash-object', '-w', '--stdin')}\tclaims.json\n`, 'mktree');
  const commit = git('x', '-c', 'user.name=X', '-c', 'user.email=x@example.invalid', 'commit-tree', tree);
  remote.git('update-ref', REF, commit);
  return commit;
}

test('while the remote is down claims go on, and are shared when it is back, where a clash is shown', async () => {
  const { remote, ann, first } = await team();
  const bob = remote.cloneFor('Bob');
  fs.renameSync(remote.root, `${remote.root}-away`);
  for (const clone of [ann, bob]) await claimUnshared(clone, /origin could not be reached.*git ls-remote origin/);
  assert.match(await doctorOn(ann), /^fault origin could not be reached/);
  fs.renameSync(`${remote.root}-away`, remote.root);
  await bob.refresh();
  await ann.refresh();
  assert.deepEqual(remote.holders(), [`${first} Bob`]);
  const clash = (await ann.claimOn(first))!;
  assert.deepEqual([(await bob.claimOn(first))?.state, clash.state, clash.name], ['ours', 'clash', 'Bob']);
  assert.match(await doctorOn(bob), /^ok refs\/gateboard\/claims on .* lists 1 claim\.$/);

  await takeOverClaim(ann.board, ann.person, { id: first, claim: clash.id });
  assert.deepEqual([remote.holders(), (await ann.claimOn(first))?.state], [[`${first} Ann`], 'ours']);
});

test('a remote that refuses the ref, or cannot lock it, leaves a claim that can be reported, and that is shared later', async () => {
  const { remote, ann, first } = await team();
  remote.hook('pre-receive', 'echo "Only branches here" >&2; exit 1');
  const { run } = await claimUnshared(
    ann,
    /origin refused the claims.*Only branches here.*allow forced pushes to refs/,
  );
  assert.match(await doctorOn(ann), /^fault origin refused the claims/);
  remote.hook('pre-receive', 'exit 0');
  remote.write(`${REF}.lock`, '');
  ann.append('README.md', 'More\n');
  const report = await ann.call('report', { run, summary: 'Done.' });
  assert.equal(report.outcome, 'reported');
  assert.match(report.text, /This claim is unshared.*delete refs\/gateboard\/claims\.lock/);
  fs.rmSync(remote.path(`${REF}.lock`));
  await ann.refresh();
  assert.deepEqual([remote.holders(), (await ann.claimOn(first))?.state], [[`${first} Ann`], 'ours']);
});

test('a clone that has lost a race does not take the item unshared when the remote then fails', async () => {
  const { remote, ann, first, notes } = await team();
  const bob = remote.cloneFor('Bob');
  const down = notes.path('down');
  ann.losesRaceTo(bob, first, `touch '${down}'`);
  ann.git('config', 'remote.origin.uploadpack', ann.script('flaky', `[ ! -e '${down}' ] && git upload-pack "$@"`));
  assert.equal((await ann.call('claim')).code, 'busy');
  assert.deepEqual([remote.holders(), ann.card(first).status], [[`${first} Bob`], 'planned']);
});

test('a list that is replaced in the middle of a fetch over http is read again', async (t) => {
  const { remote, ann, first } = await team();
  const claim = { item: first, for: 'implement', id: randomUUID(), name: 'Eve', at: new Date().toISOString() };
  putOnRef(remote, JSON.stringify({ v: 1, claims: [] }));
  let replaced = '';
  const server = http.createServer(async (request, response) => {
    const isAdvert = request.method === 'GET';
    if (!isAdvert) replaced ||= putOnRef(remote, JSON.stringify({ v: 1, claims: [claim] }));
    const args = ['upload-pack', '--stateless-rpc', ...(isAdvert ? ['--advertise-refs'] : []), remote.root];
    const { stdout } = spawnSync('git', args, { input: await buffer(request) });
    response.setHeader('Content-Type', `application/x-git-upload-pack-${isAdvert ? 'advertisement' : 'result'}`);
    response.end(Buffer.concat([Buffer.from(isAdvert ? '001e# service=git-upload-pack\n0000' : ''), stdout]));
  });
  t.after(() => server.close());
  await once(server.listen(0, '127.0.0.1'), 'listening');
  ann.git('config', 'http.proxy', '');
  ann.git('remote', 'set-url', 'origin', `http://127.0.0.1:${(server.address() as AddressInfo).port}/cart.git`);
  const reply = await ann.call('claim', { id: first });
  assert.equal(reply.code, 'claimed', reply.claim?.note);
});

for (const hook of ['pre-receive', 'post-receive']) {
  test(`a claim that is killed in the remote's ${hook} leaves no process, and a board that says what is unshared`, async () => {
    const { remote, ann, first, notes } = await team();
    remote.hook(hook, `echo $$ > '${notes.path('pid')}'; exec sleep 60`);
    const claiming = spawn(process.execPath, [CLI, 'claim'], { cwd: ann.root, stdio: 'ignore' });
    const pid = await pidIn(notes);
    claiming.kill('SIGKILL');
    await once(claiming, 'exit');
    await until('the push to end', () => hasEnded(pid), 20_000);
    remote.hook(hook, 'exit 0');
    assert.deepEqual(remote.holders(), hook === 'pre-receive' ? [] : [`${first} Ann`]);
    assert.equal(ann.card(first).status, 'planned');
    assert.match(explainClaim((await ann.claimOn(first))!), /unshared: origin may still list it.*was cut short/);

    await ann.refresh();
    assert.deepEqual([remote.holders(), await ann.claimOn(first)], [[], undefined]);
    assert.equal((await ann.call('claim')).claim.state, 'ours');
  });
}

test("a remote that never answers is given up with all its processes, and the board's lock is free meanwhile", async () => {
  const { ann, notes } = await team();
  ann.git('config', 'remote.origin.uploadpack', ann.script('hang', `echo $$ > '${notes.path('pid')}'; exec sleep 600`));
  const claiming = claimUnshared(ann, /origin did not answer within 8 seconds/);
  const pid = await pidIn(notes);
  assert.equal(await withLock(ann.board, () => hasEnded(pid)), false);
  await claiming;
  await until('the fetch to end', () => hasEnded(pid), 5000);
});

test('nobody is asked for a password, over http or ssh, and a stored one is used but not shown', async (t) => {
  const { remote, ann, notes } = await team();
  const given: (string | undefined)[] = [];
  const server = http.createServer((request, response) => {
    given.push(request.headers.authorization);
    response.writeHead(401, { 'WWW-Authenticate': 'Basic realm="team"' }).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const askpass = ann.script('askpass', `touch '${notes.path('asked')}'; echo secret`);
  Object.assign(process.env, { GIT_ASKPASS: askpass, SSH_ASKPASS: askpass });
  t.after(() => {
    server.close();
    delete process.env.GIT_ASKPASS;
    delete process.env.SSH_ASKPASS;
  });
  const helper = ann.script(
    'helper',
    `echo "$GCM_INTERACTIVE $(git config credential.interactive)" > '${notes.path('helper')}'`,
  );
  const address = `127.0.0.1:${(server.address() as AddressInfo).port}/cart.git`;
  ann.append(
    '.git/config',
    `[core]\naskPass = ${askpass}\n[http]\nproxy =\n[credential]\nhelper =\nhelper = ${helper}\n`,
  );
  ann.git('remote', 'set-url', 'origin', `http://${address}`);
  const { id } = await claimUnshared(ann, /origin wants a sign-in.*credential helper/);
  assert.equal(notes.read('helper'), 'never false\n');
  ann.git('remote', 'set-url', 'origin', `http://ann:hunter2@${address}`);
  await ann.refresh();
  assert.ok(given.includes(`Basic ${btoa('ann:hunter2')}`));
  assert.doesNotMatch(JSON.stringify(await ann.claimOn(id)), /hunter2/);

  const bob = remote.cloneFor('Bob');
  const ssh = `echo "$SSH_ASKPASS_REQUIRE $*" > '${notes.path('ssh')}'; echo 'Permission denied (publickey).' >&2; exit 255`;
  bob.git('config', 'core.sshCommand', `${bob.script('ssh', ssh)} -i key`);
  bob.git('remote', 'set-url', 'origin', 'git@example.invalid:cart.git');
  await claimUnshared(bob, /origin wants a sign-in/);
  assert.match(notes.read('ssh'), /^never -oBatchMode=yes -i key /);
  assert.equal(notes.exists('asked'), false);
});

test('a name that this clone has no remote for is not taken for a path', async () => {
  const { remote, ann } = await team();
  ann.git('remote', 'rename', 'origin', 'upstream');
  fs.symlinkSync(remote.root, ann.path('origin'));
  await claimUnshared(ann, /no remote named origin/);
  assert.deepEqual(remote.holders(), []);
});

test('a ref that holds something else is left as it is, and a name from it is one short line', async () => {
  const { remote, ann, first } = await team();
  const claim = { item: first, for: 'implement', id: randomUUID(), name: 'Eve', at: new Date().toISOString() };
  const list = (claims: object[], v = 1) => JSON.stringify({ v, claims });
  putOnRef(remote, list([{ ...claim, name: `Eve\n\x1b[31m${'long '.repeat(1000)}` }]));
  await ann.refresh();
  assert.match((await ann.claimOn(first))!.name, /^Eve \ufffd\[31m(long ?)+.{0,4}…$/);
  assert.ok((await ann.claimOn(first))!.name.length <= 60);

  const done = { event: '0'.repeat(64), at: new Date(Date.now() - 31 * 24 * 3600_000).toISOString() };
  putOnRef(remote, list([{ ...claim, done }]));
  const { id } = await ann.call('claim');
  assert.equal(id, first, 'a done of over 30 days ago keeps nobody out');
  for (const text of ['Hello', list([claim], 2), list([{ ...claim, at: 'soon' }]), list([]) + ' '.repeat(20_000_000)]) {
    const commit = putOnRef(remote, text);
    await ann.refresh();
    assert.match((await ann.claimOn(id))?.trouble?.message ?? '', /is not a list of claims/);
    assert.equal(remote.git('rev-parse', REF), commit);
    putOnRef(remote, list([]));
    await ann.refresh();
    assert.deepEqual(remote.holders(), [`${id} Ann`]);
  }
});
