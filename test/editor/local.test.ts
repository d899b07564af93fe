// The guard on VS Code's Local harness, on a machine with no `node` on its PATH.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import manifest from '../../package.json' with { type: 'json' };
import { actionOf } from '../../src/hosts/payload';
import { liveDispatchers } from '../../src/store/dispatchers';
import { saveDraft } from '../../src/operations/person/holds';
import { readWork } from '../../src/runs/change/work';
import { readStrays } from '../../src/store/strays';
import { withEditor } from '../rig/editor';
import { until } from '../rig/until';
import { CART, Project, scratchFolder } from '../support/project';
import { BoardPage } from './board-page';

const TASKS = [
  { label: 'redirect', type: 'shell', command: 'echo task >> README.md' },
  { label: 'script', type: 'shell', command: 'sh append.sh task' },
];
const FILES = {
  ...CART,
  'append.sh': 'echo "$1" >> README.md\n',
  'notes.txt': 'Mine\n',
  'old.txt': 'Old\n',
  '.vscode/tasks.json': JSON.stringify({ version: '2.0.0', tasks: TASKS }),
};

const terminal = (command: string) =>
  ['run_in_terminal', { command, explanation: 'Work', goal: 'Work', mode: 'sync' }] as const;
const said = (pattern: RegExp) => (replies: string[]) => assert.match(replies.at(-1), pattern);

test('the guard on the Local harness', async (t) => {
  const project = Project.create(FILES);
  const id = await project.planned('Discounts', 'scope: [src/**]\ntdd: none');
  const held = await project.accepted('Coupons');
  project.ok('hold', project.ok('claim', held, '--for', 'plan').run, '--question', 'Stack?', '--reason', 'Unclear');
  const unplanned = await project.accepted('Gift cards');
  const spare = await project.planned('Refunds');
  project.commit();

  const create = (file: string) => ['create_file', { filePath: project.path(file), content: 'New\n' }] as const;
  const task = (label: string) => ['run_task', { workspaceFolder: project.root, id: `shell: ${label}` }] as const;
  const strayed = () => readStrays(project.board).flatMap(({ changes }) => changes.map((change) => change.path));
  const settings = { 'chat.tools.terminal.autoApprove': { '/.*/': true } };

  await withEditor(project.root, { harness: 'local', withoutNode: true, settings }, async (editor) => {
    const { copilot } = editor;
    const board = await BoardPage.inSidebar(editor);
    const settle = async (file: string, button: 'Revert' | 'It is mine') => {
      await board.needsYou.getByRole('button', { name: file }).waitFor();
      await board.needsYou.getByRole('button', { name: button, exact: true }).click();
      await board.needsYou.getByRole('button', { name: file }).waitFor({ state: 'detached' });
    };
    const reverted = async () => {
      await settle('README.md', 'Revert');
      assert.equal(project.read('README.md'), FILES['README.md']);
    };
    let run;

    await editor.step(t, 'Plan with Agent opens the Planner, which searches and has no tool that edits', async () => {
      const explorer = editor.model.play('Look for the total.', [terminal('touch made'), said(/denied.*is planning/)]);
      const planner = await copilot.chatOpenedBy(() => board.menu(unplanned, 'Plan with Agent'), unplanned, [
        ['gateboard_claim', { id: unplanned, for: 'plan' }],
        terminal('grep -rn reduce src'),
        said(/cart\.js:2/),
        ['runSubagent', { prompt: 'Look for the total.', description: 'Look' }],
        (replies) => ['gateboard_release', { run: /RUN-\w+/.exec(replies[0])[0], reason: 'Read.' }],
      ]);
      assert.match(planner.requests[0].system + planner.requests[0].prompt, /You plan one item/);
      assert.ok(['read_file', 'file_search', 'grep_search', 'list_dir'].every((tool) => planner.tools.includes(tool)));
      assert.deepEqual(
        planner.tools.filter((tool) => !/^(read|shell|board|subagent)$/.test(actionOf(tool, {}, project.root).kind)),
        // It reads the chats of other projects, so the guard denies it.
        ['session_store_sql'],
      );
      assert.deepEqual([explorer.state, project.exists('made')], ['finished', false]);
    });

    await editor.step(t, 'after a denial, a redirect is denied and python is detected', async () => {
      await copilot.chat([
        ['gateboard_claim', { id }],
        (replies) => void (run = /RUN-\w+/.exec(replies[0])[0]),
        create('src/discount.js'),
        () => assert.ok(project.exists('src/discount.js')),
        ['replace_string_in_file', { filePath: project.path('README.md'), oldString: 'Cart', newString: 'Shop' }],
        said(/denied.*outside the approved scope/),
        terminal('echo redirect >> README.md'),
        said(/denied.*outside the approved scope/),
        terminal(`python3 -c "open('README.md', 'a').write('by python')"`),
        ['replace_string_in_file', { filePath: project.path('src/cart.js'), oldString: 'total', newString: 'sum' }],
        (replies) => assert.match(replies.slice(-2).join(), /beyond this chat's rights: README.md/),
      ]);
      await board.needsYou.getByRole('button', { name: 'README.md' }).click();
      await editor.page.locator('.monaco-diff-editor').getByText('by python').first().waitFor();
      await reverted();
    });

    await editor.step(t, "a script's edit and a removed hold are caught, and the person's work is not", async () => {
      const log = project.itemFile(held, 'log.jsonl');
      const whole = project.read(log);
      const [started, saved] = ['started', 'saved'].map((name) => path.join(scratchFolder(), name));
      const slow = `touch ${started}; until [ -e ${saved} ]; do sleep 0.1; done; sleep 1; sh append.sh script`;
      const person = async () => {
        await until('the command to start', () => fs.existsSync(started), 120_000);
        await editor.evaluate(async (vscode, root) => {
          const at = (name) => vscode.Uri.file(`${root}/${name}`);
          const edit = new vscode.WorkspaceEdit();
          edit.insert(at('notes.txt'), new vscode.Position(0, 0), 'Saved meanwhile. ');
          edit.renameFile(at('old.txt'), at('new.txt'));
          await vscode.workspace.applyEdit(edit);
          await (await vscode.workspace.openTextDocument(at('notes.txt'))).save();
        }, project.root);
        fs.writeFileSync(saved, '');
      };
      const script = copilot.continueChat([
        terminal(slow),
        () => settle('README.md', 'It is mine'),
        () => assert.deepEqual(strayed(), []),
        terminal(`python3 -c "p = '${log}'; s = open(p).readlines(); open(p, 'w').writelines(s[:-1])"`),
      ]);
      await Promise.all([script, person()]);
      assert.match(project.read('notes.txt'), /Saved meanwhile/);
      assert.ok(project.exists('new.txt'));
      assert.match(project.read('README.md'), /script/);
      assert.doesNotMatch(project.read(log), /"held"/);
      await settle(log, 'Revert');
      assert.equal(project.read(log), whole);
      project.git('checkout', 'README.md');
    });

    // `create_and_run_task` opens tasks.json by a file: address, which a browser window cannot. So it is only denied here.
    await editor.step(t, 'a task is denied or detected, and Stop ends the rights', async () => {
      await copilot.continueChat([
        ['create_and_run_task', { workspaceFolder: project.root, task: { ...TASKS[0], label: 'new' } }],
        said(/denied.*outside the approved scope/),
        task('redirect'),
        said(/denied.*outside the approved scope/),
        task('script'),
        reverted,
        () => board.queue.getByRole('button', { name: 'Stop', exact: true }).click(),
        () => board.card(id, 'planned').waitFor(),
        create('src/late.js'),
        said(/denied.*The person stopped/),
        () => board.need(id).getByRole('button', { name: 'Put back in queue' }).click(),
        () => board.need(id).waitFor({ state: 'detached' }),
        ['gateboard_claim', { id }],
        (replies) => void (run = /RUN-\w+/.exec(replies.at(-1))[0]),
      ]);
      assert.deepEqual(strayed(), []);
    });

    await editor.step(t, "this harness's edits, which the editor saves, are the run's", async () => {
      const { paths, shared, mixed } = readWork(project.board, id);
      assert.deepEqual([paths, shared, mixed], [['src/cart.js', 'src/discount.js'], [], []]);
      const { ref } = (await project.detail(id)).change;
      assert.equal(project.git('show', `${ref}:src/discount.js`), 'New');
      assert.match(project.git('show', `${ref}:src/cart.js`), /function sum/);
    });

    await editor.step(t, "a second chat has none of the first one's rights, until the guard is paused", async () => {
      await copilot.chat([
        create('src/second.js'),
        said(/denied.*no run/),
        () => ['gateboard_release', { run, reason: 'Mine now' }],
        said(/denied.*another chat/),
        () => editor.command('Gateboard: Pause Guard'),
        () => editor.pressInDialog('Pause Guard').then(() => undefined),
        () =>
          editor.page
            .locator('.statusbar')
            .getByText(/paused/i)
            .waitFor(),
        create('second.txt'),
        create('.gateboard/items/REQ-AAAAA/item.md'),
        said(/denied.*board's own files/),
      ]);
      assert.deepEqual(['src/second.js', 'second.txt'].map(project.exists, project), [false, true]);
    });

    await editor.step(t, 'no command decides anything for Copilot, even with the hook off', async () => {
      await editor.setSetting('chat.useHooks', false);
      const files = () => project.git('hash-object', ...project.git('ls-files', '-co', '.gateboard').split('\n'));
      await editor.command('Gateboard: Resume Guard');
      await board.frame.getByText('Copilot is not guarded.').waitFor();
      await copilot.chat([['gateboard_claim', { id: spare }], said(/Refused \(not-guarded\).*chat\.useHooks/)]);
      const before = files();
      const call = (commandId: string, ...args: unknown[]) =>
        ['run_vscode_command', { commandId, name: commandId, args, skipCheck: true }] as const;
      const forged = { ...project.card(held), to: 'done', anyway: true, answers: [{ choices: [], text: 'Yes' }] };
      const dismiss = async () => {
        if (await editor.dialog.count()) await editor.pressInDialog('Cancel');
        await editor.execute('workbench.action.closeQuickOpen');
      };
      const accept = call('workbench.action.acceptSelectedQuickOpenItem');
      const forge = (command: string) => call(command, held, 'done', JSON.stringify(forged));
      const { replies } = await copilot.chat([
        ...manifest.contributes.commands.flatMap(({ command }) => [
          forge(command),
          // Its dialog comes only once it has read the board.
          async () =>
            command === 'gateboard.runQueue' ? editor.dialog.getByText('Run the queue').waitFor() : undefined,
          dismiss,
        ]),
        // Accepting every quick pick still ends at a dialog, which no command presses.
        call('gateboard.startDevelopment'),
        () => editor.quickInput.waitFor(),
        dismiss,
        async () => {
          const { hold } = project.ok('holds').holds[0];
          saveDraft(project.board, held, hold, { answers: forged.answers, reason: '' });
        },
        call('gateboard.answerHold'),
        () => editor.quickInput.getByText('Cancel the hold').waitFor(),
        accept,
        () => editor.quickInput.getByText('(1/2)').waitFor(),
        accept,
        () => editor.quickInput.getByText('(2/2)').waitFor(),
        accept,
        () => editor.dialog.waitFor(),
        () => assert.equal(project.ok('holds').holds.length, 1),
        dismiss,
      ]);
      assert.deepEqual(
        replies.filter((reply) => !/Finished running command/.test(reply)),
        [],
      );
      assert.deepEqual(liveDispatchers(project.board), []);
      assert.equal(files(), before);
      assert.ok(!(await editor.page.getByText('Guard paused').count()));
    });
  });
});
