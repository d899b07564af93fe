import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import fc from 'fast-check';
import { checkBoard } from '../../src/operations/check';
import { requeue, stopRun } from '../../src/operations/person/runs';
import { changeBoard } from '../../src/runs/transaction';
import { namesIn } from '../../src/store/files';
import { leasesIn } from '../../src/store/leases';
import { CLI, Project } from '../support/project';
import { rounds } from '../support/soak';
import { startWriter } from './writers';

const KILLS = rounds(50, 200);

test(`${KILLS} kills at random points lose no acknowledged write, break no file and block nobody`, async (t) => {
  const project = Project.create();
  let midWrite = 0;
  let acknowledged = 0;
  let [toggled, worked] = ['', ''];
  let upcoming = startWriter(project);
  t.after(async () => (await upcoming).kill());
  // Only about half of the kills find the lock held, and the clock moves a few, so it goes on until enough have.
  const isEnough = () => midWrite > KILLS / 2 && acknowledged > KILLS / 2;
  for (const [round, changes] of fc
    .sample(fc.integer({ min: 1, max: 60 }), { seed: 20270105, numRuns: KILLS * 2, unbiased: true })
    .entries()) {
    if (round >= KILLS && isEnough()) break;
    // Fresh items keep the logs short.
    if (round % 20 === 0)
      [toggled, worked] = [await project.accepted('Toggled'), await project.planned('Worked', 'tdd: none')];
    const writer = await upcoming;
    upcoming = startWriter(project);
    const holds = (id: string, text: string) => () => project.read(project.itemFile(id, 'log.jsonl')).includes(text);
    const expected: (() => unknown)[] = [];
    const ask = async (verb: string, input: object, check: (reply) => () => unknown) => {
      const reply = await writer.ask(verb, input);
      assert.equal(reply?.error, undefined);
      if (reply) expected.push(check(reply));
      return reply;
    };
    const jobs = [
      () =>
        ask(
          'submit',
          { title: 'New' },
          ({ id }) =>
            () =>
              project.card(id).title === 'New',
        ),
      () =>
        ask(
          'toggle',
          { id: toggled },
          ({ decision }) =>
            () =>
              project.item(toggled).history.state.trail.some(({ id }) => id === decision),
        ),
      async () => {
        const claim = await ask('claim', { id: worked }, ({ run }) => holds(worked, run));
        return (
          claim &&
          ask('release', { run: claim.run, reason: `After ${claim.run}` }, () => holds(worked, `After ${claim.run}`))
        );
      },
    ];
    await writer.ask('die', { changes });
    for (let job = round; await jobs[job % 3]!(); job++);
    await writer.kill();
    if (namesIn(path.join(project.board.localDir, 'locks', 'board')).length) midWrite++;

    acknowledged += expected.length;
    for (const check of expected) assert.ok(check());
    for (const id of [toggled, worked])
      assert.deepEqual([project.card(id).problems, project.card(id).proposal], [[], undefined]);
    const live = await changeBoard(project.board, () => leasesIn(project.board, 'live').map(({ run }) => run));
    assert.deepEqual(
      live,
      project.card(worked).runs.map(({ run }) => run),
      'the lease and the log agree',
    );
    for (const run of live) await stopRun(project.board, project.person, worked, run);
    if (live.length) await requeue(project.board, project.person, project.card(worked));
  }
  assert.deepEqual(checkBoard(project.board).problems, []);
  t.diagnostic(`${midWrite} kills came with the lock held, among ${acknowledged} acknowledged writes`);
  assert.ok(isEnough());
});

test('a disk that fills in the middle of a write leaves the state from before, and says so', async () => {
  const project = Project.create();
  const id = await project.planned('Count', 'tdd: none');
  const { run } = project.ok('claim', id);
  // A limit on file size makes writes short and then fail, as a full disk does, and needs no rights to mount one.
  const whenFull = (...args: string[]) =>
    JSON.parse(
      spawnSync('sh', ['-c', 'trap "" XFSZ; ulimit -f 16; exec "$@"', 'sh', process.execPath, CLI, ...args, '--json'], {
        cwd: project.root,
        encoding: 'utf8',
      }).stdout,
    );
  project.commit();
  const long = '長'.repeat(15_000);
  for (const args of [
    ['submit', 'Big', '--body', long],
    ['report', run, '--summary', long],
    ['write', run, 'progress', '--text', long],
  ]) {
    assert.equal(whenFull(...args).error.code, 'disk-full');
    assert.equal(project.git('status', '--porcelain', '--ignored'), '');
  }
  assert.deepEqual(fs.readdirSync(project.path('.gateboard/items')), [id]);
  project.ok('report', run, '--summary', long);
});
