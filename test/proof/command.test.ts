import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { readOutput, runCommand } from '../../src/proof/command';
import { at, folder } from '../support/repository';

const posix = { skip: process.platform === 'win32', timeout: 60_000 };

function start(command, files = {}, options = {}) {
  const project = at(folder());
  project.write(files);
  const outputFile = join(project.workDir, 'out', 'log');
  const done = runCommand({ command, cwd: project.workDir, timeLimitSeconds: 60, outputFile, ...options });
  return { project, outputFile, ending: done.then(({ ending }) => ending) };
}

const parent = (detached, then) => ({
  'parent.cjs': `const child = require('child_process').spawn(process.execPath, ['-e', 'setTimeout(() => {}, 90000)'], { detached: ${detached}, stdio: 'inherit' });
    const fs = require('fs'); fs.writeFileSync('draft', String(child.pid)); fs.renameSync('draft', 'pid'); ${then}`,
});
async function until(condition) {
  for (let tries = 0; tries < 1500 && !condition(); tries++) await setTimeout(20);
  assert.ok(condition());
}
const born = (project) => until(() => existsSync(join(project.workDir, 'pid')));
const ended = (project) =>
  until(() =>
    /^\s*(Z|$)/.test(spawnSync('ps', ['-o', 'stat=', '-p', project.read('pid')], { encoding: 'utf8' }).stdout),
  );

test('output is bounded, keeps its end and loses its escapes; there is no input', async () => {
  const script = String.raw`console.log('x'.repeat(9e6)); console.log('\x1b[31mred\x1b[0m\x07', require('fs').readFileSync(0).length, process.env.NODE_TEST_CONTEXT); process.exitCode = 3`;
  const run = start('node a.cjs', { 'a.cjs': script });
  assert.deepEqual(await run.ending, { kind: 'exited', exitCode: 3 });
  assert.ok(statSync(run.outputFile).size < 4.2e6);
  assert.match(readOutput(run.outputFile, 40), /^x+\nred 0 undefined\n$/);
});

for (const command of ['no-such-program-here', 'npm test', 'cargo no-such-command', 'python3 -S -E -m pytest'])
  test(`${command}: not found`, async () =>
    assert.deepEqual(await start(command, { 'package.json': '{}' }).ending, { kind: 'not-found' }));

test('a signal is a kill, also when a shell reports it', posix, async () => {
  for (const command of ['kill -9 $$', `sh -c 'kill -9 $$'; exit $?`])
    assert.deepEqual(await start(command).ending, { kind: 'killed' });
});

test('the time limit ends the command', async () => {
  const run = start('node a.cjs', { 'a.cjs': 'setTimeout(() => {}, 90000)' }, { timeLimitSeconds: 0.1 });
  assert.deepEqual(await run.ending, { kind: 'timed-out' });
});

test('cancelling ends a child that left the process group', posix, async () => {
  const controller = new AbortController();
  const run = start('node parent.cjs', parent(true, ''), { signal: controller.signal });
  await born(run.project);
  controller.abort();
  assert.deepEqual(await run.ending, { kind: 'cancelled' });
  await ended(run.project);
});

test('what a finished command leaves running is ended', posix, async () => {
  const run = start('node parent.cjs', parent(false, 'child.unref()'));
  assert.deepEqual(await run.ending, { kind: 'exited', exitCode: 0 });
  await ended(run.project);
});

test('the tests end when the board itself is killed', posix, async () => {
  const project = at(folder());
  project.write(parent(false, ''));
  const request = {
    command: 'node parent.cjs',
    cwd: project.workDir,
    timeLimitSeconds: 80,
    outputFile: join(project.workDir, 'log'),
  };
  const module = new URL('../../src/proof/command.ts', import.meta.url);
  const script = `import('${module}').then(({ runCommand }) => runCommand(${JSON.stringify(request)}))`;
  const board = spawn(process.execPath, ['--import', 'tsx', '-e', script], { stdio: 'ignore' });
  await born(project);
  board.kill('SIGKILL');
  await ended(project);
});
