import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { quoted } from '../../src/hosts/dialect';
import { pauseQueue } from '../../src/operations/person/runs';
import { stopDispatcher } from '../../src/runs/scheduler/control';
import { liveDispatchers } from '../../src/store/dispatchers';
import { leasesIn } from '../../src/store/leases';
import { isAlive } from '../../src/store/lock';
import { agentCommand } from '../rig/agent-clis';
import { pathWith } from '../rig/cache';
import type { Script } from '../rig/conversation';
import { ALLOW_ALL } from '../rig/copilot';
import { withEditor } from '../rig/editor';
import { until } from '../rig/until';
import type { EditorWindow } from '../rig/window';
import { Project, scratchFolder, testFile } from '../support/project';
import { BoardPage } from './board-page';
import { addToCart, attachedTo, createFile, inTree, onRun, ownTree, replaceIn, saw } from './calls';

const NAMES = ['first', 'second', 'third'];
const code = (name: string) => `export function ${name}() {\n  return 1;\n}\n`;
/** All but the first have a file of their own, so that no two changes meet. */
const testOf = (name: string) =>
  testFile(name, `${name}()`, 1).replace('cart.js', name === 'first' ? 'cart.js' : `${name}.js`);
const claim = (id: string, apart?: true) => ['gateboard_claim', { id, apart }] as const;

/** A step at which scripts wait until the test lets them go on. */
function barrier() {
  let open = () => {};
  const opened = new Promise<void>((resolve) => (open = resolve));
  const state = { waiting: 0, open, step: () => (state.waiting++, opened) };
  return state;
}

const outputOf = (window: EditorWindow) =>
  window.evaluate((vscode) =>
    vscode.workspace.textDocuments.find(({ uri }) => /Gateboard Worker/.test(uri.path))?.getText(),
  );

test('the queue and the review', async (t) => {
  const project = Project.create();
  project.edit('.gateboard/config.yml', /^jobs: .*/m, 'jobs: 2');
  const plan = (name: string) =>
    project.planned(
      `Add ${name}`,
      'scope: [src/**, test/**]',
      '--body',
      `Text of ${name}.\n\n## Acceptance\n\n- It gives 1`,
    );
  const ids: string[] = [];
  for (const name of NAMES) {
    ids.push(await plan(name));
    if (name !== 'first') project.write(`src/${name}.js`, 'export {};\n');
  }
  const [first, second, third] = ids as [string, string, string];
  project.commit('Plan');
  const changedInCheckout = () => project.git('status', '--porcelain', '--', ':!.gateboard');
  const bin = scratchFolder();
  t.after(() => stopDispatcher(project.board));

  const options = { settings: Object.fromEntries([ALLOW_ALL]), env: { PATH: pathWith(bin) } };
  await withEditor(project.root, options, async (editor) => {
    const { copilot, model } = editor;
    const board = await BoardPage.inSidebar(editor);
    const button = (name: string) => board.queue.getByRole('button', { name, exact: true });
    const worker = (id: string, script: Script) => model.play(({ prompt }) => prompt.includes(id), script);
    const red = (name: string) => [
      inTree((tree) => createFile(tree, `test/${name}.test.js`, testOf(name))),
      onRun('test'),
      saw(/Tests: red/),
    ];
    const write = (name: string) =>
      inTree((tree) =>
        name === 'first' ? addToCart(tree, code(name)) : replaceIn(tree, `src/${name}.js`, 'export {};\n', code(name)),
      );
    const green = (name: string) => [
      write(name),
      onRun('test'),
      saw(/Tests: green/),
      onRun('report', { summary: `Added ${name}.` }),
    ];

    await editor.step(t, 'a paused queue that is stuck on edited plans says so, and offers no button', async () => {
      await pauseQueue(project.board, true);
      for (const id of ids) project.edit(`.gateboard/items/${id}/plan.md`, 'src/**', 'lib/**');
      await board.queue.getByText('paused · nothing can start').waitFor();
      assert.equal(await board.queue.getByText(/Changed since approval\. Approve it again/).count(), 3);
      assert.equal(await board.frame.getByRole('button', { name: /Run Queue|Resume|Pause/ }).count(), 0);
      await editor.screenshot('queue stuck');
      await editor.command('Gateboard: Run Queue');
      await editor.notified(new RegExp(`nothing that can start.*${first}: Changed since approval`));
      await editor.execute('notifications.clearAll');
      for (const id of ids) project.edit(`.gateboard/items/${id}/plan.md`, 'lib/**', 'src/**');
      await until('the plans', async () => !(await board.queue.getByText(/Changed since approval/).count()));
      await button('Resume').waitFor();
    });

    await editor.step(t, 'two chats work at once, each guarded in its own tree, and no model dispatches', async () => {
      const claimed = barrier();
      const denied = [createFile(project, 'src/stray.js', 'export {};\n'), saw(/Denied.*is not in the tree/)];
      const hold = onRun('hold', { questions: [{ prompt: 'One or two?' }], reason: 'Unclear.' });
      const workers = [
        worker(first, [claim(first, true), claimed.step, ...denied, ...red('first'), ...green('first')]),
        worker(second, [claim(second, true), claimed.step, ...denied, ...red('second'), hold]),
        worker(third, [
          claim(third, true),
          inTree((tree) => assert.ok(!tree.exists('test/second.test.js'))),
          ...red('third'),
          ...green('third'),
        ]),
      ];
      await copilot.switchOn();
      await board.needsYou.getByRole('button', { name: 'Resume and run' }).click();
      await editor.dialog.waitFor();
      await editor.screenshot('queue dialog');
      assert.match(await editor.pressInDialog('Implement'), /3 to implement[^]*stops if this window closes[^]*resumes/);
      await until('both claims', () => claimed.waiting === 2, 120_000);
      assert.equal(
        new Set([project, ...workers.slice(0, 2).map(({ replies }) => ownTree(replies))].map(({ root }) => root)).size,
        3,
      );
      await board.queue.locator('[data-run]').nth(1).waitFor();
      // A run is shown a moment before the hook has bound it to its chat.
      await until('both runs to be guarded', async () => !/unguarded/.test(await board.queue.innerText()));
      await board.queue.locator('.run', { hasText: 'Add first' }).getByRole('button', { name: 'Output' }).click();
      await until('the output', async () => (await outputOf(editor))?.includes(`implement ${first}`));
      await editor.screenshot('queue chats');
      claimed.open();
      for (const each of workers) await model.finished(each);
      await until('the output to follow', async () => (await outputOf(editor))?.includes('Tests: green'));

      await board.queue.getByRole('button', { name: /Copilot finished.*2.reported · 1.asking/ }).click();
      await board.queue.getByText('One or two?').waitFor();
      await editor.screenshot('queue summary');
      assert.deepEqual(
        ids.map((id) => project.needs(id)),
        [['review'], ['question'], ['review']],
      );
      assert.equal(changedInCheckout(), '');
      const ofWorkers = workers.flatMap(({ requests }) => requests);
      assert.equal(model.requests.filter((request) => request.tools.length && !ofWorkers.includes(request)).length, 0);
      for (const [index, { requests }] of workers.entries()) {
        const context = JSON.stringify(requests);
        assert.match(attachedTo(requests[0]!), /worker\.agent\.md$/);
        assert.match(requests[0]!.prompt, /apart true/);
        assert.match(context, new RegExp(`Text of ${NAMES[index]}`));
        for (const other of [0, 1, 2].filter((each) => each !== index)) {
          assert.doesNotMatch(context, new RegExp(`Text of ${NAMES[other]}|Added ${NAMES[other]}|${ids[other]}`));
        }
      }
      await button('Dismiss the summary').click();
      await editor.execute('workbench.action.closePanel');
    });

    await editor.step(t, "a verifier's verdict shows in the review, and moves no card", async () => {
      await copilot.chatOpenedBy(() => board.menu(first, 'Verify with Agent'), first, [
        (_, request) => assert.match(attachedTo(request), /verifier\.agent\.md$/),
        ['gateboard_claim', { id: first, for: 'verify' }],
        saw(/1\. It gives 1[^]*\+export function first/),
        (replies) => assert.doesNotMatch(replies.at(-1)!, /\+export function third/),
        onRun('report', { summary: 'It holds.', verdicts: [{ verdict: 'pass', why: 'The test asserts it.' }] }),
      ]);
      await board.open(first, 'Review');
      await board.panel.getByText('The test asserts it.').waitFor();
      assert.equal(project.card(first).status, 'in-progress');
    });

    await editor.step(t, 'review, open a diff, send back, second report, confirm and commit', async () => {
      await board.panel
        .getByRole('button', { name: /cart\.js/ })
        .first()
        .click();
      const diff = editor.page.locator('.monaco-diff-editor');
      await diff.getByText('first').first().waitFor();
      assert.doesNotMatch(await diff.innerText(), /third|second/);
      await editor.screenshot('queue review');
      await board.press('Send back with a note');
      await board.note('Say what it returns');
      await until('the send-back', () => project.card(first).status === 'planned');

      await copilot.chat([
        claim(first),
        saw(/Say what it returns/),
        replaceIn(project, 'src/cart.js', 'export function first', '// Gives one.\nexport function first'),
        onRun('test'),
        onRun('report', { summary: 'Added first, with a comment.' }),
        saw(/reported/),
      ]);
      project.write('README.md', '# Cart\n\nMy own staged edit.\n');
      project.git('add', 'README.md');
      await board.open(first, 'Review');
      await board.press('Run tests again');
      await until('the new run', async () => (await project.detail(first)).review!.recheck?.outcome === 'green');
      await board.press('Confirm done');
      await until('done', () => project.card(first).status === 'done');
      await until('the commit', async () => (await project.detail(first)).review!.commit);

      assert.equal(project.git('log', '-1', '--format=%(trailers:key=Gateboard-Item,valueonly)'), first);
      const committed = project.git('show', '--name-only', '--format=').split('\n');
      const others = committed.filter(
        (file) => !file.startsWith(`.gateboard/items/${first}/`) && !file.startsWith('.gateboard/people/'),
      );
      assert.deepEqual(others, ['src/cart.js', 'test/first.test.js']);
      assert.match(project.git('show', 'HEAD:src/cart.js'), /^\/\/ Gives one.\nexport function first[^]*total/);
      assert.doesNotMatch(project.git('show', 'HEAD:src/cart.js'), /second|third/);
      assert.equal(project.git('diff', '--cached', '--name-only'), 'README.md');
    });

    const fourth = await plan('fourth');
    await editor.step(t, "Stop Queue ends a chat's run, and the chat cannot claim again", async () => {
      await board.back();
      const claimed = barrier();
      const refused = saw(/Refused.*has ended the worker/);
      const chat = worker(fourth, [claim(fourth, true), claimed.step, claim(fourth, true), refused]);
      await board.queue.getByText('next: Add fourth').waitFor();
      await button('Run Queue').click();
      await editor.pressInDialog('Implement');
      await until('the claim', () => claimed.waiting, 120_000);
      await button('Stop Queue').click();
      await board.queue.getByRole('button', { name: /Copilot was stopped.*1.failed/ }).waitFor();
      claimed.open();
      await model.finished(chat);
      assert.deepEqual(leasesIn(project.board, 'live'), []);
    });

    await editor.step(t, 'a connected agent goes on after the window closes, with Output and Stop', async () => {
      await board.open(second, 'Questions');
      await board.fill(['One'], 'It is simplest');
      await board.press('Answer and resume');
      await until('the answer', () => project.card(second).status === 'planned');
      await board.back();
      const { program, env } = agentCommand('copilot', model, project.root, editor.home);
      const variables = Object.entries(env).map(([name, value]) => quoted(`${name}=${value}`, 'posix'));
      const script = `#!/bin/sh\nexec env ${variables.join(' ')} ${quoted(program, 'posix')} "$@"\n`;
      fs.writeFileSync(path.join(bin, 'copilot'), script);
      await editor.command('Gateboard: Connect Agent');
      await editor.pick('Copilot CLI');
      await editor.pressInDialog('Connect');
      await editor.notified(/Copilot CLI/);
      const before = changedInCheckout();

      const overMcp = (step) => async (replies, request) => {
        const move = typeof step === 'function' ? await step(replies, request) : step;
        return Array.isArray(move) ? ([move[0].replace(/^gateboard_/, 'gateboard-$&'), move[1]] as const) : undefined;
      };
      const [closed, stopped] = [barrier(), barrier()];
      const resumed = worker(
        second,
        [
          claim(second, true),
          saw(/It is simplest/),
          inTree((tree) => assert.ok(tree.exists('test/second.test.js'))),
          closed.step,
          ...green('second'),
        ].map(overMcp),
      );
      worker(fourth, [claim(fourth, true), stopped.step].map(overMcp));
      await button('Run Queue').click();
      await editor.quickInput.getByText('It goes on if this window closes.').waitFor();
      await editor.screenshot('queue agents');
      await editor.pick('Copilot CLI');
      await editor.pressInDialog('Implement');
      await editor.notified(/copilot.*EACCES/);
      fs.chmodSync(path.join(bin, 'copilot'), 0o755);
      await button('Run Queue').click();
      assert.match(await editor.quickInput.locator('.monaco-list-row').first().innerText(), /^Copilot CLI/);
      await editor.pick('Copilot CLI');
      await editor.pressInDialog('Implement');
      await until('both claims', () => (model.check(), closed.waiting && stopped.waiting), 120_000);

      const extensionHost = await editor.evaluate(() => process.pid);
      await editor.page.goto('about:blank');
      await until('the window to end', () => !isAlive(extensionHost));
      closed.open();
      await model.finished(resumed);
      assert.deepEqual(project.needs(second), ['review']);

      const window = await editor.openWindow(project.root);
      await window.watching('queue reopened', async () => {
        const { queue } = await BoardPage.inSidebar(window);
        await queue.locator('.dispatcher', { hasText: /Copilot CLI since/ }).waitFor();
        const row = queue.locator('[data-run]', { hasText: 'Add fourth' });
        await row.getByRole('button', { name: 'Output' }).click();
        await until('the output', async () => (await outputOf(window))?.includes(`implement ${fourth}`));
        assert.doesNotMatch(await row.innerText(), /unguarded/);
        await window.screenshot('queue detached');
        await row.getByRole('button', { name: 'Stop' }).click();
        await until('the run to end', () => !leasesIn(project.board, 'live').length);
        await queue.getByRole('button', { name: /1.reported · 1.failed/ }).click();
        await window.screenshot('queue stopped');
        assert.deepEqual(liveDispatchers(project.board), []);
        assert.equal(changedInCheckout(), before);
      });
      stopped.open();
    });
  });
});
