import assert from 'node:assert/strict';
import test from 'node:test';
import fc from 'fast-check';
import { checkBoard } from '../../src/operations/check';
import { stopRun } from '../../src/operations/person/runs';
import { leasesIn } from '../../src/store/leases';
import { Project } from '../support/project';
import { rounds } from '../support/soak';
import { startWriter } from './writers';

const RACES = rounds(12, 50);

test('16 processes', async (t) => {
  const project = Project.create();
  const writers = await Promise.all(Array.from({ length: 16 }, () => startWriter(project)));
  t.after(() => Promise.all(writers.map((writer) => writer.kill())));
  const ids = [await project.planned('One', 'tdd: none'), await project.planned('Two', 'tdd: none')];

  await t.test(`race for one claim ${RACES} times, and exactly one wins each time`, async () => {
    for (let round = 0; round < RACES; round++) {
      const replies = await Promise.all(
        writers.map((writer, index) => writer.ask('claim', { id: ids[(index * round) % 2] })),
      );
      const winners = replies.filter((reply) => reply.run);
      assert.equal(winners.length, 1);
      assert.ok(replies.every((reply) => reply.run || ['busy', 'claimed'].includes(reply.error.code)));
      assert.equal((await writers[0]!.ask('release', { run: winners[0].run, reason: 'Again.' })).outcome, 'failed');
    }
  });

  await t.test('write at once, to the board and to one item, and nothing is lost', async () => {
    const id = ids[0]!;
    await writers[0]!.ask('report', { run: (await writers[0]!.ask('claim', { id })).run, summary: 'Done.' });
    const edits = [{ priority: 'high' }, { labels: ['kept'] }, { dependsOn: [ids[1]] }];
    const written = await Promise.all(
      writers.map(async (writer, index) => {
        const { run } = await writer.ask('claim', { id, for: 'verify' });
        await writer.ask('edit', { id, ...edits[index % 3] });
        return { run, item: (await writer.ask('submit', { title: `From ${index}` })).id };
      }),
    );
    const card = project.card(id);
    assert.deepEqual(card.runs.map(({ run }) => run).sort(), written.map(({ run }) => run).sort());
    assert.deepEqual({ ...card, ...Object.assign({}, ...edits) }, card);
    for (const [index, { item }] of written.entries()) assert.equal(project.card(item).title, `From ${index}`);
    assert.deepEqual(checkBoard(project.board).problems, []);
  });
});

test('over random operations, decisions and merges of two clones, neither ever has a second implementation run', async (t) => {
  const first = Project.create();
  const ids = [await first.planned('A', 'tdd: none'), await first.planned('B', 'tdd: none'), await first.accepted('C')];
  first.commit();
  const clones = [first, first.clone()];
  const writers = await Promise.all(clones.map(startWriter));
  t.after(() => Promise.all(writers.map((writer) => writer.kill())));
  const agent = ['claim', 'claim', 'claim', 'claim', 'report', 'hold', 'release'];
  const step = fc.tuple(
    fc.nat(1),
    fc.nat(2),
    fc.constantFrom(...agent, 'merge', 'approve', 'answer', 'stop', 'planned', 'planned', 'done'),
  );
  let claims = 0;
  for (const [side, pick, action] of fc.sample(step, { seed: 20270104, numRuns: 250 })) {
    const [project, id] = [clones[side]!, ids[pick]!];
    const lease = leasesIn(project.board, 'live')[0];
    const decided = () => ids.map((each) => project.card(each).status.replace('in-progress', 'planned'));
    const before = decided();
    const mayBeRefused = (error) => assert.ok(error.code && error.next, error);
    if (agent.includes(action)) {
      const inputs = {
        claim: { id },
        report: { summary: 'Done.' },
        hold: { reason: 'Unclear.', questions: [{ prompt: 'Which?' }] },
        release: { reason: 'No.' },
      };
      const reply = await writers[side]!.ask(action, {
        ...(action !== 'claim' && { run: lease?.run ?? 'RUN-000000' }),
        ...inputs[action],
      });
      assert.notEqual(reply.error?.code, 'unexpected', reply.error?.message);
      if (reply.brief) claims++;
      assert.deepEqual(decided(), before, "an agent reaches no state that is a person's");
    } else if (action === 'merge') {
      for (const clone of clones) clone.commit();
      project.git('pull', '-q', '--no-rebase', '--no-edit', '-X', 'ours', clones[1 - side]!.root, 'main');
    } else if (action === 'stop') await (lease && stopRun(project.board, project.person, lease.item, lease.run));
    else if (action === 'approve') await project.approve(id).catch(mayBeRefused);
    else if (action === 'answer')
      await (project.needs(id).includes('question') && project.answer(id, 'That').catch(mayBeRefused));
    else await project.move(id, action, { note: 'Because' }).catch(mayBeRefused);
    assert.ok(leasesIn(project.board, 'live').length <= 1);
  }
  assert.ok(claims > 5, `${claims} claims succeeded`);
});
