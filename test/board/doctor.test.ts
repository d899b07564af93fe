import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { log, logFile } from '../../src/store/error-log';
import { Chat, denied } from '../hook/chat';
import { connectedHome } from '../hosts/agents';
import { CART, CLI, Project, scratchFolder } from '../support/project';

function doctor({ root }: Project, home = scratchFolder(), PATH = process.env.PATH) {
  const options = { cwd: root, env: { PATH, HOME: home }, encoding: 'utf8' } as const;
  const { status, stdout, stderr } = spawnSync(process.execPath, [CLI, 'doctor'], options);
  assert.equal(status, /^fault/m.test(stdout + stderr) ? 1 : 0, stdout + stderr);
  return stdout + stderr;
}

test('doctor calls a host guarded only once its hook has run, and its own trial does not count', async () => {
  const project = Project.create();
  assert.match(doctor(project), /^ok +git[^]*^ok +Board[^]*No agent is connected[^]*^ok +Tests: .*passed/m);
  const home = connectedHome(project, 'claude');
  for (const _ of [1, 2]) assert.match(doctor(project, home), /^note +Claude Code's guard: .*not been seen/m);
  await Object.assign(new Chat(project), { host: 'claude' }).read();
  assert.match(doctor(project, home), /^ok +Claude Code's guard: Guarded/m);
});

test('doctor names each fault and its cure', () => {
  assert.match(
    doctor(Project.create(CART, { init: false })),
    /^fault Board: There is no board.*\n +Cure: .*Set Up Board/m,
  );
  const project = Project.create();
  const home = connectedHome(project, 'claude', 'codex');
  assert.match(doctor(project, home), /^fault Codex's guard: Not guarded.*\n +Cure: .*trust/m);
  assert.match(doctor(project, home, scratchFolder()), /^fault git: .*\n +Cure: /m);

  project.edit('src/cart.js', 'sum + price', 'sum');
  assert.match(doctor(project, home), /^fault Tests: .*adds prices\n +Cure: .*knownFailures/m);
  project.git('config', '--unset', 'alias.gateboard-connect');
  assert.match(doctor(project, home), /^fault Claude Code's guard: Not guarded.*\n +Cure: .*Connect Agent/m);
  project.write('.gateboard/config.yml', 'test: [\n');
  assert.match(doctor(project, home), /^fault Board: .*config\.yml/m);
});

test('the log has each denial, and each fault of the hook and the CLI with its stack', async () => {
  const project = Project.create();
  const logged = () => fs.readFileSync(logFile(project.board), 'utf8');
  const id = await project.planned('Discounts');
  await denied(new Chat(project).askToRun('git push'), /do not push/);
  assert.match(logged(), /\[info\] guard: Denied run_in_terminal: Agents do not push/);

  const leases = path.join(project.board.localDir, 'open-runs.v2');
  fs.rmSync(leases, { recursive: true, force: true });
  fs.writeFileSync(leases, '');
  await denied(new Chat(project).askToEdit('src/cart.js'), /guard failed/);
  assert.equal(project.run(['claim', id]).status, 1);
  for (const source of ['guard', 'gateboard claim'])
    assert.match(logged(), new RegExp(`\\[error\\] ${source}.*ENOTDIR.*\\n +at `));
});

test('the log keeps two files of half a megabyte', () => {
  const place = { localDir: scratchFolder() };
  for (let line = 0; line < 500; line++) log(place, 'info', 'test', `${line} ${'x'.repeat(5000)}`);
  const folder = path.dirname(logFile(place));
  const sizes = fs.readdirSync(folder).map((name) => fs.statSync(path.join(folder, name)).size);
  assert.deepEqual(
    sizes.map((size) => size < 530_000),
    [true, true],
  );
  assert.match(fs.readFileSync(logFile(place), 'utf8'), /test: 499 /);
});

test("doctor tries a clean tree, and tells a failing setup from tests that need the checkout's own files", () => {
  const needy = "import fs from 'node:fs';\n\nfs.readFileSync('.env');\n";
  const project = Project.create({ ...CART, '.gitignore': '.env\n', '.env': '', 'test/env.test.js': needy });
  const home = scratchFolder();
  assert.match(
    doctor(project, home),
    /^ok +Tests[^]*^fault Setup: The tests fail in a clean tree[^]*\.worktreeinclude/m,
  );
  project.write('.worktreeinclude', '.env\n');
  assert.match(doctor(project, home), /^ok +Setup: A tree needs no setup\. The pool has 1 tree, of \d/m);
  project.edit('.gateboard/config.yml', /^setup:.*/m, 'setup: echo no such package; exit 1');
  assert.match(doctor(project, home), /^fault Setup: .*failed:\nno such package\n +Cure: .*"setup"/m);
});

test('init proposes no setup that needs a lock file which git ignores', () => {
  const files = { 'package.json': '{"dependencies": {"a": "1"}}', 'package-lock.json': '{}' };
  const setupOf = (ignored: string) =>
    Project.create({ ...files, '.gitignore': ignored }, { init: false }).ok('init').setup;
  assert.match(setupOf(''), /^npm ci/);
  assert.match(setupOf('package-lock.json'), /^npm install --no-package-lock/);
});
