import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import manifest from '../../package.json' with { type: 'json' };
import { withEditor } from '../rig/editor';
import { until } from '../rig/until';
import { Project } from '../support/project';
import { BoardPage } from './board-page';

test('in the oldest editor, with no Copilot, the board works and offers Connect Agent', async () => {
  const project = Project.create();
  const { id } = project.ok('submit', 'Write the guide');
  project.write(project.itemFile(id, 'plan.md'), '---\nscope: [docs/**]\ntdd: none\n---\n');
  const settings = { 'chat.disableAIFeatures': true };
  await withEditor(project.root, { age: 'oldest', harness: 'local', settings }, async (editor) => {
    assert.equal(`^${await editor.evaluate((vscode) => vscode.version)}`, manifest.engines.vscode);
    const board = await BoardPage.inSidebar(editor);
    await board.frame.getByRole('button', { name: 'Connect Agent' }).waitFor();
    await board.drag(id, 'accepted');
    await board.card(id, 'accepted').waitFor();
    await editor.screenshot('oldest editor');

    await board.open(id, 'Approval');
    await board.press('Approve and start');
    await editor.notified('no Copilot chat', 'Connect Agent');
    await editor.pick('Claude Code');
    await editor.pressInDialog('Connect');
    await editor.notified('Claude Code is connected.');

    const { run } = project.ok('claim', id);
    project.write('docs/guide.md', '# Guide\n');
    project.ok('report', run, '--summary', 'Written.');
    await board.open(id, 'Review');
    await board.press('Confirm done');
    await until('done', () => project.card(id).status === 'done');
    assert.ok(!fs.existsSync(path.join(editor.home, '.copilot')));
  });
});
