import assert from 'node:assert/strict';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { pauseQueue, stopRun } from '../../src/operations/person/runs';
import { runningJobs } from '../../src/runs/jobs/job';
import { namesIn } from '../../src/store/files';
import { leasesIn } from '../../src/store/leases';
import { isAlive } from '../../src/store/lock';
import { startGroup } from '../rig/process-group';
import { until } from '../rig/until';
import { CART, CLI, Project } from '../support/project';

const PROSE = 'tdd: none';
const FINISH = `gateboard('report', claim(), '--summary', 'Done.');`;
const FOR_EVER = `note('pid', process.pid); setInterval(() => {}, 1000);`;

/** A worker that runs `body`. It talks with the test through files in `notes`. */
function worker(body: string) {
  const notes = new Project();
  notes.write(
    'worker.cjs',
    `const fs = require('node:fs');
    const { GATEBOARD_ITEM: item, GATEBOARD_FOR: kind } = process.env;
    const gateboard = (...args) =>
      JSON.parse(require('node:child_process').spawnSync(process.execPath, [${JSON.stringify(CLI)}, ...args, '--json']).stdout);
    const claim = (id = item) => gateboard('claim', id, '--for', kind).run;
    const note = (name, value = '') => fs.appendFileSync(__dirname + '/' + name, value + '\\n');
    const waitFor = (name) => {
      while (!fs.existsSync(__dirname + '/' + name)) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20);
    };
    ${body}`,
  );
  const noted = (name: string) => until(name, () => notes.exists(name) && notes.read(name));
  return { notes, noted, command: ['--', process.execPath, notes.path('worker.cjs')] };
}

function start(project: Project, ...args: string[]) {
  const group = startGroup(process.execPath, [CLI, 'run', '--json', ...args], project.root, process.env);
  let stdout = '';
  group.child.stdout.on('data', (text) => (stdout += text));
  const ended = once(group.child, 'close').then(([code]) => ({ code, ...JSON.parse(stdout) }));
  return { ...group, ended };
}

const outcomes = ({ receipts }) => receipts.map(({ item, outcome }) => `${item} ${outcome}`);

test('each item gets a process and a prompt of its own, and one approved later joins', async () => {
  const project = Project.create();
  const first = await project.planned('Red \x1b[31m title', PROSE);
  const { notes, noted, command } = worker(`note('args', process.argv.slice(2).join('|')); waitFor('go'); ${FINISH}`);
  const run = start(project, ...command, '--ask={prompt}', '$HOME; x');
  await noted('args');
  const later = await project.planned('Later', PROSE);
  notes.write('go', '');
  const result = await run.ended;
  assert.deepEqual(
    [result.code, result.state, outcomes(result)],
    [0, 'empty', [`${first} reported`, `${later} reported`]],
  );
  assert.match(
    notes.read('args'),
    new RegExp(`^--ask=Item .*${first}.*\\|\\$HOME; x\n--ask=Item .*${later}.*\\|\\$HOME; x\n$`),
  );
  assert.match(run.output(), new RegExp(`${first} started`));
  assert.ok(!run.output().includes('\x1b'));
});

test('a worker without a receipt fails, twice makes the item wait, and the next item still runs', async () => {
  const project = Project.create();
  const [silent, crashing, good] = [
    await project.planned('Silent', PROSE),
    await project.planned('Crashing', PROSE),
    await project.planned('Good', PROSE),
  ];
  const { command } = worker(`
    if (item === '${crashing}') { claim(); console.error('Out of credit'); process.exit(3); }
    if (item === '${good}') ${FINISH}`);
  const result = await start(project, ...command).ended;
  assert.deepEqual(outcomes(result), [
    ...[silent, silent, crashing, crashing].map((id) => `${id} failed`),
    `${good} reported`,
  ]);
  assert.equal(result.state, 'waiting-on-you');
  assert.match(result.receipts[2].summary, /exited with code 3/);
  assert.equal(fs.readFileSync(result.receipts[2].log, 'utf8'), 'Out of credit\n');
  assert.deepEqual([project.needs(silent), project.needs(crashing)], [['failed'], ['failed']]);
  assert.deepEqual((await start(project, ...command).ended).receipts, []);
});

test("a worker's log outlasts the item's test runs", async () => {
  const project = Project.create();
  await project.planned('Tested', 'tdd: green');
  const { command } = worker(`gateboard('test', claim()); console.error('Out of credit');`);
  const { receipts } = await start(project, ...command).ended;
  assert.deepEqual(
    receipts.map(({ log }) => fs.readFileSync(log, 'utf8')),
    ['Out of credit\n', 'Out of credit\n'],
  );
});

test('a worker that claims another item leaves no run, and one that somebody else claimed first is left alone', async () => {
  const project = Project.create();
  const [given, other] = [await project.accepted('Given'), await project.accepted('Other')];
  const { notes, noted, command } = worker(`note('up'); waitFor('go'); claim('${other}');`);
  const run = start(project, '--for', 'plan', ...command);
  await noted('up');
  const mine = project.ok('claim', given, '--for', 'plan').run;
  notes.write('go', '');
  assert.deepEqual(outcomes(await run.ended), [`${other} failed`, `${other} failed`]);
  assert.deepEqual(
    leasesIn(project.board, 'live').map((lease) => lease.run),
    [mine],
  );
});

test('plans run side by side, and no more than --jobs at once', async () => {
  const project = Project.create();
  const ids = [await project.accepted('One'), await project.accepted('Two'), await project.accepted('Three')];
  const { notes, command } = worker(
    `const run = claim(); waitFor('go'); gateboard('hold', run, '--question', 'Which?', '--reason', 'Unclear.');`,
  );
  const run = start(project, '--for', 'plan', '--jobs', '2', ...command);
  await until('two plans', () => leasesIn(project.board, 'live').length === 2);
  assert.equal(run.output().match(/ started /g).length, 2);
  notes.write('go', '');
  assert.deepEqual(outcomes(await run.ended).sort(), ids.map((id) => `${id} blocked`).sort());
});

test('it waits for another implementation, and ends by naming the dependencies that it waits on', async () => {
  const project = Project.create();
  const [mine, next] = [await project.planned('Mine', PROSE), await project.planned('Next', PROSE)];
  const dependent = await project.accepted('Dependent');
  project.edit(project.itemFile(dependent), 'status:', `dependsOn: [${next}]\nstatus:`);
  await project.approve(dependent);
  const claimed = project.ok('claim', mine).run;
  const run = start(project, ...worker(FINISH).command);
  await until('it to wait', () => run.output().includes(`implementing ${mine}`));
  project.ok('report', claimed, '--summary', 'Done.');
  const result = await run.ended;
  assert.deepEqual([result.state, outcomes(result)], ['waiting-on-dependencies', [`${next} reported`]]);
  assert.match(result.message, new RegExp(dependent));
});

test('Pause lets the worker finish, and Stop ends its process and the queue', async () => {
  const project = Project.create();
  const [first, second] = [await project.planned('First', PROSE), await project.planned('Second', PROSE)];
  const slow = worker(`note('up'); waitFor('go'); ${FINISH}`);
  const pausing = start(project, ...slow.command);
  await slow.noted('up');
  await pauseQueue(project.board, true);
  slow.notes.write('go', '');
  const paused = await pausing.ended;
  assert.deepEqual([paused.state, outcomes(paused)], ['paused', [`${first} reported`]]);

  await pauseQueue(project.board, false);
  const endless = worker(`claim(); ${FOR_EVER}`);
  const stopping = start(project, ...endless.command);
  const pid = Number(await endless.noted('pid'));
  await stopRun(project.board, project.person, second, leasesIn(project.board, 'live')[0].run);
  const stopped = await stopping.ended;
  assert.deepEqual([stopped.state, outcomes(stopped), isAlive(pid)], ['paused', [`${second} failed`], false]);
});

test('Ctrl+C leaves no worker, test process, lock or run', async () => {
  const slowTests = `import fs from 'node:fs';\nfs.writeFileSync('.git/tests.pid', String(process.pid));\nsetInterval(() => {}, 1000);\n`;
  const project = Project.create({ ...CART, 'slow.js': slowTests }, { init: ['--test', 'node slow.js'] });
  const id = await project.planned('Slow');
  const { noted, command } = worker(`gateboard('test', claim(), '--seconds', '0'); ${FOR_EVER}`);
  const run = start(project, ...command);
  const pids = [
    await noted('pid'),
    await until('the tests', () => project.exists('.git/tests.pid') && project.read('.git/tests.pid')),
    runningJobs(project.board)[0].pid,
  ];
  process.kill(-run.child.pid, 'SIGINT');
  const result = await run.ended;
  assert.deepEqual([result.code, result.state, outcomes(result)], [1, 'interrupted', [`${id} failed`]]);
  assert.deepEqual(
    [
      leasesIn(project.board, 'live'),
      namesIn(path.join(project.board.localDir, 'locks')),
      runningJobs(project.board)[0],
    ],
    [[], [], undefined],
  );
  await until('the ended processes to be reaped', () => !pids.map(Number).some(isAlive));
  assert.equal(project.card(id).readyFor, 'implement');
});

test('wrong usage and a missing agent fail no item', async () => {
  const project = Project.create();
  const id = await project.planned('Untouched', PROSE);
  for (const flags of [
    ['--jobs', '2'],
    ['--for', 'plan', '--jobs', '0'],
    ['--for', 'deploy'],
  ]) {
    const { code, error } = await start(project, ...flags, '--', 'true').ended;
    assert.deepEqual([code, error.code], [2, 'usage']);
  }
  project.refused('usage', 'run');
  const { code, error } = await start(project, '--', 'no-such-agent').ended;
  assert.deepEqual([code, error.code, project.needs(id)], [1, 'no-agent', []]);
});

test('a reported item is verified once, and a worker that never claims is not tried for ever', async () => {
  const project = Project.create();
  const [checked, skipped] = [await project.planned('Checked', PROSE), await project.planned('Skipped', PROSE)];
  await start(project, ...worker(FINISH).command).ended;
  const { command } = worker(`if (item === '${checked}')
    gateboard('report', claim(), '--summary', 'Met.', '--verdicts', '[{"verdict": "pass", "why": "Read it."}]');`);
  const result = await start(project, '--for', 'verify', '--jobs', '2', ...command).ended;
  assert.deepEqual(outcomes(result).sort(), [`${checked} reported`, `${skipped} failed`, `${skipped} failed`].sort());
  assert.equal(result.state, 'waiting-on-you');
});
