// A run in the person's checkout: whose each change is, and what moves when.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import * as prettier from 'prettier';
import { LIMITS } from '../../src/core/limits';
import { moveChange } from '../../src/operations/person/change';
import { leaveOut, takeIn } from '../../src/operations/person/take-in';
import { undo } from '../../src/operations/person/move';
import { settleStray } from '../../src/operations/person/recover';
import { stopRun } from '../../src/operations/person/runs';
import { builtOnIt } from '../../src/operations/views/change';
import { keepTrees } from '../../src/git/refs';
import { newWork, works } from '../../src/runs/change/work';
import { outputsOf } from '../../src/runs/proof/kept';
import { chatOfRun } from '../../src/store/chats';
import { copyName } from '../../src/store/journal';
import { endedLease } from '../../src/store/leases';
import { pruneBeforeRun, pruneDaily } from '../../src/runs/pruning';
import { DAY_MS, entriesOf, LOCAL_STATE, type LocalKind, localPath } from '../../src/store/local-state';
import { readStrays } from '../../src/store/strays';
import { Chat } from '../hook/chat';
import { scratchFolder } from '../support/project';
import { Agent, Desk, FILES, numbered } from './desk';

const A = FILES['src/a.txt'];
const besideOf = async (desk: Desk, id: string) =>
  (await desk.detail(id)).review!.beside.map(({ path: file, why }) => `${file} ${why}`).sort();

test('what the person edits, creates, deletes and commits during a run stays theirs', async () => {
  const desk = Desk.usual();
  const agent = await desk.begin();
  await agent.edit('src/a.txt', 'a2\n', 'agent\n');
  desk.edit('src/a.txt', 'a11\n', 'mine\n');
  desk.write('src/draft.txt', 'draft\n');
  fs.rmSync(desk.path('NOTES.md'));
  desk.edit('src/b.txt', 'b1\n', 'hotfix\n');
  desk.git('commit', '-qm', 'Hotfix', 'src/b.txt');
  await agent.shell('echo new > src/new.txt');
  await agent.report();
  assert.deepEqual([agent.told, readStrays(desk.board)], ['', []]);

  await moveChange(desk.board, agent.id, 'set-aside');
  assert.equal(desk.read('src/a.txt'), A.replace('a11\n', 'mine\n'));
  await moveChange(desk.board, agent.id, 'bring-back');
  await desk.land(agent.id);
  assert.deepEqual(desk.committed(), ['src/a.txt', 'src/new.txt']);
  assert.equal(desk.show('HEAD:src/a.txt'), A.replace('a2\n', 'agent\n'));
  assert.match(desk.show('HEAD:src/b.txt'), /hotfix/);
  assert.deepEqual(desk.status(), [' D NOTES.md', ' M src/a.txt', '?? src/draft.txt']);
});

test('the review takes a file in, leaves one out, and tells of a fix by hand', async () => {
  const desk = Desk.usual();
  const agent = await desk.begin();
  for (const name of ['one', 'two']) await agent.write(`src/${name}.txt`, `${name}\n`);
  desk.write('src/mine.txt', 'mine\n');
  await agent.report();
  desk.write('src/one.txt', 'fixed\n');
  assert.deepEqual(await besideOf(desk, agent.id), ['src/mine.txt person', 'src/one.txt edited']);
  await takeIn(desk.board, agent.id, ['src/mine.txt', 'src/one.txt']);
  await leaveOut(desk.board, agent.id, ['src/two.txt']);
  await desk.land(agent.id);
  assert.deepEqual(desk.committed(), ['src/mine.txt', 'src/one.txt']);
  assert.deepEqual([desk.show('HEAD:src/one.txt'), desk.status()], ['fixed\n', ['?? src/two.txt']]);
});

test('a file that changes during a slow command is left out until the person takes it in', async () => {
  const desk = Desk.usual();
  desk.write('slow.sh', 'sleep 1.2; echo made > src/made.txt\n');
  const id = await desk.ready();
  const chat = new Chat(desk);
  const run = await chat.claim(id);
  await chat.run('sh slow.sh');
  desk.ok('report', run, '--summary', 'Made');
  assert.deepEqual([desk.work(id).paths, await besideOf(desk, id)], [[], ['src/made.txt unsure']]);
  await takeIn(desk.board, id, ['src/made.txt']);
  await desk.land(id);
  assert.deepEqual(desk.committed(), ['src/made.txt']);
});

test("an unguarded run's files may hold the person's work, so they move only when asked", async () => {
  const desk = Desk.usual();
  const agent = await new Agent(desk, await desk.ready(), false).claim();
  desk.write('src/new.txt', 'whose?\n');
  desk.write('NOTES.md', 'mine\n');
  await agent.hold();
  await (await desk.begin()).release();
  await desk.drop(agent.id);
  assert.deepEqual([desk.exists('src/new.txt'), desk.work(agent.id).site?.paths], [true, ['src/new.txt']]);
  await moveChange(desk.board, agent.id, 'set-aside');
  assert.deepEqual(desk.status(), [' M NOTES.md']);
});

test('a drop takes the change out and names what was built on it; undo and reopening bring it back', async () => {
  const desk = Desk.usual();
  const id = await desk.reported({ 'src/a.txt': `agent\n${A}`, 'src/deep/new.txt': 'new\n' });
  const other = await desk.reported({ 'src/other.txt': 'other\n' });
  desk.append('src/a.txt', 'mine\n');
  const whole = desk.files();
  const dropped = await desk.drop(id);
  assert.deepEqual([desk.read('src/a.txt'), desk.exists('src/deep')], [`${A}mine\n`, false]);
  assert.deepEqual(builtOnIt(desk.board, id), [other]);
  await undo(desk.board, desk.person, dropped);
  assert.deepEqual(desk.files(), whole);

  await desk.drop(id);
  await desk.move(id, 'submitted', { note: 'After all' });
  await desk.move(id, 'accepted');
  await desk.approve(id);
  await new Agent(desk, id).claim();
  assert.deepEqual(desk.files(), whole);
});

test('a drop also finds what had to stay in the checkout when a later run went apart', async () => {
  const desk = Desk.usual();
  const id = await desk.reported({ 'src/new.txt': 'agent\n' });
  desk.append('src/new.txt', 'mine\n');
  await desk.sendBack(id);
  await (await new Agent(desk, id).claim(true)).report();
  await desk.drop(id);
  assert.deepEqual([desk.read('src/new.txt'), desk.work(id).site?.paths], ['agent\nmine\n', ['src/new.txt']]);
});

test("what had to stay in the checkout is still the item's when the change comes back", async () => {
  const desk = Desk.usual();
  const id = await desk.ready();
  const unguarded = await new Agent(desk, id, false).claim();
  await unguarded.edit('src/a.txt', 'a2\n', 'first\n');
  await unguarded.release();
  const apart = await new Agent(desk, id).claim(true);
  await apart.edit('src/a.txt', 'a11\n', 'second\n');
  await apart.report();
  await moveChange(desk.board, id, 'bring-back');
  await desk.land(id);
  assert.deepEqual(
    [desk.show('HEAD:src/a.txt'), desk.status()],
    [A.replace('a2\n', 'first\n').replace('a11\n', 'second\n'), []],
  );
});

test("an item's lines that the person has committed stay, even in a file that has changed since", async () => {
  const desk = Desk.usual();
  const agent = await desk.begin();
  for (const file of ['src/a.txt', 'src/b.txt', 'src/new.txt']) await agent.write(file, `agent\n${FILES[file] ?? ''}`);
  desk.commit('By hand');
  desk.append('src/a.txt', 'mine\n');
  for (const file of ['src/b.txt', 'src/new.txt']) await agent.edit(file, 'agent\n', 'agent\nmore\n');
  await agent.release();
  const before = desk.files();
  await desk.begin();
  assert.deepEqual(desk.files(), before);
});

test("a drop unstages what is the item's alone, and leaves and names a file that is staged with the person's work", async () => {
  const desk = Desk.usual();
  const agent = await desk.begin();
  await agent.edit('src/a.txt', 'a2\n', 'agent\n');
  await agent.shell('git mv src/b.txt src/c.txt');
  await agent.report();
  desk.edit('src/a.txt', 'a11\n', 'mine\n');
  desk.git('add', 'src/a.txt');
  await desk.drop(agent.id);
  assert.deepEqual([desk.status(), desk.work(agent.id).site?.paths], [['M  src/a.txt'], ['src/a.txt']]);
  desk.git('reset', '-q');
  await moveChange(desk.board, agent.id, 'set-aside');
  assert.deepEqual([desk.status(), desk.read('src/a.txt')], [[' M src/a.txt'], A.replace('a11\n', 'mine\n')]);
});

test('Leave discards nothing, on a change that lies there or one that is set aside', async () => {
  const desk = Desk.usual();
  const agent = await desk.begin();
  await agent.write('src/half.txt', 'half\n');
  await agent.release();
  await moveChange(desk.board, agent.id, 'leave');
  await (await desk.begin()).release();
  assert.ok(desk.exists('src/half.txt'));
  await moveChange(desk.board, agent.id, 'set-aside');
  await moveChange(desk.board, agent.id, 'leave');
  assert.ok(!desk.exists('src/half.txt'));
  await new Agent(desk, agent.id).claim();
  assert.equal(desk.read('src/half.txt'), 'half\n');
});

for (const how of ['allows its path', 'accepts it']) {
  test(`a stray change is reported and landed with the item once the person ${how}`, async () => {
    const desk = Desk.usual();
    desk.write('gen.sh', 'echo made > made.txt\n');
    let agent = await desk.begin();
    await agent.write('src/new.txt', 'new\n');
    await agent.shell('sh gen.sh');
    await assert.rejects(agent.report(), { code: 'stray-change' });
    if (how === 'accepts it') await settleStray(desk.board, readStrays(desk.board)[0]!.id, 'accept');
    else {
      await agent.hold(['made.txt']);
      await desk.answer(agent.id, 'Yes', { allowPaths: true });
      agent = await new Agent(desk, agent.id).claim();
    }
    await agent.report();
    await desk.land(agent.id);
    assert.deepEqual([desk.committed(), readStrays(desk.board)], [['made.txt', 'src/new.txt'], []]);
  });
}

test("a formatter over the board is harmless, and the board's own files pass Prettier", async () => {
  const desk = Desk.usual();
  const unformatted = async (options = {}) => {
    const names = fs.readdirSync(desk.path('.gateboard'), { recursive: true, encoding: 'utf8' });
    const found: [file: string, formatted: string][] = [];
    for (const file of names.filter((name) => /\.(md|yml|json)$/.test(name)).map((name) => `.gateboard/${name}`)) {
      const formatted = await prettier.format(desk.read(file), { filepath: file, ...options });
      if (formatted !== desk.read(file)) found.push([file, formatted]);
    }
    return found;
  };
  const agent = await desk.begin();
  await agent.write('src/new.txt', 'new\n');
  const formatted = await unformatted({ singleQuote: true, proseWrap: 'always', printWidth: 30 });
  assert.ok(formatted.length > 0);
  await agent.shell('sh run.sh', () => formatted.forEach(([file, text]) => desk.write(file, text)));
  await agent.report();
  await desk.land(agent.id);
  assert.deepEqual([agent.told, desk.committed()], ['', ['src/new.txt']]);

  desk.git('rm', '-rq', '.gateboard/items');
  desk.git('checkout', 'HEAD~', '--', '.gateboard/config.yml');
  const { id } = (await desk.tool('submit', { title: 'Tidy' })).data as { id: string };
  await desk.move(id, 'accepted');
  desk.write(desk.itemFile(id, 'plan.md'), '---\ntdd: none\n---\n');
  await desk.approve(id);
  await (await new Agent(desk, id).claim()).hold();
  await desk.answer(id, 'This way');
  await (await new Agent(desk, id).claim()).report();
  await desk.land(id);
  for (const [file, text] of await unformatted()) assert.equal(desk.read(file), text);
});

test('a run goes on after the commit that it began on is rewritten and pruned', async () => {
  const desk = Desk.usual();
  desk.write('src/secret.txt', 'oops\n');
  desk.commit();
  const agent = await desk.begin();
  await agent.write('src/new.txt', 'new\n');
  desk.git('rm', '-q', 'src/secret.txt');
  desk.git('commit', '-q', '--amend', '--allow-empty', '-m', 'Fixed');
  const collect = () => [desk.git('reflog', 'expire', '--expire=now', '--all'), desk.git('gc', '-q', '--prune=now')];
  collect();
  await agent.report();
  await moveChange(desk.board, agent.id, 'set-aside');
  collect();
  await desk.land(agent.id);
  assert.deepEqual([desk.committed(), desk.status(), desk.exists('src/secret.txt')], [['src/new.txt'], [], false]);
});

const UNSAVED: Record<string, (desk: Desk) => void> = {
  'needs a git filter that is missing'(desk) {
    desk.git('config', 'filter.gone.clean', 'no-such-filter');
    desk.git('config', 'filter.gone.required', 'true');
    desk.write('.git/info/attributes', '*.bin filter=gone\n');
  },
  'is over the limit': (desk) => fs.truncateSync(desk.path('src/odd.bin'), LIMITS.changedFileBytes + 1),
  'is unreadable': (desk) => fs.chmodSync(desk.path('src/odd.bin'), 0),
};

function readsEverything() {
  const file = path.join(scratchFolder(), 'closed');
  fs.writeFileSync(file, '', { mode: 0 });
  return spawnSync('cat', [file]).status === 0;
}

/** Root can read every file, so that test runs again without the right to. */
function runWithoutRoot(name: string) {
  const node = [process.execPath, '--import', 'tsx', '--test', `--test-name-pattern=${name}`, import.meta.filename];
  const env = { ...process.env, NODE_TEST_CONTEXT: undefined };
  const { stdout, stderr } = spawnSync('setpriv', ['--bounding-set=-dac_override,-dac_read_search', ...node], {
    env,
    encoding: 'utf8',
  });
  assert.match(stdout + stderr, /^# pass 1\n# fail 0$/m);
}

for (const [why, spoil] of Object.entries(UNSAVED)) {
  test(`a file that ${why} is that card's problem, and Stop and other work go on`, async () => {
    if (why === 'is unreadable' && readsEverything()) return runWithoutRoot(why);
    const desk = Desk.usual();
    const agent = await desk.begin();
    await agent.write('src/new.txt', 'new\n');
    await agent.shell('echo odd > src/odd.bin', () => spoil(desk));
    await stopRun(desk.board, desk.person, agent.id, agent.run);
    assert.deepEqual([desk.card(agent.id).runs, desk.work(agent.id).paths], [[], ['src/new.txt']]);
    assert.match(JSON.stringify(await desk.detail(agent.id)), /src\/odd\.bin/);
    await desk.land(await desk.reported({ 'src/other.txt': 'other\n' }));
    assert.deepEqual([desk.committed(), desk.exists('src/odd.bin')], [['src/other.txt'], true]);
  });
}

test('a big file that no run touched is never stored, and many files take no more gits than a few', async () => {
  const gitsFor = async (count: number) => {
    const desk = Desk.usual();
    desk.write('src/big.bin', Buffer.alloc(LIMITS.untouchedFileBytes + 1));
    desk.write('gen.sh', `for n in $(seq ${count}); do echo $n > src/made-$n.txt; done\n`);
    const trace = (process.env.GIT_TRACE = path.join(scratchFolder(), 'trace'));
    try {
      const agent = await desk.begin();
      desk.append('src/big.bin', 'It grows.');
      await agent.shell('sh gen.sh');
      await agent.report();
      await moveChange(desk.board, agent.id, 'set-aside');
      await desk.land(agent.id);
    } finally {
      delete process.env.GIT_TRACE;
    }
    const sizes = desk.git('cat-file', '--batch-all-objects', '--batch-check=%(objectsize)').split('\n');
    assert.ok(sizes.every((size) => Number(size) < LIMITS.untouchedFileBytes));
    assert.equal(desk.committed().length, count);
    return fs.readFileSync(trace, 'utf8').match(/built-in: git/g)!.length;
  };
  const [few, many] = [await gitsFor(2), await gitsFor(400)];
  assert.ok(many <= few + 5, `${few} gits for 2 files, and ${many} for 400`);
});

test('old local state is pruned, but never a change that has not landed', async () => {
  const desk = Desk.usual();
  const landed = await desk.reported({ 'src/one.txt': 'one\n' }, { tdd: 'green' });
  await desk.land(landed);
  const waiting = await desk.reported({ 'src/two.txt': 'two\n' });
  await moveChange(desk.board, waiting, 'set-aside');
  const { board } = desk;
  const longAgo = new Date(Date.now() - 400 * DAY_MS);
  for (const file of fs.readdirSync(board.localDir, { recursive: true, encoding: 'utf8' }))
    fs.utimesSync(path.join(board.localDir, file), longAgo, longAgo);
  await pruneDaily(board);
  for (const [kind, { kept }] of Object.entries(LOCAL_STATE)) {
    const folder = localPath(board, kind as LocalKind);
    if (typeof kept === 'number' && fs.existsSync(folder)) assert.deepEqual(fs.readdirSync(folder), [], kind);
  }
  assert.doesNotMatch(desk.git('for-each-ref', 'refs/gateboard'), new RegExp(landed));
  desk.git('gc', '-q', '--prune=now');
  await desk.land(waiting);
  assert.deepEqual(desk.committed(), ['src/two.txt']);
});

test('a busy day keeps only the newest finished items, and all that anything still needs', async () => {
  const desk = Desk.usual();
  const { board } = desk;
  const landed = async (name: string, how = {}) => {
    const id = await desk.reported({ [`src/${name}.txt`]: `${name}\n` }, how);
    await desk.land(id);
    return id;
  };
  const [spent, reopened, rescued] = [
    await landed('spent', { tdd: 'green' }),
    await landed('again'),
    await landed('rescued'),
  ];
  await desk.sendBack(reopened);
  await keepTrees(board, rescued, 'discarded', [desk.work(rescued).change!.head]);
  const beneath = await desk.reported({ 'src/beneath.txt': 'beneath\n' });
  const waiting = await desk.reported({ 'src/waiting.txt': 'waiting\n' });
  await desk.land(beneath);
  const { run } = desk.work(spent).report!;
  const traces = [spent, run, chatOfRun(board, run)!, copyName(Buffer.from('spent\n')), ...outputsOf(desk.work(spent))];
  const names = () => fs.readdirSync(board.localDir, { recursive: true, encoding: 'utf8' });
  const left = () => traces.filter((trace) => names().some((name) => name.includes(trace)));
  assert.deepEqual(left(), traces);

  // An hour passes, in which other items leave as much as is kept.
  const earlier = new Date(Date.now() - 3_600_000);
  for (const name of names()) fs.utimesSync(path.join(board.localDir, name), earlier, earlier);
  for (const minute of entriesOf(board, 'journal')) fs.renameSync(minute, minute.replace(/\d{4}(?=-[^/\\]*$)/, '2000'));
  for (let newer = 0; newer < 50; newer++) {
    const work = { ...newWork(`newer-${newer}`), landed: { at: new Date().toISOString() } };
    fs.writeFileSync(works.file(board, work.item), JSON.stringify(work));
    for (const kind of ['endedRun', 'readPlan', 'owner', 'standing', 'chat', 'testOutput'] as const)
      fs.writeFileSync(localPath(board, kind, `${work.item}.json`), '{}');
  }
  await pruneBeforeRun(desk.board);
  assert.deepEqual([left(), entriesOf(board, 'journal')], [[], []]);
  const refs = desk.git('for-each-ref', 'refs/gateboard');
  for (const id of [spent, reopened, rescued, beneath, waiting])
    assert.deepEqual([refs.includes(id), desk.work(id).change !== undefined], [id !== spent, id !== spent], id);
  assert.ok(endedLease(board, desk.work(waiting).report!.run));
  assert.match((await desk.detail(spent)).review!.callouts[0]!.text, /comes from the log/);
  await desk.land(waiting);
  desk.edit(desk.itemFile(spent, 'log.jsonl'), /.+\n$/, '');
  assert.ok(desk.item(spent).lostHistory);
});

test('private, executable and linked files, and odd names, move and land as any other', async () => {
  const desk = Desk.usual();
  const odd = ['src/[id]/page.txt', 'src/line\nbreak.txt', 'src/ü *.txt'];
  fs.chmodSync(desk.path('src/a.txt'), 0o600);
  const agent = await desk.begin();
  for (const file of odd) await agent.write(file, 'odd\n');
  await agent.write('src/a.txt', numbered('new'));
  await agent.shell(
    'echo key > src/key && chmod 600 src/key && echo true > src/go && chmod 755 src/go && ln -s go src/link',
  );
  await agent.report();
  const modes = () => ['a.txt', 'key', 'go', 'link'].map((name) => fs.lstatSync(desk.path(`src/${name}`)).mode);
  const before = [desk.files(), modes()];
  await moveChange(desk.board, agent.id, 'set-aside');
  assert.deepEqual([desk.files(), desk.status()], [Desk.usual().files(), []]);
  await desk.land(agent.id);
  assert.deepEqual([desk.files(), modes(), desk.status()], [...before, []]);
  assert.deepEqual(desk.committed(), [...odd, 'src/a.txt', 'src/go', 'src/key', 'src/link'].sort());
});
