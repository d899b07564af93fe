import assert from 'node:assert/strict';
import path from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { actionOf, denyOutput } from '../../src/hosts/payload';
import { git, home, outcome, project, situations, write } from './project';

const folders = project();
const at = (name) => path.join(folders.root, name);
const patch = (...lines) => ['*** Begin Patch', ...lines, '*** End Patch'].join('\r\n');
const command = (commandId, ...args) => ['run_vscode_command', { commandId, args }];

const cases = [
  ['none', 'claim', 'insert_edit_into_file', { filePath: at('lib/cart.js') }],
  ['none', 'claim', 'NotebookEdit', { notebook_path: 'a.ipynb' }],
  ['none', 'claim', 'create_directory', { dirPath: at('lib/new') }],
  ['none', 'claim', 'vscode_renameSymbol', { uri: pathToFileURL(at('lib/cart.js')).href }],
  ['none', 'claim', 'Write', { file_path: at('build/app.js') }],
  ['none', 'allow', 'Write', { file_path: path.join(home, 'scratch.txt') }],
  ['none', 'settings', 'Write', { path: path.join(home, '.copilot/hooks/a.json') }],
  ['none', 'settings', 'create_file', { filePath: path.join(home, '.config/Code/User/settings.json') }],
  ['none', 'target', 'Edit', {}],
  ['none', 'allow', 'Read', { file_path: path.join(home, 'notes.txt') }],
  ['none', 'allow', 'WebFetch', {}],
  ['none', 'allow', 'mcp__tracker__search', null],
  ['free', 'allow', 'Write', { file_path: 'README.md' }],
  ['free', 'naming', 'Write', { file_path: 'lib/keys.js' }],
  ['implement', 'allow', 'create_file', { filePath: at('lib/a b.js') }],
  ['implement', 'allow', 'create_directory', { dirPath: at('spec/unit') }],
  ['implement', 'scope', 'create_directory', { dirPath: at('docs/more') }],
  ['implement', 'allow', 'Edit', { path: 'package-lock.json' }],
  [
    'implement',
    'scope',
    'multi_replace_string_in_file',
    { replacements: [{ filePath: 'lib/cart.js' }, { filePath: 'README.md' }] },
  ],
  ['implement', 'allow', 'Edit', patch('*** Update File: lib/cart.js', '+*** Add File: README.md')],
  ['implement', 'scope', 'Edit', patch('*** Delete File: README.md')],
  ['implement', 'scope', 'Edit', JSON.stringify({ path: 'README.md' })],
  ['implement', 'scope', 'apply_patch', { command: patch('*** Update File: lib/cart.js', '*** Move to: cart.js') }],
  ['implement', 'board', 'Write', { file_path: 'lib/dangling' }],
  ['implement', 'allow', 'runSubagent', {}],
  ['red', 'allow', 'Write', { file_path: 'spec/a.test.js' }],
  ['red', 'red', 'Write', { file_path: 'lib/cart.js' }],
  ['red', 'scope', 'Write', { file_path: 'docs/a.test.js' }],
  ['suspended', 'suspended', 'Write', { file_path: 'lib/cart.js' }],
  ['everything', 'naming', 'Write', { file_path: '.vscode/settings.json' }],
  ['named', 'allow', 'Write', { file_path: 'lib/keys.js' }],
  ['named', 'allow', 'Write', { file_path: '.claude/settings.json' }],
  ['named', 'naming', 'Write', { file_path: '.github/hooks/a.json' }],
  ['implement', 'push', 'send_to_terminal', { command: 'git push' }],
  ['implement', 'push', 'write_bash', { input: 'git push{enter}' }],
  ['implement', 'allow', 'run_task', { workspaceFolder: folders.root, id: 'shell: check' }],
  ['implement', 'push', 'run_task', { workspaceFolder: folders.root, id: 'ship' }],
  [
    'implement',
    'scope',
    'create_and_run_task',
    { task: { type: 'shell', command: 'echo', args: ['a b', '>', '${workspaceFolder}/a'] } },
  ],
  ['implement', 'allow', ...command('editor.action.formatDocument')],
  ['implement', 'allow', ...command('git.cleanAll')],
  ['implement', 'push', ...command('git.syncRebase')],
  ['implement', 'push', ...command('workbench.action.tasks.runTask', 'upload')],
  ['implement', 'push', ...command('workbench.action.terminal.sendSequence', '{"text":"git push\\r"}')],
  ['implement', 'person', ...command('runCommands', { commands: ['noop', { command: 'gateboard.pauseGuard' }] })],
  ['implement', 'person', ...command('vscode.open', 'command:gateboard.pauseGuard')],
  ['implement', 'person', ...command('workbench.action.acceptSelectedQuickOpenItem')],
  ['implement', 'guard', ...command('setContext', 'gateboard.hasBoard', false)],
  ['plan', 'allow', 'read_file', { filePath: at('lib/cart.js') }],
  ['plan', 'allow', 'grep_search', { query: '/etc/hosts', includePattern: 'lib/**' }],
  ['plan', 'allow', 'Glob', { pattern: '**/*.js' }],
  ['plan', 'allow', 'read_file', { filePath: path.join(home, 'storage/chat-session-resources/1/content.txt') }],
  ['plan', 'outside', 'Read', { file_path: path.join(home, 'storage/chat-session-resources/../state') }],
  ['plan', 'allow', 'manage_todo_list', {}],
  ['plan', 'allow', 'mcp__gateboard__gateboard_write', {}],
  ['plan', 'outside', 'read_file', { filePath: at('../elsewhere.txt') }],
  ['plan', 'outside', 'Glob', { pattern: '../**' }],
  ['plan', 'outside', 'Grep', { pattern: 'x', path: '~' }],
  ['plan', 'readOnly', 'Write', { file_path: path.join(home, 'scratch.txt') }],
  ['plan', 'readOnly', 'fetch_webpage', {}],
  ['plan', 'allow', 'task', {}],
  ['plan', 'allow', 'Read', { path: path.join(home, '1798792855101-copilot-tool-output-cd812d675e35.txt') }],
  ['plan', 'allow', 'Read', { path: path.join(home, 'data/agentSessionData/2aa6/attachments/d7e0/notes.md') }],
  ['plan', 'allow', 'Read', { file_path: path.join(home, '.claude/projects/-shop/41c5/tool-results/b1.txt') }],
  ['plan', 'outside', 'Read', { file_path: path.join(home, '.claude/projects/-shop/41c5.jsonl') }],
  ['plan', 'outside', 'exec_command', { cmd: 'ls', workdir: home }],
  ['plan', 'allow', 'sql', { query: 'select 1' }],
  ['plan', 'readOnly', 'runTask', { workspaceFolder: folders.root, id: 'npm: build' }],
  ['plan', 'readOnly', 'runTests', {}],
  ['plan', 'readOnly', 'rename', { symbol: 'total', filePath: 'lib/cart.js' }],
  ['plan', 'readOnly', 'create_session', {}],
  ['verify', 'readOnly', 'send_message', {}],
  ['implement', 'otherChat', 'create_session', {}],
  ['implement', 'otherChat', 'send_message', {}],
  ['none', 'allow', 'create_session', {}],
  ['none', 'claim', 'rename', { symbol: 'total', filePath: 'lib/cart.js' }],
  ['none', 'claim', 'editNotebook', { filePath: 'a.ipynb' }],
  ['implement', 'push', 'runTask', { workspaceFolder: folders.root, id: 'ship' }],
  ['implement', 'push', 'createAndRunTask', { task: { type: 'shell', command: 'git push' } }],
  ['plan', 'readOnly', 'run_notebook_cell', {}],
  ['plan', 'readOnly', 'install_extension', {}],
  ['plan', 'readOnly', ...command('editor.action.formatDocument')],
  ['verify', 'readOnly', 'Write', { file_path: 'lib/cart.js' }],
  ['held', 'readOnly', 'Bash', { command: 'npm test' }],
  ['held', 'allow', 'list_dir', { path: folders.root }],
  ['paused', 'allow', 'Write', { file_path: '.claude/settings.json' }],
  ['paused', 'allow', ...command('git.push')],
  ['paused', 'board', 'Write', { file_path: '.git/gateboard/pause' }],
  ['paused', 'person', ...command('gateboard.quickChange')],
];

for (const [situation, expected, tool, input] of cases) {
  test(`${situation}, ${expected}: ${tool} ${JSON.stringify(input).replaceAll(folders.root, '')}`, () => {
    assert.equal(outcome(folders, situation, tool, input), expected);
  });
}

test('a board tool is known under the prefix of each host', () => {
  for (const prefix of ['', 'mcp__gateboard__', 'mcp_gateboard_', 'gateboard-', 'mcp__plugin_gateboard_board__']) {
    const action = actionOf(`${prefix}gateboard_claim`, { for: 'plan' }, '/');
    assert.deepEqual(action, { kind: 'board', verb: 'claim', input: { for: 'plan' } });
  }
});

test('in a linked worktree the agent edits its own tree, and neither board', () => {
  const main = project();
  const linked = { ...main, workDir: path.join(main.root, 'build/worktree') };
  git(main.root, 'worktree', 'add', linked.workDir);
  const files = ['lib/cart.js', '../../lib/cart.js', '.gateboard/config.yml', '../../.gateboard/config.yml', '.git'];
  assert.deepEqual(
    files.map((file_path) => outcome(linked, 'implement', 'Write', { file_path })),
    ['allow', 'main', 'board', 'board', 'git'],
  );
});

test('a board in a subfolder takes its scope from there', () => {
  const nested = project('apps/shop');
  write(nested.root, { '.gateboard/config.yml': 'changed' });
  const edits = ['lib/cart.js', '../../lib/cart.js', '../../.github/hooks/a.json'];
  assert.deepEqual(
    edits.map((file_path) => outcome(nested, 'implement', 'Write', { file_path })),
    ['allow', 'beside', 'naming'],
  );
  assert.equal(outcome(nested, 'plan', 'Read', { file_path: '../../README.md' }), 'allow');
  assert.equal(outcome(nested, 'implement', 'Bash', { command: 'cd ../.. && git checkout .' }), 'discard');
});

test('a patch cannot delete a board file through a link', () => {
  assert.equal(
    outcome(folders, 'implement', 'apply_patch', { input: patch('*** Delete File: cards/REQ-2B4D6/item.md') }),
    'board',
  );
});

test('a rename is judged by each file of that language that holds the word', () => {
  const own = project();
  write(own.root, { 'lib/cart.js': 'total tax', 'docs/use.ts': 'total', 'README.md': 'tax', 'docs/b.js': 'taxes' });
  const rename = (symbol) => outcome(own, 'implement', 'rename', { symbol, newName: 'x', filePath: 'lib/cart.js' });
  assert.deepEqual(['total', 'tax'].map(rename), ['rename', 'allow']);
});

test('a scope holds a folder whose accented name is stored as two characters', () => {
  const own = project();
  situations.accented = { ...situations.implement, run: { ...situations.implement.run, scope: ['café/**'] } };
  assert.equal(outcome(own, 'accented', 'Write', { file_path: 'café/a.js'.normalize('NFD') }), 'allow');
  assert.equal(outcome(own, 'accented', 'Write', { file_path: 'cafe/a.js' }), 'scope');
});

test('a denial has the one shape that all hosts obey', () => {
  assert.deepEqual(JSON.parse(denyOutput({ why: 'No.', next: 'Ask.' })), {
    hookSpecificOutput: {
      hookEventName: 'PreToolUse',
      permissionDecision: 'deny',
      permissionDecisionReason: 'Gateboard: No. Ask.',
    },
  });
});
