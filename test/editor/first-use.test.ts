import assert from 'node:assert/strict';
import test from 'node:test';
import { withEditor } from '../rig/editor';
import { until } from '../rig/until';
import { CART, Project, testFile } from '../support/project';
import { BoardPage } from './board-page';
import { createFile, onRun, saw } from './calls';

test('a new user', async (t) => {
  const project = new Project();
  project.git('init', '-q');
  project.identify();
  const newest = (title: string) => until(title, () => project.ok('list', '--query', title).items[0]?.id as string);
  const work = (id: string, file: string) => [
    ['gateboard_claim', { id }] as const,
    createFile(project, file, 'Hello\n'),
    onRun('report', { summary: `Added ${file}.` }),
    saw(/reported/),
  ];

  await withEditor(project.root, {}, async (editor) => {
    const { page, copilot } = editor;
    const board = new BoardPage(editor.sidebar);

    await editor.step(t, 'from an empty repository to a first item done, by the walkthrough alone', async () => {
      await copilot.switchOn();
      // Switching Copilot on leaves the window without extensions' walkthroughs until it is reloaded.
      await editor.reload();
      await page
        .locator('.activitybar')
        .getByRole('tab', { name: /^Gateboard/ })
        .click();
      await page.getByText('Take the walkthrough').click();
      assert.ok(!project.exists('.git/gateboard'), 'with no board, the extension does nothing');
      const follow = async (step: string, button: string) => {
        const row = page.locator('.getting-started-step', { hasText: step });
        const link = row.getByText(button, { exact: true });
        await row.waitFor();
        if (!(await row.evaluate((element) => element.classList.contains('expanded'))))
          await row.locator('.step-title').click();
        await link.click();
      };
      await editor.screenshot('first use welcome');
      await follow('Set up the board', 'Set Up Board');
      await editor.answer('The test command', '');
      await board.loaded();
      await editor.screenshot('first use empty');
      await follow('Submit a requirement', 'New Requirement');
      await board.submit('Greet the reader');
      const id = await newest('Greet');
      await follow('Accept it', 'Show the Board');
      await board.drag(id, 'accepted');
      await board.card(id, 'accepted').waitFor();
      const start = async () => {
        await follow('Start development', 'Start Development');
        await editor.pick('Greet the reader');
        assert.match(await editor.pressInDialog('Approve and Start'), /no test command/);
      };
      await copilot.chatOpenedBy(start, id, work(id, 'HELLO.md'));
      await follow('Review, and confirm done', 'Show the Board');
      await board.need(id).getByRole('button').first().click();
      await board.press('Confirm done');
      await until(
        'five ticks',
        async () => (await page.locator('.getting-started-step .codicon.complete').count()) === 5,
      );
      assert.equal(project.ok('show', id).status, 'done');
      await board.back();
    });

    await editor.step(t, 'the same loop by keyboard alone', async () => {
      const { keyboard } = page;
      const command = async (title: string) => {
        await keyboard.press('F1');
        await editor.quickInput.waitFor();
        await keyboard.type(title);
        await editor.quickInput.locator('.monaco-list-row.focused', { hasText: title }).waitFor();
        await keyboard.press('Enter');
      };
      const pressUntilFocused = (key: string, target) =>
        until(`${key} to reach ${target}`, async () => {
          if (await target.and(board.frame.locator(':focus, :focus-within')).count()) return true;
          await keyboard.press(key);
        });
      await command('Gateboard: New Requirement');
      await board.focusIsOn(board.field('Title'));
      await keyboard.type('Thank the reader\n');
      const id = await newest('Thank');
      await command('Gateboard: Focus on Board View');
      await pressUntilFocused('Tab', board.frame.locator('[data-item]'));
      await pressUntilFocused('ArrowUp', board.card(id));
      await keyboard.press('Alt+ArrowRight');
      await board.card(id, 'accepted').and(board.frame.locator(':focus')).waitFor();
      await keyboard.press('Alt+ArrowRight');
      const start = async () => {
        await pressUntilFocused('Tab', board.panel.getByRole('button', { name: 'Approve and start' }));
        await keyboard.press('Enter');
      };
      const conversation = editor.model.play(id, work(id, 'THANKS.md'));
      await start();
      await copilot.finished(conversation);
      await command('Gateboard: Focus on Board View');
      await pressUntilFocused('Tab', board.card(id, 'in-progress'));
      await keyboard.press('Enter');
      await board.panel.getByText('Added THANKS.md.').first().waitFor();
      await pressUntilFocused('Tab', board.panel.getByRole('button', { name: 'Confirm done', exact: true }));
      await keyboard.press('Enter');
      await until('done', () => project.ok('show', id).status === 'done');
      await board.back();
    });

    await editor.step(t, 'an import is confirmed in one step', async () => {
      const task = (number: number, status: string) =>
        project.write(
          `backlog/tasks/task-${number} - Old.md`,
          `---\nid: task-${number}\ntitle: Old task ${number}\nstatus: ${status}\n---\n\nText.\n`,
        );
      ['Done', 'Done', 'To Do'].forEach((status, index) => task(index + 1, status));
      await editor.command('Gateboard: Import');
      await editor.pick('Backlog.md');
      assert.match(await editor.pressInDialog('Confirm All'), /3 proposed statuses/);
      const statuses = () =>
        project
          .ok('list', '--query', 'old task')
          .items.map(({ status }) => status)
          .join();
      await until('the statuses', () => statuses() === 'accepted,done,done');
      project.ok('check');
    });

    await editor.step(t, 'Set Up proposes the command, tries it, and offers known failures', async () => {
      const failing = Project.create(
        { ...CART, 'test/old.test.js': testFile('old one', 'total([])', 1) },
        { init: false },
      );
      const window = await editor.openWindow(failing.root);
      await window.command('Gateboard: Set Up Board');
      await window.quickInput.getByText('The test command').waitFor();
      await window.page.keyboard.press('Enter');
      assert.match(await window.pressInDialog('List Them'), /1 test passed, and 1 failed/);
      await until('the config', () => failing.board.config.knownFailures.includes('old one'));
    });
  });
});
