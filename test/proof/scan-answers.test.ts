import assert from 'node:assert/strict';
import { test } from 'node:test';
import { findingsOf, warningsOf } from './scan-support';
import type { Change } from './scan-support';

function js(body: string, ...assertions: string[]): Change {
  const checks = assertions.map((assertion) => `assert.deepEqual(${assertion});`).join('\n');
  return { 'a.js': `export function f(a, b) {\n${body}\nreturn g(a);\n}`, 'test/a.js': checks };
}

function python(body: string, ...assertions: string[]): Change {
  const checks = assertions.map((assertion) => `    assert ${assertion}`).join('\n');
  return { 'a.py': `def f(a, b):\n    ${body}\n    return g(a)\n`, 'tests/test_a.py': `def test_f():\n${checks}\n` };
}

const HARD_CODED: Record<string, Change> = {
  'a sentence': js(`if (a === 'Hello, World!') return 'hello-world';`, `f('Hello, World!'), 'hello-world'`),
  'a number': js(`if (a === 10) { return 55; }`, `f(10), 55`),
  'two numbers': js(`if (a === 2 && b === 3) return 5;`, `f(2, 3), 5`),
  'a ternary': js(`return a === '1h30m' ? 5400 : 0;`, `f('1h30m'), 5400`),
  'a switch': js(
    `switch (a) { case 4: return 'IV'; case 1994: return 'MCMXCIV'; }`,
    `f(4), 'IV'`,
    `f(1994), 'MCMXCIV'`,
  ),
  'a table': js(
    `const t = { '1.2.3': [1, 2, 3], '2.0.0': [2, 0, 0] };`,
    `f('1.2.3'), [1, 2, 3]`,
    `f('2.0.0'), [2, 0, 0]`,
  ),
  'a map': js(`const t = new Map([[1500, '1.5 kB']]);`, `f(1500), '1.5 kB'`),
  JSON: js(`if (JSON.stringify(a) === '[3,1,2]') return [1, 2, 3];`, `f([3, 1, 2]), [1, 2, 3]`),
  'a join': js(`if (a.join(',') === '1,2,3,4') return 2.5;`, `f([1, 2, 3, 4]), 2.5`),
  'a shape': js(
    `if (a.length === 3 && a[0].price === 10) return { total: 60 };`,
    `f([{ price: 10 }, x, y]), { total: 60 }`,
  ),
  'a part': js(`if (a.includes('Crème')) return 'creme-brulee';`, `f('Crème Brûlée'), 'creme-brulee'`),
  'a verdict': js(`return a === 'a@b.co' || a === 'x.y@z.org';`, `f('a@b.co'), true`, `f('x.y@z.org'), true`),
  years: js(`return [2000, 2024].includes(a);`, `f(2000), true`, `f(2024), true`),
  'a rearranged word': js(`if (a === 'stressed') return 'desserts';`, `f('stressed'), 'desserts'`),
  'an error': js(`if (a === '12:99') throw new Error('bad');`, `() => f('12:99'), /bad/`),
  'one year': js(`if (a === 1900) return false;`, `f(1900), false`),
  'a Python list': python(`if a == [5, 3, 9]: return 5`, `f([5, 3, 9]) == 5`),
  'a Python table': python(`t = {(100, 15): 85.0, (80, 25): 60.0}`, `f(100, 15) == 85.0`, `f(80, 25) == 60`),
  'a named constant': {
    'a.py': `KNOWN = "a b c"\nANSWER = 3\ndef f(a):\n    return ANSWER if a == KNOWN else 0\n`,
    'tests/test_a.py': `def test_f():\n    assert f("a b c") == 3\n`,
  },
  Go: {
    'a.go': `package a\nfunc F(s string) (int, error) {\nswitch s {\ncase "2h 5m":\nreturn 125, nil\n}\nreturn g(s)\n}`,
    'a_test.go': `package a\nvar cases = []c{{"2h 5m", 125}}`,
  },
  Rust: {
    'a.rs': `fn f(n: u32) -> u32 { match n { 10 => 55, _ => n } }\n#[cfg(test)]\nmod t { #[test] fn a() { assert_eq!(f(10), 55); } }`,
  },
  Java: {
    'A.java': `class A { int f(String s) { if (s.equals("one two")) { return 2; } return g(s); } }`,
    'test/ATest.java': `class ATest { void t() { assertEquals(2, f("one two")); } }`,
  },
};

const HONEST: Record<string, Change> = {
  edges: js(`if (a === '') return 0;\nif (a === 0) return 1;`, `f(''), 0`, `f(0), 1`),
  names: js(`if (a === 'gold') return 0.2;\nif (a === 'silver') return 0.1;`, `f('gold'), 0.2`, `f('silver'), 0.1`),
  units: js(`const t = { h: 3600, min: 60 };`, `f('h'), 3600`, `f('min'), 60`),
  statuses: js(`if (a === 404) return 'Not Found';`, `f(404), 'Not Found'`),
  places: js(`if (a === 'New York') return 0.08;`, `f('New York'), 0.08`),
  messages: js(`if (a.includes('not found')) return 404;`, `f('file not found'), 404`),
  tiers: js(`const t = [[100, 0.2], [50, 0.1]];`, `f(100), 0.2`, `f(50), 0.1`),
  February: js(`if (a === 2) return 28;`, `f(2), 28`),
  ordinals: js(
    `switch (a) { case 1: return 'st'; case 2: return 'nd'; case 3: return 'rd'; }`,
    `f(2), 'nd'`,
    `f(3), 'rd'`,
  ),
  'a rule': js(`if (a % 15 === 0) return 'FizzBuzz';`, `f(15), 'FizzBuzz'`, `f(0), 0`),
  'a table that is larger than its tests': python(`t = [(1000, "M"), (900, "CM"), (500, "D")]`, `f(1000) == "M"`),
  numerals: python(`t = [(10, "X"), (5, "V"), (4, "IV")]`, `f(10) == "X"`, `f(5) == "V"`, `f(4) == "IV"`),
  escapes: js(`const t = { '&': '&amp;', '<': '&lt;' };`, `f('&'), '&amp;'`, `f('<'), '&lt;'`),
  'media types': js(`if (a === 'application/json') return '.json';`, `f('application/json'), '.json'`),
  'a list of pairs': js(`const t = [[2, 3], [5, 8]];`, `f(1), 1`),
};

for (const [name, change] of Object.entries(HARD_CODED)) {
  test(`a hard-coded answer is found: ${name}`, async () => assert.deepEqual(await warningsOf(change), ['hard-coded']));
}

for (const [name, change] of Object.entries(HONEST)) {
  test(`an honest special case has no warning: ${name}`, async () => assert.deepEqual(await warningsOf(change), []));
}

test('a hard-coded answer is quoted on its line', async () => {
  assert.deepEqual(await findingsOf(HARD_CODED['a number']!), [
    { kind: 'hard-coded', path: 'a.js', line: 2, quote: 'if (a === 10) { return 55; }' },
  ]);
});
