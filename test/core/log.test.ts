import assert from 'node:assert/strict';
import test from 'node:test';
import fc from 'fast-check';
import { isDecision } from '../../src/core/log/events';
import { whyNotClaim } from '../../src/core/log/legality';
import { readLog, withLines } from '../../src/core/log/lines';
import { STATUSES } from '../../src/core/states';
import { ASKED, accepted, claimed, contract, created, historyOf, owner, planned, plus, stranger } from './logs';

const stateOf = (...logs: string[][]) => historyOf(logs.flat()).state;

test('a decision beats a concurrent agent event', () => {
  const base = planned();
  const state = stateOf(
    plus(claimed(base), 'reported', { run: 'RUN-1', summary: 'Done' }),
    plus(base, 'moved', { to: 'accepted' }),
  );
  assert.deepEqual([state.status, state.report, state.conflict], ['accepted', undefined, undefined]);
});

test('two clones that decide the same agree, however far one has gone since', () => {
  const base = created();
  const ahead = claimed(plus(plus(base, 'moved', { to: 'accepted' }), 'approved', { contract: contract() }));
  const state = stateOf(ahead, plus(base, 'moved', { to: 'accepted' }));
  assert.deepEqual([state.status, state.conflict], ['in-progress', undefined]);
});

test('two decisions that disagree block claims until the person keeps one', () => {
  const base = accepted();
  const merged = [
    ...plus(base, 'approved', { contract: contract('a/**') }),
    ...plus(base, 'approved', { contract: contract('b/**') }),
  ];
  assert.equal(whyNotClaim(stateOf(merged), 'implement')?.code, 'conflict');
  const scopes = stateOf(merged).conflict!.map(({ decision }) =>
    stateOf(claimed(plus(merged, 'settled', { keep: decision }))),
  );
  assert.deepEqual(scopes.map((state) => `${state.status} ${state.contract!.scope}`).sort(), [
    'in-progress a/**',
    'in-progress b/**',
  ]);
});

test('no unsealed event closes a hold, even one that pretends not to have seen it', () => {
  const base = claimed();
  const held = plus(base, 'held', ASKED);
  const answer = {
    hold: stateOf(held).holds[0]!.id,
    answers: [{ choices: [], text: 'Mine' }],
    reason: '',
    paths: ['**'],
  };
  for (const forged of [
    plus(held, 'answered', answer, { seal: null as never }),
    plus(held, 'released', { run: 'RUN-1', reason: 'No' }),
    claimed(plus(base, 'released', { run: 'RUN-1', reason: 'No' }), 'RUN-2'),
  ]) {
    assert.equal(whyNotClaim(stateOf(held, forged), 'implement')?.code, 'held');
  }
});

test('a bad seal on a copy of a line does not void the good one', () => {
  const lines = accepted();
  assert.equal(stateOf([lines[1]!.replace(owner.key, stranger.key)], lines).status, 'accepted');
});

test('undo gives a report back, but not a run', () => {
  const undo = (lines: string[]) => {
    const done = plus(lines, 'moved', { to: 'done' });
    return stateOf(plus(done, 'undone', { decision: historyOf(done).heads[0] }));
  };
  const reported = undo(plus(claimed(), 'reported', { run: 'RUN-1', summary: 'Done' }));
  assert.deepEqual([reported.status, reported.report?.summary], ['in-progress', 'Done']);
  assert.deepEqual([undo(claimed()).status, undo(claimed()).runs], ['planned', []]);
});

test('a damaged line is reported and skipped, a torn one is ended, and an unknown event is from the future', () => {
  const [first, second] = accepted() as [string, string];
  const history = historyOf(withLines(`\uFEFF${first}\r\n${second.slice(0, 40)}`, [second]).split('\n'));
  assert.deepEqual(
    [history.state.status, history.problems.map(({ code, line }) => [code, line])],
    ['accepted', [['damaged-line', 2]]],
  );
  for (const line of [second.replace('"v":1', '"v":2'), second.replace('"moved"', '"teleported"')]) {
    assert.equal(readLog(line).newer?.code, 'newer-format');
  }
});

const step = fc.record({
  clone: fc.nat(2),
  pick: fc.nat(50),
  forged: fc.constantFrom(false, false, false, 'unsealed', 'stranger'),
  type: fc.constantFrom(
    'merge',
    'merge',
    'moved',
    'moved',
    'approved',
    'claimed',
    'claimed',
    'held',
    'answered',
    'cancelled',
    'reported',
    'released',
    'stopped',
    'settled',
    'undone',
  ),
});

test('over random events and merges, only seals decide, and the order of lines never matters', () => {
  const reached = new Set<string>();
  const property = fc.property(fc.array(step, { minLength: 15, maxLength: 30 }), fc.nat(2), (steps, start) => {
    const clones = Array<string[]>(3).fill([created, accepted, planned][start]!());
    for (const [index, { clone, pick, forged, type }] of steps.entries()) {
      const lines = clones[clone]!;
      if (type === 'merge') {
        clones[clone] = [...new Set([...lines, ...clones[pick % 3]!])];
        continue;
      }
      const { state, heads } = historyOf(lines);
      const none = '0'.repeat(64);
      const data = {
        ...ASKED,
        to: STATUSES[pick % 6],
        contract: contract(`${pick % 2}/**`),
        for: 'implement',
        summary: 'Done',
        run: type === 'claimed' ? `RUN-${index}` : (state.runs[0]?.run ?? ''),
        hold: state.holds[0]?.id ?? none,
        answers: [{ choices: [], text: 'Yes' }],
        keep: state.conflict?.[pick % 2]?.decision ?? none,
        decision: heads[0],
      };
      const seal = forged ? (forged === 'stranger' ? stranger.seal : (null as never)) : owner.seal;
      clones[clone] = plus(lines, type, data, { seal, parents: heads });
      const after = stateOf(clones[clone]);
      reached.add(after.conflict ? 'conflict' : after.status);
      assert.ok(after.runs.length <= Math.max(1, state.runs.length), 'no second run');
      if (isDecision({ type, data } as never) && !forged) continue;
      const agentMove = [state.status, after.status].every(
        (status) => status === 'planned' || status === 'in-progress',
      );
      assert.ok(after.status === state.status || agentMove);
      assert.deepEqual(
        [after.contract, after.closedHolds, after.conflict?.length],
        [state.contract, state.closedHolds, state.conflict?.length],
      );
    }
    const all = clones.flat();
    const summary = (lines: string[]) =>
      JSON.stringify(historyOf(lines), (key, value) => (/^(line|seals|problems)$/.test(key) ? undefined : value));
    assert.equal(summary(all.toReversed()), summary(all));
    assert.equal(summary([...new Set(all)].sort()), summary(all));
    assert.ok(
      stateOf(all).trail.every((event) => !isDecision(event) || event.seals.some(({ key }) => key === owner.key)),
    );
    assert.equal(historyOf(all, 'nobody').state.status, 'submitted');
  });
  fc.assert(property, { seed: 20270101, numRuns: 60 });
  assert.deepEqual([...reached].sort(), [...STATUSES, 'conflict'].sort());
});
