// The main job, on the packaged extension, with no `node` on the editor's PATH.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import test from 'node:test';
import { STATUSES } from '../../src/core/states';
import { withEditor } from '../rig/editor';
import { until } from '../rig/until';
import { CART, COUNT_CODE, COUNT_TEST, Project, scratchFolder } from '../support/project';
import { BoardPage } from './board-page';
import { addToCart, createFile, onRun, saw, terminal } from './calls';

test('the whole loop', async (t) => {
  const project = Project.create(CART, { init: ['--test', `"${process.execPath}" --test`] });
  const remote = scratchFolder();
  project.git('init', '-q', '--bare', remote);
  project.git('remote', 'add', 'origin', remote);
  const status = (id: string) => project.ok('show', id).status;
  const files = () => project.git('hash-object', ...project.git('ls-files', '-co', '.gateboard').split('\n'));
  const { id } = project.ok('submit', 'Count the items', '--body', '## Acceptance\n\n- [ ] Two prices count as 2');
  project.write(project.itemFile(id, 'plan.md'), '---\nscope: [src/**, test/**]\n---\n');
  const { id: bug } = project.ok('submit', 'The total ignores quantities', '--bug');
  const other = await project.planned('Round the total');

  await withEditor(project.root, { withoutNode: true }, async (editor) => {
    const { copilot } = editor;
    const board = await BoardPage.inSidebar(editor);

    await editor.step(t, 'the board follows any kind of save, and never takes the index lock', async () => {
      const file = project.itemFile(bug);
      const text = project.read(file);
      project.write(file, text.slice(0, 20));
      await board.need(bug).waitFor();
      project.append(file, text.slice(20));
      await board.need(bug).waitFor({ state: 'detached' });
      await board.open(other, 'Approval');
      for (let save = 1; save <= 20; save++) {
        project.write('saving.tmp', text.replace('quantities', `quantities ${save}`));
        fs.renameSync(project.path('saving.tmp'), project.path(file));
        project.commit();
      }
      await board.back();
      await board.card(bug).getByText('quantities 20').waitFor();
    });

    await editor.step(t, 'a drag that the person does not own is refused, and changes no file', async () => {
      const before = files();
      await board.drag(id, 'done');
      await board.refusal.getByText(/Not by drag/).waitFor();
      await board.drag(other, 'in-progress');
      await board.refusal.getByText(/Only an agent/).waitFor();
      assert.equal(files(), before);
    });

    await editor.step(t, 'a drag accepts, and another approves', async () => {
      await board.drag(id, 'accepted');
      await board.card(id, 'accepted').waitFor();
      await board.drag(id, 'planned');
      await board.press('Approve');
      await board.back();
      await board.card(id, 'planned').waitFor();
      assert.match(project.read(project.itemFile(id)), /^status: planned$/m);
    });

    await editor.step(t, 'Copilot is kept inside its claim, and then asks', async () => {
      await copilot.chat([
        createFile(project, 'test/count.test.js', COUNT_TEST),
        saw(/Denied[^]*gateboard_claim/),
        () => assert.ok(!project.exists('test/count.test.js')),
        ['gateboard_claim', { id }],
        () => board.card(id, 'in-progress').waitFor(),
        createFile(project, 'test/count.test.js', COUNT_TEST),
        () => assert.equal(project.read('test/count.test.js'), COUNT_TEST),
        createFile(project, 'docs/count.md', '# Count\n'),
        saw(/Denied[^]*scope/),
        createFile(project, project.itemFile(id, 'notes.md'), 'Done.\n'),
        saw(/Denied/),
        terminal('git push origin main'),
        saw(/Denied[^]*push/i),
        () => void project.refused('busy', 'claim', other),
        ['gateboard_claim', { id: other }],
        saw(/Denied|Refused/),
        onRun('test'),
        saw(/Tests: red/),
        onRun('hold', {
          questions: [{ prompt: 'Does a free gift count as an item?' }],
          reason: 'The item does not say.',
        }),
        saw(/blocked/),
      ]);
      assert.ok(!project.exists('docs/count.md') && !project.exists(project.itemFile(id, 'notes.md')));
      assert.equal(project.git('ls-remote', 'origin'), '');
      assert.equal(status(other), 'planned');
      project.refused('held', 'claim', id);
      await board.need(id).waitFor();
      for (const theme of ['light', 'dark'] as const) {
        await editor.setTheme(theme);
        await editor.screenshot(`loop ${theme}`);
      }
    });

    await editor.step(t, '"status: done" in item.md moves no card', async () => {
      project.edit(project.itemFile(bug), 'status: submitted', 'status: done');
      await board.back();
      await board.need(bug).waitFor();
      await board.card(bug, 'submitted').waitFor();
      assert.equal(status(bug), 'submitted');
      await board
        .need(bug)
        .getByRole('button', { name: /Revert/ })
        .click();
      await until('the revert', () => /status: submitted/.test(project.read(project.itemFile(bug))));
    });

    await editor.step(t, 'the palette answers, and the next run reports only once the tests pass', async () => {
      await editor.command('Gateboard: Answer Hold');
      await editor.pick('Answer 1 question');
      await editor.answer('free gift', 'Yes, every line counts');
      await editor.answer('Why?', 'The warehouse packs it');
      await editor.pressInDialog('Answer and Resume');
      await board.card(id, 'planned').waitFor();
      assert.match(project.read(project.itemFile(id, 'decisions.md')), /free gift[^]*every line counts[^]*warehouse/);
      await copilot.chat([
        ['gateboard_claim', { id }],
        saw(/Yes, every line counts[^]*The warehouse packs it/),
        onRun('test'),
        onRun('report', { summary: 'All tests pass.' }),
        saw(/Refused \(no-green\)/),
        addToCart(project, COUNT_CODE),
        onRun('test'),
        saw(/Tests: green/),
        onRun('report', { summary: 'Added count.' }),
        saw(/reported/),
      ]);
    });

    await editor.step(t, 'a drag to done ends it', async () => {
      await board.drag(id, 'done');
      await board.press('Confirm done');
      await until('done', () => status(id) === 'done');
    });

    await editor.step(t, 'a fresh clone shows the same board', async () => {
      project.commit();
      const clone = project.clone();
      const lanes = (of: Project) => of.ok('list', '--all').items.map((item) => [item.id, item.status, item.needs]);
      assert.deepEqual(lanes(clone), lanes(project));
      clone.ok('check');
      const second = await BoardPage.inSidebar(await editor.openWindow(clone.root));
      await second.card(other, 'planned').waitFor();
      await second.card(id, 'done').waitFor();
      const shown = await Promise.all(STATUSES.map((lane) => second.ids(lane)));
      assert.deepEqual(shown, [[bug], [], [other], [], [id], []]);
      assert.equal(clone.git('status', '--porcelain'), '');
    });
  });
});
