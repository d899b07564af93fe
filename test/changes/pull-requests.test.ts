// From Put on a branch to the pull after the host's merge, in two real clones of a bare remote.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import test from 'node:test';
import { DOUBTS } from '../../src/core/requests/deciding';
import { moveChange } from '../../src/operations/person/change';
import { addComment } from '../../src/operations/person/comments';
import { commitBoard } from '../../src/operations/person/commit-board';
import { giveAgain } from '../../src/operations/person/give-again';
import { settle } from '../../src/operations/person/move';
import { proveAgain } from '../../src/operations/person/prove';
import { putOnBranch } from '../../src/operations/person/put-on-branch';
import { sendBack } from '../../src/operations/person/send-back';
import { CheckAhead } from '../../src/operations/check-ahead';
import { checkRange } from '../../src/operations/range/check-range';
import { boardStatus } from '../../src/operations/views/board-status';
import { reviewedFiles } from '../../src/operations/views/diffs';
import { pullRequestOf } from '../../src/operations/views/pull-request';
import { elsewhereOf } from '../../src/store/elsewhere';
import { publishKey, shareTrustedKeys } from '../../src/store/people';
import { noteWindow } from '../../src/store/place';
import { unsentOf } from '../../src/store/unsent';
import { DIST, Project, scratchFolder } from '../support/project';
import { Agent, Desk, FILES, INIT, numbered } from './desk';
import { branchOf, copyOf, fetch, Host, pull, push, run, Team } from './team';

const A = numbered('a').replace('a2\n', 'new\n');
const dirt = (desk: Desk) => desk.git('status', '--porcelain', '-uall');

async function proposed(
  { author }: Team,
  files: Record<string, string> = { 'src/a.txt': A },
  how = {},
  title?: string,
) {
  const id = await author.reported(files, how, title);
  await putOnBranch(author.board, id);
  push(author, id);
  return id;
}

async function shareBoard(desk: Desk) {
  await commitBoard(desk.board);
  desk.git('push', '-q');
}

async function reviewOn(desk: Desk, id: string) {
  const { card, review, branch } = await desk.detail(id);
  const findings = review!.callouts.filter(({ level }) => level === 'warning').map(({ kind }) => kind);
  return { status: card.status, at: branch?.state, files: review!.files.map(({ path }) => path), findings };
}

async function assertDone(desk: Desk, id: string, files: string[]) {
  const { card, review, branch, change } = await desk.detail(id);
  assert.deepEqual([card.status, card.needs, card.away, branch, change], ['done', [], undefined, undefined, undefined]);
  assert.deepEqual([review!.hasDiff, review!.files.map(({ path }) => path)], [true, files]);
  assert.equal(dirt(desk), '');
}

async function assertChecks({ root }: Project, range: string) {
  const { problems, commits } = await checkRange(root, range);
  assert.deepEqual(problems, []);
  assert.ok(commits.some(({ verdict }) => verdict === 'confirmed'));
}

test('a stranger trusts the key, proves the change from their own branch, and confirms; a squash lands it', async () => {
  const team = new Team({ keys: false, strangers: true });
  const { author, mate, host } = team;
  author.write('NOTES.md', 'private\n');
  const marker = mate.path('.git/ran');
  const title = `Use \`a<b\` <b> ${'glpat'}-q8Zr4LmW2vKd9TnB6yHs, see Gateboard-Item: REQ-OTHER`;
  const id = await proposed(team, { 'src/a.txt': A, 'test/new.sh': `touch '${marker}'\n` }, { tdd: 'green' }, title);
  assert.equal(author.show(`${branchOf(id)}:NOTES.md`), 'notes\n');
  assert.deepEqual([author.status(), author.exists(author.itemFile(id))], [[' M NOTES.md'], false]);
  assert.deepEqual([author.needs(id), author.card(id).away], [['review'], branchOf(id)]);
  const description = await (await pullRequestOf(author.board, id)).description();
  const masked = 'Use `a<b` \\<b\\> \\[secret\\], see Gateboard item: REQ-OTHER';
  assert.equal(description.split('\n')[0], `# ${id}: ${masked}`);
  assert.deepEqual(description.match(/Gateboard-Item.*/gis), [`Gateboard-Item: ${id}`]);
  author.git('checkout', 'NOTES.md');

  mate.git('switch', '-qc', 'mine');
  fs.rmSync(marker);
  await fetch(mate);
  assert.deepEqual([mate.card(id).status, mate.needs(id)], ['submitted', ['unverified']]);
  const { notices } = await boardStatus(mate.board, await mate.catalog(), true);
  assert.deepEqual(notices, [{ kind: 'new-key', key: author.person.key, name: 'Owner' }]);
  assert.deepEqual((await mate.detail(id)).keysToTrust, [{ key: author.person.key, name: 'Owner' }]);
  assert.match(mate.card(id).needs[0]!.text, /The key of Owner is not trusted/);
  shareTrustedKeys(mate.board, [mate.person.key, author.person.key]);
  const files = ['src/a.txt', 'test/new.sh'];
  assert.deepEqual(await reviewOn(mate, id), { status: 'in-progress', at: 'away', files, findings: ['fetched'] });
  const { rows, green } = (await mate.detail(id)).review!;
  assert.deepEqual([rows, green], [[], undefined]);
  await new CheckAhead(DIST).run(mate.board);
  await assert.rejects(mate.tool('claim', { id, for: 'verify' }), { code: 'on-branch' });
  assert.equal(mate.exists('.git/ran'), false);
  await proveAgain(mate.board, DIST, id);
  assert.equal(mate.exists('.git/ran'), true);
  assert.equal((await mate.detail(id)).review!.rows[0]!.state, 'proven');

  const tip = mate.git('rev-parse', 'HEAD');
  await mate.land(id);
  assert.deepEqual([mate.card(id).status, mate.git('rev-parse', 'HEAD'), dirt(mate)], ['done', tip, '']);
  const command = (await pullRequestOf(mate.board, id)).push!;
  await run(mate, ...command.split(' ').slice(1));
  assert.equal((await pullRequestOf(mate.board, id)).push, undefined);

  host.add('src/a.txt', `top\n${numbered('a')}`);
  host.merge(id, 'squash');
  shareTrustedKeys(author.board, [mate.person.key, author.person.key]);
  mate.git('switch', '-q', 'main');
  for (const desk of [author, mate]) {
    await pull(desk);
    await assertDone(desk, id, files);
  }
  assert.equal(author.read('src/a.txt'), `top\n${A}`);
});

test('a send-back updates the branch with no forced push, beside another pull request and Commit Board', async (t) => {
  const team = new Team();
  const { author, mate, host } = team;
  const id = await author.ready();
  await shareBoard(author);
  const first = await new Agent(author, id).claim();
  await first.write('src/a.txt', A);
  await first.report();
  await putOnBranch(author.board, id);
  push(author, id);
  // This one's report is on main before its code.
  const other = await author.reported({ 'src/other.txt': 'other\n' }, { apart: true });
  await shareBoard(author);
  await putOnBranch(author.board, other);
  push(author, other);
  assert.equal(dirt(author), '');

  await pull(mate);
  const { blob } = (await reviewedFiles(mate.board, mate.item(id), 'files'))[0]!.after!;
  await addComment(mate.board, id, { path: 'src/a.txt', side: 'new', blob, line: 2, endLine: 2, text: 'Say newer' });
  const comments = unsentOf(mate.board, mate.item(id));
  await sendBack(mate.board, mate.person, { cards: [{ ...mate.card(id), comments }] });
  assert.deepEqual([mate.card(id).status, mate.card(id).readyFor, dirt(mate)], ['planned', undefined, '']);
  push(mate, id);

  host.add('src/b.txt', 'moved\n');
  await pull(author);
  const second = await new Agent(author, id).claim();
  assert.match(second.brief, /Say newer/);
  await second.edit('src/a.txt', 'new', 'newer');
  await second.tool('report', { run: second.run, summary: 'Again.', replies: ['Done.'] });
  const later = await author.accepted('Later');
  await shareBoard(author);
  await putOnBranch(author.board, id);
  push(author, id);

  await fetch(mate);
  const files = ['src/a.txt'];
  assert.deepEqual(await reviewOn(mate, id), { status: 'in-progress', at: 'away', files, findings: ['fetched'] });
  assert.equal((await mate.detail(id)).review!.comments[0]!.fate, 'changed');
  for (const item of [id, other]) {
    await mate.land(item);
    push(mate, item);
  }
  await assertChecks(mate, `origin/main..${branchOf(id)}`);
  await fetch(author);
  assert.deepEqual([author.card(id).status, author.card(id).away], ['done', branchOf(id)]);

  for (const way of ['merge', 'squash', 'rebase'] as const)
    await t.test(`both boards show it done after the host's ${way}`, async () => {
      const copy = copyOf(team);
      copy.host.merge(other, way);
      await assertChecks(copy.host, copy.host.merge(id, way));
      for (const desk of [copy.author, copy.mate]) {
        await pull(desk);
        await assertDone(desk, id, files);
        const statuses = [other, later].map((item) => desk.card(item).status);
        assert.deepEqual([desk.read('src/a.txt'), statuses], [A.replace('new', 'newer'), ['done', 'accepted']]);
      }
    });
});

test('a report that was merged without a done is confirmed with no second copy, even after later edits', async () => {
  const team = new Team();
  const { author, mate, host } = team;
  const [id, other] = [await proposed(team), await proposed(team, { 'src/other.txt': 'other\n' })];
  host.merge(id, 'squash', 'A message with no trailer');
  host.merge(other, 'rebase');
  host.add('src/a.txt', 'rewritten\n');
  await fetch(author);
  const { mergedInto, push: command } = (await author.detail(id)).branch!;
  assert.deepEqual([mergedInto, command], ['origin/main', undefined]);
  await assert.rejects(author.land(id), /merged into origin\/main/);
  for (const [desk, item, file] of [
    [author, id, 'src/a.txt'],
    [mate, other, 'src/other.txt'],
  ] as const) {
    await pull(desk);
    const { at, files } = await reviewOn(desk, item);
    assert.deepEqual([at, files], ['merged', [file]]);
    await desk.land(item);
    assert.deepEqual([desk.committed(), desk.read('src/a.txt')], [[], 'rewritten\n']);
    await assertDone(desk, item, [file]);
    desk.git('push', '-q');
  }
});

test('a branch that was changed since its report says so, and what was added survives the next report', async () => {
  const team = new Team();
  const { author, mate, host } = team;
  const id = await proposed(team);
  await fetch(mate);
  const { head } = (await mate.detail(id)).branch!;
  host.add('NOTES.md', 'slipped in\n', branchOf(id));
  mate.git('fetch', '-q');
  await assert.rejects(mate.land(id, { head }), { code: 'changed' });
  const { files, findings } = await reviewOn(mate, id);
  assert.deepEqual(
    [files, findings],
    [
      ['NOTES.md', 'src/a.txt'],
      ['branch-changed', 'beyond-scope', 'fetched'],
    ],
  );

  await author.sendBack(id);
  const agent = await new Agent(author, id).claim();
  await agent.edit('src/a.txt', 'new', 'newer');
  await agent.report();
  await mate.land(id);
  push(mate, id);
  await fetch(author);
  await assert.rejects(putOnBranch(author.board, id), /has changed on origin/);
  const keep = (await author.detail(id)).conflict!.find(({ by }) => by === 'Owner')!.decision;
  await settle(author.board, author.person, author.card(id), keep);
  await putOnBranch(author.board, id);
  push(author, id);
  assert.deepEqual(author.git('diff', '--name-only', 'main', branchOf(id), '--', ':!.gateboard').split('\n'), files);
  assert.deepEqual((await reviewOn(author, id)).findings.slice(0, 2), ['branch-changed', 'beyond-scope']);
});

test('with the branch checked out, the next run adds to it, and a teammate confirms the whole', async () => {
  const team = new Team();
  const { author, mate, host } = team;
  const id = await proposed(team);
  await run(author, 'switch', '-q', branchOf(id));
  await author.sendBack(id);
  const agent = await new Agent(author, id).claim();
  await agent.write('src/more.txt', 'more\n');
  await agent.report();
  await author.refuses('changed', id);
  await putOnBranch(author.board, id);
  push(author, id);
  assert.equal(dirt(author), '');
  mate.git('fetch', '-q');
  await run(mate, 'switch', '-q', branchOf(id));
  const files = ['src/a.txt', 'src/more.txt'];
  assert.deepEqual(await reviewOn(mate, id), {
    status: 'in-progress',
    at: 'checked-out',
    files,
    findings: ['fetched'],
  });
  await proveAgain(mate.board, DIST, id);
  assert.deepEqual((await reviewOn(mate, id)).findings, []);
  await mate.land(id);
  assert.deepEqual([mate.card(id).status, mate.committed(), dirt(mate)], ['done', [], '']);
  push(mate, id);
  await assertChecks(host, host.merge(id, 'squash'));
});

test("after its branch is deleted, the author can still land the change, and no teammate's agent gets it", async () => {
  const team = new Team();
  const { author, mate } = team;
  const id = await author.ready();
  await shareBoard(author);
  const agent = await new Agent(author, id).claim();
  await agent.write('src/a.txt', A);
  await agent.report();
  await putOnBranch(author.board, id);
  push(author, id);
  await pull(mate);
  assert.deepEqual((await reviewOn(mate, id)).files, ['src/a.txt']);
  author.git('push', '-q', 'origin', `:${branchOf(id)}`);
  await run(author, 'branch', '-qD', branchOf(id));
  await fetch(mate);
  await giveAgain(mate.board, mate.person, { ...mate.card(id), event: elsewhereOf(mate.board, mate.item(id))!.event });
  assert.equal((await new Agent(mate, id).claim()).read('src/a.txt'), numbered('a'));
  assert.equal((await author.detail(id)).branch!.state, 'gone');
  await moveChange(author.board, id, 'bring-back');
  await author.land(id);
  assert.deepEqual([author.committed(), author.read('src/a.txt'), dirt(author)], [['src/a.txt'], A, '']);
});

test('a done on a branch needs tests that pass here, and covers no commit that comes later', async () => {
  const team = new Team();
  const { author, mate, host } = team;
  author.git('switch', '-qc', 'release');
  author.commit('Begin the release');
  author.git('push', '-q', 'origin', 'release');
  const id = await proposed(team, undefined, { tdd: 'green' });
  assert.equal((await author.detail(id)).branch!.beneath, 0);
  host.add('test/more.sh', 'false\n', branchOf(id));
  await fetch(mate);
  assert.ok((await reviewOn(mate, id)).findings.includes('commits-beneath'));
  await assert.rejects(mate.land(id, { anyway: DOUBTS }), { code: 'checks-failed' });
  const { branch, card } = await mate.detail(id);
  assert.deepEqual([card.status, branch!.trouble!.code], ['in-progress', 'checks-failed']);

  host.add('test/more.sh', 'true\n', branchOf(id));
  await fetch(mate);
  await mate.land(id);
  host.add('src/b.txt', 'later\n', branchOf(id));
  await fetch(mate);
  const { diverged, push: command } = (await mate.detail(id)).branch!;
  assert.deepEqual([diverged, command], [`origin/${branchOf(id)}`, undefined]);
  mate.git('switch', '-q', branchOf(id));
  await run(mate, 'merge', '-q', '--no-edit', diverged!);
  assert.equal((await mate.detail(id)).branch!.outgrown, true);
  await mate.land(id);
  assert.equal((await mate.detail(id)).branch!.outgrown, false);
  await assert.rejects(mate.land(id), { code: 'illegal-move' });
  await assertChecks(mate, `origin/release..${branchOf(id)}`);

  await fetch(author);
  host.add('.gateboard/config.yml', 'test: "true"\n', branchOf(id));
  await fetch(author);
  assert.ok((await reviewOn(author, id)).findings.includes('board-files'));
  await moveChange(author.board, id, 'bring-back');
  await author.land(id);
  assert.deepEqual([author.show('HEAD:.gateboard/config.yml'), dirt(author)], [mate.read('.gateboard/config.yml'), '']);
});

test('with CRLF, a board in a subfolder and a linked worktree, a pull request and a second one leave nothing in the way', async () => {
  const inApp = Object.entries(FILES).map(([file, text]) => [`app/${file}`, text]);
  const first = Project.create({ ...Object.fromEntries(inApp), '.gitattributes': '*.sh -text\n' }, { init: false });
  new Project(first.path('app')).ok('init', ...INIT);
  first.edit('app/.gateboard/config.yml', /^proofTime:.*/m, 'proofTime: 0');
  publishKey(new Desk(first.path('app')).board, new Desk().person);
  first.commit();
  const host = Host.of(first);
  const clone = () => new Desk(host.remote.clone('-c', 'core.autocrlf=true').path('app'));
  const [author, mate] = [clone(), clone()];
  const id = await author.reported({ 'src/a.txt': A.replaceAll('\n', '\r\n') });
  await putOnBranch(author.board, id);

  const linked = new Desk(`${scratchFolder()}/app`);
  author.git('worktree', 'add', '-q', linked.path('..'), branchOf(id));
  noteWindow(linked.board);
  await linked.sendBack(id);
  const agent = await new Agent(linked, id).claim();
  await agent.write('src/more.txt', 'more\r\n');
  await agent.report();
  await putOnBranch(linked.board, id);
  push(linked, id);
  assert.deepEqual([dirt(author), dirt(linked)], ['', '']);
  author.git('worktree', 'remove', linked.path('..'));

  mate.git('fetch', '-q');
  await run(mate, 'switch', '-q', branchOf(id));
  await mate.land(id);
  push(mate, id);
  mate.git('switch', '-q', 'main');
  const range = host.merge(id, 'squash');
  for (const desk of [author, mate]) {
    await pull(desk);
    await assertDone(desk, id, ['src/a.txt', 'src/more.txt']);
  }
  await assertChecks(author, range);

  // Both still have the first one's branch.
  await author.sendBack(id);
  const again = await new Agent(author, id).claim();
  await again.edit('src/a.txt', 'new', 'newer');
  await again.report();
  await putOnBranch(author.board, id);
  push(author, id);
  await fetch(mate);
  assert.deepEqual([dirt(author), (await reviewOn(mate, id)).files], ['', ['src/a.txt']]);
  await mate.land(id);
  push(mate, id);
  await assertChecks(mate, `origin/main..${branchOf(id)}`);
});
