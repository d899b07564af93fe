import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { parse } from 'yaml';
import { plainYaml } from '../../src/core/documents/plain-yaml';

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
