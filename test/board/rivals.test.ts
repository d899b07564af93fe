import assert from 'node:assert/strict';
import test from 'node:test';
import { rivalsIn } from '../../src/core/log/rivals';
import { chooseReport } from '../../src/operations/person/choose-report';
import { confirmWithoutCommit } from '../../src/operations/person/done';
import { putOnBranch } from '../../src/operations/person/put-on-branch';
import { boardStatus } from '../../src/operations/views/board-status';
import { Agent, type Desk } from '../changes/desk';
import { claimed, historyOf, planned, plus } from '../core/logs';
import { ann, bob, Team } from './team';

const team = new Team();
const annsStart = team.clone();
const id = await annsStart.ready('Twice');
annsStart.commit();
annsStart.git('push', '-q');
const bobsStart = team.clone(bob);

async function implement(desk: Desk, name: string) {
  const agent = await new Agent(desk, id).claim();
  await agent.write(`src/${name}.txt`, `${name}\n`);
  await agent.report(`The way of ${name}.`);
  desk.git('add', '.gateboard');
  desk.git('commit', '-qm', 'The board');
  return agent.run;
}

const [annsRun, bobsRun] = [await implement(annsStart, 'ann'), await implement(bobsStart, 'bob')];
const pull = (desk: Desk, from: Desk) => desk.git('pull', '-q', '--no-rebase', '--no-edit', from.root, 'main');
pull(annsStart, bobsStart);
const copyOf = (desk: Desk) => Object.assign(desk.copy(), { person: desk.person });

test('the card shows both reports, and nothing is confirmed, landed or verified until one is chosen', async () => {
  const desk = copyOf(annsStart);
  const { rivals, review, change } = await desk.detail(id);
  assert.deepEqual(
    rivals.map(({ by, summary, files, isOwn }) => [by, summary, files, isOwn]),
    [
      ['Agent', 'The way of ann.', ['src/ann.txt'], true],
      ['Agent', 'The way of bob.', ['src/bob.txt'], false],
    ],
  );
  assert.deepEqual([desk.needs(id), review, change], [['rivals'], undefined, undefined]);
  await desk.refuses('conflict', id, () => desk.land(id, { anyway: ['unreported'] }));
  await desk.refuses('conflict', id, () => confirmWithoutCommit(desk.board, ann, desk.card(id)));
  await desk.refuses('conflict', id, () => putOnBranch(desk.board, id));
  await desk.refuses('conflict', id, () => desk.tool('claim', { id, for: 'verify' }));
  await desk.refuses('no-conflict', id, () => chooseReport(desk.board, ann, desk.card(id), 'RUN-OTHER'));
  desk.refused('conflict', 'review', id);

  await chooseReport(desk.board, ann, desk.card(id), annsRun);
  assert.deepEqual([desk.needs(id), (await desk.detail(id)).change.files], [['review'], ['src/ann.txt']]);
  await desk.land(id);
  assert.deepEqual(desk.committed(), ['src/ann.txt']);
  assert.equal(desk.git('log', '-1', '--format=%b'), `The way of ann.\n\nGateboard-Item: ${id}`);

  const bobs = copyOf(bobsStart);
  pull(bobs, desk);
  const { notices } = await boardStatus(bobs.board, await bobs.catalog(), true);
  assert.deepEqual(
    notices.map(({ kind, files, passedOver }) => [kind, files, passedOver]),
    [['left-behind', ['src/bob.txt'], true]],
  );
});

test('the change of a report that is passed over leaves the checkout, and neither lands nor is built on', async () => {
  const desk = copyOf(annsStart);
  await chooseReport(desk.board, ann, desk.card(id), bobsRun);
  const { review, change } = await desk.detail(id);
  assert.deepEqual(
    [review.report.summary, review.files.map(({ path }) => path), change, desk.status()],
    ['The way of bob.', ['src/bob.txt'], undefined, []],
  );
  desk.commit('The choice');
  const [bobs, again] = [copyOf(bobsStart), copyOf(desk)];
  await desk.land(id);
  assert.deepEqual(desk.committed(), []);

  pull(bobs, again);
  await bobs.land(id);
  assert.deepEqual(bobs.committed(), ['src/bob.txt']);

  await again.sendBack(id);
  await new Agent(again, id).claim();
  assert.deepEqual([again.status(), again.work(id).paths], [[], []]);
});

const start = planned();
const reported = (run: string, from = start) => {
  const tested = plus(claimed(from, run), 'tested', { run, outcome: 'red', ms: 1, tree: run });
  return plus(tested, 'reported', { run, summary: run });
};
const rivalsOf = (lines: string[]) =>
  rivalsIn(historyOf(lines).state)
    .map(({ run }) => run)
    .sort();

test('tests and verdicts go with the report that is chosen, and two different choices disagree', () => {
  const verifying = plus(reported('A'), 'claimed', { run: 'V', for: 'verify' });
  const both = [...plus(verifying, 'reported', { run: 'V', summary: 'Of A' }), ...reported('B')];
  const [forA, forB] = ['AB', 'BA'].map(([run, other]) => plus(both, 'chosen', { run, over: [other] }));
  const facts = ({ report, red, lastTest, verifications }) => [report.run, red.run, lastTest.run, verifications.length];
  assert.deepEqual(facts(historyOf(forA).state), ['A', 'A', 'A', 1]);
  assert.deepEqual(facts(historyOf(forB).state), ['B', 'B', 'B', 0]);
  assert.equal(historyOf([...forA, ...forB]).state.conflict.length, 2);
});

test('a withdrawn report is no rival, and hides none', () => {
  // The order of two branches follows from their ids, so several pairs are tried.
  for (const run of ['B', 'C', 'D', 'E', 'F', 'G']) {
    const again = reported('A2', plus(reported('A'), 'withdrawn', { reason: 'Conflicts' }));
    assert.deepEqual([rivalsOf(again), rivalsOf([...again, ...reported(run)])], [[], ['A2', run]]);
  }
});

test('a log with two reports and a later decision reads as it did, and Undo brings the rivals back', () => {
  const both = [...reported('A'), ...reported('B')];
  for (const to of ['done', 'planned', 'dropped']) {
    const decided = plus(both, 'moved', { to });
    assert.deepEqual([historyOf(decided).state.status, rivalsOf(decided)], [to, []]);
    assert.deepEqual(rivalsOf(plus(decided, 'undone', { decision: historyOf(decided).heads[0] })), ['A', 'B']);
  }
});
