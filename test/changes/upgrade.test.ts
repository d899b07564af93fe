// Clones in which the real Gateboard 0.1.0 holds work. scripts/release-fixtures.ts makes them.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { changesSinceApproval } from '../../src/core/item';
import { settleRemovedHistory, settleStray } from '../../src/operations/person/recover';
import { boardStatus } from '../../src/operations/views/board-status';
import { hasOldState } from '../../src/runs/upgrade/old-state';
import { Chat, denied } from '../hook/chat';
import { onPath, pathWith } from '../rig/cache';
import { CLI, Project, scratchFolder } from '../support/project';
import { claimApart, expectTests, filesUnder, landedFiles, uncommittedCode } from './trees';

const MADE_IN = '/tmp/gateboard-release/cart';
const filesOf = (name: string) => [`src/${name}.js`, `test/${name}.test.js`];
const code = (name: string, value: number) => `export const ${name} = ${value};\n`;

/** The release's records name the project's folder. With `madeIn`, they name another one. */
function unpack(name: 'resting' | 'live', madeIn?: string) {
  const project = new Project();
  const archive = path.resolve(import.meta.dirname, `../fixtures/release/${name}.tar.gz`);
  execFileSync('tar', ['-xzmf', archive, '--no-same-owner', '-C', project.root]);
  for (const [file, text] of Object.entries(filesUnder(project.path('.git/gateboard'))))
    if (text.includes(MADE_IN))
      project.write(`.git/gateboard/${file}`, Buffer.from(text.replaceAll(MADE_IN, madeIn ?? project.root), 'latin1'));
  const titled = (id: string) => [/^title: (\w+)/m.exec(project.read(project.itemFile(id)))![1], id];
  const ids: Record<string, string> = Object.fromEntries(fs.readdirSync(project.path('.gateboard/items')).map(titled));
  return { project, ids };
}

/** All that is the project's: its files, its board, its branches and what is staged. */
function projectsOwn(project: Project) {
  const files = Object.entries(filesUnder(project.root)).filter(([name]) => !name.startsWith('.git/'));
  return [files, project.git('for-each-ref', 'refs/heads', 'refs/stash'), project.git('ls-files', '--stage')];
}

const statusOf = async (project: Project) => boardStatus(project.board, await project.catalog(), true);

async function requireWhole(project: Project, ids: Record<string, string>) {
  const { notices } = await statusOf(project);
  assert.deepEqual(
    notices.map((notice) => [notice.kind, notice.item, notice.files?.map((file) => file.path)]),
    [['stray', ids.held, ['README.md']]],
  );
  for (const [name, value] of Object.entries({ reported: 1, aside: 2, held: 2 })) {
    const { review, change } = await project.detail(ids[name]);
    assert.deepEqual(
      review.files.map((file) => file.path),
      filesOf(name),
    );
    assert.deepEqual(change.inCheckout, name === 'aside' ? [] : filesOf(name));
    assert.deepEqual(review.red.failedTests, [`${name} is one`]);
    assert.match(review.red.output, /0 !== 1/);
    const diff = project.git('diff', `refs/gateboard/${ids[name]}/base`, change.ref, '--', 'src');
    assert.ok(`${diff}\n`.endsWith(`-${code(name, 0)}+${code(name, value)}`), diff);
  }
  assert.ok(!hasOldState(project.board));
}

async function finish(project: Project, name: string, id: string, run: string, tree = project) {
  assert.equal(tree.read(`src/${name}.js`), code(name, 2));
  tree.write(`src/${name}.js`, code(name, 1));
  expectTests(project, run, 'green');
  project.ok('report', run, '--summary', 'It is one.');
  await project.land(id);
  assert.deepEqual(landedFiles(project), filesOf(name));
}

test('it opens whole, moves no file, and its reported, held and set-aside items all land', async () => {
  const { project, ids } = unpack('resting');
  const before = projectsOwn(project);
  await requireWhole(project, ids);
  assert.deepEqual(projectsOwn(project), before);
  project.ok('check');
  for (const id of Object.values(ids)) assert.deepEqual(changesSinceApproval(project.item(id), project.board), []);
  assert.deepEqual(
    ['landed', 'reported', 'aside', 'held'].map((name) => project.needs(ids[name])),
    [[], ['review'], ['question'], ['question']],
  );
  const { review } = await project.detail(ids.reported);
  assert.deepEqual([review.redToGreen, review.green.counts.passed], [['reported is one'], 2]);
  assert.deepEqual(
    review.callouts.flatMap(({ level, kind }) => (level === 'warning' ? kind : [])),
    ['no-proof'],
  );
  const landed = await project.detail(ids.landed);
  assert.deepEqual([landed.review.commit, landed.change], [project.git('rev-parse', 'HEAD'), undefined]);
  assert.deepEqual(
    landed.review.files.map((file) => file.path),
    filesOf('landed'),
  );
  const records = Object.entries(filesUnder(project.board.localDir)).filter(
    ([name]) => !name.startsWith('test-output'),
  );
  assert.deepEqual(
    records.filter(([, text]) => text.includes(project.root)),
    [],
  );

  project.git('gc', '-q', '--prune=now');
  await settleStray(project.board, (await statusOf(project)).notices[0].id, 'revert');
  await project.land(ids.reported);
  assert.deepEqual(landedFiles(project), filesOf('reported'));
  for (const name of ['aside', 'held']) {
    await project.answer(ids[name], 'One');
    await finish(project, name, ids[name], project.ok('claim', ids[name]).run);
  }
  assert.equal(uncommittedCode(project), '?? src/draft.js');
  execFileSync(process.execPath, ['--test'], { cwd: project.clone().root, env: {} });
});

test('history that was removed before the upgrade is still missed, and can be put back', async () => {
  const { project, ids } = unpack('resting');
  const log = project.itemFile(ids.held, 'log.jsonl');
  const whole = project.read(log);
  project.write(log, whole.replace(/.*\n$/, ''));
  assert.ok((await project.catalog()).card(ids.held));
  await statusOf(project);
  assert.ok(project.item(ids.held).lostHistory);
  assert.deepEqual((await project.catalog()).card(ids.held).needs, project.card(ids.held).needs);
  await settleRemovedHistory(project.board, ids.held, true);
  assert.equal(project.read(log), whole);
});

test('a run that is live goes on in its chat, with what it wrote after its last test', async () => {
  const { project, ids } = unpack('live');
  const before = projectsOwn(project);
  const chat = Object.assign(new Chat(project), { id: 'chat' });
  // The hook is the first to meet the old state.
  await chat.edit('src/held.js', code('held', 2));
  await denied(chat.askToEdit('README.md'), /scope/);
  const { runs } = await statusOf(project);
  assert.deepEqual(
    runs.map(({ item, guarded }) => [item, guarded]),
    [[ids.held, true]],
  );
  assert.deepEqual(projectsOwn(project), before);
  await chat.edit('src/held.js', code('held', 1));
  expectTests(project, runs[0].run, 'green');
  project.ok('report', runs[0].run, '--summary', 'It is one.');
  await project.land(ids.held);
  assert.deepEqual(landedFiles(project), filesOf('held'));
});

test('a copy is carried over by itself, and its set-aside item can be finished apart', async () => {
  const original = unpack('resting').project;
  const { project, ids } = unpack('resting', original.root);
  const before = filesUnder(original.root);
  await requireWhole(project, ids);
  await project.answer(ids.aside, 'One');
  const { run, tree } = claimApart(project, ids.aside);
  await finish(project, 'aside', ids.aside, run, tree);
  assert.deepEqual(filesUnder(original.root), before);
});

/** Opens the board with a git that does `fault` at its call number `at`. Gives how it ended, and the calls made. */
function openWithFaultyGit(project: Project, at: number, fault: string) {
  const bin = scratchFolder();
  const count = `set -C; n=1; while ! true 2>/dev/null >${bin}/$n; do n=$((n+1)); done`;
  const script = `#!/bin/sh\n${count}\nif [ $n = ${at} ]; then ${fault}; exit 1; fi\nexec ${onPath('git')[0]} "$@"\n`;
  fs.writeFileSync(path.join(bin, 'git'), script, { mode: 0o755 });
  const env = { ...process.env, PATH: pathWith(bin) };
  const { signal } = spawnSync(process.execPath, [CLI, 'list'], { cwd: project.root, env });
  return { signal, calls: fs.readdirSync(bin).length - 1 };
}

test('an upgrade that is killed, or in which git fails once, is finished by the next look', async () => {
  let { calls } = openWithFaultyGit(unpack('resting').project, 0, ':');
  async function faultAt(share: number, kills: boolean) {
    const { project, ids } = unpack('resting');
    const before = projectsOwn(project);
    const at = Math.ceil(calls * share);
    const ended = openWithFaultyGit(project, at, kills ? 'kill -9 $PPID' : ':');
    // Fewer gits start once the files are a few seconds old, so a run may end before its fault comes.
    if (ended.calls < at) {
      calls = ended.calls;
      return faultAt(share, kills);
    }
    assert.equal(ended.signal, kills ? 'SIGKILL' : null);
    await requireWhole(project, ids);
    assert.deepEqual(projectsOwn(project), before);
  }
  for (const share of [0.1, 0.4, 0.7, 0.97]) await faultAt(share, share !== 0.4);
});

test('kill after kill leaves a live run its change', async () => {
  const { project, ids } = unpack('live');
  // Each try gets further, since what was carried over stays so.
  for (let at = 3; hasOldState(project.board) && at < 300; at += 11) openWithFaultyGit(project, at, 'kill -9 $PPID');
  assert.deepEqual((await project.detail(ids.held)).change.files, filesOf('held'));
});
