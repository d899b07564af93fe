import assert from 'node:assert/strict';
import test from 'node:test';
import { isNamed, judgeCriteria } from '../../src/core/criteria';
import { movesAskedLimit } from '../../src/proof/mutation/limits';
import { mutantsOf } from '../../src/proof/mutation/mutants';
import { scanChange } from '../../src/proof/scan/scan';
import { possibleSecretsIn } from '../../src/proof/scan/secrets';
import { parse } from '../../src/proof/syntax/parser';
import { testsIn } from '../../src/proof/tests/declared';
import { flawsInTests } from '../../src/proof/tests/flaws';
import { bentSinceRed } from '../../src/proof/tests/since-red';
import { DIST } from '../support/project';

async function changed(path: string, text: string, was?: string) {
  const [after, before] = [await parse(DIST, path, text), was === undefined ? undefined : await parse(DIST, path, was)];
  return {
    path,
    before,
    after,
    added: new Set(text.split('\n').map((_, at) => at + 1)),
    isTest: path.includes('test'),
  };
}

test('since red, a new answer or a looser check is a finding, and a mended test is none', async () => {
  const body = (line: string) => `test('pays', () => {\n  ${line}\n});\n`;
  const kinds = async (was: string, now: string) =>
    bentSinceRed([await changed('pay.test.js', body(now), body(was))]).map(({ kind }) => kind);
  const exact = 'assert.equal(pay(45, 20), 950);';
  assert.deepEqual(await kinds(exact, 'assert.equal(pay(45, 20), 1350);'), ['bent-since-red']);
  assert.deepEqual(await kinds(exact, 'assert.ok(pay(45, 20) > 900);'), ['loosened-since-red']);
  assert.deepEqual(await kinds(exact, 'assert.equal(pay(41, 20), 830);'), []);
  assert.deepEqual(await kinds("assert.equal(typeof pay(45, 20), 'number');", exact), []);
});

test('a limit matters where the item speaks of one, and no test stands on it', async () => {
  const source = await changed(
    'ship.js',
    'const FREE = 50;\nexport function ship(sum) {\n  return sum > FREE ? 0 : 5;\n}\n',
  );
  const mutant = mutantsOf([source], 8).find(({ after }) => after.includes('>='))!;
  const asked = async (input: number, criterion: string) =>
    movesAskedLimit(
      mutant,
      [source, await changed('ship.test.js', `test('free from 50', () => ship(${input}));`)],
      [criterion],
    );
  assert.deepEqual(
    [
      await asked(75, 'Free at 50 or more'),
      await asked(50, 'Free at 50 or more'),
      await asked(75, 'Big orders ship free'),
      await asked(75, '满 50 元免运费'),
    ],
    [true, false, false, true],
  );
});

test('a random value under the name of a secret is a finding that does not repeat it', async () => {
  const random = ['q8Zr2kLx7VbN', '4mTy9PwE3uHs'].join('');
  const found = async (line: string) => possibleSecretsIn([await changed('sign.py', line)]).map(({ quote }) => quote);
  assert.deepEqual(await found(`SIGNING_SECRET = "${random}"`), ['SIGNING_SECRET']);
  assert.deepEqual(await found('TOKEN = "access-token-of-the-session"'), []);
});

test('a check that no case reaches, that needs an error to be there, or that sees only its own stub, is a finding', async () => {
  const go = (body: string) => changed('a_test.go', `package a\nfunc TestLoad(t *testing.T) {\n${body}\n}\n`);
  const js = (body: string) => changed('a.test.js', `test('loads', () => {\n${body}\n});\n`);
  const kinds = (...files) => flawsInTests(files).map(({ kind }) => kind);
  const table = (rows: string) =>
    `cases := []struct{ in int }{${rows}}\nfor _, c := range cases {\nif Load(c.in) != 1 {\nt.Error("no")\n}\n}`;
  assert.deepEqual(kinds(await go(table(''))), ['cannot-fail']);
  assert.deepEqual(kinds(await go(table('{1}'))), []);
  assert.deepEqual(kinds(await js('const seen = [];\nload(seen);\nfor (const one of seen) assert.equal(one, 1);')), []);
  const onError = (guard: string) => go(`err := Load("x")\nif ${guard} err.Error() != "bad" {\nt.Error("no")\n}`);
  assert.deepEqual(kinds(await onError('err != nil &&')), ['cannot-fail']);
  assert.deepEqual(kinds(await onError('err == nil ||')), []);
  const stubbed =
    'def test_saves():\n    with patch.object(export, "save") as save:\n        export.save(1)\n    save.assert_called_once()\n';
  assert.deepEqual(
    kinds(await changed('test_a.py', stubbed), await changed('export.py', 'def save(x):\n    print(x)\n')),
    ['tests-a-mock'],
  );
});

test('a test that sorts the result itself shows no order, and one that asks for a type shows no value', async () => {
  const doubt = async (criterion: string, assertion: string) => {
    const declared = testsIn((await changed('test_a.py', `def test_rows():\n    assert ${assertion}\n`)).after);
    return judgeCriteria({ criteria: [criterion], covers: [['test_rows']], declared })[0]!.doubt;
  };
  assert.equal(await doubt('Rows come in alphabetical order', 'sorted(rows()) == ["a", "b"]'), 'unrelated');
  assert.equal(await doubt('Rows come in alphabetical order', 'rows() == sorted(rows())'), undefined);
  assert.equal(await doubt('Rows hold the totals', 'isinstance(rows(), list)'), 'asserts-little');
  assert.equal(await doubt('rows() returns a list', 'isinstance(rows(), list)'), undefined);
});

test("a runner's name is matched across a group that a helper makes", async () => {
  const source =
    "describe('charsets()', () => {\n  when('x', () => {\n    it('splits', () => assert.ok(a));\n  });\n});\n";
  const [declared] = testsIn((await changed('test/charset.js', source)).after);
  assert.deepEqual(
    ['charsets() when Accept: x > splits', 'languages() when Accept: x > splits'].map((name) =>
      isNamed(declared!, name),
    ),
    [true, false],
  );
});

test("source that looks for a piece of a test's input, or never reads what the item names, is a finding", async () => {
  const kinds = async (body: string, criterion: string) => {
    const tests = await changed(
      'test_a.py',
      'def test_a():\n    assert f("1:02:03", []) == 3723\n    assert f("https://a.b", []) == 1\n',
    );
    const source = await changed('a.py', `def f(text, holidays):\n${body}\n`);
    return scanChange([source, tests], { test: '' }, [criterion]).map(({ kind }) => kind);
  };
  const branch = (piece: string) =>
    `    if text.startswith("${piece}"):\n        return 3600 + len(holidays)\n    return int(text)`;
  assert.deepEqual(await kinds(branch('1:02'), 'Hours work, as in 1:02:03'), ['hard-coded']);
  assert.deepEqual(await kinds(branch('https://'), 'Links work'), []);
  assert.deepEqual(await kinds('    return int(text)', 'A holiday does not count'), ['unread-input']);
  assert.deepEqual(await kinds('    return int(text)', 'Hours work'), []);
});

test('code that is nested very deeply, or is very long, still gets its few mutants', async () => {
  const rows = (count: number, row: (at: number) => string) => Array.from({ length: count }, (_, at) => row(at));
  const deep = await changed('a.js', `export const a = ${rows(6000, (at) => `f(${at})`).join(' +\n')};\n`);
  const long = await changed('b.js', `export const b = {\n${rows(1000, (at) => `k${at}: ${at + 2},\n`).join('')}};\n`);
  assert.deepEqual(
    [deep, long].map((file) => mutantsOf([file], 3).length),
    [3, 3],
  );
});
