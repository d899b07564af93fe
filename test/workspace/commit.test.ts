import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { commitChanges } from '../../src/workspace/commit';
import { resolveCommit, suggestOrigins } from '../../src/git/blame';
import { lines, repository } from './sandbox';

const message = '#1 Do it\n\nGateboard-Item: REQ-AAAAA';
const commit = (repo, changes, wholePaths = []) => commitChanges(repo.ws, { changes, wholePaths, message });

test('only the change and the folder are committed; other work stays staged or dirty', async () => {
  const repo = repository({ a: lines(), gone: 'x', '.gateboard/A/old': 'x', '../top': '1' }, { subfolder: 'app' });
  repo.write({ a: lines({ 5: 'staged' }), '../top': '2' });
  repo.git('add', '-A');
  repo.write({ a: lines({ 5: 'staged', 9: 'dirty' }) });
  const changes = await repo.change({ a: lines({ 1: 'item', 5: 'staged', 9: 'dirty' }), gone: null, '--new': 'n' });
  repo.write({ '.gateboard/A/old': null, '.gateboard/A/log': 'x!', '.gateboard/B/log': 'y' });
  assert.deepEqual(await commit(repo, changes, ['.gateboard/A', 'absent']), { commit: repo.git('rev-parse', 'HEAD') });
  assert.equal(repo.git('log', '-1', '--format=%B'), message);
  assert.equal(
    repo.git('show', '--format=', '--name-status', '--no-renames'),
    'A\tapp/--new\nA\tapp/.gateboard/A/log\nD\tapp/.gateboard/A/old\nM\tapp/a\nD\tapp/gone',
  );
  assert.equal(`${repo.git('show', 'HEAD:./a')}\n`, lines({ 1: 'item' }));
  assert.equal(`${repo.git('show', ':./a')}\n`, lines({ 1: 'item', 5: 'staged' }));
  assert.equal(repo.read('a'), lines({ 1: 'item', 5: 'staged', 9: 'dirty' }));
  assert.equal(repo.git('status', '--porcelain'), 'MM app/a\nM  top\n?? app/.gateboard/B/');
  await assert.rejects(commit(repo, changes, ['.gateboard/A']), { code: 'nothing-to-commit' });
});

test('a first commit, under autocrlf, with an earlier state staged', async () => {
  const repo = repository();
  repo.git('config', 'core.autocrlf', 'true');
  const changes = await repo.change(() => {
    repo.write({ a: 'draft\r\n' });
    repo.git('add', 'a');
    repo.write({ a: 'one\r\ntwo\r\n' });
  });
  await commit(repo, changes);
  assert.equal(repo.git('show', 'HEAD:a'), 'one\ntwo');
  assert.equal(repo.git('status', '--porcelain'), '');
});

test('a change that rests on uncommitted work is entangled', async () => {
  const repo = repository({ a: 'old\n', b: '1' });
  repo.write({ a: 'other\n', made: 'other\n' });
  const changes = await repo.change({ a: 'item\n', made: 'other\nitem\n', b: '2' });
  assert.deepEqual(await commit(repo, changes), { entangled: ['a', 'made'] });
  assert.equal(repo.git('rev-list', '--count', 'HEAD'), '1');
});

test('a failing hook and an unfinished merge are refused', async () => {
  const repo = repository({ a: '1' });
  repo.git('checkout', '-b', 'side');
  repo.commit({ b: '1' });
  repo.git('checkout', 'main');
  const changes = await repo.change({ a: '2' });
  const hook = '#!/bin/sh\necho "lint: $(git diff --cached --name-only)"; exit 1\n';
  writeFileSync(join(repo.tree, '.git/hooks/pre-commit'), hook, { mode: 0o755 });
  const index = readFileSync(join(repo.tree, '.git/index'));
  await assert.rejects(commit(repo, changes), { code: 'commit-failed', message: /lint: a$/ });
  assert.deepEqual(readFileSync(join(repo.tree, '.git/index')), index);
  repo.git('merge', '--no-ff', '--no-commit', 'side');
  await assert.rejects(commit(repo, changes), { code: 'git-busy', message: /merge/ });
});

test('the origin is who wrote the fixed lines, before and after the fix is committed', async () => {
  const repo = repository({ '[a]': lines() }, { subfolder: 'app' });
  const start = repo.git('rev-parse', 'HEAD');
  const bug = repo.commit({ '[a]': lines({ 4: 'bug', 5: 'bug too' }) }, 'Break it\n\nGateboard-Item: REQ-AAAAA');
  repo.write({ '[a]': `dirty\n${lines({ 4: 'bug', 5: 'bug too' })}` });
  const fix = await repo.change({ '[a]': `dirty\n${lines({ 4: 'fix', 5: 'fix too' })}appended\n`, new: 'x' });
  const expected = [
    { commit: bug, subject: 'Break it', item: 'REQ-AAAAA', lines: 2 },
    { commit: start, subject: 'Start', lines: 1 },
  ];
  assert.deepEqual(await suggestOrigins(repo.ws, fix), expected);
  repo.commit();
  assert.deepEqual(await suggestOrigins(repo.ws, fix), expected);
  assert.equal(await resolveCommit(repo.ws, bug.slice(0, 8)), bug);
  for (const text of ['--all', '^HEAD', 'HEAD~1..HEAD', 'nothing', ''])
    assert.equal(await resolveCommit(repo.ws, text), undefined, text);
});
