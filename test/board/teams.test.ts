import assert from 'node:assert/strict';
import test from 'node:test';
import { settle } from '../../src/operations/person/move';
import { repairMirror } from '../../src/operations/person/proposals';
import { stopRun } from '../../src/operations/person/runs';
import { boardStatus } from '../../src/operations/views/board-status';
import { shareTrustedKeys } from '../../src/store/people';
import { CART, COUNT_CODE, COUNT_TEST, Project } from '../support/project';

const PROSE = 'tdd: none';
const statuses = (project: Project) =>
  Object.fromEntries(project.ok('list', '--all').items.map(({ id, status }) => [id, status]));
const JOINS = { merge: ['--no-rebase', '--no-edit'], rebase: ['--rebase'], squash: ['--no-rebase', '--squash'] };

for (const [name, flags] of Object.entries(JOINS)) {
  test(`boards from two clones survive a ${name}`, async () => {
    const ours = Project.create();
    const [shared, claimedThere] = [await ours.accepted('Shared'), await ours.planned('Claimed there')];
    ours.commit();
    const theirs = ours.clone();
    const [mine, yours] = [await ours.planned('Mine'), await theirs.accepted('Yours')];
    await ours.approve(shared);
    await theirs.approve(shared);
    theirs.ok('claim', claimedThere);
    ours.commit();
    theirs.commit();
    ours.git('pull', '-q', ...flags, theirs.root, 'main');
    assert.deepEqual(statuses(ours), {
      [shared]: 'planned',
      [claimedThere]: 'in-progress',
      [mine]: 'planned',
      [yours]: 'accepted',
    });
    ours.ok('check');
    ours.refused('claimed', 'claim', claimedThere);
    ours.ok('claim', shared);
  });
}

test("a merge conflict in the mirror is repaired from the log, and two people's disagreement is settled by one", async () => {
  const ours = Project.create();
  const [beaten, disputed] = [await ours.planned('Beaten'), await ours.accepted('Disputed')];
  ours.commit();
  const theirs = ours.clone();
  const { run } = ours.ok('claim', beaten);
  await ours.approve(disputed);
  for (const id of [beaten, disputed]) await theirs.move(id, 'dropped', { note: 'No need' });
  ours.commit();
  theirs.commit();
  assert.throws(() => ours.git('pull', '-q', '--no-rebase', theirs.root, 'main'));
  assert.deepEqual([ours.card(beaten).status, ours.needs(beaten), ours.needs(disputed)], ['dropped', [], ['conflict']]);
  ours.refused('suspended', 'test', run);
  await repairMirror(ours.board, beaten);
  assert.equal(ours.read(ours.itemFile(beaten)), '---\ntitle: Beaten\nstatus: dropped\n---\n');

  const keep = ours.item(disputed).history.state.conflict!.find((side) => side.status === 'planned')!.decision;
  await settle(ours.board, ours.person, ours.card(disputed), keep);
  assert.equal(ours.read(ours.itemFile(disputed)), '---\ntitle: Disputed\nstatus: planned\n---\n');
  ours.ok('check');
});

test("a teammate's new key opens nothing until it is trusted", async () => {
  const ours = Project.create();
  shareTrustedKeys(ours.board, [ours.person.key]);
  const theirs = ours.clone();
  const id = await theirs.planned('Theirs');
  theirs.commit();
  ours.git('pull', '-q', theirs.root, 'main');
  assert.deepEqual([ours.card(id).status, ours.needs(id)], ['submitted', ['unverified']]);
  ours.refused('wrong-status', 'claim', id);
  const { notices } = await boardStatus(ours.board, await ours.catalog(), true);
  shareTrustedKeys(ours.board, [ours.person.key, notices.find(({ kind }) => kind === 'new-key').key]);
  ours.ok('claim', id);
});

test('a stash, a reset or a branch switch suspends a run, and an ended run stays ended', async () => {
  const project = Project.create();
  const [id, other] = [await project.planned('Count', PROSE), await project.planned('Other', PROSE)];
  project.commit();
  const { run } = project.ok('claim', id);
  const note = ['write', run, 'progress', '--text', 'Here.'];
  for (const [away, back] of [
    [['stash'], ['stash', 'pop']],
    [
      ['switch', '-c', 'side'],
      ['switch', 'main'],
    ],
  ]) {
    project.git(...away!);
    project.refused('suspended', ...note);
    project.refused('busy', 'claim', other);
    project.git(...back!);
    project.ok(...note);
  }
  project.commit('Claimed');
  project.ok('release', run, '--reason', 'Enough.');
  project.git('reset', '-q', '--hard');
  project.refused('run-ended', ...note);

  const second = project.ok('claim', other).run;
  project.git('reset', '-q', '--hard');
  project.refused('suspended', 'report', second, '--summary', 'Done.');
  await stopRun(project.board, project.person, other, second);
  project.ok('claim', other);
});

function cycle(project: Project, id: string, eol = '\n') {
  const { run } = project.ok('claim', id);
  project.write('test/count.test.js', COUNT_TEST.replaceAll('\n', eol));
  assert.equal(project.ok('test', run).outcome, 'red');
  project.append('src/cart.js', COUNT_CODE.replaceAll('\n', eol));
  project.ok('test', run);
  project.ok('report', run, '--summary', 'Done.');
  assert.deepEqual(project.ok('show', id).report.files, ['src/cart.js', 'test/count.test.js']);
  project.ok('check');
}

test('core.autocrlf breaks no seal and no approval', async () => {
  const project = Project.create();
  const id = await project.planned('Count', 'scope: [src/**, test/**]', '--body', 'Two\nlines.');
  project.commit();
  const windows = project.clone('-c', 'core.autocrlf=true');
  cycle(windows, id, '\r\n');
  assert.equal(
    windows.read(windows.itemFile(id)),
    '---\r\ntitle: Count\r\nstatus: in-progress\r\n---\r\n\r\nTwo\r\nlines.\r\n',
  );
});

test("a board in a monorepo's subfolder, in a submodule, and in a repository with no commit", async () => {
  const top = Project.create(
    Object.fromEntries(Object.entries(CART).map(([file, text]) => [`apps/shop/${file}`, text])),
    { init: false },
  );
  top.git(
    '-c',
    'protocol.file.allow=always',
    'submodule',
    'add',
    '-q',
    Project.create(CART, { init: false }).root,
    'vendored',
  );
  const unborn = new Project();
  unborn.git('init', '-q');
  for (const [file, text] of Object.entries(CART)) unborn.write(file, text);
  for (const project of [new Project(top.path('apps/shop')), new Project(top.path('vendored')), unborn]) {
    project.ok('init');
    cycle(project, await project.planned('Count'));
  }
  top.refused('no-board', 'list');
});
