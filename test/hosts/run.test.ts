import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { pauseQueue, stopRun } from '../../src/operations/person/runs';
import { runningJobs } from '../../src/runs/jobs/records';
import { namesIn } from '../../src/store/files';
import { leasesIn } from '../../src/store/leases';
import { isAlive } from '../../src/store/lock';
import { until } from '../rig/until';
import {
  FINISH,
  FOR_EVER,
  items,
  outcomes,
  plannedItems,
  PROSE,
  start,
  statusOf,
  worker,
} from '../support/dispatching';
import { CART, planText, Project } from '../support/project';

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
  const [mine, next] = await plannedItems(project, 'Mine', 'Next');
  const unplanned = await project.accepted('Unplanned');
  const dependent = await project.accepted('Dependent');
  project.edit(project.itemFile(dependent), 'status:', `dependsOn: [${next}, ${unplanned}]\nstatus:`);
  await project.approve(dependent);
  const claimed = project.ok('claim', mine).run;
  const run = start(project, ...worker(FINISH).command);
  await until('it to wait', () => run.output().includes(`implementing ${mine}`));
  project.ok('report', claimed, '--summary', 'Done.');
  const result = await run.ended;
  assert.deepEqual([result.state, outcomes(result)], ['waiting-on-dependencies', [`${next} reported`]]);
  assert.match(result.message, new RegExp(dependent));
  assert.deepEqual(result.waiting, [{ item: dependent, title: 'Dependent', text: `It waits on ${unplanned}.` }]);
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
  const run = start(project, '--here', ...command);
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
    ['--here', '--jobs', '2'],
    ['--agent', 'claude'],
    ['--for', 'plan', '--jobs', '0'],
    ['--for', 'plan,deploy'],
  ]) {
    const { code, error } = await start(project, ...flags, '--', 'true').ended;
    assert.deepEqual([code, error.code], [2, 'usage']);
  }
  project.refused('usage', 'run');
  assert.match(project.refused('no-agent', 'run', '--agent', 'claude').next, /gateboard connect claude/);
  const { code, error } = await start(project, '--', 'no-such-agent').ended;
  assert.deepEqual([code, error.code, project.needs(id)], [1, 'no-agent', []]);
});

test('implementers work side by side in trees, but for those that name the same file', async () => {
  const project = Project.create();
  const scoped = (title: string, file: string) =>
    project.planned(title, `${PROSE}\nscope: [${file}, "notes/", "*.txt"]`);
  const ids = [await scoped('One', 'README.md'), await scoped('Two', 'README.md'), await scoped('Three', 'other.md')];
  const { notes } = worker(`const { run, tree } = gateboard('claim', item, '--apart');
    note('seen', JSON.stringify([item, tree, process.cwd(), process.env.PWD, process.env.GATEBOARD_SLOT, process.argv[2]]));
    fs.writeFileSync(item + '.txt', 'Work.');
    waitFor('go');
    gateboard('report', run, '--summary', 'Done.');`);
  project.write('agent.cjs', `require(${JSON.stringify(notes.path('worker.cjs'))});`);
  project.write('agent.sh', `#!/bin/sh\nexec "${process.execPath}" "$@"\n`);
  fs.chmodSync(project.path('agent.sh'), 0o755);
  const run = start(project, '--jobs', '3', '--', './agent.sh', 'agent.cjs');
  const seen = () =>
    (notes.exists('seen') ? notes.read('seen').trim().split('\n') : []).map((line) => JSON.parse(line));
  await until(run.output, () => seen().length === 2);
  const { queue, runs } = await statusOf(project);
  assert.deepEqual(items(queue.dispatchers[0].workers), [ids[0], ids[2]]);
  assert.deepEqual([queue.dispatchers[0].agent, queue.dispatchers[0].jobs, runs.length], ['agent.sh', 3, 2]);
  for (const [, tree, cwd, pwd, , prompt] of seen()) {
    assert.deepEqual([cwd, pwd, cwd.startsWith(project.root)], [tree, tree, false]);
    assert.match(prompt, /apart true/);
  }
  assert.deepEqual(
    seen()
      .map((noted) => noted[4])
      .sort(),
    ['1', '2'],
  );

  const second = await start(project, '--for', 'all', '--', 'true').ended;
  assert.deepEqual([second.code, second.error.code], [1, 'busy']);
  assert.match(second.error.message, new RegExp(`process ${run.child.pid}, since ${queue.dispatchers[0].since}`));
  assert.deepEqual(
    [(await start(project, '--for', 'plan', '--', 'true').ended).state, project.ok('batch').id],
    ['empty', undefined],
  );
  notes.write('go', '');
  assert.deepEqual(items((await run.ended).reported).sort(), ids.toSorted());
  assert.deepEqual(
    fs.readdirSync(project.root).filter((name) => name.endsWith('.txt')),
    [],
  );
});

test('a whole night plans, implements and then verifies, decides nothing, and leaves one summary', async () => {
  const project = Project.create();
  const idea = await project.accepted('Idea');
  const [good, unclear] = await plannedItems(project, 'Good', 'Unclear');
  const { notes, command } = worker(`const run = claim();
    note('order', kind);
    if (kind === 'plan') {
      gateboard('write', run, 'plan', '--text', ${JSON.stringify(planText())});
      gateboard('report', run, '--summary', 'Planned.');
    } else if (kind === 'verify') {
      note('verified', fs.readFileSync('new.md', 'utf8'));
      gateboard('report', run, '--summary', 'Met.', '--verdicts', '[{"verdict": "pass", "why": "Read it."}]');
    } else if (item === '${unclear}') gateboard('hold', run, '--question', 'Which?', '--reason', 'Unclear.');
    else { fs.writeFileSync('new.md', 'New.'); gateboard('report', run, '--summary', 'Done.'); }`);
  const { code, receipts, ...summary } = await start(project, '--for', 'all', ...command).ended;
  assert.deepEqual([notes.read('order'), notes.read('verified')], ['plan\nimplement\nimplement\nverify\n', 'New.\n']);
  assert.deepEqual([code, summary.state, receipts.length], [0, 'waiting-on-you', 4]);
  assert.deepEqual(
    [summary.planned, summary.reported, summary.asking, summary.failed, summary.waiting],
    [
      [{ item: idea, title: 'Idea', text: 'Planned.' }],
      [
        {
          item: good,
          title: 'Good',
          text: 'Done.',
          verdicts: project.item(good).history.state.verifications[0].verdicts,
        },
      ],
      [{ item: unclear, title: 'Unclear', text: 'Which?' }],
      [],
      [],
    ],
  );
  assert.deepEqual(
    [idea, good, unclear].map((id) => project.needs(id)),
    [['plan'], ['review'], ['question']],
  );
  const { queue } = await statusOf(project);
  assert.deepEqual([JSON.parse(JSON.stringify(queue.summary)), queue.dispatchers], [summary, []]);
});
