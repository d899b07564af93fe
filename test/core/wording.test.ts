import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Refusal } from '../../src/core/refusal';
import { TABLES } from '../../src/core/wording/reasons';

test('no two wording tables have the same kind of refusal', () => {
  const kinds = TABLES.flatMap((table) => Object.keys(table));
  assert.deepEqual(
    kinds.filter((kind, index) => kinds.indexOf(kind) !== index),
    [],
  );
});

test('a refusal keeps its reason beside its words', () => {
  const reason = { kind: 'noPage', page: 3, last: 2 } as const;
  const { code, message, next, reason: kept } = new Refusal(reason);
  assert.deepEqual([code, message, next, kept], ['no-page', 'There is no page 3.', 'The last is page 2.', reason]);
});
