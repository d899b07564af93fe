import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { editTree } from '../../src/git/edit-tree';
import { treeHolding, writeBlob } from '../../src/git/objects';
import { git } from '../../src/git/run';
import { repository } from '../support/repository';

test("an edited tree is the one that git's index makes of the same files", async () => {
  const { place } = repository({ a: 'a' }, { subfolder: 'app' });
  const blob = await writeBlob(place, 'a', 'a');
  const path = fc.array(fc.constantFrom('a', 'a.b', 'é *'), { minLength: 1, maxLength: 3 }).map((all) => all.join('/'));
  const version = fc.constantFrom(...['100644', '100755', '120000'].map((mode) => ({ mode, blob })), {
    mode: '160000',
    blob: '1'.repeat(40),
  });
  const files = fc.array(fc.tuple(path, version), { maxLength: 8 });
  await fc.assert(
    fc.asyncProperty(files, files, fc.array(path), async (old, added, gone) => {
      const tree = await treeHolding(place, old);
      const left = (await git(place.workDir, ['ls-tree', '-r', '-z', '--name-only', tree])).split('\0');
      const kept = [...new Map(old)].filter(([file]) => left.includes(file) && !gone.includes(file));
      const edited = await editTree(place, tree, [...added, ...gone.map((file) => [file, null] as const)]);
      assert.equal(edited, await treeHolding(place, [...kept, ...added]));
    }),
    { numRuns: 12 },
  );
});

test('a tree is edited in more folders than a command line holds, and never with lost content', async () => {
  const { place } = repository({ a: 'a' });
  const version = { mode: '100644', blob: await writeBlob(place, 'a', 'a') };
  const inEach = (name) => Array.from({ length: 100 }, (_, at) => [`${'d'.repeat(99)}${at}/${name}`, version] as const);
  const tree = await treeHolding(place, inEach('old'));
  const both = await treeHolding(place, [...inEach('old'), ...inEach('new')]);
  assert.equal(await editTree(place, tree, inEach('new')), both);
  await assert.rejects(editTree(place, tree, [['a', { ...version, blob: '1'.repeat(40) }]]), { code: 'content-lost' });
});
