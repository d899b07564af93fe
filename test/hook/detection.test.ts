import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { quickChange } from '../../src/operations/person/approve';
import { settleStray } from '../../src/operations/person/recover';
import { openStrays } from '../../src/runs/change/strays';
import { guardPause, guardPausedUntil, setGuardPaused } from '../../src/store/guard-pause';
import { journal, keepCopy } from '../../src/store/journal';
import { localPath } from '../../src/store/local-state';
import { readTrustedKeys } from '../../src/store/people';
import { CART, COUNT_TEST, Project, scratchFolder } from '../support/project';
import { allowed, Chat, denied } from './chat';

/** A command that the guard cannot read. */
function script(text: string) {
  const file = path.join(scratchFolder(), 'script');
  fs.writeFileSync(file, `#!/bin/sh\n${text}\n`, { mode: 0o755 });
  return file;
}

async function strayed(project: Project) {
  return (await openStrays(project.board)).flatMap(({ changes }) => changes.map((change) => change.path)).sort();
}

async function implementing(plan = 'scope: [src/**]\ntdd: none') {
  const project = Project.create();
  const id = await project.planned('Discounts', plan);
  const chat = new Chat(project);
  return { project, id, chat, run: await chat.claim(id) };
}

test('what a script changes beyond the scope is told, and stops the report until it is undone', async () => {
  const { project, chat, run } = await implementing();
  await chat.run(script('echo 1 >> src/cart.js; echo 2 >> README.md; ln -s /tmp link; mkdir dist; echo 3 > dist/out'));
  assert.deepEqual(await strayed(project), ['README.md', 'link']);
  assert.match(chat.told, /beyond this chat's rights: README.md/);
  project.refused('stray-change', 'report', run, '--summary', 'Done');
  await chat.run(script('echo again >> README.md'));
  assert.deepEqual(await strayed(project), ['README.md', 'link']);
  await denied(chat.askToRun('echo more >> README.md'), /outside the approved scope/);
  await chat.run('git checkout -- README.md && rm link');
  assert.deepEqual(await strayed(project), []);
  project.ok('report', run, '--summary', 'Done');
});

test("Gateboard's own writes are no strays, and do not cover for a script's", async () => {
  const { project, id, chat, run } = await implementing();
  await chat.edit('src/half.js', 'half made\n');
  await chat.run(`gateboard submit Other && gateboard hold ${run} --question Why? --reason Unclear`);
  const next = await project.planned('Coupons', 'scope: [docs/**]\ntdd: none');
  await chat.run(`gateboard claim ${next}`);
  assert.equal(project.exists('src/half.js'), false);
  assert.deepEqual(await strayed(project), []);

  const [log, nextLog] = [id, next].map((item) => project.itemFile(item, 'log.jsonl'));
  const held = project.read(log);
  const { run: second } = project.item(next).history.state.runs[0];
  await chat.run(
    script(`grep -v '"held"' ${log} > cut; mv cut ${log}; echo >> ${nextLog}; gateboard release ${second} --reason x`),
  );
  assert.deepEqual(await strayed(project), [log, nextLog].sort());

  const end = await chat.begin('Bash', { command: 'sleep 1' });
  await settleStray(project.board, (await openStrays(project.board))[0].id, 'revert');
  await end();
  assert.equal(project.read(log), held);
  assert.deepEqual(await strayed(project), []);
});

test('a pull, a commit, a checkout and result files are no strays', async () => {
  const project = Project.create();
  project.edit('.gateboard/config.yml', /^junit:.*/m, 'junit: [junit.xml]');
  project.commit();
  const clone = project.clone();
  clone.write('README.md', '# Shop\n');
  clone.ok('submit', 'From a teammate');
  clone.commit();
  project.write('notes.txt', 'mine');
  const chat = new Chat(project);
  await chat.run(`git branch old && git pull -q ${clone.root} main && git add notes.txt && git commit -qm Notes`);
  assert.equal(project.read('README.md'), '# Shop\n');
  await chat.run(`git checkout -q old && ${script('echo > junit.xml')}`);
  assert.deepEqual(await strayed(project), []);
  await chat.run(script('echo x >> README.md; git commit -qam Hidden'));
  assert.deepEqual(await strayed(project), ['README.md']);
});

test('only the person pauses the guard, and the board stays watched', async () => {
  const project = Project.create();
  const chat = new Chat(project);
  const local = project.board.localDir;
  await chat.run(
    script(
      `echo ${Date.now() + 600_000} > ${local}/guard-paused.json; echo '["k"]' > ${local}/trusted-keys.json; echo > a`,
    ),
  );
  assert.deepEqual([guardPausedUntil(project.board), readTrustedKeys(project.board)], [undefined, []]);
  assert.match(chat.told, /guard-paused.json/);
  const end = await chat.begin('Bash', { command: 'make' });
  setGuardPaused(project.board, true);
  chat.shell("echo > b; echo 'requireClaim: false' > .gateboard/config.yml");
  await end();
  assert.deepEqual(await strayed(project), ['.gateboard/config.yml', 'a']);
  setGuardPaused(project.board, false);
  await denied(chat.askToEdit('b'), /no run/);
});

test("another chat's rightful work is not blamed, and its rights are not lent", async () => {
  const { project, chat } = await implementing();
  const other = new Chat(project);
  const end = await other.begin('Bash', { command: 'make' });
  await chat.edit('src/edited.js', '1');
  await chat.run(script('echo > src/finished.js'));
  const endOfBuild = await chat.begin('Bash', { command: 'make' });
  project.write('src/running.js', '1');
  await end();
  await endOfBuild();
  assert.deepEqual(await strayed(project), []);
  await other.run(script('echo 2 > src/edited.js'));
  assert.deepEqual(await strayed(project), ['src/edited.js']);
});

test('a command with no reply, or in the background, is compared at a later call', async () => {
  const { project, chat, run } = await implementing();
  await chat.run('node -v');
  project.write('between.txt', 'the person');
  await (
    await chat.begin('run_in_terminal', { command: 'make watch', mode: 'async' })
  )();
  project.write('late.txt', '1');
  await allowed(chat.ask('gateboard_report', { run }));
  assert.deepEqual(await strayed(project), ['late.txt']);
  assert.match(chat.told, /late.txt/);

  const other = new Chat(project);
  await other.begin('Bash', { command: 'make' });
  project.write('failed.txt', '1');
  await allowed(other.read());
  assert.match(other.told, /failed.txt/);
});

test('what changes hours after the chat was last heard from is not blamed on it', async () => {
  const { project, chat, run } = await implementing();
  await (
    await chat.begin('Bash', { command: 'make watch &' })
  )();
  const folder = localPath(project.board, 'baseline');
  const file = path.join(folder, fs.readdirSync(folder)[0]);
  const earlier = (key, value) => (key === 'at' ? value - 3 * 3600_000 : value);
  fs.writeFileSync(file, JSON.stringify(JSON.parse(fs.readFileSync(file, 'utf8'), earlier)));
  project.write('README.md', 'The afternoon');
  await allowed(chat.ask('gateboard_report', { run }));
  assert.deepEqual(await strayed(project), []);
  assert.deepEqual(fs.readdirSync(folder), []);
});

test('from a linked worktree, the live board is watched too', async () => {
  const project = Project.create();
  const linked = new Project(path.join(scratchFolder(), 'linked'));
  project.git('worktree', 'add', '-q', linked.root);
  const chat = new Chat(linked);
  await chat.claim(await project.planned('Discounts', 'scope: [src/**]\ntdd: none'));
  await chat.run(
    `gateboard submit More; ${script(`echo >> src/cart.js; sed -i.old s/900/9/ ${project.path('.gateboard/config.yml')}; rm ${project.path('.gateboard/*.old')}`)}`,
  );
  assert.deepEqual(await strayed(project), ['.gateboard/config.yml']);
});

test('old chats and copies are pruned, but not what a live run needs', async () => {
  const project = Project.create({ ...CART, 'src/draft.js': 'committed' });
  const idle = new Chat(project);
  project.ok('release', await idle.claim(await project.planned('Coupons')), '--reason', 'Later');
  project.write('src/draft.js', 'at the claim');
  const chat = new Chat(project);
  const run = await chat.claim(await project.planned('Discounts', 'scope: [src/**]\ntdd: none'));
  await chat.edit('src/draft.js', 'done');
  await chat.run('node -v');

  const { localDir } = project.board;
  const names = () => fs.readdirSync(localDir, { recursive: true }).map(String);
  const parts = [idle.id, keepCopy(project.board, project.path('src/draft.js'))];
  const kept = () => parts.map((part) => names().some((name) => name.includes(part)));
  assert.deepEqual(kept(), [true, true]);
  for (const name of names()) fs.utimesSync(path.join(localDir, name), 1, 1);
  await chat.run('node -v');
  assert.deepEqual(kept(), [false, false]);
  await allowed(chat.askToEdit('src/draft.js'));
  project.ok('release', run, '--reason', 'Later');
  project.ok('claim', await project.planned('Other', 'tdd: none'));
  assert.equal(project.read('src/draft.js'), 'at the claim');
});

test('a pause that a failed script has written does not open the next edit, even after a `cd` out of the project', async () => {
  const project = Project.create();
  const chat = new Chat(project, scratchFolder());
  chat.env = { CLAUDE_PROJECT_DIR: project.root };
  await chat.begin('Bash', { command: 'make' });
  fs.writeFileSync(guardPause.file(project.board), String(Date.now() + 600_000));
  await denied(chat.askToEdit('README.md'), /no run.*has been undone/);
});

test("a script's edit over the person's save is reverted to that save", async () => {
  const project = Project.create();
  const end = await new Chat(project).begin('Bash', { command: 'make' });
  project.write('README.md', 'Saved\n');
  journal(project.board, {
    kind: 'save',
    worktree: '',
    copy: keepCopy(project.board, project.path('README.md')),
    path: 'README.md',
  });
  project.write('README.md', 'Saved\nBy the script\n');
  await end();
  await settleStray(project.board, (await openStrays(project.board))[0].id, 'revert');
  assert.equal(project.read('README.md'), 'Saved\n');
});

test('work that a script did before the claim stops the report, since no diff holds it', async () => {
  const project = Project.create();
  const id = await project.planned('Discounts', 'scope: [src/**]\ntdd: none');
  const chat = new Chat(project);
  await chat.run(script('echo 1 >> src/cart.js; echo 2 >> README.md'));
  const run = await chat.claim(id);
  assert.match(project.refused('stray-change', 'report', run, '--summary', 'Done').message, /: src\/cart.js\.$/);
});

test("a chat may undo its own work but not the person's, and commits no unreviewed change", async () => {
  const project = Project.create({ ...CART, 'src/tax.js': 'tax\n' });
  const id = await project.planned('Discounts', 'scope: [src/**]\ntdd: none');
  project.append('src/tax.js', 'mine\n');
  const chat = new Chat(project);
  const run = await chat.claim(id);
  await chat.edit('src/cart.js', 'wrong\n');
  await chat.edit('src/scratch.js', '1');
  await chat.edit('src/tax.js', "agent's\ntax\nmine\n");
  project.write('src/draft.js', 'mine');
  for (const command of ['git restore src/tax.js', 'git clean -fd src', 'rm src/draft.js'])
    await denied(chat.askToRun(command), /not this chat's own/);
  await chat.run('git restore src/cart.js && rm src/scratch.js');
  project.ok('report', run, '--summary', 'Done');
  assert.deepEqual((await project.detail(id)).change.files, ['src/tax.js']);

  for (const command of ['git add -A && git commit -m x', 'git commit -am x', 'git commit -m x src'])
    await denied(chat.askToRun(command), new RegExp(`src/tax.js, which holds the change of ${id}`));
  await allowed(chat.askToRun('git add src/draft.js && git commit -m x'));
});

test('what a slow command may not have changed is shown to the person, and no agent is told to undo it', async () => {
  const { project, chat, run } = await implementing();
  await chat.run(script('sleep 1.1; echo mine >> README.md'));
  assert.match(chat.told, /may hold the person's work: README.md. Leave them/);
  await denied(chat.askToRun('git checkout -- README.md'), /outside the approved scope/);
  project.ok('report', run, '--summary', 'Done');
  assert.deepEqual(await strayed(project), ['README.md']);
});

test('a slow command is credited with the files that it names, and with no others', async () => {
  const { project, id, chat, run } = await implementing();
  await chat.run(`${script('sleep 1.1; echo 1 > "$1"; echo 2 > src/other.js')} src/made.js`);
  project.ok('report', run, '--summary', 'Done');
  const { files, beside } = (await project.detail(id)).review;
  assert.deepEqual(
    [files.map(({ path }) => path), beside.map(({ path, why }) => [path, why])],
    [['src/made.js'], [['src/other.js', 'unsure']]],
  );
});

test('a script that changes a package beside the board is seen', async () => {
  const top = Project.create({ 'packages/b/lib.js': 'b', 'packages/a/a.js': 'a' }, { init: false });
  const project = new Project(top.path('packages/a'));
  project.ok('init');
  const chat = new Chat(project);
  await chat.claim(await project.planned('Discounts', 'tdd: none'));
  await chat.run(script('echo fixed > ../b/lib.js'));
  assert.deepEqual(await strayed(project), ['../b/lib.js']);
});

test("the board's own files pass Prettier, and a formatter's layout of the others is no stray", async () => {
  const project = Project.create();
  const id = await project.planned('Discounts '.repeat(12), '', '--body', 'Some text.');
  const chat = new Chat(project);
  const question = {
    prompt: 'Which?',
    options: ['One', 'Two'].map((label) => ({ label, effect: 'It works.', cost: 'None.' })),
  };
  const first = await chat.claim(id);
  await chat.edit('test/count.test.js', COUNT_TEST);
  project.ok('test', first);
  project.ok('hold', first, '--questions', JSON.stringify([question]), '--reason', 'Unclear.');
  await project.answer(id, 'Neither', { reason: 'Because.' });
  const quick = await quickChange(
    project.board,
    project.person,
    `Fix: the "total" isn't ${'very '.repeat(20)}right`,
    'none',
  );
  const prettier = `${path.resolve('node_modules/.bin/prettier')} --no-config --log-level warn`;
  assert.equal(chat.shell(`${prettier} --check .gateboard`), '');

  project.write(project.itemFile(quick, 'test-cases.md'), '* one\n* _two_\n');
  await chat.claim(id);
  await chat.run(script(`${prettier} --single-quote --write .gateboard`));
  assert.deepEqual(
    [project.read(project.itemFile(quick, 'test-cases.md')), await strayed(project)],
    ['- one\n- _two_\n', []],
  );
});
