// Undo takes back what it names, whole or not at all.
import assert from 'node:assert/strict';
import test from 'node:test';
import { compareCards } from '../../src/core/card';
import { UndoSteps } from '../../src/core/undo-steps';
import { move, undo } from '../../src/operations/person/move';
import { settleProposal } from '../../src/operations/person/proposals';
import { reorder, undoReorder } from '../../src/operations/person/reorder';
import { Project } from '../support/project';

const project = Project.create();
const statuses = (ids: string[]) => ids.map((id) => project.card(id).status).join();

let made = 0;

function filed(count: number) {
  const ids = Array.from({ length: count }, () => `by-hand-${made++}`);
  for (const id of ids) project.write(project.itemFile(id), `---\ntitle: Item ${id}\n---\n`);
  return ids;
}

const acceptAll = (ids: string[]) =>
  move(project.board, project.person, { cards: ids.map((id) => project.card(id)), to: 'accepted', gesture: 'menu' });

test('with one of several broken, none is taken back until it is mended', async () => {
  const ids = filed(3);
  const moves = await acceptAll(ids);
  const file = project.itemFile(ids[2]!);
  const whole = project.read(file);
  project.write(file, '---\ntitle: [\n---\n');
  await assert.rejects(undo(project.board, project.person, moves), new RegExp(ids[2]!));
  assert.equal(statuses(ids), 'accepted,accepted,accepted');
  project.write(file, whole);
  await undo(project.board, project.person, moves);
  assert.equal(statuses(ids), 'submitted,submitted,submitted');
});

test('with one of several moved on since, none is taken back', async () => {
  const ids = filed(2);
  const moves = await acceptAll(ids);
  await project.approve(ids[1]!);
  await assert.rejects(undo(project.board, project.person, moves), { reason: { kind: 'tooLateToUndo' } });
  assert.equal(statuses(ids), 'accepted,planned');
});

test('a confirmed proposal comes back as a proposal, and a plain move as none', async () => {
  for (const status of ['accepted', 'done', 'dropped']) {
    const id = `says-${status}`;
    project.write(project.itemFile(id), `---\ntitle: Imported\nstatus: ${status}\n---\n`);
    const moves = await settleProposal(project.board, project.person, project.card(id), true);
    assert.equal(statuses([id]), status);
    await undo(project.board, project.person, moves);
    assert.deepEqual([statuses([id]), project.card(id).proposal], ['submitted', status]);
  }
  const ids = filed(1);
  const plain = await acceptAll(ids);
  await undo(project.board, project.person, plain);
  assert.deepEqual(project.needs(ids[0]!), []);
});

test('a reorder is taken back to the byte, unless the card was ranked again', async () => {
  const ids = filed(3);
  const lane = () => ids.map((id) => project.card(id)).sort(compareCards);
  const order = () => lane().map(({ id }) => id);
  const [first, second, last] = order() as [string, string, string];
  const text = project.read(project.itemFile(last));
  const toTop = await reorder(project.board, lane(), last, first);
  assert.deepEqual(order(), [last, first, second]);
  await undoReorder(project.board, toTop);
  assert.deepEqual([order(), project.read(project.itemFile(last))], [[first, second, last], text]);

  const again = await reorder(project.board, lane(), last, first);
  await reorder(project.board, lane(), last, second);
  await assert.rejects(undoReorder(project.board, again), { reason: { kind: 'tooLateToUndo' } });
  assert.deepEqual(order(), [first, last, second]);
});

test('a step is undone by its number, once, and stays while it is refused', async () => {
  const steps = new UndoSteps();
  const undone: string[] = [];
  let broken = true;
  const keep = (label: string) => {
    steps.keep({
      label,
      items: [label],
      takeBack: async () => {
        if (broken) throw new Error('Broken');
        undone.push(label);
      },
    });
    return steps.latest!.step;
  };
  const [older, newer] = [keep('older'), keep('newer')];
  await assert.rejects(steps.undo(older), /Broken/);
  broken = false;
  assert.deepEqual(await steps.undo(older), ['older']);
  assert.equal(steps.latest?.step, newer);
  await assert.rejects(steps.undo(older), { reason: { kind: 'tooLateToUndo' } });

  // What cannot be undone hides the last step from the key, but not from its own button.
  steps.keep({ label: 'landed', items: [], takeBack: async () => {} });
  assert.equal(steps.latest, undefined);
  await steps.undo(newer);
  assert.deepEqual(undone, ['older', 'newer']);
});
