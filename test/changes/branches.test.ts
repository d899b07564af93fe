// The clone's memory of what was reported or done on other branches.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { branchFor } from '../../src/core/elsewhere';
import { commitBoard } from '../../src/operations/person/commit-board';
import { giveAgain } from '../../src/operations/person/give-again';
import { lookElsewhere } from '../../src/runs/branches/look';
import { followBranches } from '../../src/runs/pull/follow';
import { awayItems } from '../../src/store/away';
import { branchMemories, elsewhereOf } from '../../src/store/elsewhere';
import { recordAgentEvent } from '../../src/store/item-writer';
import { shareTrustedKeys } from '../../src/store/people';
import { reftableGit } from '../rig/provision';
import { newPerson, scratchFolder } from '../support/project';
import { Agent, Desk } from './desk';

/** Both items are planned on main. The first is reported on `review`, and done on `feature`, which follows it. */
const start = Desk.usual();
const [id, other] = [await start.ready('First'), await start.ready('Second')];
start.commit('Plan');
start.git('switch', '-qc', 'review');
const worker = await new Agent(start, id).claim();
await worker.write('src/new.txt', 'new\n');
await worker.report();
start.commit('Report');
start.git('switch', '-qc', 'feature');
await start.land(id);
start.git('switch', '-q', 'main');

/** A new clone of main, which has fetched only these branches. */
function cloneWith(...branches: string[]) {
  const desk = new Desk(start.clone('--single-branch', '--no-local').root);
  for (const branch of branches) desk.git('fetch', '-q', 'origin', `${branch}:${branch}`);
  return desk;
}

async function where(desk: Desk, item = id) {
  await lookElsewhere(desk.board);
  const found = (await desk.catalog()).card(item)?.elsewhere;
  assert.deepEqual(elsewhereOf(desk.board, desk.item(item)), found, 'the card and the gate agree');
  return found && `${found.gone ? 'was ' : ''}${found.state} on ${found.branch}`;
}

const ready = async (desk: Desk) =>
  ((await desk.tool('list', { ready: true })).data as { items: { id: string }[] }).items.map((item) => item.id);

const again = (desk: Desk, event = elsewhereOf(desk.board, desk.item(id))!.event) =>
  giveAgain(desk.board, desk.person, { ...desk.card(id), event });

/** The git commands that a look starts. */
async function gitOfLook(desk: Desk, look = lookElsewhere) {
  const trace = path.join(scratchFolder(), 'trace');
  fs.writeFileSync(trace, '');
  process.env.GIT_TRACE = trace;
  await look(desk.board).finally(() => delete process.env.GIT_TRACE);
  return [...fs.readFileSync(trace, 'utf8').matchAll(/built-in: git (\S+)/g)].map(([, command]) => command);
}

test('an item that is done on another branch is not handed out, by id, in turn or in a batch', async () => {
  const desk = start.copy();
  await assert.rejects(desk.tool('claim', { id }), { code: 'elsewhere', message: `${id} is already done on feature.` });
  assert.match((await desk.tool('list', {})).text, new RegExp(`${id} +planned +First +\\[Done on feature\\]`));
  assert.match((await desk.tool('show', { id })).text, /elsewhere: Done on feature/);
  assert.equal((await desk.detail(id)).card.elsewhere?.by, 'Owner');
  assert.deepEqual(await ready(desk), [other]);
  assert.equal(((await desk.tool('batch', {})).data as { id: string }).id, other);
  assert.match((await desk.tool('claim', {})).text, /Second/);
});

test('a claim sees a fetch that has just ended, whether the refs are loose or packed', async () => {
  const desk = cloneWith();
  await sleep(60);
  assert.deepEqual(await ready(desk), [id, other]);
  desk.git('fetch', '-q', 'origin', 'review:refs/remotes/origin/team/work');
  await assert.rejects(desk.tool('claim', { id }), { message: /reported on origin\/team\/work/ });
  await sleep(60);
  await where(desk);
  desk.git('fetch', '-q', 'origin', 'feature:refs/remotes/origin/team/work');
  assert.equal(await where(desk), 'done on origin/team/work');
  desk.git('pack-refs', '--all');
  await sleep(60);
  await where(desk);
  desk.git('update-ref', '-d', 'refs/remotes/origin/team/work');
  assert.equal(await where(desk), 'was done on origin/team/work');
});

test('the number of git processes does not grow with the branches, and is none while no ref moves', async () => {
  const [few, many] = [cloneWith('review'), cloneWith('review', 'feature')];
  for (let n = 0; n < 8; n++) {
    many.git('switch', '-qc', `topic/${n}`, 'review');
    many.append(many.itemFile(id), `Note ${n}\n`);
    many.git('commit', '-qam', 'Note');
  }
  many.git('switch', '-q', 'main');
  await sleep(60);
  const first = await gitOfLook(few);
  assert.deepEqual(first, ['for-each-ref', 'cat-file', 'diff-tree', 'cat-file', 'cat-file']);
  assert.deepEqual(await gitOfLook(many), first);
  assert.deepEqual(await gitOfLook(many), []);
  many.git('pack-refs', '--all');
  assert.deepEqual(await gitOfLook(many), ['for-each-ref']);
  many.git('commit', '-q', '--allow-empty', '-m', 'Code alone');
  assert.deepEqual(await gitOfLook(many), ['for-each-ref', 'cat-file']);
  assert.equal(branchMemories.read(many.board)?.finishes.length, 2);
});

test("nor does it grow with the items' own branches, of which only those that have moved are read", async () => {
  const desk = cloneWith();
  const report = async (item: string) => {
    const change = { base: 'a', head: 'b', patch: item };
    for (const said of [
      { type: 'claimed', data: { run: 'RUN-1', for: 'implement' } },
      { type: 'reported', data: { run: 'RUN-1', summary: 'It works.', change } },
    ] as const)
      await recordAgentEvent(desk.board, desk.item(item), 'Agent', said);
    desk.git('switch', '-qc', branchFor(item));
    desk.commit();
    desk.git('switch', '-q', 'main');
  };
  const shown = async (clone: Desk) => {
    await followBranches(clone.board);
    return awayItems(clone.board).map(({ item }) => item);
  };
  const counts: number[] = [];
  for (const [round, more] of [1, 3].entries()) {
    for (let n = 0; n < more; n++) await report(await desk.ready(`Pull request ${round} ${n}`));
    counts.push((await gitOfLook(desk, followBranches)).length);
    desk.commit();
    assert.deepEqual(await gitOfLook(desk, followBranches), ['for-each-ref', 'cat-file']);
  }
  const items = await shown(desk);
  assert.deepEqual([items.length, counts[1]], [4, counts[0]]);

  desk.git('config', 'uploadpack.allowFilter', 'true');
  const partial = new Desk(desk.clone('--no-local', '--filter=blob:none').root);
  partial.git('switch', '-q', branchFor(items[0]!));
  partial.git('switch', '-q', 'main');
  assert.deepEqual(await shown(partial), [items[0]]);

  // A log here that has gone another way hides the branch, until it is discarded.
  const parted = desk.itemFile(items[1]!, 'log.jsonl');
  desk.write(parted, 'Here\n');
  desk.git('commit', '-q', '--allow-empty', '-m', 'Move on');
  assert.equal((await shown(desk)).length, 3);
  fs.rmSync(desk.path(parted));
  assert.deepEqual(await shown(desk), items);

  // An item whose log were read again would now be lost.
  const log = desk.git('rev-parse', `${branchFor(items[0]!)}:${desk.itemFile(items[0]!, 'log.jsonl')}`);
  fs.rmSync(desk.path(`.git/objects/${log.slice(0, 2)}/${log.slice(2)}`));
  desk.write(desk.itemFile('task-1.2'), '---\ntitle: Imported\n---\n');
  await desk.move('task-1.2', 'accepted');
  await desk.approve('task-1.2', 'none');
  await report('task-1.2');
  assert.deepEqual((await shown(desk)).sort(), [...items, 'task-1.2'].sort());
  desk.git('branch', '-D', branchFor('task-1.2'));
  assert.deepEqual(await shown(desk), items);
});

test('a report that was sent back, withdrawn or reopened there does not block, though an older branch still holds it', async () => {
  const takingBack = {
    review: [
      (desk: Desk) => desk.sendBack(id),
      (desk: Desk) =>
        recordAgentEvent(desk.board, desk.item(id), 'Board', { type: 'withdrawn', data: { reason: 'No' } }),
    ],
    feature: [(desk: Desk) => desk.sendBack(id)],
  };
  for (const [from, ways] of Object.entries(takingBack))
    for (const takeBack of ways) {
      const desk = cloneWith('review', ...(from === 'feature' ? [from] : []));
      assert.ok(await where(desk));
      desk.git('switch', '-qc', 'later', from);
      await takeBack(desk);
      desk.commit();
      assert.equal(await where(desk), undefined, 'nor here');
      desk.git('switch', '-q', 'main');
      assert.deepEqual(await ready(desk), [id, other]);
    }
});

test('a claim that was committed before the branches parted is sent back here, or given again', async () => {
  for (const free of [(desk: Desk) => desk.sendBack(id), again]) {
    const desk = cloneWith('review');
    const log = desk.itemFile(id, 'log.jsonl');
    desk.write(log, desk.show(`review:${log}`).replace(/^.*"type":"reported".*\n/m, ''));
    desk.git('checkout', 'review', '--', desk.itemFile(id));
    assert.deepEqual([desk.card(id).status, await where(desk)], ['in-progress', 'reported on review']);
    await free(desk);
    assert.deepEqual([await where(desk), (await ready(desk)).includes(id)], [undefined, true]);
  }
});

test('only a good seal of a trusted key makes an item done there', async () => {
  const desk = cloneWith('review');
  const stranger = newPerson('Stranger');
  desk.git('switch', '-qc', 'strangers', 'review');
  desk.person = stranger;
  await desk.move(id, 'done');
  desk.commit();
  desk.git('switch', '-qc', 'forged-seal');
  desk.edit(desk.itemFile(id, 'log.jsonl'), stranger.key, start.person.key);
  desk.commit();
  desk.git('switch', '-q', 'main');
  assert.equal(await where(desk), 'reported on review');
  shareTrustedKeys(desk.board, [start.person.key, stranger.key]);
  assert.equal(await where(desk), 'done on strangers');
  shareTrustedKeys(desk.board, [start.person.key]);
  assert.equal(await where(desk), 'reported on review');
});

test('a dependency that is done only on another branch is not present until the merge', async () => {
  const desk = cloneWith('feature');
  const next = await desk.accepted('Third');
  desk.edit(desk.itemFile(next), /^title:/m, `dependsOn: [${id}]\ntitle:`);
  await desk.approve(next, 'none');
  await assert.rejects(desk.tool('claim', { id: next }), { code: 'waiting-on-dependencies' });
  desk.git('merge', '-q', '--squash', 'feature');
  desk.git('commit', '-qm', 'Squash');
  desk.git('branch', '-D', 'feature');
  assert.deepEqual([await where(desk), await ready(desk)], [undefined, [other, next]]);
  assert.deepEqual(branchMemories.read(desk.board)?.finishes, []);
});

test('a deleted branch is remembered until the person gives the item again, which holds in other clones too', async () => {
  const desk = cloneWith('feature');
  desk.git('branch', 'feature-copy', 'feature');
  assert.equal(await where(desk), 'done on feature');
  desk.git('branch', '-D', 'feature');
  assert.equal(await where(desk), 'done on feature-copy');
  desk.git('branch', '-D', 'feature-copy');
  assert.equal(await where(desk), 'was done on feature-copy');
  await assert.rejects(desk.tool('claim', { id }), { code: 'elsewhere' });
  await assert.rejects(again(desk, '0'.repeat(64)), { code: 'changed' });
  await again(desk);
  await commitBoard(desk.board);

  const teammate = new Desk(desk.clone().root);
  teammate.git('fetch', '-q', start.root, 'review:review');
  assert.deepEqual(await ready(teammate), [id, other]);
  teammate.edit(teammate.itemFile(id, 'log.jsonl'), /"seal":\{[^}]*\},(?="type":"disregarded")/, '');
  assert.equal(await where(teammate), 'reported on review');
  assert.match((await desk.tool('claim', { id })).text, /First/);
});

test('a branch that was checked out is remembered when it is deleted, but not a commit that the person resets away', async () => {
  const [deleted, reset] = [cloneWith('feature'), cloneWith('feature')];
  for (const desk of [deleted, reset]) {
    desk.git('switch', '-q', 'feature');
    assert.equal(await where(desk), undefined);
  }
  deleted.git('switch', '-q', 'main');
  deleted.git('branch', '-D', 'feature');
  assert.equal(await where(deleted), 'was done on feature');
  const memory = branchMemories.read(deleted.board)!;
  const finishes = memory.finishes.map((finish) => ({ ...finish, goneAt: Date.now() - 91 * 24 * 3600_000 }));
  branchMemories.write(deleted.board, { ...memory, finishes });
  deleted.commit();
  assert.equal(await where(deleted), undefined, 'after 90 days');

  reset.git('reset', '-q', '--hard', 'main');
  assert.equal(await where(reset), undefined);
});

test('broken and odd boards on other branches, and a partial clone, stop nothing and fetch nothing', async () => {
  const desk = cloneWith('review');
  desk.git('switch', '-qc', 'broken', 'review');
  desk.write(desk.itemFile(other, 'log.jsonl'), '{"type":"reported"\n<<<<<<< "done"\n');
  desk.write('.gateboard/items/odd name\n/log.jsonl/file', '"done"');
  desk.write('.gateboard/items/file', '"done"');
  desk.commit();
  desk.git('switch', '-q', '--orphan', 'pages');
  desk.commit();
  desk.git('switch', '-q', 'main');
  assert.deepEqual([await where(desk), await ready(desk)], ['reported on broken', [other]]);

  desk.git('config', 'uploadpack.allowFilter', 'true');
  const partial = new Desk(desk.clone('--no-local', '--filter=blob:none').root);
  const objects = () => partial.git('count-objects', '-v');
  const before = objects();
  await sleep(60);
  assert.ok((await ready(partial)).includes(other));
  assert.equal(objects(), before);
  assert.deepEqual(await gitOfLook(partial), []);
  partial.git('switch', '-q', 'review');
  partial.git('switch', '-q', 'main');
  assert.equal(await where(partial), 'reported on review');
});

test('a reftable tells of a moved branch as well', async (t) => {
  const { PATH } = process.env;
  t.after(() => (process.env.PATH = PATH));
  process.env.PATH = reftableGit() + path.delimiter + PATH;
  const desk = new Desk(start.clone('--single-branch', '--no-local', '--ref-format=reftable').root);
  await sleep(60);
  assert.deepEqual([await where(desk), await gitOfLook(desk)], [undefined, []]);
  desk.git('fetch', '-q', 'origin', 'feature:feature');
  assert.equal(await where(desk), 'done on feature');
});
