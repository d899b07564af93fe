// Each quick path gives what the general one gives.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import canonicalize from 'canonicalize';
import fc from 'fast-check';
import { parse } from 'yaml';
import { plainYaml } from '../../src/core/documents/plain-yaml';
import { canonical } from '../../src/core/hash';
import { idMatcher, matchIds } from '../../src/core/ids';

const joined = (parts, maxLength) => fc.array(parts, { maxLength }).map((some) => some.join(''));

test('plain front matter reads as the YAML parser reads it', () => {
  const sign = fc.constantFrom(...' :#,"\'[]{}-?*&!|>%@`\\~.\t\r\u00a0\u0085\u2028\ufeff', ': ', ' #', '---', '...');
  const word = fc.constantFrom('a', 'Fix it', '12', 'null', 'src/**', '发票', 'é', '🧾');
  const text = joined(fc.oneof({ arbitrary: word, weight: 2 }, sign), 4);
  const scalar = fc.oneof(
    text,
    text.map((inner) => `"${inner}"`),
  );
  const dash = fc.constantFrom('\n  - ', '\n  - ', '\n  - ', '\r\n\n  - ', '\n# a\n  - ', '\n    - ', '\n  ');
  const value = fc.oneof(
    scalar,
    fc.array(fc.tuple(dash, scalar), { minLength: 1, maxLength: 2 }).map((entries) => entries.flat().join('')),
    fc.array(scalar, { maxLength: 3 }).map((entries) => `[${entries.join(', ')}]`),
  );
  const line = fc.tuple(
    fc.constantFrom('title: ', 'b-c:  ', 'd_e: ', 'f:', '# ', ' '),
    value,
    fc.constantFrom('\n', '\r\n'),
  );
  const source = fc.uniqueArray(line, { minLength: 1, maxLength: 2, selector: ([key]) => key });
  let [taken, lists] = [0, 0];
  fc.assert(
    fc.property(source, (lines) => {
      const yaml = lines.flat().join('');
      const values = plainYaml(yaml, (name) => name);
      if (!values?.size) return;
      taken++;
      if (/^  - /m.test(yaml)) lists++;
      assert.deepEqual(Object.fromEntries(values), parse(yaml, { schema: 'failsafe' }));
    }),
    { seed: 7, numRuns: 20_000 },
  );
  assert.ok(taken > 2000 && lists > 100, `only ${taken} took the quick path, ${lists} with a list of lines`);
});

test('canonical JSON is the same for keys in any order', () => {
  fc.assert(
    fc.property(fc.jsonValue(), (value) => {
      const expected = canonicalize(value);
      assert.equal(canonical(value), expected);
      assert.equal(canonical(JSON.parse(expected)), expected);
    }),
    { seed: 7, numRuns: 1000 },
  );
  assert.equal(canonical({ 10: 1, 9: 1 }), '{"10":1,"9":1}');
  assert.throws(() => canonical(JSON.parse('{"a":1e999}')));
});

test('ids are matched among those that begin alike as among all', () => {
  const name = joined(fc.constantFrom('REQ-', 'bug-', 'RE', 'AB', 'ab', 'ABC1', '1', ' '), 4);
  fc.assert(
    fc.property(fc.array(name, { minLength: 20, maxLength: 40 }), name, (ids, typed) => {
      assert.deepEqual(idMatcher(ids)(typed), matchIds(typed, ids));
    }),
    { seed: 7, numRuns: 1000 },
  );
});
