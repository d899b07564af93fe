// Comments are typed in the multi-file diff, reach the worker, and come back answered.
import assert from 'node:assert/strict';
import test from 'node:test';
import { Agent, Desk } from '../changes/desk';
import { withEditor } from '../rig/editor';
import { until } from '../rig/until';
import { seriousViolations } from './axe';
import { BoardPage } from './board-page';

const SHIPPING = `export function shipping(sum) {
  if (sum > 50) return 0;
  return 5;
}

// TODO: handle other countries
`;
const TAX = 'export function tax(sum) {\n  const rate = 0.2;\n  return sum * rate;\n}\n';
const REPLIES = ['It is free from 50 now.', 'I kept it: the shop has one rate.'];

test('a review where the code is', async (t) => {
  const desk = Desk.usual();
  const id = await desk.reported({ 'src/shipping.js': SHIPPING, 'src/tax.js': TAX }, {}, 'Shipping and tax');

  await withEditor(desk.root, {}, async (editor) => {
    const { page } = editor;
    const { keyboard } = page;
    let board = await BoardPage.inSidebar(editor);
    const files = page.locator('.multiDiffEntry:visible');
    const line = (text: string) => page.locator('.editor.modified .view-line:visible', { hasText: text });
    const thread = (text: string) => page.locator('.review-widget:visible', { hasText: text });
    const box = page.locator('.review-widget .monaco-editor.focused');
    const listed = (name: string) => board.panel.getByRole('list', { name }).getByRole('listitem');
    const added = async (text: string) => {
      await box.waitFor();
      await keyboard.insertText(text);
      await page.locator('.review-widget .monaco-button:not(.disabled):visible', { hasText: 'Add Comment' }).waitFor();
      await keyboard.press('Control+Enter');
      await thread(text).getByText('Not sent yet').waitFor();
    };

    await editor.step(t, 'a key opens every file in one diff, with a finding on its line', async () => {
      await editor.setSidebarWidth(300);
      await board.open(id, 'Review');
      await board.panel.getByRole('button', { name: 'Open 2 changed files' }).waitFor();
      await board.panel.press('d');
      await line('const rate').waitFor();
      assert.equal(await files.count(), 2);
      const finding = thread('A comment says that work is left');
      await until('the finding right below its line', async () => {
        const [above, below] = [await line('TODO').boundingBox(), await finding.boundingBox()];
        const gap = below!.y - above!.y - above!.height;
        return gap >= 0 && gap < above!.height;
      });
      assert.equal(await finding.getByRole('button', { name: /Edit|Delete|Add a comment/ }).count(), 0);
    });

    await editor.step(t, 'comments are added on a line and a range, edited and deleted', async () => {
      await line('sum > 50').hover();
      await files.first().locator('.comment-range-glyph.line-hover').click();
      await added('Free from 60.');
      await line('const rate').click();
      await keyboard.press('Shift+ArrowDown');
      await keyboard.press('c');
      await added('Should the rate be a <b>parameter</b>?');
      await files.last().locator('.editor.modified > .monaco-editor.focused').waitFor();

      await thread('Free from 60.').locator('.review-comment').hover();
      await thread('Free from 60.').getByRole('button', { name: 'Edit Comment' }).click();
      await box.waitFor();
      await keyboard.press('Control+a');
      await keyboard.insertText('Free from 50, not above it.');
      await page.locator('.monaco-button:visible', { hasText: 'Save Comment' }).click();
      await listed('Unsent comments').getByText('Free from 50, not above it.').waitFor();

      await thread('work is left').getByRole('button', { name: 'Comment on This Line' }).click();
      await thread('Start discussion').locator('.monaco-editor').click();
      await keyboard.type('Sec');
      await added('ond thoughts');
      await thread('Second thoughts').locator('.review-comment').hover();
      await thread('Second thoughts').getByRole('button', { name: 'Delete Comment' }).click();
      await thread('Second thoughts').waitFor({ state: 'detached' });
    });

    await editor.step(t, 'they outlast a reload, and Confirm done does not pass them by', async () => {
      await editor.reload();
      await thread('Free from 50, not above it.').waitFor();
      board = await BoardPage.inSidebar(editor);
      await board.open(id, 'Review');
      await board.press('Confirm done');
      await board.refusal.getByText(`You have 2 comments on ${id} that are not sent.`).waitFor();
      await editor.screenshot('review comments');
    });

    await editor.step(t, 'Send back shows what it sends', async () => {
      await board.press('Send back with 2 comments');
      await listed('2 comments go with it').getByText('src/shipping.js:2').waitFor();
      assert.deepEqual(await seriousViolations(board), []);
      await editor.screenshot('review send back');
      await board.press('Send back');
      await board.card(id, 'planned').waitFor();
    });

    await editor.step(t, 'they reach the brief, and come back answered', async () => {
      await editor.execute('workbench.action.closeAllEditors');
      const worker = await new Agent(desk, id).claim();
      assert.match(
        worker.brief,
        /Comment 1: src\/shipping.js:2\s+2 \| +if \(sum > 50\) return 0;\s+> Free from 50, not/,
      );
      assert.match(worker.brief, /Comment 2: src\/tax.js:2-3\s+2 \| +const rate[^]*> Should the rate be a <b>/);
      assert.doesNotMatch(worker.brief, /Second thoughts/);
      await worker.edit('src/shipping.js', '> 50', '>= 50');
      await worker.tool('report', { run: worker.run, summary: 'Shipping is free from 50.', replies: REPLIES });

      await board.need(id).waitFor();
      await board.open(id, 'Review');
      await listed('Your comments').filter({ hasText: REPLIES[0] }).getByText('The code here changed').waitFor();
      await listed('Your comments').filter({ hasText: REPLIES[1] }).getByText('The code here did not change').waitFor();
      await board.press('Open 1 file changed since your review');
      await thread(REPLIES[0]!).getByText('The code here changed').waitFor();
      assert.equal(await files.count(), 1);
      for (const theme of ['high-contrast', 'light', 'dark'] as const) {
        await editor.setTheme(theme);
        await board.frame.locator(`body.vscode-${theme}`).waitFor();
        assert.deepEqual(await seriousViolations(board), [], theme);
        await editor.screenshot(`review second ${theme}`);
      }
    });

    await editor.step(t, 'the whole change is a click away, and leads back to the review', async () => {
      await board.press('Open the whole change');
      await thread(REPLIES[1]!).waitFor();
      await board.back();
      await page.getByRole('button', { name: 'Go to the Review' }).first().click();
      await listed('Your comments').first().waitFor();
    });

    await editor.step(t, "an answer to a reply goes back through the card's menu", async () => {
      await board.press('src/tax.js:2-3');
      await files.first().waitFor({ state: 'detached' });
      await thread(REPLIES[1]!).getByRole('button', { name: 'Add a comment' }).click();
      await added('Then name it.');
      board = await BoardPage.inTab(editor);
      await editor.execute('workbench.action.closeSidebar');
      await board.open(id, 'Review');
      await listed('Your comments').first().waitFor();
      await editor.screenshot('review second wide');
      await board.menu(id, /Send back/);
      await board.frame.getByRole('dialog').getByText('Then name it.').waitFor();
      await editor.screenshot('review dialog');
      await board.note('Nearly there.');
      assert.equal(desk.item(id).history.state.comments.at(-1)!.text, 'Then name it.');
    });
  });
});
