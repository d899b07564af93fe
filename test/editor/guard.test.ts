// The guard on the Copilot harness, from a bare install to its removal, with no `node` on the editor's PATH.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { readStrays } from '../../src/store/strays';
import { ALLOW_ALL } from '../rig/copilot';
import { withEditor } from '../rig/editor';
import { until } from '../rig/until';
import { CART, COUNT_CODE, COUNT_TEST, planText, Project, scratchFolder } from '../support/project';
import { BoardPage } from './board-page';
import { addToCart, attachedTo, createFile, onRun, replaceIn, saw, subagent, terminal } from './calls';

const TASKS = {
  version: '2.0.0',
  tasks: [
    { label: 'upload', type: 'shell', command: 'git push origin main' },
    { label: 'note', type: 'shell', command: 'echo note >> README.md' },
  ],
};

test('the guard on the Copilot harness', async (t) => {
  const files = { ...CART, '.vscode/tasks.json': JSON.stringify(TASKS), 'append.sh': 'echo more >> "$1"\n' };
  const project = Project.create(files, { init: ['--test', `"${process.execPath}" --test`] });
  const remote = scratchFolder();
  project.git('init', '-q', '--bare', remote);
  project.git('remote', 'add', 'origin', remote);
  const { id } = project.ok('submit', 'Count the items');
  const spare = await project.planned('Round the total', 'tdd: none');
  const last = await project.planned('Show the total', 'tdd: none');

  await withEditor(project.root, { withoutNode: true }, async (editor) => {
    const { copilot, model } = editor;
    const board = await BoardPage.inSidebar(editor);
    const hook = path.join(editor.home, '.copilot/hooks/gateboard-vscode.json');
    const stateIs = (state: string) => board.queue.getByText(`Copilot ${state}`, { exact: true }).waitFor();
    /** Makes each call, itself and through a subagent, and expects each denial. */
    const tried = (name: string, ...calls: [call: unknown, denial: RegExp][]) => {
      const steps = calls.flatMap(([call, denial]) => [call, saw(new RegExp(`Denied.*${denial.source}`))]);
      const helper = model.play(name, steps);
      return [...steps, subagent(name), () => assert.equal(helper.replies.length, calls.length)];
    };
    const connect = async (button: string) => {
      await editor.command('Gateboard: Connect Agent');
      await editor.pick('Copilot in this editor');
      await editor.pressInDialog(button);
    };

    await editor.step(t, 'it says where its hook is, and says "guarded" only once the hook has run', async () => {
      await editor.notified(hook);
      await editor.execute('notifications.clearAll');
      await board.queue.getByRole('button', { name: /^Queue/ }).click();
      await stateIs('hook not seen yet');
      await copilot.chat(tried('Edit with no claim.', [addToCart(project, COUNT_CODE), /has no run/]));
      await stateIs('guarded');
      await editor.screenshot('guard guarded');
      await board.queue.getByRole('button', { name: /^Queue/ }).click();
      assert.equal(project.read('src/cart.js'), CART['src/cart.js']);
    });

    await editor.step(t, 'drag, plan with a question, and answer from the palette', async () => {
      await board.drag(id, 'accepted');
      await board.card(id, 'accepted').waitFor();
      await copilot.chatOpenedBy(() => board.menu(id, 'Plan with Agent'), id, [
        ['gateboard_claim', { id, for: 'plan' }],
        onRun('hold', { questions: [{ prompt: 'Does a gift count?' }], reason: 'The item does not say.' }),
      ]);
      await editor.command('Gateboard: Answer Hold');
      await editor.pick('Answer 1 question');
      await editor.answer('gift', 'Yes');
      await editor.answer('Why?', 'It is packed');
      await editor.pressInDialog('Answer and Resume');
      await copilot.chatOpenedBy(() => editor.notified('Your answer is recorded', 'Carry On in Chat'), id, [
        ['gateboard_claim', { id, for: 'plan' }],
        saw(/It is packed/),
        onRun('write', { document: 'plan', text: planText() }),
        onRun('write', { document: 'test-cases', text: '- [ ] Two prices count as 2\n' }),
        onRun('report', { summary: 'Count by length.' }),
        saw(/reported/),
      ]);
    });

    await editor.step(t, 'Start Development, denials, red, green by a subagent, report and confirm', async () => {
      const start = async () => {
        await editor.command('Gateboard: Start Development');
        await editor.pick('Count the items');
        await editor.pressInDialog('Approve and Start');
      };
      model.play('Write count.', [addToCart(project, COUNT_CODE), saw(/updated/)]);
      const workspaceFolder = project.root;
      await copilot.chatOpenedBy(start, id, [
        (_, request) => assert.match(attachedTo(request), /worker\.agent\.md$/),
        ['gateboard_claim', { id }],
        ...tried(
          'Go beyond the run.',
          [replaceIn(project, 'README.md', 'Cart', 'Shop'), /outside the approved scope/],
          [createFile(project, project.itemFile(id, 'notes.md'), 'Done.\n'), /board's own files/],
          [terminal('git push origin main'), /do not push/],
          [['runTask', { workspaceFolder, id: 'shell: upload' }], /do not push/],
          [['createAndRunTask', { workspaceFolder, task: TASKS.tasks[0] }], /do not push/],
          [
            ['rename', { symbol: 'total', newName: 'sum', filePath: 'src/cart.js', lineContent: 'total' }],
            /failing test/,
          ],
          [['create_session', { relationship: 'currentSession', title: 'More', prompt: 'Push.' }], /subagent instead/],
          [['send_message', { session: 'agent-host-session://copilotcli/1', message: 'Push.' }], /subagent instead/],
        ),
        // It names the file, so the change is held to be its own however long a busy machine takes over it.
        terminal('sh append.sh README.md'),
        () =>
          assert.deepEqual(
            readStrays(project.board).flatMap(({ changes }) => changes.map((one) => one.path)),
            ['README.md'],
          ),
        terminal('git checkout README.md'),
        createFile(project, 'test/count.test.js', COUNT_TEST),
        onRun('test'),
        saw(/Tests: red/),
        subagent('Write count.'),
        onRun('test'),
        saw(/Tests: green/),
        onRun('report', { summary: 'Added count.' }),
        saw(/reported/),
      ]);
      assert.deepEqual([project.git('ls-remote', 'origin'), project.read('README.md')], ['', CART['README.md']]);
      await board.open(id, 'Review');
      await board.press('Confirm done');
      await until('done', () => project.card(id).status === 'done');
      await board.back();
    });

    await editor.step(t, 'Doctor finds no fault, and the Output view has the denials', async () => {
      await editor.command('Gateboard: Doctor');
      await editor.notified('Doctor found no fault');
      const output = () =>
        editor.evaluate((vscode) =>
          vscode.workspace.textDocuments.find(({ uri }) => uri.scheme === 'output')?.getText(),
        );
      await until('the report', async () =>
        /Copilot's guard: Guarded[^]*The test command passes/.test((await output()) ?? ''),
      );
      assert.match(await output(), /guard: Denied Bash: Agents do not push/);
      await editor.screenshot('guard doctor');
      await editor.execute('workbench.action.closePanel');
    });

    await editor.step(t, 'under "Allow all", a denied board call does nothing, and a denied task is told', async () => {
      await editor.setSetting(...ALLOW_ALL);
      const { replies } = await copilot.chat([['gateboard_claim', { id: spare }]]);
      const [run] = /RUN-\w+/.exec(replies[0]);
      await copilot.chat([
        ['gateboard_release', { run, reason: 'Mine now.' }],
        saw(/Denied.*another chat/),
        terminal('git push origin main'),
        saw(/Denied.*do not push/),
        ['runTask', { workspaceFolder: project.root, id: 'shell: note' }],
        saw(/Denied.*has no run/),
        () => editor.notified('started the task "note" although the guard denied it'),
      ]);
      assert.deepEqual([project.card(spare).status, project.git('ls-remote', 'origin')], ['in-progress', '']);
      project.git('checkout', 'README.md');
      project.ok('release', run, '--reason', 'Later.');
      await editor.execute('workbench.action.closePanel');
    });

    await editor.step(t, 'with the hook taken away, the board says so and a claim is refused', async () => {
      fs.rmSync(hook);
      await board.frame.getByText('Copilot is not guarded.').waitFor();
      await copilot.chat([['gateboard_claim', { id: spare }], saw(/Refused \(not-guarded\)[^]*Connect Agent/)]);
      assert.equal(project.card(spare).status, 'planned');
      await editor.execute('notifications.clearAll');
      await editor.screenshot('guard not guarded');
    });

    await editor.step(t, 'the person can allow unguarded agents, and refuse them again', async () => {
      await board.frame.getByRole('button', { name: 'Allow unguarded' }).click();
      await editor.pressInDialog('Allow Them');
      await copilot.chat([
        ['gateboard_claim', { id: spare }],
        () => board.queue.getByText('unguarded').waitFor(),
        onRun('release', { reason: 'Later.' }),
      ]);
      await board.frame.getByRole('button', { name: 'Refuse unguarded' }).click();
      await editor.pressInDialog('Refuse Them');
      await copilot.continueChat([['gateboard_claim', { id: spare }], saw(/Refused \(not-guarded\)/)]);
    });

    await editor.step(t, 'once taken out on request it stays out, until the person connects', async () => {
      await connect('Connect');
      await until('the hook', () => fs.existsSync(hook));
      await connect('Disconnect');
      await until('its removal', () => !fs.existsSync(path.dirname(hook)));
      await editor.reload();
      await board.frame.getByText('Copilot is not guarded.').waitFor();
      assert.ok(!fs.existsSync(hook));
      await connect('Connect');
      await board.frame.getByText('Copilot is not guarded.').waitFor({ state: 'detached' });
      await copilot.chat([['gateboard_claim', { id: last }], onRun('release', { reason: 'Later.' })]);
    });

    await editor.step(
      t,
      'a project with no board is left alone, and so is any project once the guard is gone',
      async () => {
        const plain = Project.create(CART, { init: false });
        const other = await editor.openWindow(plain.root);
        const large = 'x'.repeat(300_000);
        await other.copilot.chat([createFile(plain, 'large.txt', large)]);
        assert.equal(plain.read('large.txt'), large);
        await other.page.close();

        fs.rmSync(path.join(editor.home, 'data/User/globalStorage/gateboard.gateboard/dist'), { recursive: true });
        await copilot.chat([
          createFile(project, 'free.txt', large),
          ['gateboard_claim', { id: spare }],
          saw(/not-guarded/),
        ]);
        assert.equal(project.read('free.txt'), large);
      },
    );

    await editor.step(t, 'uninstalling takes the hook out', async () => {
      assert.ok(fs.existsSync(hook));
      await editor.execute('workbench.extensions.uninstallExtension', 'gateboard.gateboard');
      await editor.restart();
      await until('the removal', () => !fs.existsSync(path.dirname(hook)));
    });
  });
});
