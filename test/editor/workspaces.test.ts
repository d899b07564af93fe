import assert from 'node:assert/strict';
import test from 'node:test';
import { createBasket } from '../../scripts/demo-basket';
import { settleRemovedHistory } from '../../src/operations/person/recover';
import { withEditor } from '../rig/editor';
import { runSuite } from '../rig/in-editor';
import { until } from '../rig/until';
import { CART, Project, scratchFolder } from '../support/project';
import { BoardPage } from './board-page';
import { createFile, saw } from './calls';

test('workspaces and windows', async (t) => {
  const plain = Project.create(CART, { init: false });
  const project = Project.create();
  const { id } = project.ok('submit', 'In the second folder');
  const holder = new Project();
  holder.write('two.code-workspace', JSON.stringify({ folders: [{ path: plain.root }, { path: project.root }] }));

  await withEditor(holder.path('two.code-workspace'), {}, async (editor) => {
    const board = await BoardPage.inSidebar(editor);

    await editor.step(t, 'a board in the second folder is found, and guarded', async () => {
      await board.drag(id, 'accepted');
      await board.card(id, 'accepted').waitFor();
      await editor.copilot.chat([
        createFile(project, 'src/new.js', ''),
        saw(/Denied/),
        createFile(plain, 'src/new.js', 'export {};\n'),
        ['gateboard_list', {}],
        saw(/In the second folder/),
      ]);
      assert.deepEqual([plain.exists('src/new.js'), project.exists('src/new.js')], [true, false]);
    });

    await editor.step(t, 'a question brings a badge, a status bar item and one notification', async () => {
      await editor.execute('workbench.view.explorer');
      for (const item of [id, project.ok('submit', 'Another').id]) {
        if (item !== id) {
          await BoardPage.inSidebar(editor);
          await board.drag(item, 'accepted');
          await board.card(item, 'accepted').waitFor();
          await editor.execute('workbench.view.explorer');
        }
        project.ok(
          'hold',
          project.ok('claim', item, '--for', 'plan').run,
          '--question',
          'Which?',
          '--reason',
          'Unclear.',
        );
        await editor.page
          .locator('.statusbar')
          .getByText(`Needs you: ${item === id ? 1 : 2}`)
          .waitFor();
        if (item === id) await editor.notified('An agent is waiting');
        else assert.doesNotMatch(String(await editor.notifications()), /An agent is waiting/);
        await editor.execute('notifications.clearAll');
      }
      await editor.page
        .locator('.activitybar')
        .getByRole('tab', { name: /Gateboard.*2 things need you/ })
        .waitFor();
      await BoardPage.inSidebar(editor);
    });

    await editor.step(t, 'New Bug from a problem keeps the file and line', async () => {
      await editor.evaluate(async (vscode, file) => {
        const { document } = await vscode.window.showTextDocument(vscode.Uri.file(file), {
          selection: new vscode.Range(1, 2, 1, 2),
        });
        vscode.languages
          .createDiagnosticCollection()
          .set(document.uri, [new vscode.Diagnostic(new vscode.Range(1, 0, 1, 9), 'Prices may be null')]);
      }, project.path('src/cart.js'));
      await editor.page.locator('.lightBulbWidget:visible').waitFor();
      await editor.execute('editor.action.codeAction', { kind: 'quickfix.gateboard', apply: 'first' });
      await board.focusIsOn(board.field('Title'));
      await until('the problem as the title', () => board.field('Title').inputValue());
      await editor.page.keyboard.press('Enter');
      const bug = await until('the bug', () => project.ok('list', '--type', 'bug').items[0]);
      assert.equal(bug.title, 'Prices may be null');
      assert.match(project.ok('show', bug.id).body, /src\/cart.js:2[^]*prices.reduce/);
      await editor.execute('workbench.action.closeAllEditors');
      await board.open(bug.id);
      await board.panel.getByText('src/cart.js:2').click();
      await editor.page.locator('.statusbar').getByText('Ln 2, Col 1').waitFor();
      await board.back();
    });

    await editor.step(t, 'a second window follows the first, with the same key', async () => {
      const { id: shared } = project.ok('submit', 'Seen twice');
      const window = await editor.openWindow(project.root);
      const second = await BoardPage.inSidebar(window);
      await second.drag(shared, 'accepted');
      await board.card(shared, 'accepted').waitFor();
      await board.drag(shared, 'submitted');
      await second.card(shared, 'submitted').waitFor();
      assert.equal(project.git('ls-files', '-co', '.gateboard/people').split('\n').length, 1);
      await window.page.close();
    });

    await editor.step(t, "a teammate's new key takes one click", async () => {
      const theirs = await project.accepted('From a teammate');
      await board.card(theirs, 'submitted').waitFor();
      await board.needsYou.getByRole('button', { name: /^Trust/ }).click();
      await board.card(theirs, 'accepted').waitFor();
      project.ok('check');
    });

    await editor.step(
      t,
      'a cancelled hold, a lost line, an unfinished change and a dispute are settled on the card',
      async () => {
        const item = await project.planned('Troubled', 'tdd: none');
        const log = project.itemFile(item, 'log.jsonl');
        const approved = project.read(log);
        const { run } = project.ok('claim', item);
        project.write('half.txt', 'Half.');
        project.ok('hold', run, '--question', 'Which?', '--reason', 'Unclear.');
        const waitsFor = (...needs: string[]) =>
          until(`needs of ${needs}`, () => String(project.needs(item)) === String(needs));
        await board.card(item, 'in-progress').waitFor();
        await board.open(item, 'Details');
        await board.press('Set aside');
        await until('the file to go', () => !project.exists('half.txt'));
        await board.press('Bring back');
        await until('the file to come back', () => project.exists('half.txt'));
        project.write(log, approved);
        await board.press('Restore');
        await waitsFor('question');
        await board.open(item, 'Questions');
        await board.press('Cancel the hold…');
        await board.note('It is moot');
        await waitsFor('cancelled');

        const cancelled = project.read(log);
        await project.move(item, 'planned');
        const sentBack = project.read(log);
        project.write(log, cancelled);
        await settleRemovedHistory(project.board, item, false);
        await project.move(item, 'dropped', { note: 'No need' });
        project.append(log, sentBack);
        await board.back();
        await board.need(item).getByText('Decisions disagree').click();
        await editor.screenshot('workspaces dispute');
        await board.press('Keep this: Planned');
        await waitsFor();
        await board.open(item, 'Approval');
        await board.press('Revise with a note');
        await board.note('Plan it first');
        await board.back();
        await board.card(item, 'accepted').waitFor();
        await board.queue.getByRole('button', { name: /^Pause/ }).click();
        await until('the pause', () => project.ok('batch').state === 'paused');
        await editor.command('Gateboard: Show Flow');
        await board.panel.getByText('Accepted').first().waitFor();
        await editor.screenshot('workspaces flow');
        await board.back();
      },
    );

    await editor.step(t, 'with two boards the person picks', async () => {
      plain.ok('init');
      const { id: other } = plain.ok('submit', 'In the first folder');
      for (const [root, card] of [
        [project.root, id],
        [plain.root, other],
      ] as const) {
        await editor.command('Gateboard: Switch Board');
        await editor.pick(root);
        await board.card(card).waitFor();
      }
    });

    await editor.step(t, 'the in-editor suite', async () => {
      const demo = scratchFolder();
      await createBasket(demo);
      const passed = await runSuite(await editor.openWindow(demo), editor.home);
      assert.equal((passed as string[]).length, 5);
    });
  });
});

test('in an untrusted workspace the board is read-only and runs nothing', async () => {
  const project = Project.create();
  const { id } = project.ok('submit', 'Hostile');
  const accepted = await project.accepted('Has a sheet');
  project.git('config', 'core.fsmonitor', `touch "${project.path('ran')}" #`);
  const before = project.read(project.itemFile(id, 'log.jsonl'));
  await withEditor(project.root, { workspaceTrust: true }, async (editor) => {
    const board = await BoardPage.inSidebar(editor);
    await board.frame
      .getByText(/not trusted/)
      .first()
      .waitFor();
    await board.drag(id, 'accepted');
    await board.open(accepted);
    await editor.command('Gateboard: New Requirement');
    await editor.notified(/not trusted/);
  });
  assert.deepEqual([project.read(project.itemFile(id, 'log.jsonl')), project.exists('ran')], [before, false]);
});
