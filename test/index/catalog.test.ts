import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { before, mock, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { readLog, writeLine } from '../../src/core/log/lines';
import { CacheFile } from '../../src/store/cache-file';
import { Catalog } from '../../src/store/catalog';
import { CLI, Project } from '../support/project';
import { SETTLING_MS, filled } from './boards';

// The index keeps only files that have been left alone for a moment, so all boards are made first, and wait together.
const names = [
  'edit',
  'checkout',
  'append',
  'damage',
  'forge',
  'closed',
  'copy',
  'keys',
  'many',
  'stuck',
  'gate',
  'link',
  'full',
  'filling',
];
const boards: Record<string, { project: Project; ids: string[] }> = {};
before(async () => {
  for (const name of names) boards[name] = await filled(['many', 'filling'].includes(name) ? 450 : 6);
  const { project, ids } = boards.copy;
  fs.cpSync(project.path(project.itemFile(ids[0], '')), project.path(project.itemFile('REQ-COPY', '')), {
    recursive: true,
  });
  await sleep(SETTLING_MS);
});

const cacheFolder = (project) => path.join(project.board.localDir, 'cache', 'cards');
const cacheFile = (project) => path.join(cacheFolder(project), fs.readdirSync(cacheFolder(project))[0]);
const listed = (project, id) => project.ok('list', '--all').items.find((item) => item.id === id);
const plain = (value) => JSON.parse(JSON.stringify(value));

/** Every card of a catalog that starts from the saved index is what its files give. */
async function assertTrue(project) {
  const catalog = await project.catalog();
  const ids = fs.readdirSync(project.path('.gateboard/items')).sort();
  assert.deepEqual(
    catalog
      .cards()
      .map((card) => card.id)
      .sort(),
    ids,
  );
  for (const id of ids) assert.deepEqual(plain(catalog.card(id)), plain(project.card(id)));
}

test('an edit of the same size, with its time set back, is seen', async () => {
  const { project, ids } = boards.edit;
  const file = project.path(project.itemFile(ids[1]));
  assert.equal(listed(project, ids[1]).title, 'Item 1');
  const { atimeMs, mtimeMs } = fs.statSync(file);
  for (const title of ['Item A', 'Item B']) {
    project.edit(project.itemFile(ids[1]), /Item ./, title);
    fs.utimesSync(file, atimeMs / 1000, mtimeMs / 1000);
    assert.equal(listed(project, ids[1]).title, title);
  }
});

test('a checkout, a new file and a deleted folder are seen, and are all that is reported', async () => {
  const { project, ids } = boards.checkout;
  const catalog = await project.catalog();
  project.git('checkout', '-q', '-b', 'other');
  project.edit(project.itemFile(ids[0]), 'Item 0', 'Item X');
  project.write(project.itemFile(ids[1], 'plan.md'), 'Use a zeppelin.\n');
  fs.rmSync(project.path(project.itemFile(ids[2], '')), { recursive: true });
  project.commit();
  assert.deepEqual((await catalog.refresh(project.board)).sort(), ids.slice(0, 3).sort());
  assert.match(catalog.words(ids[1]), / zeppelin/);
  assert.deepEqual(await catalog.refresh(project.board), []);
  await assertTrue(project);
  project.git('checkout', '-q', 'main');
  assert.deepEqual(await catalog.refresh(project.board, { only: [ids[0]] }), [ids[0]]);
  assert.equal(catalog.card(ids[0])?.title, 'Item 0');
  await assertTrue(project);
});

test('one change appends one row, and a look at an unchanged board writes nothing', async () => {
  const { project, ids } = boards.append;
  project.ok('list');
  const first = fs.readFileSync(cacheFile(project));
  project.ok('list');
  assert.deepEqual(fs.readFileSync(cacheFile(project)), first);
  project.edit(project.itemFile(ids[3]), 'Item 3', 'Renamed');
  await sleep(SETTLING_MS);
  project.ok('list');
  const second = fs.readFileSync(cacheFile(project));
  assert.deepEqual(second.subarray(0, first.length), first);
  assert.deepEqual(second.toString('utf8', first.length).match(/(?<="id":")[^"]+/g), [ids[3]]);
});

test('a damaged index is rebuilt', () => {
  const { project } = boards.damage;
  const expected = project.ok('list', '--all');
  const file = cacheFile(project);
  const whole = fs.readFileSync(file);
  const retitled = Buffer.from(whole.toString('latin1').replace('Item 2', 'Item 9'), 'latin1');
  for (const damaged of [
    retitled,
    whole.subarray(0, -9),
    Buffer.alloc(200),
    Buffer.concat([whole, Buffer.from('x')]),
  ]) {
    fs.writeFileSync(file, damaged);
    assert.deepEqual(project.ok('list', '--all'), expected);
    assert.equal(fs.statSync(file).size, whole.length);
    assert.ok(fs.readFileSync(file).includes('Item 2'));
  }
});

test('a forged seal is never listed as real, with or without an index', async () => {
  const { project, ids } = boards.forge;
  assert.equal(listed(project, ids[0]).status, 'accepted');
  project.edit(project.itemFile(ids[0], 'log.jsonl'), '"to":"accepted"', '"to":"done"');
  for (let round = 0; round < 2; round++) {
    const { items, problems } = project.ok('list', '--all');
    assert.equal(items.find(({ id }) => id === ids[0]).status, 'submitted');
    assert.deepEqual(
      problems.map(({ id, code }) => [id, code]),
      [
        [ids[0], 'history-removed'],
        [ids[0], 'forged'],
      ],
    );
    fs.rmSync(cacheFolder(project), { recursive: true });
  }
  await assertTrue(project);
});

test("a first index takes an item off the list on its last decision's good seal, and on nothing less", async () => {
  const { project, ids } = boards.closed;
  const log = project.itemFile(ids[0], 'log.jsonl');
  await project.move(ids[0], 'dropped', { note: 'Not needed.' });
  const [created, accepted, dropped] = project.read(log).trimEnd().split('\n');
  const spoiled = (line) => line.replace(/(?<="signature":")[^"]+/, 'A'.repeat(86));
  const firstCard = async (...lines) => {
    fs.rmSync(cacheFolder(project), { recursive: true, force: true });
    project.write(log, `${lines.join('\n')}\n`);
    const catalog = await project.catalog();
    return { catalog, status: catalog.card(ids[0])?.status };
  };
  assert.equal((await firstCard(created, accepted, spoiled(dropped))).status, 'accepted');

  // An agent's line after a forged one makes that an ancestor of the person's next decision.
  const after = (parent, statement, seal?) => {
    const actor = { kind: seal ? 'person' : 'agent', name: 'Owner' };
    return writeLine({ ...statement, parents: [parent], at: new Date().toISOString(), actor }, seal);
  };
  const { id: acceptedId } = [...readLog(accepted).entries.values()][0];
  const forged = after(acceptedId, { type: 'moved', data: { to: 'dropped' } }, () => JSON.parse(dropped).seal);
  const claimed = after(forged.id, { type: 'claimed', data: { run: 'RUN-1', for: 'plan' } });
  const stopped = after(claimed.id, { type: 'stopped', data: { run: 'RUN-1' } }, project.person.seal);
  assert.equal((await firstCard(created, accepted, forged.line, claimed.line, stopped.line)).status, 'accepted');

  const { catalog, status } = await firstCard(created, spoiled(accepted), dropped);
  assert.equal(status, 'dropped');
  assert.deepEqual(catalog.card(ids[0])?.problems, []);
  await catalog.refresh(project.board, { only: [ids[0]] });
  assert.equal(catalog.card(ids[0])?.problems[0].code, 'forged');
});

test('a card that rests on another folder follows that folder', () => {
  const { project, ids } = boards.copy;
  assert.equal(listed(project, 'REQ-COPY').status, 'submitted');
  fs.rmSync(project.path(project.itemFile(ids[0], '')), { recursive: true });
  assert.equal(listed(project, 'REQ-COPY').status, 'accepted');
  project.git('checkout', '--', '.');
  assert.equal(listed(project, 'REQ-COPY').status, 'submitted');
});

test('other keys, or another build, get an index of their own', async () => {
  const { project, ids } = boards.keys;
  assert.equal(listed(project, ids[0]).status, 'accepted');
  const catalog = new Catalog();
  assert.equal((await catalog.refresh(project.board)).length, ids.length);
  assert.equal(fs.readdirSync(cacheFolder(project)).length, 2);
  await catalog.refresh({ ...project.board, trustedKeys: [] }, { only: [] });
  assert.equal(catalog.card(ids[0])?.status, 'submitted');
  await catalog.refresh({ ...project.board, trustedKeys: ['other'] });
  assert.equal(fs.readdirSync(cacheFolder(project)).length, 3);
});

test('several processes build one index at once', async () => {
  const { project } = boards.many;
  const replies = await Promise.all([1, 2, 3].map(() => project.start('list', '--query', 'item')));
  for (const reply of [...replies, project.ok('list', '--query', 'item')]) {
    assert.equal(reply.total, 450);
    assert.deepEqual(reply, replies[0]);
  }
  const savedIds = () => fs.readFileSync(cacheFile(project), 'utf8').match(/"id":"[^"]+"/g);
  assert.equal(new Set(savedIds()).size, 450);
  // Timing decides how many rows were saved twice, and a few may stay. At worst all were, and the next reader mends that.
  fs.appendFileSync(cacheFile(project), fs.readFileSync(cacheFile(project)));
  assert.deepEqual(project.ok('list', '--query', 'item'), replies[0]);
  assert.equal(savedIds()?.length, 450);
  await assertTrue(project);
});

test('while a board is read, the cards so far can be seen, but no saved one that is out of date', async () => {
  const { project, ids } = boards.filling;
  await project.catalog();
  for (const id of ids) project.write(project.itemFile(id), '---\ntitle: Renamed\n---\n');
  const catalog = new Catalog();
  const told: string[] = [];
  const counts: number[] = [];
  const meanwhile = async () => {
    told.push(...(await catalog.refresh(project.board, { only: [] })));
    assert.deepEqual(new Set(catalog.cards().map(({ id }) => id)), new Set(told));
    assert.deepEqual([...new Set(catalog.cards().map(({ title }) => title))], told.length ? ['Renamed'] : []);
    counts.push(told.length);
  };
  // The work is sliced by time, and a quick machine could read these in one slice.
  const now = mock.method(performance, 'now', () => now.mock.callCount());
  const rest = await catalog.refresh(project.board, { meanwhile }).finally(() => now.mock.restore());
  assert.ok(counts.some((count) => count > 0 && count < ids.length));
  assert.deepEqual([...told, ...rest].sort(), ids);
});

test('a place where no index can be written does not stop a read', () => {
  const { project } = boards.stuck;
  fs.writeFileSync(path.join(project.board.localDir, 'cache'), 'not a folder');
  assert.equal(project.ok('list').total, 6);
});

test('nor does a write that is cut short', { skip: process.platform === 'win32' }, () => {
  const { project } = boards.full;
  const args = ['-c', 'trap "" XFSZ; ulimit -f 1; exec "$@"', 'sh', process.execPath, CLI, 'list', '--json'];
  const { stdout } = spawnSync('sh', args, { cwd: project.root, encoding: 'utf8' });
  assert.ok(fs.statSync(cacheFile(project)).size <= 1024);
  assert.deepEqual(JSON.parse(stdout), project.ok('list'));
});

test('an index that lies opens no gate', () => {
  const { project, ids } = boards.gate;
  project.ok('list');
  const cache = Object.assign(new CacheFile(project.board, 'cards', ''), { file: cacheFile(project) });
  const [frame] = [...cache.frames()].map(String);
  cache.append(frame.replaceAll('"accepted"', '"planned"').replaceAll('"readyFor":"plan"', '"readyFor":"implement"'));
  assert.equal(listed(project, ids[0]).status, 'planned');
  project.refused('wrong-status', 'claim');
  project.refused('wrong-status', 'claim', ids[0]);
});

test('a folder that becomes a link is not followed', { skip: process.platform === 'win32' }, () => {
  const { project, ids } = boards.link;
  project.ok('list');
  const folder = project.path(`.gateboard/items/${ids[1]}`);
  fs.renameSync(folder, project.path('elsewhere'));
  fs.symlinkSync(project.path('elsewhere'), folder);
  assert.equal(listed(project, ids[1]).problems[0].code, 'not-plain');
});
