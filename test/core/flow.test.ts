import assert from 'node:assert/strict';
import test from 'node:test';
import vectors from '../../docs/format-vectors.json' with { type: 'json' };
import { FlowTally } from '../../src/core/flow';
import { historyOf } from './logs';

test("an item's time is split by state, and by whether it waited for the person", () => {
  const tally = new FlowTally(Date.parse('2027-01-13T00:00:00Z'));
  // Its events are a minute apart, on Monday the 4th.
  tally.add(
    historyOf(
      vectors.events.map(({ line }) => line),
      vectors.publicKey,
    ).state,
  );
  const { weeks, states } = tally.flow();
  assert.deepEqual(weeks.slice(-2), [
    { start: '2027-01-04', done: 1 },
    { start: '2027-01-11', done: 0 },
  ]);
  assert.deepEqual(
    states.map(({ status, meanMs, meanWaitingMs }) => [status, meanMs / 60_000, meanWaitingMs / 60_000]),
    [
      ['submitted', 1, 1],
      ['accepted', 5, 2],
      // It waits for a minute after its run was stopped.
      ['planned', 8, 1],
      ['in-progress', 11, 5],
    ],
  );
});
