// An item's change from its run to its commit, beside a person who goes on working in the checkout.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { ALLOW_ALL } from '../rig/copilot';
import { withEditor } from '../rig/editor';
import { until } from '../rig/until';
import { CART, COUNT_CODE, COUNT_TEST, Project, scratchFolder, testFile } from '../support/project';
import { BoardPage } from './board-page';
import { addToCart, createFile, inTree, onRun, replaceIn, saw, terminal } from './calls';

const SCOPE = 'scope: [src/**, test/**]';
const FILES = {
  ...CART,
  'src/tax.js': 'export const TAX = 0.2;\n',
  'src/shipping.js': 'export const SHIPPING = 5;\n',
  'src/currency.js': "export const CURRENCY = 'EUR';\n",
};

/** A shell command that lasts until the test lets it end. */
function gate() {
  const [started, opened] = ['started', 'opened'].map((name) => path.join(scratchFolder(), name));
  return {
    command: `touch ${started}; until [ -e ${opened} ]; do sleep 0.1; done`,
    reached: () => until('the command to start', () => fs.existsSync(started), 120_000),
    open: () => fs.writeFileSync(opened, ''),
  };
}

test("an item's change", async (t) => {
  const installing = gate();
  const project = Project.create(FILES);
  const setup = `echo Installing; ${installing.command}; mkdir -p node_modules; head -c 2000000 /dev/zero > node_modules/big`;
  project.edit('.gateboard/config.yml', /^setup:.*/m, `setup: ${JSON.stringify(setup)}`);
  const apart = await project.planned('Count the items', SCOPE);
  const here = await project.planned('Find the dearest', SCOPE);
  const clashing = await project.planned('Charge in dollars', `${SCOPE}\ntdd: none`);
  const dropped = await project.planned('Wrap gifts', `${SCOPE}\ntdd: none`);
  project.commit('Plan');

  const code = (...command: string[]) =>
    project
      .git(...command, '--', '.', ':!.gateboard')
      .split('\n')
      .filter(Boolean);
  const uncommitted = () => code('ls-files', '-mo', '--exclude-standard').sort();
  const committed = (commit = 'HEAD') => code('show', '--name-only', '--format=', commit);

  await withEditor(project.root, {}, async (editor) => {
    const { copilot, page } = editor;
    const board = await BoardPage.inSidebar(editor);
    const shoot = (name: string) => editor.screenshot(`changes ${name}`, page.locator('.part.sidebar'));
    const part = (title: string) => board.panel.locator('.part', { hasText: title });
    const saveInEditor = async (file: string, text: string) => {
      await editor.evaluate(
        async (vscode, { file, text }) => {
          const document = await vscode.workspace.openTextDocument(vscode.Uri.file(file));
          const edit = new vscode.WorkspaceEdit();
          edit.insert(document.uri, new vscode.Position(0, 0), text);
          await vscode.workspace.applyEdit(edit);
          await document.save();
        },
        { file: project.path(file), text },
      );
      await until(`${file} to be saved`, () => project.read(file).startsWith(text));
    };
    const confirmDone = async (id: string) => {
      await board.press('Confirm done');
      await board.panel.getByText('Committed as').waitFor();
      assert.equal(project.card(id).status, 'done');
      assert.equal(project.git('log', '-1', '--format=%(trailers:key=Gateboard-Item,valueonly)'), id);
    };

    await editor.step(t, 'Start in Background works in a tree of its own while the person commits', async () => {
      const person = async () => {
        await installing.reached();
        await board.queue.locator('.run', { hasText: /Preparing a tree.*Installing/ }).waitFor();
        await shoot('preparing');
        installing.open();
      };
      const chat = copilot.chatOpenedBy(() => board.menu(apart, 'Start in Background'), /apart true/, [
        ['gateboard_claim', { id: apart, apart: true }],
        inTree((tree) => ['view', { path: tree.path('src/cart.js') }]),
        saw(/export function total/),
        inTree((tree) => createFile(tree, 'test/count.test.js', COUNT_TEST)),
        createFile(project, 'test/count.test.js', COUNT_TEST),
        saw(/Denied/),
        onRun('test'),
        saw(/Tests: red/),
        async () => {
          await saveInEditor('src/tax.js', '// The standard rate.\n');
          project.git('commit', '-qm', 'Explain the tax', 'src/tax.js');
          await saveInEditor('README.md', 'A draft.\n');
          await board.queue.getByText(/own tree/).waitFor();
          await board.queue.getByRole('button', { name: /^Queue/ }).click();
          await board.queue.getByText(/1 tree .* 2 MiB/).waitFor();
          await shoot('queue');
          await board.queue.getByRole('button', { name: /^Queue/ }).click();
        },
        inTree((tree) => addToCart(tree, COUNT_CODE)),
        inTree((tree) => terminal(`cd "${tree.root}" && echo 'export {};' > src/made.js && ls node_modules`)),
        saw(/big/),
        onRun('test'),
        saw(/Tests: green/),
        onRun('report', { summary: 'Added count.' }),
        saw(/reported/),
      ]);
      await Promise.all([chat, person()]);
      assert.deepEqual(uncommitted(), ['README.md']);
      // That chat had the default approvals, under which the hook must allow a file tool outside the window's folder.
      await editor.setSetting(...ALLOW_ALL);
    });

    await editor.step(t, 'Try it and Put on a branch leave the checkout alone', async () => {
      const tip = project.git('rev-parse', 'HEAD');
      await board.open(apart, 'Review');
      await board.finish('Try it in a terminal');
      const folder = await until('the terminal', () =>
        editor.evaluate(
          (vscode, name) => vscode.window.terminals.find((each) => each.name === name)?.creationOptions.cwd,
          `Try ${apart}`,
        ),
      );
      assert.match(new Project(folder).read('src/cart.js'), /function count/);
      assert.match(new Project(folder).read('src/tax.js'), /standard rate/);
      await editor.execute('workbench.action.terminal.killAll');
      await board.finish('Put on a branch');
      await board.panel.getByText('On the branch').waitFor();
      assert.deepEqual(committed(`gateboard/${apart}`), ['src/cart.js', 'src/made.js', 'test/count.test.js']);
      assert.deepEqual([project.git('rev-parse', 'HEAD'), uncommitted()], [tip, ['README.md']]);
      await board.press('More ways to finish');
      await shoot('menu');
      await page.keyboard.press('Escape');
    });

    await editor.step(t, 'Confirm done commits it with the edited message, and a fresh clone passes', async () => {
      await board.panel.locator('summary', { hasText: 'Commit message' }).click();
      const message = board.panel.getByRole('textbox', { name: 'Commit message' });
      assert.match(await message.inputValue(), /^Count the items/);
      await shoot('message');
      await message.fill('Count what is in the cart\n\nThe badge needs it.');
      await confirmDone(apart);
      assert.equal(project.git('log', '-2', '--format=%s'), 'Count what is in the cart\nExplain the tax');
      assert.deepEqual(committed(), ['src/cart.js', 'src/made.js', 'test/count.test.js']);
      assert.deepEqual(uncommitted(), ['README.md']);
      assert.match(project.read('src/cart.js'), /function count/);
      const clone = project.clone();
      const env = { ...process.env, NODE_TEST_CONTEXT: undefined };
      const options = { cwd: clone.root, env, encoding: 'utf8' } as const;
      assert.match(execFileSync(process.execPath, ['--test', '--test-reporter=tap'], options), /^# pass 2$/m);
      assert.equal(clone.ok('show', apart).status, 'done');
      project.commit('Draft');
    });

    await editor.step(t, "in the checkout, the person's saves during the run stay theirs", async () => {
      const slow = gate();
      const person = async () => {
        await slow.reached();
        await saveInEditor('src/shipping.js', '// Per parcel.\n');
        slow.open();
      };
      const chat = copilot.chatOpenedBy(() => board.menu(here, 'Start Development'), here, [
        ['gateboard_claim', { id: here }],
        createFile(project, 'test/dearest.test.js', testFile('finds the dearest', 'dearest([1, 2])', 2)),
        onRun('test'),
        saw(/Tests: red/),
        () => saveInEditor('src/tax.js', '// Check this in May.\n'),
        addToCart(project, 'export const dearest = (prices) => Math.max(...prices);\n'),
        terminal(`${slow.command}; node --check src/cart.js`),
        (replies) => assert.doesNotMatch(replies.at(-1), /shipping|Denied/),
        createFile(project, 'src/scratch.js', 'export {};\n'),
        onRun('test'),
        saw(/Tests: green/),
        onRun('report', { summary: 'Added dearest.' }),
        saw(/reported/),
      ]);
      await Promise.all([chat, person()]);
      await board.open(here, 'Review');
      for (const file of ['src/shipping.js', 'src/tax.js'])
        await part('Not part of the change').getByText(file).waitFor();
      for (const theme of ['light', 'dark'] as const) {
        await editor.setTheme(theme);
        await board.frame.locator(`body.vscode-${theme}`).waitFor();
        await part('Not part of the change').scrollIntoViewIfNeeded();
        await shoot(`review ${theme}`);
      }
    });

    await editor.step(t, "Take in and Leave out move a file, and the commit holds the agent's work alone", async () => {
      await board.press('Take in src/tax.js');
      await part('Changed files').getByText('src/tax.js').waitFor();
      for (const file of ['src/tax.js', 'src/scratch.js']) {
        await board.press(`Leave out ${file}`);
        await part('Not part of the change').getByText(file).waitFor();
      }
      await confirmDone(here);
      assert.deepEqual(committed(), ['src/cart.js', 'test/dearest.test.js']);
      assert.deepEqual(uncommitted(), ['src/scratch.js', 'src/shipping.js', 'src/tax.js']);
      assert.match(project.read('src/tax.js') + project.read('src/shipping.js'), /in May[^]*Per parcel/);
      project.commit('Notes');
    });

    await editor.step(t, 'a conflict shows on the card unasked, and goes back to a worker', async () => {
      await copilot.chatOpenedBy(() => board.menu(clashing, 'Start in Background'), clashing, [
        ['gateboard_claim', { id: clashing, apart: true }],
        inTree((tree) => replaceIn(tree, 'src/currency.js', 'EUR', 'USD')),
        onRun('test'),
        onRun('report', { summary: 'Charges in dollars.' }),
        saw(/reported/),
      ]);
      project.edit('src/currency.js', 'EUR', 'GBP');
      project.git('add', 'src/currency.js');
      // With a slow hook the branch moves well after git has written the index and the message.
      project.write('.git/hooks/commit-msg', '#!/bin/sh\nsleep 1\n');
      fs.chmodSync(project.path('.git/hooks/commit-msg'), 0o755);
      project.git('commit', '-qm', 'Charge in pounds');
      fs.rmSync(project.path('.git/hooks/commit-msg'));
      await board.need(clashing).getByText('Conflicts with your branch').waitFor();
      await shoot('conflict card');
      await board.open(clashing, 'Review');
      await board.panel.getByText(/conflicts with newer commits in src\/currency\.js/).waitFor();
      await shoot('conflict');
      await copilot.chatOpenedBy(() => board.press('Give it back to a worker'), /apart true/, [
        ['gateboard_claim', { id: clashing, apart: true }],
        saw(/could not land[^]*src\/currency\.js/),
        inTree((tree) => {
          assert.match(tree.read('src/currency.js'), /<<<<<<<[^]*GBP/);
          return replaceIn(tree, 'src/currency.js', tree.read('src/currency.js'), "export const CURRENCY = 'USD';\n");
        }),
        onRun('test'),
        onRun('report', { summary: 'Charges in dollars, not pounds.' }),
        saw(/reported/),
      ]);
      assert.deepEqual(uncommitted(), []);
    });

    await editor.step(t, 'Confirm done without committing puts the change into the checkout', async () => {
      const tip = project.git('rev-parse', 'HEAD');
      await board.open(clashing, 'Review');
      await board.finish('Confirm done without committing');
      await until('done', () => project.card(clashing).status === 'done');
      assert.deepEqual([project.git('rev-parse', 'HEAD'), uncommitted()], [tip, ['src/currency.js']]);
      await board.press('Commit this item');
      await board.panel.getByText('Committed as').waitFor();
      assert.deepEqual([committed(), uncommitted()], [['src/currency.js'], []]);
    });

    await editor.step(
      t,
      'Drop takes the change out, Undo brings it back, and Set aside shows on the card',
      async () => {
        await copilot.chat([
          ['gateboard_claim', { id: dropped }],
          createFile(project, 'src/gift.js', 'export const WRAPPING = 2;\n'),
          onRun('hold', { questions: [{ prompt: 'Which paper?' }], reason: 'The item does not say.' }),
        ]);
        await board.menu(dropped, 'Drop');
        await board.note('Not this year');
        await until('the file to go', () => !project.exists('src/gift.js'));
        await board.frame.getByRole('button', { name: 'Undo' }).click();
        await until('the file to come back', () => project.exists('src/gift.js'));
        await board.card(dropped, 'in-progress').waitFor();
        await board.open(dropped, 'Details');
        await board.press('Set aside');
        await board.panel.getByRole('button', { name: 'Bring back' }).waitFor();
        await shoot('set aside');
        await board.back();
        await board.card(dropped).getByText('Set aside').waitFor();
        await shoot('set aside card');
        assert.deepEqual(uncommitted(), []);
      },
    );

    await editor.step(t, 'Set Up proposes a setup command, tries it, and asks again if it fails', async () => {
      const lock = JSON.stringify({ name: 'cart', lockfileVersion: 3, packages: { '': { name: 'cart' } } });
      const fresh = Project.create({ ...CART, 'package-lock.json': lock }, { init: false });
      const window = await editor.openWindow(fresh.root);
      await window.watching('set up', async () => {
        await window.command('Gateboard: Set Up Board');
        await window.quickInput.getByText('The test command').waitFor();
        await window.page.keyboard.press('Enter');
        await window.quickInput.getByText('installs the dependencies').waitFor();
        const proposed = await window.quickInput.locator('.quick-input-box input').inputValue();
        assert.match(proposed, /^npm ci/);
        await window.answer('installs the dependencies', 'echo No such package; exit 1');
        await window.quickInput.getByText(/could not be prepared/).waitFor();
        await window.screenshot('changes set up', window.quickInput);
        await window.answer('could not be prepared', proposed);
        await window.notified(/A tree is ready.*1 test passed/);
        assert.equal(fresh.board.config.setup, '');
      });
    });
  });
});
