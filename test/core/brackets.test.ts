import assert from 'node:assert/strict';
import test from 'node:test';
import * as prettier from 'prettier';
import { contractChanges, draftContract } from '../../src/core/contract';
import { DEFAULT_CONFIG } from '../../src/core/documents/config';
import { readItemFile } from '../../src/core/documents/item-file';
import { readPlan } from '../../src/core/documents/plan';

const file = readItemFile('---\ntitle: Tax\n---\n', 'REQ-TEST0');
const planWith = (code: string) => `## Decisions\n\n\`\`\`ts\n${code}\n\`\`\`\n`;
const sealed = (plan: string) => draftContract({ file, plan: readPlan(plan), testCases: '' }, DEFAULT_CONFIG);
const changes = (approved: string, today: string) => contractChanges(sealed(approved), sealed(today));

test('brackets that group a plan’s code otherwise are a change since approval', () => {
  for (const [approved, today] of [
    ['(price + tax) * qty', 'price + (tax * qty)'],
    ['a - (b - c)', 'a - b - c'],
    ['!(a && b)', '!a && b'],
    ['round(a) + b', 'round(a + b)'],
  ])
    assert.deepEqual(changes(planWith(approved), planWith(today)), ['the brackets in a code block'], today);
});

test("Prettier's rewriting is not", async () => {
  for (const code of [
    'const total = ((price + tax)) * qty + (fee * 2)',
    'const f = x => (x + 1), g = async y => y ? a : b',
    'const ok = a && b || c % d * e, bits = a + b << c & d',
    "const cart = new Cart; if ((a)) throw (new Error('no'))",
    'function f() { return aVeryLongNameOfACondition && anotherVeryLongNameOfACondition && yetAnotherLongCondition }',
    'while (m = next()) a = b = c; const all = [...a ? b : c], n = a ?? b ? c : d',
    '(function () { run() }()); const x = (await y).z, w = (a * b) / c, v = a / b * c',
    "const o = { 'a': (1), b: (c ? d : e), f: -(g) }; const s = a + (b + c), t = a && (b && c)",
  ]) {
    const formatted = await prettier.format(planWith(code), { parser: 'markdown' });
    assert.notEqual(formatted, planWith(code));
    assert.deepEqual(changes(planWith(code), formatted), [], formatted);
  }
});
