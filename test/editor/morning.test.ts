// A morning at the board, by keyboard alone. The agents work in this process, and the editor has no chat.
import assert from 'node:assert/strict';
import test from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Locator } from 'playwright-core';
import { Agent, Desk } from '../changes/desk';
import { askWhilePlanning, greenPlan, plan } from '../changes/planner';
import { withEditor } from '../rig/editor';
import { until } from '../rig/until';
import { seriousViolations } from './axe';
import { BoardPage } from './board-page';

const LONG = {
  prompt:
    'A cart can hold the same article on several lines, and each line has a quantity. What should the count beside the cart show?',
  options: [
    { label: 'Lines', effect: 'Two lines count as 2.', cost: 'A line of ten counts as 1.', recommended: true },
    {
      label: 'Pieces',
      effect: 'The quantities are added.',
      cost: 'Goods sold by weight need a rule of their own, which nobody has written yet.',
    },
  ],
};

test('a morning at the board', async (t) => {
  const desk = Desk.usual();
  const plans = [await plan(desk, await desk.accepted('Sort the cart')), await desk.accepted('Empty the cart')];
  await plan(desk, plans[1]!, greenPlan().replace('tdd: green', 'tdd: green\ntest: sh test/base.sh'));
  const reported = (title: string, files: Record<string, string>) => desk.reported(files, { apart: true }, title);
  const proven = [
    await reported('Name the tax', { 'src/tax.md': 'The tax is 19%.\n' }),
    await reported('Name the fee', { 'src/fee.md': 'The fee is 2%.\n' }),
  ];
  const doubted = await reported('Set the rate', { 'src/rate.js': 'setRate(); // eslint-disable-line\n' });
  const others = () => [...plans, ...proven, doubted].map((id) => desk.card(id).version);
  const untouched = others();

  await withEditor(desk.root, { settings: { 'chat.disableAIFeatures': true } }, async (editor) => {
    const { keyboard } = editor.page;
    let board = await BoardPage.inSidebar(editor);
    await editor.setSidebarWidth(300);
    let id = '';
    const openId = () => board.panel.getAttribute('aria-label');
    const button = (name: string) => board.panel.getByRole('button', { name, exact: true });
    const shows = (text: string | RegExp) => board.panel.getByText(text).first().waitFor();
    const isAt = (place: string) => board.panel.locator('.place', { hasText: place }).waitFor();
    const shoot = (name: string) => editor.screenshot(`morning ${name}`, editor.page.locator('.part.sidebar'));
    const pick = async (label: string) => {
      await editor.quickInput.locator('.monaco-list-row.focused', { hasText: label }).waitFor();
      await keyboard.press('Enter');
    };
    const command = async (title: string) => {
      await keyboard.press('F1');
      await editor.quickInput.waitFor();
      await keyboard.type(`Gateboard: ${title}`);
      await pick(`Gateboard: ${title}`);
    };
    const tabTo = async (target: Locator) => {
      await target.waitFor();
      for (let presses = 0; !(await target.evaluate((each) => each.matches(':focus, :focus-within'))); presses++) {
        assert.ok(presses < 40, `Tab does not reach ${target}`);
        await keyboard.press('Tab');
      }
    };
    const enterOn = async (target: Locator) => {
      await tabTo(target);
      await keyboard.press('Enter');
    };
    const walkTo = async (item: string) => {
      await board.need(item).waitFor({ state: 'attached' });
      await until(`the way to ${item}`, async () => (await openId()) === item || void (await keyboard.press('n')));
      await board.panel.locator('.item-title').waitFor();
    };
    const isReady = () => board.panel.locator('.main-key').getByRole('button', { disabled: false }).waitFor();

    await editor.step(t, 'an item is filed, and Next leads through what waits', async () => {
      await command('New Requirement');
      await board.frame.locator('#new-title:focus').waitFor();
      await keyboard.type('Count the items');
      await keyboard.press('ControlOrMeta+Enter');
      const find = async () => (await desk.catalog()).cards().find(({ title }) => title === 'Count the items');
      id = await until('the accepted item', async () =>
        (await find())?.status === 'accepted' ? (await find())!.id : '',
      );
      await askWhilePlanning(desk, id, LONG);
      await board.need(id).waitFor();
      await command('Next');
      await isAt('1 of 6');
      await board.focusIsOn(board.panel);
      await keyboard.press('n');
      await isAt('2 of 6');
      await keyboard.press('p');
      await isAt('1 of 6');
      await walkTo(id);
    });

    await editor.step(t, 'a long question is read whole, and the palette and the card have one draft', async () => {
      const reason = board.panel.getByRole('textbox', { name: 'Reason', exact: true });
      await tabTo(reason);
      await keyboard.type('From the card');
      await until('the draft', async () => (await desk.detail(id)).holds[0]!.draft?.reason === 'From the card');
      await command('Answer Hold');
      await pick('Answer 1 question');
      const said = await editor.dialog.innerText();
      for (const text of [LONG.prompt, LONG.options[1]!.cost]) assert.ok(said.includes(text), said);
      await editor.screenshot('morning long question');
      await keyboard.press('Enter');
      await pick('Lines');
      await editor.quickInput.getByText('Why?').first().waitFor();
      await keyboard.press('End');
      await keyboard.type(', and the palette');
      await until('one draft', async () => (await reason.inputValue()) === 'From the card, and the palette');
      await keyboard.press('Escape');
      await board.panel.getByRole('radio', { name: /^Lines/, checked: true }).waitFor();
      await command('Focus on Board View');
      await tabTo(reason);
    });

    await editor.step(t, 'a key that is held answers, and decides nothing after that', async () => {
      await keyboard.down('ControlOrMeta');
      await keyboard.down('Enter');
      await shows(`Answered. ${id} can go on.`);
      // A keyboard may wait for longer than the sheet does before it repeats.
      await isReady();
      for (let repeats = 0; repeats < 5; repeats++) await keyboard.down('Enter');
      await keyboard.up('Enter');
      await keyboard.up('ControlOrMeta');
      await shoot('next');
      assert.equal((await desk.detail(id)).closedHolds[0]!.reason, 'From the card, and the palette');
      await plan(desk, id);
      assert.deepEqual(others(), untouched);
    });

    await editor.step(t, 'an approval leads with the plan, and a second one with the note and the diff', async () => {
      await walkTo(id);
      await shows('Count the items in a');
      const headings = () => board.panel.getByRole('heading', { level: 3 }).allTextContents();
      assert.deepEqual((await headings()).slice(0, 4), ['Goal', 'Decisions', 'Steps', 'May change']);
      await shows('everything in src (2 files)');
      assert.ok(await board.panel.getByText('sh run.sh').isHidden());
      await shoot('approval');
      await keyboard.press('PageDown');
      assert.ok(await board.panel.locator('.page').evaluate((page) => page.scrollTop > 0));
      await shoot('approval scrolled');
      await enterOn(button('Revise with a note'));
      await board.panel.locator('.page-foot .text-input:focus').waitFor();
      await keyboard.type('Count nothing for an empty cart.');
      await keyboard.press('ControlOrMeta+Enter');
      await shows(`The next planner of ${id} gets your note.`);
      // As when a chat takes the focus: what has just opened is still the next.
      const arrived = await openId();
      await editor.execute('gateboard.next');
      await board.frame
        .getByRole('status')
        .filter({ hasText: new RegExp(`^${arrived} is open`) })
        .waitFor();
      await plan(desk, id, greenPlan().replace('Add the count function', 'Add the count function, 0 when empty'));

      await walkTo(id);
      await shows('Count nothing for an empty cart.');
      assert.deepEqual(await board.panel.locator('.plan-diff :is(del, ins)').allInnerTexts(), [
        '* [ ] Add the count function',
        '* [ ] Add the count function, 0 when empty',
      ]);
      for (const theme of ['high-contrast', 'light', 'dark'] as const) {
        await editor.setTheme(theme);
        await board.frame.locator(`body.vscode-${theme}`).waitFor();
        assert.deepEqual(await seriousViolations(board), [], theme);
        await shoot(`second approval ${theme}`);
      }
    });

    await editor.step(
      t,
      'a key that is pressed again and again approves one item, which is then committed',
      async () => {
        await keyboard.press('ControlOrMeta+Enter');
        for (let presses = 0; presses < 20; presses++) {
          await sleep(100);
          await keyboard.press('ControlOrMeta+Enter');
        }
        await shows(`Moved ${id} to Planned.`);
        const agent = await new Agent(desk, id).claim(true);
        await agent.write('src/count.js', 'export const count = (lines) => lines.length;\n');
        await agent.test();
        await agent.report();
        assert.deepEqual(others(), untouched);
        await board.panel.locator('.morning').waitFor();
        await until('its review', async () => (await board.need(id).textContent())!.includes('Report to review'));
        await walkTo(id);
        await isReady();
        await keyboard.press('ControlOrMeta+Enter');
        await shows(`${id} is done and committed.`);
        assert.deepEqual(
          [desk.git('log', '-1', '--format=%s'), desk.committed()],
          ['Count the items', ['src/count.js']],
        );
      },
    );

    await editor.step(t, 'two plans are approved together, and one Undo takes both back', async () => {
      await walkTo(plans[0]!);
      await isReady();
      await enterOn(button('Approve together…'));
      await board.panel.locator(`[data-entry="${plans[1]}"]`).getByText('a test command of its own').waitFor();
      await shoot('approve together');
      await enterOn(board.panel.locator('summary', { hasText: 'The whole plan' }).first());
      await shows('Add the count function');
      assert.deepEqual(await seriousViolations(board), []);
      await keyboard.press('ControlOrMeta+Enter');
      await board.said('Moved 2 cards to Planned.');
      const statuses = () => plans.map((each) => desk.card(each).status);
      assert.deepEqual(statuses(), ['planned', 'planned']);
      await keyboard.press('ControlOrMeta+z');
      await board.said('Undone');
      assert.deepEqual(statuses(), ['accepted', 'accepted']);
    });

    await editor.step(t, 'proven reviews are confirmed together, but not one that changed meanwhile', async () => {
      await command('Open Board');
      board = await new BoardPage(editor.tab).loaded();
      await command('Confirm Proven Reviews');
      await button('Confirm 2 items done').waitFor();
      await board.panel.getByRole('list', { name: 'To review one by one' }).getByText('Set the rate').waitFor();
      assert.deepEqual(await seriousViolations(board), []);
      await editor.screenshot('morning confirm together');
      desk.append(desk.itemFile(proven[1]!), '\nAlso delete the archive.\n');
      await board.focusIsOn(board.panel);
      await keyboard.press('ControlOrMeta+Enter');
      await shows('1 of 2 landed.');
      assert.match(
        await board.panel.getByRole('list', { name: 'Did not land' }).innerText(),
        /Name the fee[^]*has changed/,
      );
      assert.match(
        await board.panel.getByRole('list', { name: 'Landed' }).innerText(),
        new RegExp(desk.git('rev-parse', '--short=10', 'HEAD')),
      );
      assert.equal(desk.git('log', '-2', '--format=%s'), 'Name the tax\nCount the items');
      assert.deepEqual(await seriousViolations(board), []);
      await editor.screenshot('morning landed');
    });

    await editor.step(t, "a planner's cancelled hold has a way on", async () => {
      const held = await askWhilePlanning(desk, await desk.accepted('Share the cart'));
      await walkTo(held);
      await enterOn(button('Cancel the hold…'));
      await board.panel.locator('.page-foot .text-input:focus').waitFor();
      await keyboard.type('Either way will do.');
      await keyboard.press('ControlOrMeta+Enter');
      await enterOn(button('Plan again'));
      await until('a planner to be let in', () => desk.card(held).readyFor === 'plan');
    });
  });
});
