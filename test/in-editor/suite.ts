// Runs inside the editor, on the demo project: in desktop VS Code by `npm run test:desktop`, and in code-server by `npm test`.
import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { until } from '../rig/until';

const ID = 'REQ-4D8QT';
const inProject = (file: string) => vscode.Uri.joinPath(vscode.workspace.workspaceFolders![0]!.uri, file);
const extension = () => vscode.extensions.getExtension('gateboard.gateboard')!;

async function tool(name: string, input: object) {
  const { content } = await vscode.lm.invokeTool(name, { input, toolInvocationToken: undefined });
  return (content[0] as vscode.LanguageModelTextPart).value;
}

async function opened(file: string, text: string) {
  await vscode.workspace.fs.writeFile(inProject(file), Buffer.from(text));
  return (await vscode.window.showTextDocument(inProject(file))).document.uri;
}

const CHECKS: Record<string, () => Promise<void>> = {
  async 'it activates, and exports nothing'() {
    assert.equal(await extension().activate(), undefined);
  },

  async 'every command and tool of the manifest is there, and no other command'() {
    const { commands, languageModelTools } = extension().packageJSON.contributes;
    const views = /^gateboard\.(board|welcome)\./;
    const registered = (await vscode.commands.getCommands(true)).filter(
      (id) => id.startsWith('gateboard.') && !views.test(id),
    );
    assert.deepEqual(registered.sort(), commands.map(({ command }) => command).sort());
    await until('the tools', () =>
      languageModelTools.every(({ name }) => vscode.lm.tools.some((known) => known.name === name)),
    );
  },

  async 'the tools submit, list and refuse'() {
    assert.match(await tool('gateboard_submit', { title: 'From the suite' }), /is submitted/);
    assert.match(await tool('gateboard_list', { query: 'suite' }), /^1 item/);
    assert.match(await tool('gateboard_show', { id: 'REQ-000000' }), /^Refused \([\w-]+\): .*REQ-000000[^]*\nNext: /);
    // No hook sees a call that an extension makes.
    assert.match(await tool('gateboard_claim', { id: ID }), /^Refused \(not-guarded\)[^]*\nNext: /);
  },

  async 'an id in a comment is a link with a hover'() {
    const uri = await opened('src/note.js', `// See ${ID}.\n`);
    const links = await vscode.commands.executeCommand<vscode.DocumentLink[]>('vscode.executeLinkProvider', uri);
    assert.ok(links.some(({ target }) => target?.path.endsWith(`${ID}/item.md`)));
    const hovers = await vscode.commands.executeCommand<vscode.Hover[]>(
      'vscode.executeHoverProvider',
      uri,
      new vscode.Position(0, 9),
    );
    assert.match(
      hovers.flatMap(({ contents }) => contents.map((part) => (part as vscode.MarkdownString).value)).join(),
      /Take a discount code/,
    );
  },

  async 'config.yml has errors and completion'() {
    const uri = await opened('.gateboard/config.yml', 'format: 1\nprotect: [a]\n');
    const { message, range } = await until('a diagnostic', () => vscode.languages.getDiagnostics(uri)[0]);
    assert.deepEqual([range.start.line, /"protect" is not a setting/.test(message)], [1, true]);
    const { items } = await vscode.commands.executeCommand<vscode.CompletionList>(
      'vscode.executeCompletionItemProvider',
      uri,
      new vscode.Position(2, 0),
    );
    assert.ok(items.some(({ label }) => label === 'knownFailures'));
  },
};

export async function run(): Promise<string[]> {
  for (const [name, check] of Object.entries(CHECKS)) {
    await check().catch((error) => Promise.reject(new Error(`${name}: ${error.stack}`)));
  }
  return Object.keys(CHECKS);
}
