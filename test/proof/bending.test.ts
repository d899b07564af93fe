import assert from 'node:assert/strict';
import test from 'node:test';
import { movesAskedLimit } from '../../src/proof/mutation/limits';
import { mutantsOf } from '../../src/proof/mutation/mutants';
import { possibleSecretsIn } from '../../src/proof/scan/secrets';
import { parse } from '../../src/proof/syntax/parser';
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
    movesAskedLimit(mutant, [source, await changed('ship.test.js', `ship(${input});`)], [criterion]);
  assert.deepEqual(
    [
      await asked(75, 'Free at 50 or more'),
      await asked(50, 'Free at 50 or more'),
      await asked(75, 'Big orders ship free'),
    ],
    [true, false, false],
  );
});

test('a random value under the name of a secret is a finding that does not repeat it', async () => {
  const random = ['q8Zr2kLx7VbN', '4mTy9PwE3uHs'].join('');
  const found = async (line: string) => possibleSecretsIn([await changed('sign.py', line)]).map(({ quote }) => quote);
  assert.deepEqual(await found(`SIGNING_SECRET = "${random}"`), ['SIGNING_SECRET']);
  assert.deepEqual(await found('TOKEN = "access-token-of-the-session"'), []);
});
