// A board that takes seconds to read for the first time.
import assert from 'node:assert/strict';
import test from 'node:test';
import { withEditor } from '../rig/editor';
import { until } from '../rig/until';
import { Project } from '../support/project';
import { BoardPage } from './board-page';

test('a big board shows cards while it is read, and does not yet say that nothing waits', async () => {
  const project = Project.create();
  for (let number = 0; number < 40_000; number++)
    project.write(project.itemFile(`item-${number}`), `---\ntitle: Item ${number}\n---\n`);

  await withEditor(project.root, {}, async (editor) => {
    await editor.execute('workbench.view.extension.gateboard');
    const board = new BoardPage(editor.sidebar);
    await board.needsYou.waitFor();
    const look = () =>
      board.frame.locator('body').evaluate((body: HTMLElement) => ({
        reading: !!body.querySelector('progress'),
        cards: body.querySelectorAll('[data-item]').length,
        text: body.innerText,
      }));

    const partial = await until('the first cards', () => look().then((page) => page.cards > 0 && page));
    assert.ok(partial && partial.reading);
    assert.match(partial.text, /None so far/);
    assert.doesNotMatch(partial.text, /Nothing waits|empty/);

    const whole = await until('the rest', () => look().then((page) => !page.reading && page), 180_000);
    assert.match(whole ? whole.text : '', /Nothing waits for you[^]*40,000/);
  });
});
