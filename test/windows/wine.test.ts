// The hook, its batch launcher and the handling of paths, on Windows Node.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import { onItsDrive } from '../../src/store/real-path';
import { CART, Project, scratchFolder } from '../support/project';
import { inWindows, mapDrive, NODE, onC, PROGRAMS } from './wine';

const ROOT = 'C:\\Work\\My Shop';
const LAUNCHER = 'C:\\Copilot Home\\hooks\\gateboard-connect\\gateboard.cmd';
const more = { COPILOT_HOME: 'C:\\Copilot Home' };

fs.mkdirSync(onC('Work/My Shop'), { recursive: true });
const project = Project.create(CART, { root: onC('Work/My Shop') });
const connecting = inWindows([NODE, `C:/${PROGRAMS}/dist/cli.cjs`, 'connect', 'copilot'], { cwd: project.root, more });

function launch(args: string[], cwd = project.root, input = '') {
  // cmd.exe would drop the outer quotes of a line that starts with one.
  return inWindows(['cmd', '/c', 'cd', '.', '&', LAUNCHER, ...args], { cwd, input, more });
}

function payload(tool_name: string, tool_input: object, rest = {}) {
  return JSON.stringify({
    hook_event_name: 'PreToolUse',
    session_id: 'one',
    cwd: ROOT,
    tool_name,
    tool_input,
    ...rest,
  });
}

function answer(tool: string, input: object, rest = {}): string {
  const { status, stdout, stderr } = launch(['hook', 'copilot'], project.root, payload(tool, input, rest));
  assert.deepEqual([status, stderr], [0, '']);
  return (stdout && JSON.parse(stdout).hookSpecificOutput.permissionDecisionReason) || 'allowed';
}

test('connect names the batch launcher, which passes on arguments and exit codes', () => {
  assert.equal(connecting.status, 0, connecting.stderr);
  const { mcpServers } = JSON.parse(fs.readFileSync(onC('Copilot Home/mcp-config.json'), 'utf8'));
  assert.equal(mcpServers.gateboard.command, LAUNCHER);
  const { id } = project.ok('submit', 'Count the items');
  assert.match(
    launch(['list', '--query', 'count the', '--status', 'submitted'], project.path('src')).stdout,
    new RegExp(id),
  );
  assert.deepEqual([launch(['show', 'REQ-000000']).status, launch(['accept', id]).status], [1, 2]);
});

test("the board's files are known by every spelling of their path", (t) => {
  mapDrive(t, 'm', onC('Work'));
  mapDrive(t, 'n', scratchFolder());
  const spellings = [
    `${ROOT}\\.gateboard\\config.yml`,
    'c:/work/my shop/.GATEBOARD/new.yml',
    '/c:/Work/My Shop/.gateboard/config.yml',
    '/c/Work/My Shop/.gateboard/config.yml',
    'file:///c%3A/Work/My%20Shop/.gateboard/config.yml',
    `\\\\?\\${ROOT}\\.gateboard\\config.yml`,
    'M:\\My Shop\\.gateboard\\config.yml',
    'src\\..\\.gateboard\\config.yml',
    `${ROOT}\\.gateboard.\\config.yml`,
  ];
  const missed = spellings.filter((path) => !/board's own files/.test(answer('Write', { path })));
  assert.deepEqual(missed, []);
  assert.equal(answer('Write', { path: 'N:\\notes.txt' }), 'allowed');
  for (const cwd of ['/c:/Work/My Shop/src', 'm:\\my shop'])
    assert.match(answer('Bash', { command: 'git push' }, { cwd }), /do not push/, cwd);
});

test('a run keeps to its scope, whatever the letter case, and `Bash` is read as PowerShell', async () => {
  const id = await project.planned('Discounts', 'scope: [src/lib/**, Test/**]\ntdd: none');
  const call = { tool_use_id: 'claim' };
  assert.equal(answer('gateboard-gateboard_claim', { id }, call), 'allowed');
  // A claim needs git, and so does replacing a file. So this system makes the claim, and the files are new.
  const { brief } = project.ok('claim', id);
  answer('gateboard-gateboard_claim', { id }, { ...call, hook_event_name: 'PostToolUse', tool_result: brief });

  for (const path of ['c:\\work\\my shop\\SRC\\lib\\new.js', 'test\\new.test.js'])
    assert.equal(answer('Write', { path }), 'allowed', path);
  assert.match(answer('Write', { path: `${ROOT}\\src\\cart.js` }), /src\/cart\.js is outside the approved scope/);
  assert.equal(answer('Bash', { command: 'type src\\cart.js > NUL' }), 'allowed');
  assert.match(answer('Bash', { command: 'del .gateboard\\config.yml' }), /board's own files/);
  assert.match(answer('Bash', { command: '& "C:\\Program Files\\Git\\cmd\\git.exe" push' }), /do not push/);
});

test("the editor's hook starts Node only near a board, and a missing program fails no tool", () => {
  const hook = onC(PROGRAMS, 'dist/hook.cjs');
  fs.writeFileSync(hook, 'console.log("started");');
  const started = [project.path('src'), onC('Work'), onC()].map((cwd) => launch(['hook', 'vscode'], cwd).stdout.trim());
  assert.deepEqual(started, ['started', '', '']);
  fs.rmSync(hook);
  const { status, stdout } = launch(['hook', 'vscode'], project.root, payload('Bash', { command: 'git push' }));
  assert.deepEqual([status, stdout], [0, '']);
});

// Wine resolves a share to its drive, and Windows the other way round, so this gives Windows' answers itself.
test('a path on a mapped drive stays on that drive', () => {
  const share = () => '\\\\server\\Team\\';
  assert.equal(onItsDrive('m:\\shop', '\\\\server\\team\\Shop', share), 'M:\\Shop');
  assert.equal(onItsDrive('m:\\', '\\\\server\\team', share), 'M:\\');
  assert.equal(onItsDrive('m:\\link', '\\\\server\\teams\\Shop', share), '\\\\server\\teams\\Shop');
});
