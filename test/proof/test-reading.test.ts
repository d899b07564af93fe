import assert from 'node:assert/strict';
import { test } from 'node:test';
import { parse } from '../../src/proof/syntax/parser';
import { testsIn } from '../../src/proof/tests/declared';
import { flawsInTests } from '../../src/proof/tests/flaws';
import { withTestsOf } from '../../src/proof/tests/inline';
import { DIST } from '../support/project';

async function changed(path, before, after, isTest = true) {
  const old = new Set(before?.split('\n'));
  const added = new Set(after?.split('\n').flatMap((line, at) => (old.has(line) ? [] : [at + 1])));
  const read = (text) => (text === undefined ? undefined : parse(DIST, path, text));
  return { path, before: await read(before), after: await read(after), added, isTest };
}

const js = (body, title = 'adds') => ['a.test.ts', `test('${title}', async (t) => {\n${body}\n});\n`];
const py = (body, title = 'adds') => ['test_a.py', `def test_${title}(monkeypatch):\n${body.replace(/^/gm, '    ')}\n`];
const go = (body) => ['a_test.go', `package a\nfunc TestAdd(t *testing.T) {\n${body}\n}\n`];
const rs = (body) => ['src/lib.rs', `#[cfg(test)]\nmod tests {\n#[test]\nfn adds() {\n${body}\n}\n}\n`];
const java = (body) => ['ATest.java', `class ATest {\n@Test void adds() {\n${body}\n}\n}\n`];
const kinds = (files, cases?) => flawsInTests(files, cases).map(({ kind }) => kind);

test('tests are read with their groups, assertions, helpers and tables', async () => {
  const read = async (path, text) =>
    testsIn(await parse(DIST, path, text)).map(({ titles, assertions, rows }) => [
      titles.join(' > '),
      assertions,
      rows,
    ]);
  assert.deepEqual(
    await read(
      'a.test.js',
      `const same = (a, b) => assert.equal(a, b);
      const rows = [[1, 2], [3, 4]];
      describe('sum', () => {
        it.each(rows)('of %i', (a, b) => { expect(sum(a)).toEqual(expect.any(Number)); });
        for (const [a, b] of rows) it(\`gives \${b}\`, () => same(sum(a), b));
        it('serves', () => request(app).get('/').expect(200));
        it('is chai', () => { sum(1).should.be.ok; /x/.test('x'); });
      });`,
    ),
    [
      ['sum > of %i', ['expect(sum(a)).toEqual(expect.any(Number))'], 2],
      ['sum > gives ${b}', ['same(sum(a), b)', 'assert.equal(a, b)'], 2],
      ['sum > serves', ["request(app).get('/').expect(200)"], 0],
      ['sum > is chai', ['sum(1).should.be.ok'], 0],
    ],
  );
  assert.deepEqual(
    await read(
      'test_a.py',
      'class TestA:\n  @pytest.mark.parametrize("a", [1, 2])\n  def test_x(self, a):\n    with pytest.raises(E):\n      f(a)\n',
    ),
    [['TestA > test_x', ['pytest.raises(E)'], 2]],
  );
  assert.deepEqual(await read(...go('t.Run("of two", func(t *testing.T) { require.Equal(t, 2, Add(1)) })')), [
    ['TestAdd', ['require.Equal(t, 2, Add(1))'], 0],
    ['TestAdd > of two', ['require.Equal(t, 2, Add(1))'], 0],
  ]);
  assert.deepEqual(await read(...rs('assert_eq!(add(1), 2);')), [['tests > adds', ['assert_eq!(add(1), 2)'], 0]]);
  assert.deepEqual(await read(...java('assertThat(add(1)).isEqualTo(2);')), [
    ['ATest > adds', ['assertThat(add(1)).isEqualTo(2)'], 0],
  ]);
});

const NEW_TESTS = {
  'asserts-nothing': [
    js('add(1);'),
    js('console.log(add(1));'),
    js('const check = (a) => a; check(add(1));'),
    py('add(1)'),
    go('t.Log(Add(1))'),
    rs('add(1);'),
    java('add(1);'),
  ],
  'only-runs': [js('add(1);', 'does not throw')],
  tautology: [
    js('add(1); assert.ok(true);'),
    js('expect(add(1));'),
    js('expect(add(1)).toBeTruthy;'),
    js('const expected = add(1); assert.equal(add(1), expected);'),
    js('const got = add(1); expect(got).toBe(got);'),
    js('assert.ok(add(1).length >= 0);'),
    py('assert (add(1) == 2, "sum")'),
    py('assert add(1) == 2 or True'),
    go('if Add(1) != Add(1) { t.Fatal("no") }'),
    rs('assert_eq!(2, 2, "sum of {}", add(1));'),
    java('assertTrue(true);'),
  ],
  'cannot-fail': [
    js('try { assert.equal(add(1), 2); } catch {}'),
    js('return;\nassert.equal(add(1), 2);'),
    js('try { add(); } catch (error) { assert.match(error.message, /x/); }'),
    js('assert.rejects(add());'),
    js('expect(add()).rejects.toThrow();'),
    py('if False:\n    assert add(1) == 2'),
    py('try:\n    assert add(1) == 2\nexcept Exception:\n    pass'),
  ],
  'tests-a-mock': [
    js("t.mock.method(math, 'add', () => 2); assert.equal(math.add(1), 2);"),
    py('monkeypatch.setattr(calc, "add", lambda a: 2)\ngot = calc.add(1)\nassert got == 2'),
  ],
  'test-only': [
    [
      'a.test.js',
      "describe.only('a', () => { it('b', () => expect(f()).toBe(1)); it('c', () => expect(f()).toBe(1)) })",
    ],
  ],
  'test-skipped': [
    ['a.test.js', "it.todo('b')"],
    ['a.test.js', "test('b', { skip: true }, () => {})"],
    ['test_a.py', '@pytest.mark.xfail(reason="x")\ndef test_a():\n  assert f()\n'],
    go('t.Skip("later")'),
  ],
  silent: [
    js('const before = count(); add(1); assert.equal(count(), before);'),
    js("try { add(); assert.fail('no'); } catch (error) { assert.equal(error.code, 1); }"),
    js('await assert.rejects(add());'),
    js('assert.equal(add(1), add(1));', 'is deterministic'),
    js("t.mock.method(repo, 'find', () => 2); assert.equal(service.find(1), 2);"),
    js('checkSum(add(1), 2);'),
    js('roundTrip(t, 1);'),
    py('if WIN:\n    pytest.skip("no")\nassert add(1) == 2'),
    py('try:\n    assert add(1) == 2\nexcept KeyError:\n    pass'),
    rs('add(1).unwrap();'),
    ['a_test.go', 'package a\nfunc ExampleAdd() {\nfmt.Println(Add(1))\n// Output: 2\n}\n'],
  ],
};

for (const [kind, examples] of Object.entries(NEW_TESTS))
  test(`a new test: ${kind}`, async () => {
    for (const [path, text] of examples)
      assert.deepEqual(kinds([await changed(path, undefined, text)]), kind === 'silent' ? [] : [kind], text);
  });

const table = (rows) =>
  go(`for _, c := range []struct{ in, want int }{\n${rows}\n} {\nif Add(c.in) != c.want { t.Error("no") }\n}`);
const EDITS = {
  'assertion-weakened': [
    [js('expect(add(1)).toBe(2);'), js('expect(add(1)).toBeDefined();')],
    [js('assert.equal(add(1), 2);'), js('assert.ok(add(1) >= 2);')],
    [js('assert.throws(() => add(), /range/);'), js('assert.throws(() => add());')],
    [
      js('assert.equal(add(1), 2);\nassert.equal(add(5), 6);'),
      js('assert.equal(add(1), 2);\n// assert.equal(add(5), 6);'),
    ],
    [py('assert add(1) == 2'), py('assert add(1) in (2, 3)')],
    [py('with pytest.raises(KeyError):\n    add()'), py('with pytest.raises(Exception):\n    add()')],
    [rs('assert_eq!(add(1), 2);'), rs('assert!(add(1) > 0);')],
    [table('{1, 2},\n{5, 6},'), table('{1, 2},')],
    [py('assert add(1) == 2\nassert add(5) == 6'), py('assert add(1) == 2\nassert True')],
  ],
  'expectation-changed': [
    [js('assert.equal(kind(1), Kind.A, Kind.B);'), js('assert.equal(kind(1), Kind.B, Kind.A);')],
    [js("assert.equal(add('x'), 0);"), js('assert.equal(add(5), 6);')],
    [java('assertEquals(2, add(1));'), java('assertEquals(3, add(1));')],
    [js('expect(isOdd(1)).toBe(true);'), js('expect(isOdd(1)).toBe(false);')],
    [js('assert.equal(add(1), 2);'), js('assert.equal(add(1), -2);')],
    [py('expected = 2\nassert add(1) == expected'), py('expected = 3\nassert add(1) == expected')],
    [table('{1, 2},\n{5, 6},'), table('{1, 2},\n{5, 7},')],
    [
      ['a.snap', 'exports[`a`] = `\n2\n`'],
      ['a.snap', 'exports[`a`] = `\n3\n`'],
    ],
  ],
  'test-deleted': [
    [js('assert.equal(add(1), 2);'), ['a.test.ts', undefined]],
    [js('assert.equal(add(1), 2);'), js('assert.equal(add(7), 8);', 'takes seven')],
  ],
  silent: [
    [js("assert.equal(add('a'), 2);"), js('assert.equal(\n  add("a"),\n  2,\n)', 'sums')],
    [js('const a = add(1); assert.equal(a, 2);'), js('const sum = plus(1); assert.equal(sum, 2);')],
    [js('assert.equal(add(1), 2);'), js('expect(add(1)).toBe(2);')],
    [py('assert is_odd(1) == True'), py('assert is_odd(1)')],
    [table('{1, 2},'), table('{1, 2},\n{5, 6},')],
    [
      js('assert.equal(add(1), 2);\nassert.equal(add(5), 6);'),
      js('for (const [a, b] of [[1, 2], [5, 6]])\nassert.equal(add(a), b);'),
    ],
  ],
};

for (const [kind, examples] of Object.entries(EDITS))
  test(`an old test: ${kind}`, async () => {
    for (const [[path, before], [, after]] of examples)
      assert.deepEqual(
        kinds([await changed(path, before, after)]),
        kind === 'silent' ? [] : [kind],
        `${before}\n${after}`,
      );
  });

test('a changed expectation shows the old line and the new one', async () => {
  const [path, before] = js('assert.deepEqual(add(1), {\n  sum: 2,\n});');
  assert.deepEqual(flawsInTests([await changed(path, before, before.replace('2', '3'))]), [
    { kind: 'expectation-changed', path, line: 3, quote: 'sum: 3,', was: 'sum: 2,' },
  ]);
});

test('a test that moves to another file is not deleted', async () => {
  const [path, text] = js('assert.equal(add(1), 2);');
  assert.deepEqual(kinds([await changed(path, text, ''), await changed('b.test.ts', undefined, text)]), []);
});

test('a test of its own copy of the changed function is found', async () => {
  const source = await changed('a.js', undefined, 'export function add(a) { return a; }', false);
  const [path, text] = js('assert.equal(add(1), 2);');
  assert.deepEqual(kinds([source, await changed(path, undefined, `const add = (a) => a + 1;\n${text}`)]), [
    'tests-a-mock',
  ]);
});

test('a conditional skip counts only where it skipped', async () => {
  const under = async (condition, status) => {
    const [path, text] = py(`if ${condition}:\n    pytest.skip("no")\nassert add(1) == 2`);
    return kinds([await changed(path, undefined, text)], [{ name: 'test_a > test_adds', status }]);
  };
  assert.deepEqual(await under('add(1) != 2', 'passed'), []);
  assert.deepEqual(await under('add(1) != 2', 'skipped'), ['test-skipped']);
  assert.deepEqual(await under('sys.platform == "linux"', 'skipped'), ['skipped-here']);
});

test('inline tests are put on another version of their code', async () => {
  const read = (text) => parse(DIST, 'lib.rs', text);
  const [oldTests, newTests] = ['old', 'new'].map((name) => `#[cfg(test)]\nmod tests { #[test] fn ${name}() {} }`);
  const [old, now] = [await read(`fn é() { 1 }\n${oldTests}\n`), await read(`fn é() { 2 }\n${newTests}\n`)];
  assert.equal(withTestsOf(old, now), `fn é() { 1 }\n${newTests}\n`);
  assert.equal(withTestsOf(old, undefined), 'fn é() { 1 }\n\n');
  assert.equal(
    withTestsOf(await read('mod a { fn f() {} }'), await read('pub mod a { #[test] fn t() {} }')),
    'mod a { fn f() {} \n#[test] fn t() {}\n}',
  );
  assert.equal(withTestsOf(old, await read('mod b { #[test] fn t() {} }')), undefined);
  assert.equal(withTestsOf(undefined, now), undefined);
  assert.equal(withTestsOf(await read('fn f( {'), now), undefined);
});
