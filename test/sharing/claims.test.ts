import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { readConfig } from '../../src/core/documents/config';
import { bounded, MOST_CLAIMS } from '../../src/core/shared-claims';
import { giveAgain } from '../../src/operations/person/give-again';
import { putOnBranch } from '../../src/operations/person/put-on-branch';
import { destinations, letGoOfClaim, startSharing, takeOverClaim } from '../../src/operations/person/sharing';
import { FINISH, outcomes, start, statusOf, worker } from '../support/dispatching';
import { type Clone, REF, remoteWith } from './team';

const template = remoteWith(2);

async function team() {
  const { remote: original, ids } = await template;
  const remote = original.copy();
  return { remote, ann: remote.cloneFor('Ann'), bob: remote.cloneFor('Bob'), first: ids[0]!, second: ids[1]! };
}

const takeOver = async (clone: Clone, id: string) =>
  takeOverClaim(clone.board, clone.person, { id, claim: (await clone.claimOn(id))!.id });

test('share is the name of a remote, and never an address or an option', () => {
  for (const name of ['origin', 'team/eu', 'up-stream_2']) assert.equal(readConfig(`share: ${name}`).share, name);
  for (const off of ['', 'share:', 'share: false', 'share: Off']) assert.equal(readConfig(off).share, '');
  for (const bad of ['https://example.invalid/a', 'git@example.invalid:a', '--mirror', '../a', '/a', '.', 'a b', 'a;b'])
    assert.throws(() => readConfig(`share: "${bad}"`), /not the name of a remote/, bad);
});

test('nothing is pushed until sharing is turned on, which shares the work that has begun', async () => {
  const { remote, ann, first } = await team();
  ann.edit('.gateboard/config.yml', 'share: origin', '');
  const before = remote.refs();
  assert.equal((await ann.call('claim')).claim, undefined);
  await ann.refresh();
  assert.deepEqual(remote.refs(), before);

  ann.git('remote', 'add', 'web', 'https://ann:token@example.invalid/cart.git');
  const [origin, web] = await destinations(ann.board);
  assert.deepEqual(web, { remote: 'web', address: 'https://example.invalid/cart.git', ref: REF });
  await assert.rejects(startSharing(ann.board, { ...origin!, address: 'another' }), /has changed since it was shown/);
  assert.equal(await startSharing(ann.board, origin!), undefined);
  assert.deepEqual([ann.board.config.share, remote.holders()], ['origin', [`${first} Ann`]]);
});

test("one ref gets ids, a name and a time, whatever the user's git would push, and their repository stays as it is", async () => {
  const { remote, ann, first } = await team();
  const spare = remote.copy();
  const tell = `touch '${ann.path('hook-ran')}'`;
  ann.git('tag', '-a', 'v1', '-m', 'Release');
  ann.git('branch', 'private');
  for (const hook of ['pre-push', 'reference-transaction'])
    fs.writeFileSync(ann.path(`.git/hooks/${hook}`), `#!/bin/sh\n${tell}\n`, { mode: 0o755 });
  ann.append(
    '.git/config',
    `[push]\nfollowTags = true\nrecurseSubmodules = on-demand\n[url "${remote.root}"]\ninsteadOf = short:\n` +
      `[remote "origin"]\nmirror = true\nfetch = +refs/*:refs/*\npushurl = short:\npushurl = ${spare.root}\n`,
  );
  const [before, own] = [remote.refs(), ann.git('for-each-ref')];
  await ann.move(first, 'accepted');

  assert.equal((await ann.call('claim', { id: first, for: 'plan' })).claim.state, 'ours');
  await ann.refresh();
  const commit = remote.git('rev-parse', REF);
  assert.deepEqual(remote.refs(), [`${REF} ${commit}`, ...before]);
  assert.deepEqual(spare.refs(), before);
  assert.equal(remote.git('ls-tree', '-r', '--name-only', REF), 'claims.json');
  const [{ id, at, ...rest }] = remote.claims();
  assert.deepEqual(rest, { item: first, for: 'plan', name: 'Ann' });
  assert.ok(/^[\da-f-]{36}$/.test(id) && Date.now() - Date.parse(at) < 120_000);
  assert.doesNotMatch(remote.git('cat-file', '-p', REF), /Ann|parent/);
  assert.equal(ann.git('for-each-ref'), own);
  assert.throws(() => ann.git('cat-file', '-e', commit));
  assert.deepEqual([ann.exists('hook-ran'), ann.exists('.git/FETCH_HEAD')], [false, false]);
  assert.deepEqual(fs.readdirSync(ann.path('.git/gateboard/top/scratch')), []);

  await ann.approve(first, 'none');
  await ann.refresh();
  const [{ done, ...same }] = remote.claims();
  assert.deepEqual([same, Object.keys(done)], [{ id, at, ...rest }, ['event', 'at']]);
});

test('an item that another clone has planned, or implements, is not planned again until its approval has come', async () => {
  const { remote, ann, bob } = await team();
  const ids = [(await ann.call('submit', { title: 'Planned' })).id, (await ann.call('submit', { title: 'Begun' })).id];
  const [planned, begun] = ids;
  const pull = () => {
    ann.commit();
    bob.git('pull', '-q', '--ff-only', ann.root, 'main');
  };
  const listed = async () => (await bob.call('list', { status: 'accepted' })).text;
  for (const id of ids) await ann.move(id, 'accepted');
  pull();
  await ann.call('claim', { id: planned, for: 'plan' });
  await bob.refresh();
  assert.match(await listed(), /Planned +\[Claimed by Ann · /);
  for (const id of ids) await ann.approve(id, 'none');
  await ann.call('claim', { id: begun });
  assert.match((await bob.call('claim', { for: 'plan' })).message, /Other clones hold/);
  assert.match((await bob.call('claim', { id: planned, for: 'plan' })).message, /"Ann" has planned this item/);
  for (const line of [/Planned +\[Planned by Ann\]/, /Begun +\[Claimed by Ann/]) assert.match(await listed(), line);

  pull();
  assert.equal(await bob.claimOn(planned), undefined);
  await bob.move(planned, 'accepted');
  assert.equal((await bob.call('claim', { for: 'plan' })).claim.state, 'ours');
  assert.deepEqual(remote.holders(), [`${planned} Bob`, `${begun} Ann`].sort());
});

test('a done on a branch that the person disregards keeps no clone out', async () => {
  const { remote, ann, first } = await team();
  ann.git('switch', '-qc', 'abandoned');
  const { run } = await ann.call('claim');
  ann.append('README.md', 'More\n');
  await ann.call('report', { run, summary: 'Done.' });
  await ann.land(first);
  await ann.refresh();
  assert.deepEqual(remote.holders(), [`${first} Ann done`]);
  ann.git('switch', '-q', 'main');
  assert.equal((await ann.call('claim', { id: first })).code, 'elsewhere');
  await giveAgain(ann.board, ann.person, { ...ann.card(first), event: remote.claims()[0]!.done.event });
  assert.equal((await ann.call('claim', { id: first })).claim?.state, 'ours');
});

test('a claim lasts through a question, a report and a send-back, and its done keeps out a clone that has not pulled', async () => {
  const { remote, ann, bob, first, second } = await team();
  const isRefused = async (words: RegExp) => {
    await ann.refresh();
    const { code, message } = await bob.call('claim', { id: first });
    assert.equal(code, 'claimed');
    assert.match(message, words);
  };
  const report = async () => {
    const { run } = await ann.call('claim', { id: first });
    ann.append('README.md', 'More\n');
    assert.equal((await ann.call('report', { run, summary: 'Done.' })).outcome, 'reported');
  };
  const { run } = await ann.call('claim');
  const [{ at }] = remote.claims();
  assert.equal((await ann.call('hold', { run, reason: 'Unsure', questions: [{ prompt: 'Why?' }] })).outcome, 'blocked');
  await isRefused(/"Ann" has held the claim/);
  await ann.answer(first, 'So.');
  await isRefused(/"Ann" has held the claim/);
  await report();
  await isRefused(/"Ann" has held the claim/);
  await ann.move(first, 'planned', { note: 'Again' });
  await isRefused(/"Ann" has held the claim/);
  const { state, name, at: since } = (await bob.claimOn(first))!;
  assert.deepEqual([state, name, since], ['theirs', 'Ann', at]);
  assert.match((await bob.call('show', { id: first })).text, /shared claim: "Ann" has held/);
  assert.deepEqual(
    (await statusOf(bob)).queue.next.map(({ id }) => id),
    [second],
  );

  await report();
  await ann.land(first);
  await isRefused(/"Ann" has finished this item/);
  assert.equal(await ann.claimOn(first), undefined);
  bob.git('pull', '-q', '--ff-only', ann.root, 'main');
  await bob.move(first, 'planned', { note: 'Reopened' });
  assert.equal((await bob.call('claim', { id: first })).claim.state, 'ours');
  assert.deepEqual(remote.holders(), [`${first} Bob`]);
});

test('a release, a drop and Let go each free the item, and a claim that fails to start leaves nothing', async () => {
  const { remote, ann, bob, first, second } = await team();
  const { run } = await ann.call('claim');
  assert.equal((await bob.call('claim')).id, second);
  await ann.call('release', { run, reason: 'No' });
  await bob.move(second, 'dropped', { note: 'No need' });
  await bob.refresh();
  assert.deepEqual(remote.holders(), []);

  const again = await bob.call('claim');
  await bob.call('hold', { run: again.run, reason: 'Unsure', questions: [{ prompt: 'Why?' }] });
  assert.deepEqual(remote.holders(), [`${first} Bob`]);
  await letGoOfClaim(bob.board, first);
  await bob.refresh();
  assert.deepEqual(remote.holders(), []);

  ann.edit('.gateboard/config.yml', /^setup:.*/m, 'setup: exit 3');
  assert.equal((await ann.call('claim', { apart: true })).code, 'setup-failed');
  assert.deepEqual(remote.holders(), []);
});

test("a person takes over the claim that they saw, and the former holder's board and agent are told", async () => {
  const { remote, ann, bob, first } = await team();
  const cy = remote.cloneFor('Cy');
  const { run } = await ann.call('claim');
  // Bob's log then has Ann's open run too.
  ann.commit();
  bob.git('pull', '-q', '--ff-only', ann.root, 'main');
  await Promise.all([bob.refresh(), cy.refresh()]);
  await takeOver(bob, first);
  await assert.rejects(takeOver(cy, first), /has changed since it was shown/);
  await Promise.all([bob.refresh(), cy.refresh(), ann.refresh()]);
  assert.deepEqual(remote.holders(), [`${first} Bob`]);
  assert.equal((await bob.call('claim', { id: first })).claim.state, 'ours');

  const lost = async () =>
    (await statusOf(ann)).notices.flatMap((one) =>
      one.kind === 'lost-claim' ? `${one.claim.state} ${one.claim.name}` : [],
    );
  assert.deepEqual(await lost(), ['taken Bob']);
  const held = await ann.call('hold', { run, reason: 'Unsure', questions: [{ prompt: 'Why?' }] });
  assert.match(held.text, /"Bob" took over the claim/);
  await letGoOfClaim(ann.board, first);
  assert.deepEqual([await lost(), (await ann.claimOn(first))?.state], [[], 'theirs']);
  assert.deepEqual(remote.holders(), [`${first} Bob`]);
});

test('two agents of one clone that ask at once get an item each, through a remote with a relative address', async () => {
  const { remote, ann, first, second } = await team();
  ann.git('remote', 'set-url', 'origin', path.relative(ann.root, remote.root));
  for (const id of [first, second]) await ann.move(id, 'accepted');
  const replies = await Promise.all([ann.call('claim', { for: 'plan' }), ann.call('claim', { for: 'plan' })]);
  assert.deepEqual(replies.map(({ id }) => id).sort(), [first, second].sort());
  assert.deepEqual(remote.holders(), [`${first} Ann`, `${second} Ann`].sort());
});

test('a claim stays held while its item is out on a branch', async () => {
  const { remote, ann, first } = await team();
  const { run } = await ann.call('claim');
  ann.append('README.md', 'More\n');
  await ann.call('report', { run, summary: 'Done.' });
  await putOnBranch(ann.board, first, {});
  await ann.refresh();
  assert.deepEqual(remote.holders(), [`${first} Ann`]);
});

test('the queue starts no worker on an item that another clone holds', async () => {
  const { remote, ann, bob, first, second } = await team();
  const { notes, noted, command } = worker(`note('items', item); waitFor('go'); ${FINISH}`);
  const run = start(ann, '--here', ...command);
  await noted('items');
  // The worker has not claimed yet, and its dispatcher has.
  assert.equal((await bob.call('claim')).id, second);
  notes.write('go', '');
  const result = await run.ended;
  assert.deepEqual(
    [result.state, outcomes(result), notes.read('items')],
    ['empty', [`${first} reported`], `${first}\n`],
  );
  assert.deepEqual(remote.holders(), [`${first} Ann`, `${second} Bob`].sort());
});

test('the queue passes over an item that is done on another branch, and one for which it loses the race, and says so', async () => {
  const { remote, ann, bob, first, second } = await team();
  ann.git('switch', '-qc', 'feature');
  await ann.move(first, 'done', { note: 'By hand' });
  ann.commit();
  ann.git('switch', '-q', 'main');
  ann.losesRaceTo(bob, second);
  const { notes, command } = worker(`note('items', item)`);
  const { state, message, waiting } = await start(ann, '--here', ...command).ended;
  assert.deepEqual([state, notes.exists('items'), remote.holders()], ['empty', false, [`${second} Bob`]]);
  assert.match(message, new RegExp(`Other branches have the work on ${first}`));
  assert.match(waiting.find(({ item }) => item === second).text, /"Bob" has held the claim/);
});

test('the list is bounded: old done entries go, and a full one keeps live claims', () => {
  const now = Date.parse('2030-06-01T00:00:00Z');
  const claim = (id: string, doneAt?: string) => ({
    ...{ id, item: id, for: 'implement' as const, name: 'Ann', at: '2030-01-01T00:00:00Z' },
    done: doneAt ? { event: 'e', at: doneAt } : undefined,
  });
  const [old, recent] = [claim('old', '2030-04-01T00:00:00Z'), claim('recent', '2030-05-30T00:00:00Z')];
  assert.deepEqual(bounded([old, recent], [], now), [recent]);
  const live = Array.from({ length: MOST_CLAIMS }, (_, at) => claim(String(at)));
  const kept = bounded([recent, ...live, claim('own')], ['own'], now).map(({ id }) => id);
  assert.deepEqual([kept.length, kept.includes('own'), kept.includes('recent')], [MOST_CLAIMS, true, false]);
});
