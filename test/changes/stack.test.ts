// Items that are made on top of each other's changes, before any has landed.
import assert from 'node:assert/strict';
import { execSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { Lanes } from '../../src/core/lanes';
import { undo } from '../../src/operations/person/move';
import { tryIt } from '../../src/operations/person/try-it';
import { tendReports } from '../../src/operations/tending';
import { stacksOf } from '../../src/operations/views/stacks';
import { DIST } from '../support/project';
import { Agent, Desk, FILES, numbered } from './desk';

const review = async (desk: Desk, id: string) => (await desk.detail(id)).review!;
const tend = (desk: Desk, handBack = true) => tendReports(desk.board, { programs: DIST, handBack });
const warnings = async (desk: Desk, id: string) =>
  (await review(desk, id)).callouts.flatMap(({ level, kind }) => (level === 'warning' ? kind : []));
const ready = async (desk: Desk) =>
  ((await desk.tool('list', { ready: true })).data as { items: { id: string }[] }).items.map(({ id }) => id);

async function approved(desk: Desk, title: string, dependsOn: string[] = []) {
  const { id } = (await desk.tool('submit', { title, dependsOn })).data as { id: string };
  await desk.move(id, 'accepted');
  desk.write(desk.itemFile(id, 'plan.md'), '---\ntdd: green\n---\n');
  await desk.approve(id);
  return id;
}

async function finish(agent: Agent, files: Record<string, string>) {
  for (const [file, text] of Object.entries(files)) await agent.write(file, text);
  await agent.test();
  await agent.report();
}

const begin = (desk: Desk, id: string, apart = true) => new Agent(desk, id).claim(apart);

async function needsYou(desk: Desk) {
  const [all, lanes] = [await desk.catalog(), new Lanes()];
  lanes.update(
    all,
    all.cards().map(({ id }) => id),
  );
  lanes.orderReviews(stacksOf(desk.board).order);
  return lanes.of('needs-you').map(({ id }) => id);
}

/** `second` depends on `first`, and its test needs the first one's file. */
async function chain() {
  const desk = Desk.usual();
  const first = await approved(desk, 'First');
  const second = await approved(desk, 'Second', [first]);
  await finish(await begin(desk, first), { 'src/one.txt': 'one\n' });
  await finish(await begin(desk, second), { 'src/two.txt': 'two\n', 'test/two.sh': 'grep -q one src/one.txt\n' });
  return { desk, first, second };
}

const line = (text: string) => numbered('a').replace('a5\n', `${text}\n`);

/** `second` has been put on top of `first`, since both changed one line. */
async function rivals() {
  const desk = Desk.usual();
  const [first, other, second] = [
    await approved(desk, 'First'),
    await approved(desk, 'Other'),
    await approved(desk, 'Second'),
  ];
  await finish(await begin(desk, first), { 'src/a.txt': line('first') });
  await finish(await begin(desk, other), { 'src/a.txt': numbered('a').replace('a11', 'other') });
  const agent = await begin(desk, second);
  await assert.rejects(finish(agent, { 'src/a.txt': line('second') }), {
    code: 'merge-conflict',
    message: new RegExp(`conflicts with the change of ${first} in src/a.txt`),
  });
  assert.match(agent.read('src/a.txt'), /^<{7} \w+\nfirst\n={7}\nsecond\n>{7} /m);
  assert.equal(execSync('git status --porcelain', { cwd: agent.folder }).toString(), ' M src/a.txt\n');
  await assert.rejects(agent.report(), { message: /Conflict markers are left/ });
  await finish(agent, { 'src/a.txt': line('first and second') });
  return { desk, first, other, second };
}

test('an item starts on top of a reported dependency, holds only its own change, and lands after it, even once that is reopened', async () => {
  const { desk, first, second } = await chain();
  const third = await approved(desk, 'Third', [second]);
  assert.deepEqual(await ready(desk), [third]);
  const agent = await begin(desk, third);
  assert.equal(agent.read('src/one.txt') + agent.read('src/two.txt'), 'one\ntwo\n');
  await finish(agent, { 'src/three.txt': 'three\n' });
  assert.deepEqual(desk.work(third).paths, ['src/three.txt']);
  assert.deepEqual(desk.status(), []);
  assert.deepEqual(stacksOf(desk.board).standsOn.get(third), [
    { id: first, state: 'reported' },
    { id: second, state: 'reported' },
  ]);
  assert.match(await desk.refuses('entangled', second), new RegExp(`on top of ${first}`));

  await desk.land(first);
  await desk.sendBack(first);
  await (await begin(desk, first)).release();
  for (const id of [second, third]) {
    assert.deepEqual(await tend(desk), []);
    await desk.land(id);
  }
  assert.deepEqual(desk.committed(), ['src/three.txt']);
  assert.deepEqual([desk.work(third).rebuilt, desk.work(third).checked], [undefined, undefined]);
});

test('after a send-back, what stood on the item waits, and is then rebuilt and proven again', async () => {
  const { desk, first, second } = await chain();
  const third = await approved(desk, 'Third', [second]);
  await desk.sendBack(first);
  assert.deepEqual(await ready(desk), [first]);
  assert.deepEqual(stacksOf(desk.board).standsOn.get(second), [{ id: first, state: 'sent-back' }]);
  await desk.refuses('entangled', second);

  await finish(await begin(desk, first), { 'src/one.txt': 'one more\n' });
  assert.deepEqual(await needsYou(desk), [first, second]);
  assert.ok((await warnings(desk, second)).includes('not-rebuilt'));
  const before = desk.work(second).proof!.code;
  assert.deepEqual(await tend(desk), []);
  assert.equal(desk.show(`refs/gateboard/${second}/head:src/one.txt`), 'one more\n');
  assert.notEqual(desk.work(second).proof!.code, before);
  const { rebuilt, callouts } = await review(desk, second);
  assert.deepEqual(rebuilt, {
    text: `It stands on ${first}, whose code has changed. The board has made it again. Its own lines are as they were.`,
    files: [],
  });
  assert.deepEqual(
    callouts.filter(({ isNew }) => isNew),
    [],
  );
  assert.deepEqual(await ready(desk), [third]);
});

test('a rebuilt change that fails goes back to a worker, and the review shows only what that changed', async () => {
  const { desk, first, second } = await chain();
  await desk.sendBack(first);
  await finish(await begin(desk, first), { 'src/one.txt': 'uno\n' });
  const reason = `It stands on ${first}, whose code has changed. Together with the code beneath it now, \`sh run.sh\` fails.`;
  // An open board tends too, and hands nothing back.
  assert.deepEqual(await Promise.all([tend(desk, false), tend(desk)]), [[], [{ item: second, reason }]]);
  assert.deepEqual(await ready(desk), [second]);

  const agent = await begin(desk, second);
  assert.ok((await desk.tool('show', { run: agent.run })).text.includes(reason));
  await finish(agent, { 'test/two.sh': 'grep -q uno src/one.txt\n' });
  assert.deepEqual(
    (await review(desk, second)).rebuilt?.files.map(({ path }) => path),
    ['test/two.sh'],
  );
  await desk.land(first);
  await desk.land(second);
  assert.equal(desk.git('log', '-1', '--format=%b').match(/It works/g)?.length, 1);
});

test('an item whose dependency is dropped is rebuilt without it, waits where it then fails, and follows an undo', async () => {
  const { desk, first, second } = await chain();
  const dropped = await desk.drop(first);
  assert.deepEqual(await tend(desk), []);
  assert.equal(desk.git('ls-tree', '--name-only', `refs/gateboard/${second}/head`, 'src/one.txt'), '');
  assert.ok((await warnings(desk, second)).includes('dependency-dropped'));
  await desk.refuses('checks-failed', second);

  await undo(desk.board, desk.person, dropped);
  await desk.refuses('entangled', second);
  assert.deepEqual(await tend(desk), []);
  assert.equal(desk.show(`refs/gateboard/${second}/head:src/one.txt`), 'one\n');
});

test('a report that conflicts with another is put on top of that one alone, and all land in order', async () => {
  const { desk, first, other, second } = await rivals();
  assert.deepEqual(
    desk.work(second).standsOn?.map(({ item }) => item),
    [first],
  );
  assert.deepEqual(await needsYou(desk), [first, other, second]);
  for (const id of await needsYou(desk)) {
    await desk.land(id);
    assert.equal(desk.work(id).checked, undefined, 'Its tests ran at its report, so the click waits for none.');
  }
  assert.equal(desk.read('src/a.txt'), line('first and second').replace('a11', 'other'));
});

test('when the item beneath a resolved conflict is dropped, a worker takes its lines out', async () => {
  const { desk, first, second } = await rivals();
  await desk.drop(first);
  assert.match(await desk.refuses('merge-conflict', second), new RegExp(`${first}, which was dropped`));
  assert.deepEqual(
    (await tend(desk)).map(({ item }) => item),
    [second],
  );
  const agent = await begin(desk, second);
  assert.match(agent.read('src/a.txt'), /^<{7} \w+\na5\n={7}\nfirst and second\n/m);
  await finish(agent, { 'src/a.txt': line('second') });
  await desk.land(second);
  assert.equal(desk.read('src/a.txt'), line('second'));
});

test('changes that merge, and fail together, are found at the report', async () => {
  const desk = Desk.usual();
  const ids = [];
  for (const title of ['Before', 'Renames', 'After', 'Uses']) ids.push(await approved(desk, title));
  await finish(await begin(desk, ids[0]), { 'src/before.txt': 'x\n' });
  await finish(await begin(desk, ids[1]), { 'src/b.txt': 'renamed\n' });
  await finish(await begin(desk, ids[2]), { 'src/after.txt': 'x\n' });
  const agent = await begin(desk, ids[3]);
  await assert.rejects(finish(agent, { 'test/uses.sh': 'grep -q b1 src/b.txt\n' }), {
    code: 'checks-failed',
    message: new RegExp(`Together with the change of ${ids[1]}, .*fails[^]*FAIL test/uses.sh`),
  });
  assert.equal(fs.existsSync(path.join(agent.folder, 'src/before.txt')), false);
  await assert.rejects(agent.report(), { code: 'no-green' });
  await finish(agent, { 'test/uses.sh': 'grep -q renamed src/b.txt\n' });
  for (const id of ids) await desk.land(id);
  execSync('sh run.sh', { cwd: desk.root });
});

test("a report that the person's own commit conflicts with goes back to a worker, on that branch only", async () => {
  const desk = Desk.usual();
  const id = await approved(desk, 'Work');
  const agent = await begin(desk, id);
  desk.git('checkout', '-qb', 'elsewhere');
  desk.write('src/a.txt', line('person'));
  desk.git('commit', '-qm', 'Mine', 'src/a.txt');
  await finish(agent, { 'src/a.txt': line('agent') });
  assert.deepEqual(await tend(desk), []);
  desk.git('checkout', '-qB', desk.work(id).madeFor!);
  const fix = path.join((await tryIt(desk.board, id)).folder, 'src/fix.txt');
  fs.writeFileSync(fix, 'The person is at work on it.\n');
  assert.deepEqual(await tend(desk), []);
  fs.rmSync(fix);
  assert.deepEqual(await tend(desk), [{ item: id, reason: 'The change conflicts with newer commits in src/a.txt.' }]);
  desk.ok('check');
});

test("a claim in the checkout brings a reported dependency's change there", async () => {
  const desk = Desk.usual();
  const first = await approved(desk, 'First');
  const second = await approved(desk, 'Second', [first]);
  await finish(await begin(desk, first), { 'src/one.txt': 'one\n' });
  await finish(await begin(desk, second, false), { 'test/two.sh': 'grep -q one src/one.txt\n' });
  assert.deepEqual(desk.work(second).paths, ['test/two.sh']);
  await desk.refuses('entangled', second);
  await desk.land(first);
  await desk.land(second);
  assert.deepEqual(desk.status(), []);
});

test("a conflict that can hold no markers keeps the worker's version, and the review warns of it", async () => {
  const desk = Desk.with({ ...FILES, 'src/picture.png': '\0old' });
  const [first, second] = [await approved(desk, 'First'), await approved(desk, 'Second')];
  await finish(await begin(desk, first), { 'src/picture.png': '\0first', 'src/a.txt': line('first') });
  const agent = await begin(desk, second);
  await agent.shell('rm src/a.txt');
  await assert.rejects(finish(agent, { 'src/picture.png': '\0second' }), {
    message: /Git cannot merge src\/a.txt, src\/picture.png/,
  });
  assert.equal(agent.read('src/picture.png'), '\0second');
  await finish(agent, {});
  assert.deepEqual(desk.work(second).paths, ['src/a.txt', 'src/picture.png']);
  assert.ok((await warnings(desk, second)).includes('unmerged'));
});

test("a secret in a failing test's name stays out of the log", async () => {
  const token = 'aB3dE6gH9jK2mN5pQ8sT1vW4yZ7bC0eF3hJ6';
  const suite = `f=; [ -f src/uses.txt ] && ! grep -q b1 src/b.txt && f='<failure message="x"/>'
    echo "<testsuite><testcase name='logs in with ghp_""${token}'>$f</testcase></testsuite>" > out.log; [ -z "$f" ]`;
  const desk = Desk.with({ ...FILES, 'run.sh': suite });
  desk.edit('.gateboard/config.yml', /^junit:.*/m, 'junit: [out.log]');
  const id = await approved(desk, 'Work');
  await finish(await begin(desk, id), { 'src/uses.txt': 'x\n' });
  desk.write('src/b.txt', 'renamed\n');
  desk.git('commit', '-qm', 'Mine', 'src/b.txt');
  assert.match((await tend(desk))[0].reason, /fails: logs in with/);
  assert.ok(!desk.read(desk.itemFile(id, 'log.jsonl')).includes(token));
});
