// Selecting, undoing and folding, with the board in the sidebar and in a tab at once.
import assert from 'node:assert/strict';
import type { Locator } from 'playwright-core';
import { until } from '../rig/until';
import type { EditorWindow } from '../rig/window';
import type { Project } from '../support/project';
import { BoardPage } from './board-page';

type Step = (name: string, body: () => Promise<void>) => Promise<void>;

const later = (from: number, count: number) => Array.from({ length: count }, (_, at) => `later-${from + at}`);

/** Whether no scrolling or clipping hides any of it. */
const isInView = (what: Locator) =>
  what.evaluate(
    (element) =>
      new Promise((resolve) =>
        new IntersectionObserver(([seen]) => resolve(seen!.intersectionRatio > 0.98)).observe(element),
      ),
  );

/** Submitted holds later-100 to later-219, `accepted` is alone in its lane, and nothing needs the person. */
export async function workTheLanes(editor: EditorWindow, project: Project, accepted: string, step: Step) {
  const { keyboard, mouse } = editor.page;
  const tab = new BoardPage(editor.tab);
  const side = new BoardPage(editor.sidebar);
  const statuses = (ids: string[]) => [...new Set(ids.map((id) => project.card(id).status))].join();
  const selected = (board: BoardPage, count: number) =>
    board.selectionBar.getByText(`${count} selected`, { exact: true }).waitFor();
  const pick = (board: BoardPage, id: string) => board.card(id).click({ modifiers: ['ControlOrMeta'] });
  const accept = (board: BoardPage) => board.selectionBar.getByRole('button', { name: 'Accept' }).click();
  const undoButton = (board: BoardPage) => board.frame.getByRole('button', { name: 'Undo' });
  const isOpen = (lane: Locator, open: boolean) => lane.locator(`h2 [aria-expanded="${open}"]`).waitFor();

  await step('empty and finished lanes fold, and take a drop', async () => {
    await editor.execute('workbench.view.extension.gateboard');
    for (const lane of ['in-progress', 'done', 'dropped'] as const) await isOpen(side.lane(lane), false);
    await side.drag(accepted, 'submitted');
    await isOpen(side.lane('accepted'), false);
    await side.drag(accepted, 'accepted');
    await side.card(accepted, 'accepted').waitFor();
  });

  await step('40 cards are selected across a scroll, and Undo takes back all or none', async () => {
    const forty = later(110, 40);
    await side.card('later-100').hover();
    await mouse.wheel(0, 500);
    await pick(side, forty[0]!);
    await mouse.wheel(0, 2100);
    await side.card(forty[2]!).waitFor({ state: 'detached' });
    await side.card(forty[39]!).click({ modifiers: ['Shift'] });
    await selected(side, 40);
    await accept(side);
    await side.said('Moved 40 cards to Accepted');
    assert.deepEqual([statuses(forty), statuses(['later-150'])], ['accepted', 'submitted']);

    const file = project.itemFile(forty[20]!);
    const whole = project.read(file);
    project.write(file, '---\ntitle: [\n---\n');
    await keyboard.press('ControlOrMeta+z');
    await side.refusal.filter({ hasText: forty[20] }).waitFor();
    assert.equal(statuses(forty), 'accepted');
    project.write(file, whole);
    await keyboard.press('ControlOrMeta+z');
    await side.said('Undone: Moved 40 cards');
    assert.equal(statuses(forty), 'submitted');
  });

  await step('a selection grows and shrinks by key, and a search lets go of it', async () => {
    await tab.card('later-100').press('Shift+ArrowDown');
    await tab.focusIsOn(tab.card('later-101'));
    await keyboard.press('Shift+ArrowDown');
    await selected(tab, 3);
    await keyboard.press('Shift+ArrowUp');
    await selected(tab, 2);
    await keyboard.press('ControlOrMeta+a');
    await selected(tab, Number(await tab.lane('submitted').getByRole('grid').getAttribute('aria-rowcount')));
    await tab.search.fill('219');
    await tab.selectionBar.waitFor({ state: 'detached' });
    await tab.card('later-219').press('Delete');
    await tab.frame.getByRole('dialog', { name: 'Drop: Later 219' }).waitFor();
    await tab.note('Not needed');
    await tab.card('later-219', 'dropped').waitFor();
    await tab.search.fill('');
    await isOpen(tab.lane('dropped'), false);
    await side.search.fill('219');
    await side.card('later-219', 'dropped').waitFor();
    await side.search.fill('');
  });

  await step("one's own edit does not stop Accept, and each Undo takes back what it names", async () => {
    const two = later(104, 2);
    for (const id of two) await pick(tab, id);
    await tab.open(two[0]!);
    await tab.press('Edit title');
    await tab.panel.getByRole('textbox').fill('Sooner');
    await accept(tab);
    await tab.said('Moved 2 cards to Accepted');
    assert.deepEqual([statuses(two), project.card(two[0]!).title], ['accepted', 'Sooner']);
    await undoButton(tab).hover();
    await side.card(accepted).press('Alt+ArrowLeft');
    await side.card(accepted, 'submitted').waitFor();
    await undoButton(tab).click();
    await tab.said('Undone: Moved 2 cards');
    assert.deepEqual([statuses(two), statuses([accepted])], ['submitted', 'submitted']);

    await tab.back();
    const order = async () => String((await tab.ids('submitted')).slice(0, 8));
    const before = await order();
    const second = before.split(',')[1]!;
    await tab.card(second).press('Alt+ArrowUp');
    await until('another order', async () => (await order()) !== before);
    await keyboard.press('ControlOrMeta+z');
    await tab.said(`Undone: Reordered ${second}`);
    assert.deepEqual([await order(), statuses([accepted])], [before, 'submitted']);
  });

  await step('the arrow keys go on from the card whose details are open', async () => {
    await tab.open('later-101');
    await keyboard.press('ArrowDown');
    await tab.panel.getByRole('heading', { name: 'Later 102' }).waitFor();
    await keyboard.press('ArrowDown');
    await tab.panel.getByRole('heading', { name: 'Later 103' }).waitFor();
    await tab.focusIsOn(tab.card('later-103'));
    await editor.execute('workbench.action.closeAllEditors');
    await side.search.fill('later');
    await side.search.press('Enter');
    await side.focusIsOn(side.card('later-100'));
    await side.open('later-102');
    await keyboard.press('ArrowDown');
    await side.panel.getByRole('heading', { name: 'Later 103' }).waitFor();
    await side.back();
    await side.focusIsOn(side.card('later-103'));
  });

  await step('a new item is shown, though its lane is long and a search would hide it', async () => {
    await side.card('later-103').press('End');
    await side.card('later-100').waitFor({ state: 'detached' });
    await editor.execute('gateboard.newBug');
    await side.submit('Nothing prints');
    const card = side.lane('submitted').locator('[data-item]', { hasText: 'Nothing prints' });
    await until('the new card in view', () => isInView(card));
    assert.equal(await side.search.inputValue(), '');
  });

  await step("Undo brings an import's proposals back, and five needs get their room and one count", async () => {
    for (const [at, status] of ['Done', 'Done', 'To Do', 'To Do', 'To Do'].entries())
      project.write(`backlog/tasks/task-${at}.md`, `---\nid: task-${at}\ntitle: Old ${at}\nstatus: ${status}\n---\n`);
    await editor.execute('gateboard.import');
    await editor.pick('Backlog.md');
    await editor.pressInDialog('Confirm All');
    await side.said('Confirmed 5 proposals');
    await undoButton(side).click();
    await side.said('Undone: Confirmed 5');
    await editor.setSidebarWidth(300);
    const needs = side.needsYou.locator('[data-need]');
    await needs.nth(4).waitFor();
    assert.deepEqual(await Promise.all((await needs.all()).map(isInView)), [true, true, true, true, true]);
    assert.equal(await side.needsYou.locator('vscode-badge').innerText(), '5');
    await editor.page.locator('.statusbar').getByText('Needs you: 5').waitFor();
    await editor.page.getByRole('tab', { name: /Gateboard.*5 things need you/ }).waitFor();
  });

  await step('while the guard is paused, each text in the status bar does what it says', async () => {
    await editor.execute('gateboard.pauseGuard');
    await editor.pressInDialog('Pause Guard');
    const statusBar = editor.page.locator('.statusbar');
    const resume = statusBar.getByText(/Guard paused until .*: resume now/);
    await resume.waitFor();
    await editor.execute('workbench.view.explorer');
    await statusBar.getByText('Needs you: 5').click();
    await side.frame.getByText('The guard is paused').waitFor();
    await resume.click();
    await side.frame.getByText('The guard is paused').waitFor({ state: 'detached' });
    await resume.waitFor({ state: 'hidden' });
  });
}
