// Logs in memory, written and read with the product's own code and real signatures.
import { DEFAULT_CONFIG } from '../../src/core/documents/config';
import { isDecision } from '../../src/core/log/events';
import { readHistory } from '../../src/core/log/history';
import { readLog, writeLine } from '../../src/core/log/lines';
import { newPrivateKey, personWith, verifies } from '../../src/store/seals';

export const owner = personWith('Owner', newPrivateKey());
export const stranger = personWith('Stranger', newPrivateKey());

const { tests, junit, coverage, knownFailures } = DEFAULT_CONFIG;
export const contract = (scope = '**') => ({
  scope: [scope],
  test: 'true',
  tests,
  junit,
  coverage,
  knownFailures,
  tdd: 'none',
  dependsOn: [],
  digests: { item: '', plan: '', testCases: '' },
});

export const historyOf = (lines: string[], key = owner.key) =>
  readHistory(readLog(lines.join('\n')), {
    item: 'REQ-TEST0',
    verifies,
    trusts: (other) => other === key,
    holds: () => false,
  });

let clock = 0;

/** The log with one more event. Times run backwards, since clocks must decide nothing. */
export function plus(
  lines: string[],
  type: string,
  data: object,
  { seal = owner.seal, parents = historyOf(lines).heads } = {},
) {
  const event = {
    type,
    data,
    parents,
    at: new Date(2e12 - ++clock * 1000).toISOString(),
    actor: { kind: 'person', name: 'Owner' },
  } as never;
  return [...lines, writeLine(event, isDecision(event) ? seal : undefined).line];
}

export const created = () => plus([], 'created', { item: 'REQ-TEST0', nonce: '0' });
export const accepted = () => plus(created(), 'moved', { to: 'accepted' });
export const planned = () => plus(accepted(), 'approved', { contract: contract() });
export const claimed = (lines = planned(), run = 'RUN-1') => plus(lines, 'claimed', { run, for: 'implement' });
export const ASKED = {
  run: 'RUN-1',
  reason: 'Unclear',
  questions: [{ prompt: 'Which?', type: 'text', options: [] }],
  paths: [],
};
