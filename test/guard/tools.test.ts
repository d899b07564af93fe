import assert from 'node:assert/strict';
import path from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { judge } from '../../src/core/guard/judge';
import { analyse } from '../../src/core/guard/shell/analyse';
import { fileFacts } from '../../src/hook/file-facts';
import { actionOf, denyOutput } from '../../src/hook/tool-calls';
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
  ['plan', 'readOnly', 'Read', { file_path: path.join(home, 'storage/chat-session-resources/../state') }],
  ['plan', 'allow', 'manage_todo_list', {}],
  ['plan', 'allow', 'mcp__gateboard__gateboard_write', {}],
  ['plan', 'readOnly', 'read_file', { filePath: at('../elsewhere.txt') }],
  ['plan', 'readOnly', 'Glob', { pattern: '../**' }],
  ['plan', 'readOnly', 'Grep', { pattern: 'x', path: '~' }],
  ['plan', 'readOnly', 'Write', { file_path: path.join(home, 'scratch.txt') }],
  ['plan', 'readOnly', 'fetch_webpage', {}],
  ['plan', 'readOnly', 'task', {}],
  ['plan', 'readOnly', 'run_notebook_cell', {}],
  ['plan', 'readOnly', 'install_extension', {}],
  ['plan', 'readOnly', ...command('editor.action.formatDocument')],
  ['verify', 'readOnly', 'Write', { file_path: 'lib/cart.js' }],
  ['held', 'readOnly', 'Bash', { command: 'ls' }],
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
    const action = actionOf({ tool_name: `${prefix}gateboard_claim`, tool_input: { for: 'plan' }, cwd: '/' });
    assert.deepEqual(action, { kind: 'board', verb: 'claim', input: { for: 'plan' } });
  }
});

test('in a linked worktree the agent edits its own tree, and neither board', () => {
  const main = project();
  const linked = { ...main, tree: path.join(main.root, 'build/worktree') };
  git(main.root, 'worktree', 'add', linked.tree);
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

test('when the guard itself fails, writes are denied and reads go through', () => {
  const facts = { ...fileFacts(folders), locate: () => assert.fail('no disk') };
  const edit = { kind: 'edit', writes: [{ how: 'write', path: at('lib/cart.js') }] };
  assert.match(judge(edit, situations.implement, facts, analyse).why, /failed.*no disk/);
  assert.equal(judge({ kind: 'read', paths: [at('lib/cart.js')] }, situations.plan, facts, analyse), undefined);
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
