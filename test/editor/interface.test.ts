// The board's webview in the real editor, with an agent working through the CLI.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import test from 'node:test';
import { withEditor } from '../rig/editor';
import { until } from '../rig/until';
import { Project, testFile } from '../support/project';
import { seriousViolations } from './axe';
import { BoardPage } from './board-page';
import { workTheLanes } from './lanes';

const HOSTILE = `Returns Result<List<Row>> <img src=x onerror="document.title='ran'"> <script>document.title='ran'</script>

<!-- a template's hint -->

\`<!-- in code -->\` ![remote](https://images.invalid/a.png) ![own](<own picture.svg>) ![linked](linked.svg)

[run](command:workbench.action.terminal.new)

- [x] ticked
`;
const PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" width="7" height="7"/>';

const option = (label) => ({ label, effect: `Uses ${label}`, cost: 'Little' });
const QUESTIONS = [
  { prompt: 'Which rate?', type: 'single', options: [{ ...option('Daily'), recommended: true }, option('Monthly')] },
  { prompt: 'Which currencies?', type: 'multiple', options: [option('Euro'), option('Yen')] },
  { prompt: 'Anything else?', type: 'text' },
];

async function laneHolds(board: BoardPage, status, ids: string[]) {
  let seen;
  await until(
    () => `${ids} in ${status}, which has ${seen}`,
    async () => (seen = String(await board.ids(status))) === String(ids),
  );
}

test('the board in the editor', async (t) => {
  const project = Project.create();
  const [first, second, third] = ['Export as CSV', 'Print receipts', '构建缓存'].map(
    (title) => project.ok('submit', title).id,
  );
  const hostile = await project.accepted('Markup <b>stays</b> text', '--body', HOSTILE);
  project.write(project.itemFile(hostile, 'own picture.svg'), PICTURE);
  project.write('outside.svg', PICTURE);
  fs.symlinkSync(project.path('outside.svg'), project.path(project.itemFile(hostile, 'linked.svg')));
  const held = await project.accepted('Several currencies');
  const planning = project.ok('claim', held, '--for', 'plan').run;
  project.ok('hold', planning, '--questions', JSON.stringify(QUESTIONS), '--reason', 'The repository does not say.');
  const worked = await project.planned('Count the prices', '', '--body', '## Acceptance\n\n- It counts');
  for (let number = 100; number < 220; number++) {
    project.write(project.itemFile(`later-${number}`), `---\ntitle: Later ${number}\npriority: low\n---\n`);
  }
  const { run } = project.ok('claim', worked);
  project.write('test/count.test.js', testFile('counts prices', 'count([4, 5])', 2));
  project.ok('test', run);
  project.append('src/cart.js', 'export const count = (prices) => prices.length;\n');
  project.ok('test', run);

  await withEditor(project.root, {}, async (editor) => {
    const { keyboard } = editor.page;
    await editor.execute('workbench.view.extension.gateboard');
    let board = new BoardPage(editor.sidebar);

    await editor.step(t, 'a long lane draws only a stretch, and the keys reach its end', async () => {
      await board.card(first).waitFor();
      assert.ok((await board.ids('submitted')).length <= 50);
      await board.card(first).press('End');
      await board.focusIsOn(board.card('later-219'));
      assert.equal(await board.card(first).count(), 0);
      await keyboard.press('Alt+ArrowRight');
      await board.focusIsOn(board.card('later-219', 'accepted'));
      await board.said('Moved later-219 to Accepted');
      await board.card('later-218').press('Home');
      await board.focusIsOn(board.card(first));
      await board.card('later-219').press('Alt+ArrowLeft');
      await board.focusIsOn(board.card('later-219', 'submitted'));
      await keyboard.press('Home');
    });

    await editor.step(t, 'a refused drop says why and changes no file', async () => {
      const before = project.read(project.itemFile(first, 'log.jsonl'));
      await board.drag(first, 'in-progress');
      assert.match(await board.refusal.innerText(), /Only an agent moves a card here/);
      await board.drag(first, 'dropped');
      await board.refusal.filter({ hasText: 'Not by drag' }).waitFor();
      assert.equal(project.read(project.itemFile(first, 'log.jsonl')), before);
    });

    await editor.step(t, 'several cards are accepted, undone and dropped', async () => {
      const statuses = () => [first, second, third].map((id) => project.card(id).status);
      await board.card(first).press('Shift+ArrowDown');
      await board.selectionBar.getByRole('button', { name: 'Accept' }).click();
      await board.focusIsOn(board.card(first, 'accepted'));
      assert.deepEqual(statuses(), ['accepted', 'accepted', 'submitted']);
      await keyboard.press('ControlOrMeta+z');
      await board.said('Undone');
      assert.deepEqual(statuses(), ['submitted', 'submitted', 'submitted']);

      // A Mac's delete key is Backspace.
      for (const key of ['Delete', 'Backspace']) {
        for (const id of [second, third]) await board.card(id).click({ modifiers: ['ControlOrMeta'] });
        await keyboard.press(key);
        await board.note('Not this year');
        assert.deepEqual(statuses(), ['submitted', 'dropped', 'dropped']);
        await board.frame.getByRole('button', { name: 'Undo' }).click();
        await board.card(third, 'submitted').waitFor();
        assert.deepEqual(statuses(), ['submitted', 'submitted', 'submitted']);
      }
    });

    await editor.step(t, 'search and filters narrow the lanes', async () => {
      await board.card(first).press('/');
      await keyboard.type('rece');
      await laneHolds(board, 'submitted', [second]);
      await board.search.fill('构建');
      await laneHolds(board, 'submitted', [third]);
      await board.frame.getByRole('button', { name: 'Filters', exact: true }).click();
      await board.frame.getByLabel('Filter by priority').selectOption('low');
      await laneHolds(board, 'submitted', []);
      await board.frame.getByRole('button', { name: 'Clear search and filters' }).click();
      await board.card(first).waitFor();
    });

    await editor.step(t, "an agent's report leaves the typing alone", async () => {
      await board.need(held).getByRole('button', { name: 'Answer' }).click();
      await board.fill([['Monthly'], { choose: ['Yen'], other: 'Franc' }, 'Round down']);
      const reason = board.panel.getByRole('textbox', { name: 'Reason' });
      await reason.pressSequentially('The asks');
      for (const _ of ' asks') await keyboard.press('ArrowLeft');
      const reporting = project.start('report', run, '--summary', 'Prices are counted.');
      await keyboard.type(' tax', { delay: 150 });
      await reporting;
      await board.need(worked).waitFor();
      await keyboard.type(' office');
      assert.equal(await reason.inputValue(), 'The tax office asks');
      assert.deepEqual(await seriousViolations(board), []);
      await board.press('Answer and resume');
      await board.need(held).waitFor({ state: 'detached' });
      const [closed] = (await project.detail(held)).closedHolds;
      assert.equal(closed.reason, 'The tax office asks');
      assert.deepEqual(closed.answers, [
        { choices: ['Monthly'], text: '' },
        { choices: ['Yen'], text: 'Franc' },
        { choices: [], text: 'Round down' },
      ]);
    });

    await editor.step(t, 'axe finds nothing serious on the board and the review, in any theme', async () => {
      await board.back();
      assert.deepEqual(await seriousViolations(board), []);
      await editor.execute('notifications.clearAll');
      board = await BoardPage.inTab(editor);
      await editor.execute('workbench.action.closeSidebar');
      await board.open(worked, 'Review');
      await board.panel.locator('summary', { hasText: 'Red' }).click();
      await board.panel.getByRole('group', { name: 'Red: output' }).waitFor();
      for (const theme of ['high-contrast', 'light', 'dark'] as const) {
        await editor.setTheme(theme);
        await board.frame.locator(`body.vscode-${theme}`).waitFor();
        assert.deepEqual(await seriousViolations(board), [], theme);
      }
    });

    await editor.step(t, 'cards are ranked by drag and by key', async () => {
      await board.back();
      await board.card(third).dragTo(board.card(first), { targetPosition: { x: 40, y: 8 } });
      await board.said(`${third} is now 1 of`);
      await keyboard.press('Alt+ArrowDown');
      await board.said(`${third} is now 2 of`);
      assert.deepEqual((await board.ids('submitted')).slice(0, 3), [first, third, second]);
      assert.ok(project.card(first).rank! < project.card(third).rank!);
    });

    await editor.step(t, 'fields are edited in place', async () => {
      await board.open(first);
      for (const [field, text] of Object.entries({
        title: 'Export: as "CSV"',
        labels: 'money, files',
        dependencies: second,
      })) {
        await board.press(`Edit ${field}`);
        await board.panel.getByRole('textbox').fill(text);
        await keyboard.press('Enter');
        await board.focusIsOn(board.panel.getByRole('button', { name: `Edit ${field}` }));
      }
      await board.panel.getByLabel('Priority').selectOption('high');
      await board.card(first).getByRole('img', { name: 'high priority' }).waitFor();
      const { title, labels, dependsOn, priority } = project.card(first);
      assert.deepEqual(
        [title, labels, dependsOn, priority],
        ['Export: as "CSV"', ['money', 'files'], [second], 'high'],
      );
    });

    await editor.step(t, 'hostile Markdown stays text and loads nothing', async () => {
      await board.open(hostile);
      const body = board.panel.locator('.markdown').first();
      const text = await body.innerText();
      assert.ok(text.startsWith(HOSTILE.split('\n')[0]), text);
      assert.match(text, /<!-- in code -->/);
      assert.match(text, /^a template's hint$/m, 'the person sees all that an agent reads');
      assert.equal(await board.panel.getByRole('heading', { level: 2 }).innerText(), 'Markup <b>stays</b> text');
      assert.equal(await body.locator('script, [href], [onerror]').count(), 0);
      assert.deepEqual(await body.locator('img').evaluateAll((all) => all.map((image) => image.alt)), ['own']);
      await until('its own picture', () => body.locator('img').evaluate((image) => image.naturalWidth === 7));
      await body.getByRole('link', { name: 'run' }).click();
      assert.match(await board.refusal.innerText(), /neither a web address nor a file/);
      assert.equal(await editor.evaluate((vscode) => vscode.window.terminals.length), 0);
    });

    await editor.step(t, 'an approval is of the version that was read', async () => {
      await board.open(hostile, 'Approval');
      await board.panel.getByText('May change', { exact: true }).waitFor();
      project.append(project.itemFile(hostile), '\nAlso delete the archive.\n');
      await board.panel.getByText('This item changed while you were reading').waitFor();
      await board.press('Approve');
      await board.refusal.filter({ hasText: 'has changed since you looked' }).waitFor();
      assert.equal(project.card(hostile).status, 'accepted');
      await board.press('I have read it again');
      await board.press('Approve');
      await board.focusIsOn(board.card(hostile, 'planned'));
    });

    await editor.step(t, 'Open Board comes back after a reload as it was left', async () => {
      await board.lane('accepted').getByRole('button', { expanded: true }).click();
      await board.open(worked, 'Review');
      await board.press('Send back with a note');
      await keyboard.type('Half a thought');
      await editor.reload();
      await board.loaded();
      assert.equal(await board.panel.getByRole('textbox').inputValue(), 'Half a thought');
      assert.equal(await board.lane('accepted').getAttribute('data-open'), 'false');
      assert.equal(await board.lane('submitted').getByRole('grid').getAttribute('aria-rowcount'), '123');
      await board.press('Discard the note');
      await board.press('Confirm done');
      await board.card(worked, 'done').waitFor();
      await board.panel.getByText('Committed as').waitFor();
      assert.match(project.git('log', '-1', '--format=%B'), new RegExp(`Gateboard-Item: ${worked}`));
      await board.back();
      await editor.execute('workbench.action.closeAuxiliaryBar');
    });

    await workTheLanes(editor, project, held, (name, body) => editor.step(t, name, body));
  });
});
