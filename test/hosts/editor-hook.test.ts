// The hook that the extension puts in the user's home, started as Copilot starts it.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { editorHook } from '../../src/hosts/copilot-in-vscode';
import { recordWindowBoards } from '../../src/hosts/window-boards';
import { installEditorHook, removeEditorHook } from '../../src/operations/connect/editor-hook';
import { CART, DIST, Project, scratchFolder } from '../support/project';
import { connect, pushIn } from './agents';

const home = (process.env.HOME = scratchFolder());
delete process.env.COPILOT_HOME;

function answerIn(cwd: string, more = {}, file = editorHook.file()) {
  const { bash } = JSON.parse(fs.readFileSync(file, 'utf8')).hooks.PreToolUse[0];
  const env = { PATH: process.env.PATH, HOME: home, COPILOT_PROJECT_DIR: cwd, ...more };
  const { status, stdout } = spawnSync('bash', ['-c', bash], { cwd, env, input: pushIn(cwd), encoding: 'utf8' });
  assert.equal(status, 0);
  return stdout;
}

test('it starts Node only where there is a board', () => {
  const programs = new Project();
  programs.write('hook.cjs', 'console.log("started");');
  installEditorHook(programs.root);
  const [project, plain, linked] = [
    Project.create(CART, { init: false }),
    Project.create(CART, { init: false }),
    scratchFolder(),
  ];
  project.git('worktree', 'add', '-q', linked);
  project.ok('init');
  project.ok('submit', 'First');
  const link = path.join(scratchFolder(), 'link');
  fs.symlinkSync(project.path('src'), link);
  for (const near of [project.root, project.path('src'), linked, link]) assert.equal(answerIn(near), 'started\n', near);
  for (const far of [plain.root, plain.path('src'), home, '/']) assert.equal(answerIn(far), '', far);

  recordWindowBoards([plain.root], [project.root]);
  assert.equal(answerIn(plain.path('src')), 'started\n');
  recordWindowBoards([plain.root], []);
  assert.equal(answerIn(plain.path('src')), '');
});

test("it answers for the editor alone, and leaves Copilot CLI to that one's own connection", () => {
  installEditorHook(DIST);
  const project = Project.create();
  const cli = { COPILOT_CLI_BINARY_VERSION: '1' };
  assert.match(answerIn(project.root), /do not push/);
  assert.equal(answerIn(project.root, cli), '');

  connect(project, home, ['copilot']);
  const ofCli = path.join(home, '.copilot/hooks/gateboard.json');
  assert.equal(answerIn(project.root, {}, ofCli), '');
  assert.match(answerIn(project.root, cli, ofCli), /do not push/);
  connect(project, home, ['copilot', '--undo']);
  assert.match(answerIn(project.root), /do not push/);
});

test('taking it out leaves nothing in the home folder', () => {
  installEditorHook(DIST);
  removeEditorHook();
  assert.deepEqual(fs.readdirSync(home), []);
});
