import assert from 'node:assert/strict';
import fs from 'node:fs';
import test from 'node:test';
import { judgeRetirements, readRetirement, writeRetirement } from '../../src/core/retirements';
import { checkBoard } from '../../src/operations/check';
import { retireKey, sealedWith } from '../../src/operations/person/retire';
import { verifies } from '../../src/store/seals';
import { Denied, type Desk } from '../changes/desk';
import { newPerson } from '../support/project';
import { ann, bob, eve, landed, Team } from './team';

const retire = async (desk: Desk, { key }) =>
  retireKey(desk.board, desk.person, key, (await sealedWith(desk.board, key)).here);
const retirementFiles = (desk: Desk) =>
  fs
    .readdirSync(desk.path('.gateboard/people'))
    .flatMap((name) => (name.endsWith('.retired') ? `.gateboard/people/${name}` : []));
const pull = (desk: Desk, from: Desk) => desk.git('pull', '-q', '--no-rebase', '--no-edit', from.root, 'main');
const retiredIn = (desk: Desk) => desk.board.retirements.map(({ key }) => key).sort();
const push = (desk: Desk) => (desk.commit(), desk.git('push', '-q'));

test('what a key sealed before stays good, and what it seals afterwards counts nowhere', async () => {
  const team = new Team();
  const bobs = team.clone(bob);
  const before = await bobs.ready('Before');
  push(bobs);
  const anns = team.clone();
  anns.edit('.gateboard/config.yml', /^format:.*/m, 'format: 1');
  await retire(anns, bob);
  assert.match(anns.read('.gateboard/config.yml'), /^format: 2\n[^]*^must: \[retired-keys\]\n/m);
  assert.deepEqual([anns.card(before).status, checkBoard(anns.board).problems], ['planned', []]);
  await assert.rejects(retire(anns, bob), { code: 'not-found' });
  push(anns);

  await bobs.drop(before);
  await landed(bobs, { 'src/new.txt': 'new\n' });
  assert.deepEqual(await team.codes(bobs), ['unverified']);
  const agent = await bobs.begin('After');
  await agent.write('src/a.txt', 'allowed\n');
  bobs.commit();
  // The index trusts only files that have rested.
  await new Promise((resolve) => setTimeout(resolve, 2200));
  assert.equal((await bobs.catalog()).card(before).status, 'dropped');
  pull(bobs, anns);
  assert.equal((await bobs.catalog()).card(before).status, 'planned');
  assert.match(bobs.card(agent.id).problems[0].message, /sealed with a retired key/);
  await assert.rejects(agent.write('src/a.txt', 'denied\n'), Denied);
  await assert.rejects(bobs.drop(before), { code: 'retired-key' });
  await assert.rejects(retire(bobs, ann), { code: 'retired-key' });
  bobs.person = newPerson('Bob');
  await bobs.drop(before);
  assert.equal(bobs.card(before).status, 'dropped');
});

test('what was sealed on another branch is listed apart, and a range that retires its key still passes', async () => {
  const team = new Team();
  const bobs = team.clone(bob);
  await landed(bobs, { 'src/new.txt': 'new\n' });
  bobs.git('push', '-q', 'origin', 'HEAD:work');
  const anns = team.clone();
  const { here, elsewhere } = await sealedWith(anns.board, bob.key);
  assert.deepEqual([here.length, elsewhere.length], [0, 3]);
  await retireKey(anns.board, ann, bob.key, elsewhere);
  anns.commit();
  pull(anns, bobs);
  const { problems, retiredKeys } = await team.check(anns);
  assert.deepEqual([problems, retiredKeys.map(({ name, by }) => [name, by])], [[], [['Bob', 'Ann']]]);
});

test('deleting a retirement, or the key that sealed it, revives nothing', async () => {
  const team = new Team();
  const anns = team.clone();
  await retire(anns, bob);
  push(anns);
  const [file] = retirementFiles(anns);
  const bobs = team.clone(bob);
  bobs.git('rm', '-q', file);
  bobs.commit();
  await landed(bobs, { 'src/new.txt': 'new\n' });
  assert.deepEqual(await team.codes(bobs), ['retired-key', 'unverified']);
  pull(anns, bobs);
  assert.deepEqual([retirementFiles(anns), retiredIn(anns)], [[], [bob.key]]);

  bobs.git('reset', '-q', '--hard', 'origin/main');
  bobs.git('rm', '-q', '.gateboard/people/ann-*.pub');
  bobs.commit();
  assert.deepEqual(await team.codes(bobs), ['retired-key']);
  bobs.git('reset', '-q', '--hard', 'origin/main');
  bobs.write(file, `\ufeff${JSON.stringify(JSON.parse(bobs.read(file)), null, 2).replaceAll('\n', '\r\n')}`);
  bobs.commit('As an editor saves it');
  assert.deepEqual([await team.codes(bobs), retiredIn(bobs)], [[], [bob.key]]);
  bobs.git('reset', '-q', '--hard', 'origin/main');
  bobs.edit(file, '"keeps":[', '"keeps":["more"');
  bobs.commit();
  assert.deepEqual(await team.codes(bobs), ['retired-key', 'forged']);
});

test('neither a retired key nor one that the range adds can retire another', async () => {
  const team = new Team();
  const [anns, bobs, eves] = [ann, bob, eve].map((person) => team.clone(person));
  await retire(eves, ann);
  eves.commit();
  assert.deepEqual(await team.codes(eves), ['unverified']);
  await retire(anns, bob);
  push(anns);
  await retire(bobs, ann);
  bobs.commit();
  assert.deepEqual(await team.codes(bobs), ['unverified']);
  pull(anns, bobs);
  assert.deepEqual(retiredIn(anns), [bob.key]);
  assert.match(checkBoard(anns.board).problems[0].message, /itself retired/);

  anns.git('push', '-q');
  const fresh = team.clone();
  assert.deepEqual(retiredIn(fresh), [ann.key, bob.key].sort());
  assert.deepEqual(
    checkBoard(fresh.board).problems.map(({ code }) => code),
    ['conflict', 'conflict'],
  );
});

test('a retirement outlives its sealer only if that one was retired with it in mind', () => {
  const made = (by, { key }, ...keeps) => readRetirement(writeRetirement(key, keeps, by), verifies);
  const counting = (...all) => judgeRetirements(all, [], [ann.key, bob.key, eve.key]).counting;
  const ofEve = made(bob, eve);
  const [keeping, voiding, own] = [made(ann, bob, ofEve.id), made(ann, bob), made(bob, bob)];
  assert.deepEqual(counting(ofEve, keeping), [ofEve, keeping]);
  assert.deepEqual(counting(ofEve, voiding), [voiding]);
  assert.deepEqual(counting(own, made(bob, ann)), [own]);
  assert.deepEqual(counting(made(bob, bob, ofEve.id), ofEve, voiding), [voiding]);
});
