// Writing an item on the form and on its card, and taking it from an idea to a commit.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import test from 'node:test';
import type { Locator } from 'playwright-core';
import { itemIds } from '../../src/store/item-ids';
import { readWriting } from '../../src/store/writing';
import { withEditor } from '../rig/editor';
import { until } from '../rig/until';
import { CART, COUNT_CODE, COUNT_TEST, Project, planText } from '../support/project';
import { seriousViolations } from './axe';
import { BoardPage } from './board-page';
import { addToCart, createFile, onRun, saw } from './calls';

const BY_HAND =
  '\uFEFF---\r\ntitle: Round the total\r\nowner: Ada\r\n---\r\n\r\nTo cents.\r\n\r\n## Acceptance\r\n\r\n* [x] 1.005 is 1.01\r\n';

const isDrawn = (image: Locator) =>
  until('the image to be drawn', () => image.evaluate((each: HTMLImageElement) => each.naturalWidth === 240));

test('writing an item', async (t) => {
  const project = Project.create({ ...CART, 'receipt.txt': 'Total: NaN\n' });
  const byHand = project.itemFile('rounding');
  project.write(byHand, BY_HAND);
  const filed = (prefix: string) =>
    until('the new item', () => itemIds(project.board).find((id) => id.startsWith(prefix)));

  await withEditor(project.root, {}, async (editor) => {
    const { copilot, page } = editor;
    const { keyboard } = page;
    let board = await BoardPage.inSidebar(editor);
    const look = async (name: string, theme: 'light' | 'dark' | 'high-contrast') => {
      await editor.setTheme(theme);
      await board.frame.locator(`body.vscode-${theme}`).waitFor();
      assert.deepEqual(await seriousViolations(board), [], name);
      await editor.screenshot(`writing ${name} ${theme}`);
    };
    const picture = await page.screenshot({ clip: { x: 0, y: 0, width: 240, height: 140 } });
    let id = '';

    await editor.step(t, 'a draft, with its pasted image, outlives Escape and a reload', async () => {
      await editor.setSidebarWidth(300);
      await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
      await page.evaluate(
        async (bytes) => {
          const image = new Blob([new Uint8Array(bytes)], { type: 'image/png' });
          await navigator.clipboard.write([new ClipboardItem({ 'image/png': image })]);
        },
        [...picture],
      );
      await editor.command('Gateboard: New Requirement');
      await board.focusIsOn(board.field('Title'));
      await keyboard.type('Count the items');
      await keyboard.press('Tab');
      await keyboard.type('Show it here:');
      await keyboard.press('ControlOrMeta+v');
      await isDrawn(board.panel.getByRole('img', { name: 'Image 1' }));
      await board.field('Acceptance list').focus();
      await keyboard.type('Two prices count as 2');
      await keyboard.press('Escape');
      await board.panel.waitFor({ state: 'detached' });
      await until('the draft', () => readWriting(project.board, 'requirement')?.acceptance === 'Two prices count as 2');
      await editor.reload();
      await board.lane('submitted').waitFor();
      await copilot.switchOn();
      await editor.command('Gateboard: New Requirement');
      await board.focusIsOn(board.field('Title'));
      await isDrawn(board.panel.getByRole('img', { name: 'Image 1' }));
      await look('form', 'light');
    });

    await editor.step(t, 'three decisions take it to a commit, and no file is opened', async () => {
      const accept = async () => {
        await board.field('Title').press('ControlOrMeta+Enter');
        id = await filed('REQ');
        await board.card(id, 'accepted').waitFor();
      };
      await copilot.chatOpenedBy(accept, 'REQ-', [
        () => filed('REQ').then((item) => ['gateboard_claim', { id: item, for: 'plan' }] as const),
        saw(/Show it here:\n!\[image\][^]*- \[ \] Two prices count as 2[^]*items.REQ-\w+.image-\w+\.png/),
        onRun('write', { document: 'plan', text: planText().replace('1) An empty cart counts as 0\n', '') }),
        onRun('write', { document: 'test-cases', text: '- [ ] Two prices count as 2\n' }),
        onRun('report', { summary: 'Count by length.' }),
      ]);
      await board.open(id);
      await copilot.chatOpenedBy(() => board.press('Approve and start'), id, [
        ['gateboard_claim', { id }],
        createFile(project, 'test/count.test.js', COUNT_TEST),
        onRun('test'),
        addToCart(project, COUNT_CODE),
        onRun('test'),
        onRun('report', { summary: 'Added count.', covers: [['counts items']] }),
        saw(/reported/),
      ]);
      await board.open(id);
      await board.press('Confirm done');
      await until('the commit', () => project.git('log', '-1', '--format=%s') === 'Count the items');
      await until('done', () => project.card(id).status === 'done');
      const sealed = project.item(id).history.state.trail.filter(({ seals }) => seals.length);
      assert.deepEqual(
        sealed.map(({ type }) => type),
        ['moved', 'approved', 'moved'],
      );
      assert.match(project.git('show', '--name-only'), /REQ-\w+\/image-\w+\.png[^]*src\/cart.js\ntest\/count.test.js/);
      const opened = await editor.evaluate((vscode) =>
        vscode.window.tabGroups.all.flatMap(({ tabs }) => tabs).map(({ label }) => label),
      );
      assert.deepEqual(
        opened.filter((label) => /\.(md|yml|jsonl)$/.test(label)),
        [],
      );
      await board.open(id, 'Details');
      await isDrawn(board.panel.locator('.markdown img'));
      await editor.screenshot('writing card with image');
    });

    await editor.step(t, 'an edit on the card keeps the other bytes, and what was changed meanwhile', async () => {
      await board.open('rounding');
      await board.press('Edit the description and the acceptance list');
      await board.focusIsOn(board.field('Description'));
      await board.field('Description').fill('To whole cents.');
      await board.field('Acceptance list').fill('1.005 is 1.01\n2 is 2.00');
      await board.open('rounding');
      await board.field('Description').waitFor();
      project.edit(byHand, 'To cents.', 'To tenths.');
      await board.panel.getByRole('alert').getByText('To tenths.').waitFor();
      await board.panel.getByRole('button', { name: 'Keep mine' }).scrollIntoViewIfNeeded();
      await look('clash', 'high-contrast');
      await board.press('Keep mine');
      await keyboard.press('ControlOrMeta+Enter');
      await board.focusIsOn(board.panel.getByRole('button', { name: 'Edit the description' }));
      const expected = `${BY_HAND.replace('To cents', 'To whole cents')}* [ ] 2 is 2.00\r\n`;
      assert.equal(fs.readFileSync(project.path(byHand), 'utf8'), expected);
      await board.press('Open item.md');
      await page.locator('.statusbar').getByText('Ln 6, Col 1').waitFor();
    });

    await editor.step(t, 'a bug from a selection joins its draft, and is approved on the terms shown', async () => {
      await editor.execute('workbench.action.closeSidebar');
      await editor.execute('workbench.action.closeAuxiliaryBar');
      board = await BoardPage.inTab(editor);
      await board.frame.getByRole('button', { name: 'New Bug' }).click();
      await board.focusIsOn(board.field('Title'));
      await keyboard.type('An empty cart');
      const described = () => board.field('Description').inputValue();
      const template = await described();
      await board.field('Description').fill(template.replace('reproduce\n\n', 'reproduce\n\nEmpty the cart.\n'));
      await board.press('Discard the draft');
      await until('the bare template', async () => (await described()) === template);
      await board.press('Restore the draft');
      const choosing = page.waitForEvent('filechooser');
      await board.press('Add an image…');
      await (await choosing).setFiles({ name: 'text.png', mimeType: 'image/png', buffer: Buffer.from('words') });
      await board.refusal.getByText(/not a PNG/).waitFor();
      await board.panel.locator('[type=file]').setInputFiles({ name: 'a.png', mimeType: 'image/png', buffer: picture });
      await board.press('Remove image 1');
      assert.equal(await board.refusal.count(), 0);

      await editor.evaluate(async (vscode, file) => {
        await vscode.window.showTextDocument(vscode.Uri.file(file), { viewColumn: vscode.ViewColumn.Beside });
      }, project.path('receipt.txt'));
      await editor.command('Gateboard: New Bug from Selection');
      await until('the selection', async () => /receipt\.txt:1/.test(await described()));
      await board.focusIsOn(board.field('Title'));
      await keyboard.type(' has no total');
      await editor.execute('workbench.action.closeEditorsInOtherGroups');
      await board.panel.getByRole('checkbox', { name: 'It needs no plan' }).press('Space');
      await board.panel.getByRole('group', { name: 'What you approve' }).getByText('The tests must pass').click();
      await look('terms', 'dark');
      await board.press('Approve');
      const bug = await filed('BUG');
      await board.focusIsOn(board.card(bug, 'planned'));
      const { file, history } = project.item(bug);
      assert.deepEqual([file.title, history.state.contract?.tdd], ['An empty cart has no total', 'green']);
      assert.match(file.body, /^At .receipt\.txt:1[^]*NaN\n```\n\n## Steps to reproduce\n\nEmpty the cart\.\n$/);
    });
  });
});
