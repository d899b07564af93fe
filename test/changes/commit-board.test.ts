// Commit Board, and the offer of it.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { boardToCommit, commitBoard } from '../../src/operations/person/commit-board';
import { SwitchOffer } from '../../src/operations/views/switch-offer';
import { lookElsewhere } from '../../src/runs/branches/look';
import { scratchFolder } from '../support/project';
import { Desk } from './desk';

const start = Desk.usual();
const [id, removed] = [await start.accepted('First'), await start.accepted('Removed')];
start.commit('Accept');

const boardStatus = (desk: Desk) => desk.git('status', '--porcelain', '-uall', '.gateboard');

/** With changes to the board, and staged, dirty and untracked work beside them. */
async function busyDesk() {
  const desk = start.copy();
  await desk.approve(id, 'none');
  desk.write('NOTES.md', 'staged\n');
  desk.git('add', 'NOTES.md');
  desk.write('NOTES.md', 'dirty\n');
  desk.write('src/draft.txt', 'draft\n');
  return desk;
}
const BESIDE = ['MM NOTES.md', '?? src/draft.txt'];

test('it commits the board alone, and leaves all else as it is', async () => {
  const desk = await busyDesk();
  const added = await desk.accepted('New');
  desk.git('add', desk.itemFile(added, 'log.jsonl'));
  await desk.approve(added, 'none');
  fs.rmSync(desk.path(desk.itemFile(removed, '')), { recursive: true });
  desk.append('.gateboard/config.yml', '# Mine\n');
  desk.write('.gateboard/results/junit.xml', 'ignored');
  const { branch, items, files } = await boardToCommit(desk.board);
  assert.deepEqual([branch, items.sort(), files], ['main', [id, removed, added].sort(), ['config.yml']]);

  assert.equal(await commitBoard(desk.board), desk.git('rev-parse', 'HEAD'));
  assert.deepEqual([desk.git('log', '-1', '--format=%B'), desk.committed()], ['Update the board', []]);
  assert.deepEqual([boardStatus(desk), desk.status()], ['', BESIDE]);
  assert.deepEqual([desk.show(':NOTES.md'), desk.read('NOTES.md')], ['staged\n', 'dirty\n']);
  const clone = desk.clone();
  assert.deepEqual([clone.card(added).status, clone.exists('.gateboard/results')], ['planned', false]);
  await desk.refuses('nothing-to-commit', id, () => commitBoard(desk.board));
});

test('hooks may refuse or amend it but not sweep up other work, and it is signed', async () => {
  const desk = await busyDesk();
  desk.hook('pre-commit', 'echo "No: $(git diff --cached --name-only)"; exit 1');
  const said = await desk.refuses('commit-failed', id, () => commitBoard(desk.board));
  assert.ok(said.includes(desk.itemFile(id)) && !said.includes('NOTES.md'), said);

  desk.hook('pre-commit', 'echo "# Formatted" >> .gateboard/config.yml; git add -A');
  desk.hook('commit-msg', 'echo "Hooked" >> "$1"');
  desk.hook('post-commit', 'touch .git/after');
  const key = path.join(scratchFolder(), 'key');
  execFileSync('ssh-keygen', ['-q', '-t', 'ed25519', '-N', '', '-f', key]);
  for (const setting of [
    ['gpg.format', 'ssh'],
    ['user.signingKey', key],
    ['commit.gpgSign', 'true'],
  ])
    desk.git('config', ...setting);
  await commitBoard(desk.board, 'chore: board');
  assert.match(desk.git('cat-file', 'commit', 'HEAD'), /SSH SIGNATURE.*\n\nchore: board\nHooked$/s);
  assert.match(desk.show('HEAD:.gateboard/config.yml'), /# Formatted/);
  assert.deepEqual([boardStatus(desk), desk.status(), desk.exists('.git/after')], ['', BESIDE, true]);
});

test('it waits for a merge, and gives way to a branch that moves meanwhile', async () => {
  const desk = await busyDesk();
  desk.write('.git/MERGE_HEAD', desk.git('rev-parse', 'HEAD'));
  await desk.refuses('git-busy', id, () => commitBoard(desk.board));
  fs.rmSync(desk.path('.git/MERGE_HEAD'));
  desk.hook('pre-commit', 'git update-ref HEAD $(git commit-tree -p HEAD -m Meanwhile HEAD^{tree})');
  await assert.rejects(commitBoard(desk.board), { code: 'git-busy' });
  assert.deepEqual([desk.git('log', '-1', '--format=%s'), desk.status()], ['Meanwhile', BESIDE]);
});

test("it makes a repository's first commit, of a board in a subfolder", async () => {
  const top = new Desk();
  top.git('init', '-q', '-b', 'main');
  top.identify();
  top.write('other.txt', 'other\n');
  fs.cpSync(start.path('.gateboard'), top.path('my app/.gateboard'), { recursive: true });
  const desk = new Desk(top.path('my app'));
  await commitBoard(desk.board);
  assert.equal(top.git('status', '--porcelain'), '?? other.txt');
  desk.git('switch', '-qc', 'feature');
  await desk.move(id, 'done', { note: 'By hand' });
  await commitBoard(desk.board);
  desk.git('switch', '-q', 'main');
  await assert.rejects(desk.tool('claim', { id, for: 'plan' }), { message: /done on feature/ });
  desk.append(desk.itemFile(id), 'More\n');
  assert.deepEqual(await new SwitchOffer().stoppedBranches(desk.board), ['feature']);
});

test('it is offered just when git would refuse a switch', async () => {
  const base = start.copy();
  base.git('switch', '-qc', 'other');
  base.append(base.itemFile(id), 'There\n');
  base.write(base.itemFile(id, 'plan.md'), 'There\n');
  base.commit();
  base.git('switch', '-q', 'main');
  const cases: [string, string[], (desk: Desk) => unknown][] = [
    ['nothing', [], () => {}],
    ['a file that both have alike', [], (desk) => desk.append(desk.itemFile(removed), 'Here\n')],
    ['a new item', [], (desk) => desk.accepted('New')],
    ['a file staged as it is there', [], (desk) => desk.git('checkout', 'other', '--', '.gateboard')],
    ['a deleted file', [], (desk) => fs.rmSync(desk.path(desk.itemFile(id)))],
    ['a file that differs there', ['other'], (desk) => desk.append(desk.itemFile(id), 'Here\n')],
    ['an untracked file that is there', ['other'], (desk) => desk.write(desk.itemFile(id, 'plan.md'), 'Here\n')],
  ];
  for (const [name, stopped, change] of cases) {
    const desk = base.copy();
    desk.git('update-index', '-q', '--refresh');
    await change(desk);
    await lookElsewhere(desk.board);
    const offer = new SwitchOffer();
    assert.deepEqual(await offer.stoppedBranches(desk.board), stopped, name);
    if (stopped.length) {
      assert.throws(() => desk.git('switch', '-q', 'other'), /would be overwritten/, name);
      await commitBoard(desk.board);
      assert.deepEqual(await offer.stoppedBranches(desk.board), [], name);
    }
    desk.git('switch', '-q', 'other');
  }
  const alone = await busyDesk();
  await lookElsewhere(alone.board);
  assert.deepEqual(await new SwitchOffer().stoppedBranches(alone.board), []);
});
