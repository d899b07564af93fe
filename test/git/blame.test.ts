import assert from 'node:assert/strict';
import { test } from 'node:test';
import { suggestOrigins } from '../../src/git/blame';
import { resolveCommit } from '../../src/git/objects';
import { lines, repository } from '../support/repository';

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
  assert.deepEqual(await suggestOrigins(repo.place, fix), expected);
  repo.commit();
  assert.deepEqual(await suggestOrigins(repo.place, fix), expected);
  assert.equal(await resolveCommit(repo.place, bug.slice(0, 8)), bug);
  for (const text of ['--all', '^HEAD', 'HEAD~1..HEAD', 'nothing', ''])
    assert.equal(await resolveCommit(repo.place, text), undefined, text);
});

test('the origin names its item also where a squash has left the trailer in the middle of the message', async () => {
  const repo = repository({ a: lines() });
  const bug = repo.commit(
    { a: lines({ 4: 'bug' }) },
    'Squash (#1)\n\n* Break it\n\n  Gateboard-Item: REQ-AAAAA\n\n* Tidy up',
  );
  assert.deepEqual(await suggestOrigins(repo.place, await repo.change({ a: lines({ 4: 'fix' }) })), [
    { commit: bug, subject: 'Squash (#1)', item: 'REQ-AAAAA', lines: 1 },
  ]);
});
