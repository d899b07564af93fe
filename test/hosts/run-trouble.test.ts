// These spend most of their time in the scheduler's own waits, so they run side by side.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { describe, test } from 'node:test';
import { MiB } from '../../src/core/text';
import { describeSummary } from '../../src/core/wording/dispatching';
import { dispatcherViews, endWorker } from '../../src/runs/scheduler/control';
import { leasesIn } from '../../src/store/leases';
import { DAY_MS, localPath } from '../../src/store/local-state';
import { isAlive } from '../../src/store/lock';
import { until } from '../rig/until';
import { FINISH, FOR_EVER, items, outcomes, plannedItems, start, statusOf, worker } from '../support/dispatching';
import { Project } from '../support/project';

const CONFIG = '.gateboard/config.yml';
const started = (output: string) => [...output.matchAll(/^(\S+) started/gm)].map(([, id]) => id);

describe('a queue in trouble', { concurrency: true }, () => {
  test('an outage fails no item, and ends with the last words of the agent', async () => {
    const project = Project.create();
    const ids = await plannedItems(project, 'One', 'Two', 'Three');
    const token = ['ghp', 'wWPw5k4aXcaT4fNP0UcnZwJUVFk6LO0pINUx'].join('_');
    const says = `printf '\\033[31mNot logged in\\033[0m\\a with ${token}\\n' >&2; exit 1`;
    const run = start(project, '--jobs', '2', '--', 'sh', '-c', says);
    const result = await run.ended;
    assert.deepEqual([result.code, result.state, result.receipts], [1, 'outage', []]);
    assert.deepEqual([started(run.output()).slice(0, 3), started(run.output()).length], [ids, 5]);
    assert.equal(result.lastWords, 'Not logged in with [secret]');
    assert.ok(!run.output().includes(token));
    assert.deepEqual([items(result.waiting), ids.flatMap((id) => project.needs(id))], [ids, []]);
    assert.match(describeSummary((await statusOf(project)).queue.summary), /last words:\n> Not logged in/);
  });

  test('workers that claim and die, one after the other, take no item out of the queue', async () => {
    const project = Project.create();
    const ids = await plannedItems(project, 'One', 'Two', 'Three', 'Four', 'Five');
    const result = await start(project, '--here', ...worker(`claim(); console.log('Limit reached');`).command).ended;
    assert.deepEqual([result.code, result.state, result.lastWords], [1, 'outage', 'Limit reached']);
    assert.deepEqual([items(result.failed), items(result.waiting)], [ids.slice(0, 4), ids.slice(4)]);
    assert.deepEqual(new Set(ids.map((id) => project.card(id).readyFor)), new Set(['implement']));
  });

  test('an item that is never claimed, or that kills its workers, stops no other', async () => {
    const project = Project.create();
    const [silent, crashing, good] = await plannedItems(project, 'Silent', 'Crashing', 'Good');
    const { command } = worker(`
      if (item === '${crashing}') { claim(); console.error('Out of memory'); process.exit(3); }
      if (item === '${good}') ${FINISH}`);
    const result = await start(project, ...command).ended;
    assert.deepEqual(outcomes(result), [`${crashing} failed`, `${good} reported`, `${crashing} failed`]);
    assert.deepEqual([result.code, result.state, items(result.waiting)], [0, 'waiting-on-you', [silent]]);
    assert.match(result.failed[0].text, /exited with code 3/);
    assert.equal(fs.readFileSync(result.failed[0].log, 'utf8'), 'Out of memory\n');
    assert.deepEqual([project.needs(silent), project.needs(crashing)], [[], ['failed']]);
  });

  test('a worker that lingers after its report holds nothing up, and a hang-up ends nothing', async () => {
    const project = Project.create();
    const [first, second] = await plannedItems(project, 'First', 'Second');
    const { noted, command } = worker(`${FINISH} if (item === '${first}') { ${FOR_EVER} }`);
    const run = start(project, ...command);
    const pid = Number(await noted('pid'));
    run.child.stderr.destroy();
    run.child.kill('SIGHUP');
    const result = await run.ended;
    assert.deepEqual([result.code, outcomes(result)], [0, [`${first} reported`, `${second} reported`]]);
    assert.equal(isAlive(pid), false);
  });

  test('a worker that goes silent is ended after workerTime', async () => {
    const project = Project.create();
    project.edit(CONFIG, /^workerTime:.*/m, 'workerTime: 2');
    const [id] = await plannedItems(project, 'Hangs');
    const [, node, script] = worker('claim();').command;
    const talksUntilClaimed = 'while echo busy; do sleep 0.2; done & "$0" "$1"; kill $!; sleep 600';
    const result = await start(project, '--', 'sh', '-c', talksUntilClaimed, node, script).ended;
    assert.deepEqual(outcomes(result), [`${id} failed`, `${id} failed`]);
    assert.match(result.failed[0].text, /no sign of life for 2 seconds/);
  });

  test('workers die with a killed dispatcher, and the next look at the board fails their runs and saves their work', async () => {
    const project = Project.create();
    const [id] = await plannedItems(project, 'Half');
    const { noted, command } = worker(`claim(); fs.writeFileSync('half.md', 'Half.'); ${FOR_EVER}`);
    const run = start(project, ...command);
    const pid = Number(await noted('pid'));
    run.child.kill('SIGKILL');
    await run.ended;
    await until('the worker to die', () => !isAlive(pid));
    const { runs, receipts, queue } = await statusOf(project);
    assert.deepEqual([runs, queue.dispatchers, queue.summary.state], [[], [], 'interrupted']);
    assert.deepEqual([receipts[0].summary, items(queue.summary.failed)], ['Its dispatcher was killed.', [id]]);
    assert.ok(fs.existsSync(receipts[0].log));
    assert.deepEqual([(await project.detail(id)).change.files, project.card(id).readyFor], [['half.md'], 'implement']);
  });

  test('one worker can be ended before its claim, and the whole queue by a request', async () => {
    const project = Project.create();
    const [first, second] = await plannedItems(project, 'First', 'Second');
    const { noted, command } = worker(`if (item === '${second}') claim(); ${FOR_EVER}`);
    const run = start(project, ...command);
    const pid = Number(await noted('pid'));
    endWorker(project.board, dispatcherViews(project.board)[0].workers[0].mark);
    await until('the next claim', () => leasesIn(project.board, 'live').length);
    assert.equal(isAlive(pid), false);
    assert.deepEqual((await project.start('run', '--stop')).stopped, [run.child.pid]);
    const result = await run.ended;
    assert.deepEqual([result.code, result.state, outcomes(result)], [1, 'interrupted', [`${second} failed`]]);
    assert.deepEqual([result.waiting[0].text, project.needs(first)], ['You ended its worker.', []]);
  });

  test('a failing setup fails no item and names --here, whose log is private, capped and pruned', async () => {
    const project = Project.create();
    project.edit(CONFIG, /^setup:.*/m, 'setup: echo No registry; exit 1');
    const [id] = await plannedItems(project, 'Loud');
    const { command } = worker(`${FINISH}
      require('node:child_process').execSync('yes flood | head -c 50000000; echo The end', { stdio: 'inherit' });`);
    const { code, error } = await start(project, ...command).ended;
    assert.deepEqual([code, error.code, project.needs(id)], [1, 'setup-failed', []]);
    assert.match(`${error.message} ${error.next}`, /No registry.*--here/s);
    assert.deepEqual((await statusOf(project)).queue.summary.error, error);

    const folder = localPath(project.board, 'workerLog');
    fs.mkdirSync(folder, { recursive: true });
    for (let hours = 1; hours < 220; hours++) {
      const file = path.join(folder, `${hours}.log`);
      const at = new Date(Date.now() - (hours === 1 ? 31 * DAY_MS : hours * 3_600_000));
      fs.writeFileSync(file, '');
      fs.utimesSync(file, at, at);
    }
    const [{ log }] = (await start(project, '--here', ...command).ended).receipts;
    const kept = fs.readFileSync(log, 'utf8');
    assert.ok(kept.length <= 2 * MiB && kept.startsWith('[Earlier output') && kept.endsWith('The end\n'));
    assert.deepEqual([fs.statSync(log).mode & 0o777, fs.statSync(folder).mode & 0o777], [0o600, 0o700]);
    const names = fs.readdirSync(folder);
    assert.deepEqual(
      [names.length, ...['1.log', '2.log', '219.log'].map((name) => names.includes(name))],
      [200, false, true, false],
    );
  });
});
