import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { boardCall, createFile, play } from '../hosts/agents';
import { extensionsIn } from '../rig/code-server';
import { withEditor } from '../rig/editor';
import { until } from '../rig/until';
import { Project, scratchFolder } from '../support/project';

test('with no node on PATH, the editor gives terminals the command, and connects an agent for good', async () => {
  const project = Project.create();
  const id = await project.planned('Write the guide', 'scope: [docs/**]\ntdd: none');
  await withEditor(project.root, { withoutNode: true }, async (editor) => {
    await editor.command('Gateboard: Connect Agent');
    await editor.pick('Claude Code');
    assert.equal(project.exists('.mcp.json'), false);
    assert.match(await editor.pressInDialog('Connect'), /\.claude\/settings\.json/);
    await editor.notified('Claude Code is connected.');

    await editor.evaluate((vscode) =>
      vscode.window.createTerminal().sendText('gateboard list > .git/listed 2>&1; exit'),
    );
    await until("the terminal's command", () => editor.evaluate((vscode) => !vscode.window.terminals.length));
    assert.match(project.read('.git/listed'), /Write the guide/);

    // An update removes the folder that the extension ran from.
    const extensions = extensionsIn(editor.home);
    fs.rmSync(
      path.join(
        extensions,
        fs.readdirSync(extensions).find((name) => name.startsWith('gateboard.')),
      ),
      { recursive: true },
    );
    const script = [boardCall('claude', 'claim', { id }), createFile('claude', project.path('NOTES.md'), 'Outside.\n')];
    const { replies } = await play('claude', project.root, scratchFolder(), script, {
      PATH: path.join(editor.home, 'bin'),
    });
    assert.match(replies[0], /RUN-/);
    assert.match(replies[1], /Gateboard: .*NOTES\.md.*scope/);
  });
});
