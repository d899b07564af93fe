// `EVERY_POINT=1` kills at each point in turn, where the usual run takes a seeded sample.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import test, { after } from 'node:test';
import { isDeepStrictEqual } from 'node:util';
import fc from 'fast-check';
import { checkBoard } from '../../src/operations/check';
import { moveChange } from '../../src/operations/person/change';
import { putOnBranch } from '../../src/operations/person/put-on-branch';
import { changeBoard } from '../../src/runs/transaction';
import { followBranches } from '../../src/runs/pull/follow';
import { scratchFolder } from '../support/project';
import { quickToStart } from '../support/quick-start';
import { rounds } from '../support/soak';
import { Desk, FILES, KEY } from './desk';
import { perform, type Task } from './performing';

const program = quickToStart(path.join(import.meta.dirname, 'victim.ts'));

function startVictim() {
  const child = spawn(process.execPath, [program], { detached: true, stdio: ['pipe', 'pipe', 'inherit'] });
  return { child, ended: Promise.all([text(child.stdout), once(child, 'close')]) };
}

let upcoming = startVictim();
after(() => upcoming.child.kill());

/** Gives the points that it passed, or nothing where it was killed. */
async function inVictim(task: Task, point = 0, inTheMiddle = false): Promise<string[] | undefined> {
  const { child, ended } = upcoming;
  upcoming = startVictim();
  child.stdin.end(`${JSON.stringify({ ...task, point, inTheMiddle })}\n`);
  const [output, [code, signal]] = await ended;
  assert.ok(code === 0 || signal === 'SIGKILL');
  return signal ? undefined : JSON.parse(output);
}

/** A live run that has edited, created and deleted files, among staged, dirty and new work of the person's. */
async function working() {
  const desk = Desk.with({ ...FILES, 'src/old/gone.txt': 'gone\n' });
  const agent = await desk.begin();
  await agent.shell('rm -r src/old');
  await agent.edit('src/a.txt', 'a2\n', 'agent\n');
  await agent.write('src/new/one.txt', 'one\n');
  await agent.edit('src/b.txt', 'b2\n', 'agent\n');
  desk.edit('src/a.txt', 'a11\n', 'dirty\n');
  desk.write('NOTES.md', 'staged\n');
  desk.git('add', 'NOTES.md');
  desk.append('NOTES.md', 'dirty\n');
  desk.write('src/draft.txt', 'draft\n');
  const live = desk.copy();
  await agent.report();
  const reported = desk.copy();
  const proposing = desk.copy();
  proposing.git('remote', 'add', 'origin', scratchFolder());
  const away = proposing.copy();
  await putOnBranch(away.board, agent.id);
  await moveChange(desk.board, agent.id, 'set-aside');
  desk.git('add', 'src/a.txt');
  return { id: agent.id, live, reported, proposing, away, aside: desk };
}

const { id, ...starts } = await working();
const taskOf = (verb: Task['verb'], { root }: Desk): Task => ({ verb, root, id, key: KEY });

function stateOf(desk: Desk) {
  const { change, site, live, landed, trouble } = desk.work(id);
  const { away, texts, history } = desk.item(id);
  const { trail, status, runs } = history.state;
  const isCode = (line: string) => !line.includes('.gateboard/');
  const changed = desk.git('status', '--porcelain=v2', '-uall').split('\n');
  const commits = desk.git('log', '--branches', '--topo-order', '--format=%s', '--raw', '--no-abbrev').split('\n');
  return {
    files: desk.files(),
    index: changed.map((line) => (isCode(line) ? line : line.replace(/ [0-9a-f]{40}/g, ''))),
    branch: commits.filter(isCode),
    log: [status, runs.length, ...trail.map(({ type }) => type)],
    mirror: /^status: .*/m.exec(texts.item!)?.[0],
    away,
    // A live run's change is saved whenever somebody looks.
    work: { change: !live && change, lies: !live && site?.paths, landed: Boolean(landed), trouble },
  };
}

function leftovers(desk: Desk) {
  const all = fs.readdirSync(desk.root, { recursive: true, encoding: 'utf8' });
  return all.filter((file) => (file.startsWith('.git/') ? file === '.git/index.lock' : /\.tmp$/.test(file)));
}

/** Gives whether the kill came too early for anything to have changed. */
async function requireWhole(desk: Desk, verb: Task['verb'], before: object, finished: object) {
  await changeBoard(desk.board, () => {});
  await followBranches(desk.board);
  const state = stateOf(desk);
  const isBefore = isDeepStrictEqual(state, before);
  assert.deepEqual(leftovers(desk), []);
  if (isBefore) await perform(taskOf(verb, desk));
  assert.deepEqual(isBefore ? stateOf(desk) : state, finished);
  assert.deepEqual(checkBoard(desk.board).problems, []);
  return isBefore;
}

async function undisturbed(verb: Task['verb'], start: Desk) {
  const desk = start.copy();
  const points = (await inVictim(taskOf(verb, desk)))!;
  const [before, finished] = [stateOf(start), stateOf(desk)];
  assert.notDeepEqual(before, finished);
  assert.match(desk.read('src/a.txt'), /dirty/);
  assert.deepEqual([desk.show(':NOTES.md'), desk.read('NOTES.md')], ['staged\n', 'staged\ndirty\n']);
  return { points, before, finished };
}

const PHASES = [
  ['saving a change', 'release', starts.live, rounds(9, 30)],
  ['setting it aside', 'set-aside', starts.reported, rounds(8, 25)],
  ['bringing it back', 'bring-back', starts.aside, rounds(8, 25)],
  ['dropping it', 'drop', starts.reported, rounds(9, 30)],
  ['landing it from the checkout', 'land', starts.reported, rounds(12, 40)],
  ['landing it from its ref', 'land', starts.aside, rounds(14, 50)],
  ['committing the board', 'commit-board', starts.reported, 9],
  ['putting it on a branch', 'put', starts.proposing, 9],
  ['confirming it on its branch', 'land', starts.away, 5],
  ['bringing it from its branch', 'bring-back', starts.away, 5],
] as const;

for (const [phase, verb, start, kills] of PHASES) {
  test(`${kills} kills while ${phase} leave the state from before or after, and a retry finishes`, async (t) => {
    const { points, before, finished } = await undisturbed(verb, start);
    // Most of the gits only read, so two kills in three come at a write.
    const sample = (kind: string, numRuns: number) => {
      const all = [...points.keys()].filter((at) => points[at] === kind).map((at) => at + 1);
      const order = fc.sample(fc.shuffledSubarray(all, { minLength: all.length }), { seed: 20270102, numRuns: 1 })[0]!;
      const chosen = Array.from({ length: process.env.EVERY_POINT ? all.length : numRuns }, (_, at) => at);
      return chosen.map((at) => [order[at % all.length]!, (at + Math.floor(at / all.length)) % 2 === 1] as const);
    };
    const ends = [points.indexOf('write'), points.lastIndexOf('write')].map((at) => [at + 1, true] as const);
    const gits = Math.floor(kills / 3);
    const tally = { before: 0, after: 0 };
    for (const [point, inTheMiddle] of [
      ...ends,
      ...sample('git', gits),
      ...sample('write', kills - gits - ends.length),
    ]) {
      const desk = start.copy();
      const where = `point ${point} of ${points.length}, a ${points[point - 1]}`;
      assert.equal(await inVictim(taskOf(verb, desk), point, inTheMiddle), undefined, `it outlived ${where}`);
      const isBefore = await requireWhole(desk, verb, before, finished).catch((error) => {
        throw new Error(`After a kill at ${where}: ${error.message}`, { cause: error });
      });
      tally[isBefore ? 'before' : 'after']++;
    }
    t.diagnostic(
      `${tally.before} left the state from before and ${tally.after} from after, of ${points.length} points`,
    );
    assert.ok(tally.before > 0 && tally.after > 0 && tally.before + tally.after >= kills);
  });
}

for (const hook of ['pre-commit', 'post-commit']) {
  test(`a kill of the whole process group from a ${hook} hook leaves a landing whole`, async () => {
    for (const start of [starts.reported, starts.aside]) {
      const { before, finished } = await undisturbed('land', start);
      const desk = start.copy();
      desk.hook(hook, '[ -z "$VICTIM" ] || kill -KILL "-$VICTIM"');
      assert.equal(await inVictim(taskOf('land', desk)), undefined);
      assert.equal(await requireWhole(desk, 'land', before, finished), hook === 'pre-commit');
      assert.equal(desk.git('worktree', 'list', '--porcelain').match(/^branch /gm)?.length, 1);
    }
  });
}
