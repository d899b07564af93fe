// The page's draft, against the file in which it is kept.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import type { Writing } from '../../src/core/writing';
import { keepWriting, readWriting } from '../../src/store/writing';
import { Draft } from '../../webview/writing/draft';
import { scratchFolder } from '../support/project';

async function opened(writing: Writing, canKeep = true) {
  const place = { localDir: scratchFolder() };
  keepWriting(place, 'bug', writing);
  const outcomes: (string | undefined)[] = [];
  const draft = new Draft({
    read: async () => ({ writing: readWriting(place, 'bug') }),
    async keep(typed) {
      if (canKeep) keepWriting(place, 'bug', typed);
      return canKeep;
    },
    redraw() {},
    refuseUnseen: () => outcomes.push('refused'),
  });
  await draft.load();
  const save = () => draft.save(async (sent) => outcomes.push(sent?.description) > 0);
  return { place, draft, save, outcomes };
}

test('what could not be kept stays on the page when the focus comes back', async () => {
  const { draft } = await opened({ description: 'Old' }, false);
  draft.set({ description: 'An hour of typing' });
  await draft.load();
  await draft.load();
  assert.equal(draft.writing?.description, 'An hour of typing');
});

test('the click that brings in a changed draft does not file it', async (t) => {
  t.mock.timers.enable({ apis: ['Date'] });
  const { place, draft, save, outcomes } = await opened({ description: 'Mine' });
  keepWriting(place, 'bug', { description: 'Written by a script' });
  await draft.load();
  await save();
  t.mock.timers.tick(1000);
  await draft.load();
  await save();
  assert.deepEqual(outcomes, ['refused', 'Written by a script']);
});
