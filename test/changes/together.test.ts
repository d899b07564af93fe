// What the person is shown before a decision, and several decisions on one sheet.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import { canonical, sha256 } from '../../src/core/hash';
import { approveTogether, planAgain, revise } from '../../src/operations/person/approve';
import { cancelHold } from '../../src/operations/person/holds';
import { undo } from '../../src/operations/person/move';
import { confirmTogether } from '../../src/operations/person/together';
import { approvalsOf, reviewsToConfirm } from '../../src/operations/views/together';
import { localPath } from '../../src/store/local-state';
import { newPrivateKey, personWith } from '../../src/store/seals';
import { Agent, Desk } from './desk';
import { askWhilePlanning, greenPlan, plan } from './planner';

const statuses = (desk: Desk, ...ids: string[]) => ids.map((id) => desk.card(id).status);
const sheet = async (desk: Desk, id: string) => (await desk.detail(id)).approval!;
const changedLines = ({ since }) =>
  since.diffs.flatMap(({ part, hunks }) =>
    hunks.flat().flatMap(({ kind, text }) => (kind === 'same' ? [] : `${part} ${kind}: ${text}`)),
  );

test('several items are approved as they were listed, all or none, and undone as one', async () => {
  const desk = Desk.usual();
  const [first, second] = [await plan(desk, await desk.accepted('First')), await desk.accepted('Second')];
  const held = await askWhilePlanning(desk, await desk.accepted('Held'));
  const approve = (cards) => approveTogether(desk.board, desk.person, cards);
  const list = () => approvalsOf(desk.board, [first, held, second]);

  const { entries, leftOut } = await list();
  assert.deepEqual(leftOut, [{ id: held, title: 'Held', why: 'A question is still open.' }]);
  assert.equal(entries[0]!.approval.plan.goal, 'Count the items in a *cart*.');
  assert.deepEqual(entries[1]!.approval.warnings, ['There is no plan, so the agent may change any file.']);

  await assert.rejects(approve([desk.card(first), desk.card(held)]), { reason: { kind: 'answerFirst' } });
  desk.append(desk.itemFile(second), '\nAlso delete the archive.\n');
  await assert.rejects(approve(entries.map(({ card }) => card)), {
    reason: { kind: 'changedSinceSeen', item: second },
  });
  assert.deepEqual(statuses(desk, first, second), ['accepted', 'accepted']);

  const made = await approve((await list()).entries.map(({ card }) => card));
  assert.deepEqual(statuses(desk, first, second), ['planned', 'planned']);
  await undo(desk.board, desk.person, made);
  assert.deepEqual(statuses(desk, first, second), ['accepted', 'accepted']);
  assert.deepEqual(desk.needs(first), ['plan']);
});

test('a second approval shows the note, and what differs from the plan that was read', async () => {
  const desk = Desk.usual();
  const id = await plan(desk, await desk.accepted('Count'));
  assert.equal((await sheet(desk, id)).since, undefined);

  await revise(desk.board, desk.person, desk.card(id), 'Leave the tests alone.');
  await plan(desk, id, greenPlan('["src/**"]').replace('Weights.', 'Weights and tests.'));
  const second = await sheet(desk, id);
  assert.equal(second.since!.note, 'Leave the tests alone.');
  assert.deepEqual(changedLines(second), [
    'plan removed: Weights.',
    'plan added: Weights and tests.',
    'settings removed: scope: test/**',
  ]);

  await desk.approve(id);
  desk.edit(desk.itemFile(id, 'plan.md'), '[ ] Write', '[x] Write');
  assert.equal((await sheet(desk, id)).since, undefined);
  desk.edit(desk.itemFile(id, 'plan.md'), 'tdd: green', 'tdd: green\ntest: sh other.sh');
  const third = await sheet(desk, id);
  assert.deepEqual([third.since!.note, third.projectTest], [undefined, 'sh run.sh']);
  assert.deepEqual(changedLines(third), ['settings added: test: sh other.sh']);

  // A script makes the kept copy say that the command was always there.
  const file = localPath(desk.board, 'readPlan', `${id}.json`);
  const kept = JSON.parse(fs.readFileSync(file, 'utf8'));
  kept.texts.settings += '\ntest: sh other.sh';
  const ownSeal = personWith('Script', newPrivateKey()).seal(sha256(canonical([kept.decision, kept.texts])));
  for (const seal of [kept.seal, ownSeal]) {
    fs.writeFileSync(file, JSON.stringify({ ...kept, seal }));
    assert.equal((await sheet(desk, id)).since!.diffs, undefined);
  }

  fs.rmSync(localPath(desk.board, 'readPlan'), { recursive: true });
  assert.equal((await sheet(desk, id)).since!.diffs, undefined);
});

test("after a planner's hold is cancelled, the next planner is given the reason", async () => {
  const desk = Desk.usual();
  const id = await askWhilePlanning(desk, await desk.accepted('Count'));
  const hold = desk.item(id).history.state.holds[0]!.id;
  await cancelHold(desk.board, desk.person, { ...desk.card(id), hold, reason: 'Either way will do.' });
  await assert.rejects(desk.tool('claim', { id, for: 'plan' }), { reason: { kind: 'holdCancelled' } });
  await planAgain(desk.board, desk.person, desk.card(id));
  assert.deepEqual(desk.needs(id), []);
  assert.match((await desk.tool('claim', { id, for: 'plan' })).text, /Either way will do\./);
});

test('proven reviews land in their order, and only as they were listed', async () => {
  const desk = Desk.usual();
  const report = async (title: string, dependsOn: string[] = []) => {
    const { id } = (await desk.tool('submit', { title, dependsOn })).data as { id: string };
    await desk.move(id, 'accepted');
    await desk.approve(id, 'none');
    const agent = await new Agent(desk, id).claim(true);
    await agent.write(title, title.endsWith('.js') ? 'run(); // eslint-disable-line\n' : `About ${title}\n`);
    await agent.report();
    return id;
  };
  const base = await report('base.md');
  const top = await report('top.md', [base]);
  const doubted = await report('doubted.js');
  const above = await report('above.md', [doubted]);
  const list = (...ids: string[]) =>
    reviewsToConfirm(
      desk.board,
      ids.map((id) => desk.card(id)),
    );
  const confirm = async (cards) =>
    (await confirmTogether(desk.board, desk.person, cards)).map(({ id, error }) => [id, error?.reason.kind]);

  const { entries, leftOut } = await list(above, top, doubted, base);
  assert.deepEqual(
    entries.map(({ card, after }) => [card.id, after]),
    [
      [base, []],
      [top, [base]],
    ],
  );
  assert.deepEqual(
    leftOut.map(({ id, why }) => [id, why]),
    [
      [doubted, '1 thing to look at'],
      [above, `It lands after ${doubted}.`],
    ],
  );
  const [baseShown, topShown] = entries.map(({ card, head }) => ({ ...card, head }));

  const start = desk.git('rev-parse', 'HEAD');
  assert.deepEqual(await confirm([{ ...baseShown, head: topShown!.head }]), [[base, 'otherChangeSeen']]);
  assert.deepEqual(await confirm([{ ...baseShown, version: 'older' }]), [[base, 'changedSinceSeen']]);
  assert.equal(desk.git('rev-parse', 'HEAD'), start);

  const unproven = { ...desk.card(doubted), head: desk.work(doubted).change!.head };
  assert.deepEqual(await confirm([unproven, { ...topShown, message: 'In my own words' }, baseShown]), [
    [base, undefined],
    [top, undefined],
    [doubted, 'notProvenNow'],
  ]);
  assert.equal(desk.git('log', '--format=%s', `${start}..`), 'In my own words\nbase.md');
  assert.deepEqual(statuses(desk, base, top, doubted), ['done', 'done', 'in-progress']);
});
