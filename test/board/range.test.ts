import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { parse } from 'yaml';
import vectors from '../../docs/format-vectors.json' with { type: 'json' };
import { commitItem, confirmWithoutCommit } from '../../src/operations/person/done';
import { undo } from '../../src/operations/person/move';
import { takeIn } from '../../src/operations/person/take-in';
import { checkRange } from '../../src/operations/range/check-range';
import { Agent, Desk, FILES, INIT, numbered } from '../changes/desk';
import { CLI, Project, scratchFolder } from '../support/project';
import { amend, ann, bob, eve, landed, squash, Team } from './team';

const CHANGE = { 'src/a.txt': numbered('a').replace('a6\n', 'six\n'), 'src/größe 件.txt': 'diff --git\r\n\0no end' };
const base = new Team().clone();
const id = await landed(base, CHANGE, 'Say six');

/** A remote of its own, and a clone in which Ann has landed `CHANGE`. */
function start() {
  const [team, desk] = [new Team(), base.copy()];
  desk.person = ann;
  desk.git('remote', 'set-url', 'origin', team.remote);
  return { team, desk };
}

function moveMainOn(team: Team, desk: Desk) {
  const other = team.clone(bob);
  other.edit('src/a.txt', 'a1\n', 'a0\na1\n');
  other.commit('Meanwhile');
  other.git('push', '-q');
  desk.git('fetch', '-q');
}

test('a commit fails once it is changed after its done, or reaches outside its scope', async () => {
  const { team, desk } = start();
  assert.deepEqual(await team.verdicts(desk), ['confirmed']);
  desk.edit('src/a.txt', 'six', 'six ');
  amend(desk);
  assert.deepEqual(await team.codes(desk), ['changed']);
  desk.write('src/a.txt', `${numbered('a').replace('a6\n', '')}six\n`);
  amend(desk);
  assert.deepEqual(await team.codes(desk), ['changed'], 'the same lines, in another place');
  desk.write('src/a.txt', CHANGE['src/a.txt']);
  desk.write('NOTES.md', 'more\n');
  amend(desk);
  const { problems } = await team.check(desk);
  assert.deepEqual(
    problems.map((problem) => [problem.code, problem.id, problem.commit]),
    ['changed', 'outside-scope'].map((code) => [code, id, desk.git('rev-parse', 'HEAD')]),
  );
  assert.match(problems[1].message, /: NOTES\.md\.$/);
});

test("what a range changes among the board's own files is named", async () => {
  const { team, desk } = start();
  assert.deepEqual((await team.check(desk)).boardFiles, []);
  const bobsKey = desk.git('ls-files', '.gateboard/people/bob-*');
  const files = ['.gateboard/config.yml', desk.itemFile(id, 'more.test.js'), bobsKey];
  desk.append(files[0], '# More\n');
  desk.write(files[1], 'more();\n');
  desk.git('rm', '-q', bobsKey);
  amend(desk);
  const { next } = desk.ok('check', '--range', 'origin/main..');
  assert.deepEqual((await team.check(desk)).boardFiles, files);
  assert.match(next, /^Review the changes to the board's files/);
});

test('a key that the range adds seals nothing until it is merged, and is named', async () => {
  const team = new Team();
  const desk = team.clone(eve);
  await landed(desk, CHANGE);
  const { problems, addedKeys } = await team.check(desk);
  assert.deepEqual([problems.map(({ code }) => code), addedKeys.map(({ key }) => key)], [['unverified'], [eve.key]]);
  assert.match(problems[0].message, /this range itself adds: Eve \(people\/eve-/);
  const other = team.clone();
  other.write('.gateboard/people/eve.pub', `ed25519 ${eve.key} Eve\n`);
  other.commit('Add Eve');
  const alone = await team.check(other);
  assert.deepEqual([alone.problems, alone.addedKeys.map(({ name }) => name)], [[], ['Eve']]);
  other.git('push', '-q');
  assert.deepEqual(await team.verdicts(desk), ['confirmed']);
});

test('it passes when A has moved on, and after a merge, a rebase or a squash', async () => {
  const { team, desk } = start();
  const tip = desk.git('rev-parse', 'HEAD');
  moveMainOn(team, desk);
  assert.deepEqual(await team.verdicts(desk), ['confirmed']);
  desk.git('merge', '-q', 'origin/main', '-m', `Merge\n\nGateboard-Item: ${id}`);
  assert.deepEqual(await team.verdicts(desk), ['confirmed', 'no-code']);
  desk.write('NOTES.md', 'slipped in\n');
  amend(desk);
  assert.deepEqual(await team.verdicts(desk), ['confirmed', 'failed']);
  desk.git('commit', '-q', '--amend', '-m', 'Merge');
  assert.deepEqual(await team.verdicts(desk), ['confirmed', 'unchecked']);
  desk.git('reset', '-q', '--hard', tip);
  desk.git('merge', '-q', '--strategy=ours', '--no-edit', 'origin/main');
  assert.deepEqual(await team.verdicts(desk), ['confirmed', 'unchecked'], 'it undoes what A has added');
  for (const message of [undefined, `Say six (#7)\r\n\r\n* Gateboard-Item: ${id}\r\n\r\nCo-authored-by: Bob <b@b>`]) {
    desk.git('reset', '-q', '--hard', tip);
    squash(desk, message);
    assert.equal(desk.git('log', '-1', '--format=%(trailers:key=Gateboard-Item)'), '');
    assert.deepEqual(await team.verdicts(desk), ['confirmed']);
  }
  desk.git('reset', '-q', '--hard', tip);
  desk.git('rebase', '-q', 'origin/main');
  assert.deepEqual(await team.verdicts(desk), ['confirmed']);
});

test("an item's commits are judged together, across a merge of A, and only as far as its done goes", async () => {
  const { team, desk } = start();
  const tip = desk.git('rev-parse', 'HEAD');
  const step = (subject: string) => desk.commit(`${subject}\n\nGateboard-Item: ${id}`);
  desk.write('src/größe 件.txt', 'A first try\n');
  amend(desk);
  moveMainOn(team, desk);
  desk.git('merge', '-q', '--no-edit', 'origin/main');
  assert.deepEqual(await team.verdicts(desk), ['failed', 'no-code']);
  desk.git('checkout', tip, '--', 'src');
  step('The rework, which undoes what A has added');
  assert.deepEqual(await team.verdicts(desk), ['failed', 'no-code', 'failed']);
  desk.git('reset', '-q', '--hard', 'HEAD~');
  desk.git('checkout', tip, '--', 'src/größe 件.txt');
  step('The rework');
  assert.deepEqual(await team.verdicts(desk), ['confirmed', 'no-code', 'confirmed']);
  desk.git('rebase', '-q', 'origin/main');
  fs.rmSync(desk.path('src/b.txt'));
  fs.symlinkSync('a.txt', desk.path('src/b.txt'));
  step('Afterwards');
  assert.deepEqual(await team.verdicts(desk), ['confirmed', 'confirmed', 'failed']);
});

test('a first try that the rework took out does not come back with the next item', async () => {
  const { team, desk } = start();
  const first = desk.git('rev-parse', 'HEAD');
  const next = await landed(desk, { 'src/b.txt': 'b\n' });
  const both = desk.git('rev-parse', 'HEAD');
  const commit = (item: string, like: string, ...parents: string[]) =>
    desk.git(
      'commit-tree',
      `${like}^{tree}`,
      ...parents.flatMap((one) => ['-p', one]),
      '-m',
      `Gateboard-Item: ${item}`,
    );
  const withStray = (like: string) => {
    desk.git('reset', '-q', '--hard', like);
    desk.write('src/stray.txt', 'stray\n');
    amend(desk);
    return desk.git('rev-parse', 'HEAD');
  };
  const tried = withStray(first);
  const reworked = commit(id, first, tried);
  const merged = commit(next, first, commit(next, tried, tried), reworked);
  desk.git('reset', '-q', '--hard', commit(next, withStray(both), merged));
  assert.deepEqual(await team.codes(desk), ['changed']);
});

test('a squash of several items is taken apart by their files, and nothing else may ride along', async () => {
  const { team, desk } = start();
  await landed(desk, { 'src/b.txt': 'b\n', 'src/0.txt': '' });
  const tip = desk.git('rev-parse', 'HEAD');
  squash(desk);
  assert.deepEqual(await team.verdicts(desk), ['confirmed']);
  desk.write('src/extra.txt', 'extra\n');
  amend(desk);
  assert.deepEqual(await team.codes(desk), ['changed']);
  desk.git('reset', '-q', '--hard', tip);
  await landed(desk, { 'src/b.txt': 'c\n' });
  assert.deepEqual(await team.verdicts(desk), ['confirmed', 'confirmed', 'confirmed']);
  squash(desk);
  assert.deepEqual(await team.verdicts(desk), ['confirmed'], 'two of them changed the same file');
  desk.write('src/b.txt', 'd\n');
  amend(desk);
  assert.deepEqual(await team.codes(desk), ['inseparable']);
});

test('a done allows one commit, in the range or before it', async () => {
  const { team, desk } = start();
  const tip = desk.git('rev-parse', 'HEAD');
  const again = () => {
    desk.git('checkout', tip, '--', 'src');
    desk.commit(`Again\n\nGateboard-Item: ${id}`);
  };
  desk.git('restore', '-SW', '--source=HEAD~', 'src');
  desk.commit('Revert');
  again();
  assert.deepEqual(await team.verdicts(desk), ['confirmed', 'unchecked', 'failed']);
  desk.git('push', '-q', 'origin', 'HEAD~:main');
  const { problems } = await team.check(desk);
  assert.deepEqual([problems.length, problems[0].code], [1, 'used-twice']);
  assert.ok(problems[0].message.includes(tip.slice(0, 10)));
});

test('a branch still passes once the host has squashed its first commit into A, but not after a revert there', async () => {
  const { team, desk } = start();
  const tip = desk.git('rev-parse', 'HEAD');
  const host = desk.copy();
  squash(host);
  host.git('push', '-q', 'origin', 'HEAD:main');
  assert.deepEqual(await team.verdicts(desk), ['confirmed']);
  host.git('restore', '-SW', `--source=${tip}~`, 'src');
  host.commit('Revert');
  host.git('push', '-q', 'origin', 'HEAD:main');
  assert.deepEqual(await team.codes(desk), ['used-twice']);
});

test('a trailer needs a done that stands: not a report, a forged seal, or one that was undone', async () => {
  const team = new Team();
  const desk = team.clone();
  const item = await desk.reported(CHANGE);
  desk.commit(`By hand\n\nGateboard-Item: ${item}`);
  assert.deepEqual(await team.codes(desk), ['not-done']);
  const moves = await confirmWithoutCommit(desk.board, ann, desk.card(item));
  desk.commit('The done');
  assert.deepEqual(await team.verdicts(desk), ['confirmed', 'no-code']);

  const forger = desk.copy();
  forger.edit(forger.itemFile(item, 'log.jsonl'), '"to":"done"', '"to":"done","note":"Mine"');
  amend(forger);
  assert.deepEqual(await team.codes(forger), ['forged']);
  await undo(desk.board, ann, moves);
  desk.commit('Not after all');
  desk.git('commit', '-q', '--allow-empty', '-m', 'Other\n\nGateboard-Item: REQ-NOSUCH');
  assert.deepEqual(await team.codes(desk), ['not-done', 'not-found']);
});

test('what the product lands passes: with grants, files taken in, a formatter, no report, or a later commit', async () => {
  const team = new Team();
  const desk = team.clone();
  desk.hook('pre-commit', 'echo tidy >> src/b.txt; echo stamp >> STAMP; git add src/b.txt STAMP');
  const asking = await desk.begin('Granted');
  await asking.hold(['docs/**']);
  await desk.answer(asking.id, 'Yes', { allowPaths: true });
  const agent = await new Agent(desk, asking.id).claim();
  await agent.write('docs/new.md', 'new\n');
  await agent.report(`It follows\n  Gateboard-Item: ${id}\nclosely.`);
  desk.write('NOTES.md', 'mine\n');
  await takeIn(desk.board, agent.id, ['NOTES.md']);
  await desk.land(agent.id);
  assert.deepEqual(desk.item(agent.id).history.state.trail.at(-1).data.beyond, ['NOTES.md', 'STAMP']);

  const unreported = await desk.begin('Anyway');
  await unreported.write('src/half.txt', 'half\n');
  await desk.land(unreported.id, { anyway: ['unreported'] });

  const later = await desk.reported({ 'src/later.txt': 'later\n' });
  await confirmWithoutCommit(desk.board, ann, desk.card(later));
  desk.git('add', '.gateboard');
  desk.git('commit', '-qn', '-m', 'The board');
  assert.deepEqual(await team.verdicts(desk), ['confirmed', 'confirmed', 'no-code']);
  desk.git('push', '-q');
  await commitItem(desk.board, ann, later);
  assert.deepEqual(desk.committed(), ['STAMP', 'src/b.txt', 'src/later.txt']);
  assert.deepEqual([await team.verdicts(desk), desk.git('status', '--porcelain')], [['confirmed'], '']);

  desk.hook('pre-commit', 'sed -i.log "1{h;d;};\\$G" src/a.txt; git add src/a.txt');
  const sorted = await desk.reported({ 'src/a.txt': `first\n${numbered('a')}` });
  await confirmWithoutCommit(desk.board, ann, desk.card(sorted));
  await commitItem(desk.board, ann, sorted);
  assert.equal(desk.show('HEAD:src/a.txt'), `${numbered('a')}first\n`);
  assert.deepEqual(await team.verdicts(desk), ['confirmed', 'confirmed'], 'a hook has only moved a line');
});

test('a done of format 1 names no change, so its commit is unchecked, and held to the scope', async () => {
  const project = Project.create({ 'src/cart.js': 'before\n' }, { init: false });
  for (const [file, text] of Object.entries(vectors.files)) project.write(`.gateboard/${file}`, text);
  project.write(project.itemFile(vectors.item, 'log.jsonl'), vectors.events.map(({ line }) => line).join('\n'));
  project.commit('The board');
  for (const file of ['src/cart.js', 'NOTES.md']) {
    project.write(file, 'after\n');
    project.commit(`Work\n\nGateboard-Item: ${vectors.item}`);
  }
  const { commits, problems } = await checkRange(project.root, 'HEAD~2..');
  assert.deepEqual(
    [commits.map(({ verdict }) => verdict), problems.map(({ code }) => code)],
    [['unchecked', 'failed'], ['outside-scope']],
  );
});

test("a board in a subfolder is checked from there, and leaves another board's commits to that one", async () => {
  const inFolders = ['shop', 'blog'].flatMap((app) =>
    Object.entries(FILES).map(([file, text]) => [`${app}/${file}`, text]),
  );
  const top = Project.create(Object.fromEntries(inFolders), { init: false });
  const [shop, blog] = ['shop', 'blog'].map((app) => new Desk(top.path(app)));
  for (const desk of [shop, blog]) {
    desk.ok('init', ...INIT);
    desk.write('.gateboard/people/owner.pub', `ed25519 ${desk.person.key} Owner\n`);
  }
  top.commit('Boards');
  await landed(shop, CHANGE);
  await landed(blog, CHANGE);
  const verdicts = async (folder: string) =>
    (await checkRange(top.path(folder), 'HEAD~2..')).commits.map(({ verdict }) => verdict);
  assert.deepEqual(await verdicts('shop/src'), ['confirmed', 'unchecked']);
  top.write('outside.txt', 'outside\n');
  top.git('add', 'outside.txt');
  top.git('commit', '-q', '--amend', '--no-edit');
  assert.deepEqual(await verdicts('blog'), ['unchecked', 'failed']);
  await assert.rejects(verdicts('.'), { code: 'no-board' });
});

test('a range that cannot be read is refused, with the cure', async () => {
  const { team, desk } = start();
  for (const typed of ['main', '..main', 'main...HEAD', 'a..b..c'])
    await assert.rejects(checkRange(desk.root, typed), { code: 'usage' });
  await assert.rejects(checkRange(desk.root, '--all..HEAD'), { code: 'not-found', next: /git fetch origin/ });
  desk.refused('usage', 'check', 'origin/main..HEAD');
  const shallow = team.clone(ann, '--depth=1');
  assert.match(shallow.refused('shallow', 'check', '--range', 'HEAD~..HEAD').next, /git fetch --unshallow/);
  shallow.git('fetch', '-q', '--unshallow');
  assert.equal((await checkRange(shallow.root, 'HEAD~..HEAD')).withoutTrailer, 1);
  desk.edit('.gateboard/config.yml', /^format:.*/m, 'format: 3');
  desk.commit();
  await assert.rejects(team.check(desk), { code: 'newer-format' });
});

test("the manual's workflow checks a pull request, with as many git processes for 30 commits as for one", async () => {
  const manual = fs.readFileSync(path.join(import.meta.dirname, '../../docs/teams.md'), 'utf8');
  const workflow = parse(/```yaml\r?\n(name: Gateboard[^]*?)```/.exec(manual)![1]!);
  const { steps } = workflow.jobs.check;
  assert.equal(steps.find(({ uses }) => uses?.startsWith('actions/checkout')).with['fetch-depth'], 0);
  const { team, desk } = start();
  const bin = scratchFolder();
  fs.writeFileSync(path.join(bin, 'gateboard'), `#!/bin/sh\nexec '${process.execPath}' '${CLI}' "$@"\n`, {
    mode: 0o755,
  });
  const runner = team.clone();
  const run = () => {
    desk.git('push', '-qf', 'origin', 'HEAD:refs/heads/pr');
    runner.git('fetch', '-q');
    const context = { 'github.base_ref': 'main', 'github.event.pull_request.head.sha': desk.git('rev-parse', 'HEAD') };
    const given = Object.entries<string>(steps.at(-1).env).map(([name, value]) => [name, context[value.slice(4, -3)]]);
    const trace = path.join(scratchFolder(), 'trace');
    const env = { ...process.env, ...Object.fromEntries(given), PATH: `${bin}:${process.env.PATH}`, GIT_TRACE: trace };
    const ran = spawnSync('bash', ['-ec', steps.at(-1).run], { cwd: runner.root, env, encoding: 'utf8' });
    return { ...ran, processes: fs.readFileSync(trace, 'utf8').match(/built-in: git/g)!.length };
  };
  const passed = run();
  assert.equal(passed.status, 0, passed.stdout + passed.stderr);
  assert.match(passed.stdout, /^\w{10} {2}confirmed {2}Say six$/m);
  for (let count = 1; count < 30; count++) {
    desk.append('src/a.txt', 'more\n');
    desk.git('commit', '-qam', count % 10 ? `More\n\nGateboard-Item: ${id}` : '::error::More');
  }
  const failed = run();
  assert.deepEqual([failed.status, failed.processes], [1, passed.processes]);
  assert.match(
    failed.stdout,
    /^30 commits: 1 confirmed, 27 failed, 2 unchecked, 0 with no code. 2 without the trailer/m,
  );
  assert.doesNotMatch(failed.stdout, /^\s*::/m);
});
