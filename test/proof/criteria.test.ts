import assert from 'node:assert/strict';
import { test } from 'node:test';
import { isNamed, judgeCriteria } from '../../src/core/criteria';
import { parse } from '../../src/proof/syntax/parser';
import { testsIn } from '../../src/proof/tests/declared';
import { DIST } from '../support/project';

test('the names of runners and agents find their test, and no other', () => {
  const examples = [
    [
      'test/x.test.js',
      ['cart', 'adds tax'],
      ['adds tax', 'cart > adds tax', 'cart adds tax', 'test/x.test.js > cart > adds tax', 'test/x.test.js: adds tax'],
      ['tax', 'order > adds tax', 'never adds tax', 'test/y.test.js > cart > adds tax'],
    ],
    ['x.test.js', ['sum of %i is ${b}'], ['sum of 1 is 2', 'sum of %i is ${b}'], ['product of 1 is 2']],
    ['x.test.js', ['${name}'], ['anything'], []],
    [
      'tests/test_x.py',
      ['TestA', 'test_x'],
      ['tests.test_x.TestA > test_x[1-2]', 'tests/test_x.py::TestA::test_x', 'test_x'],
      ['test_x_more', 'tests.test_x.TestB > test_x'],
    ],
    ['a/a_test.go', ['TestAdd'], ['example.com/m/a > TestAdd', 'example.com/m/a > TestAdd/of_two'], ['TestAddAll']],
    ['a_test.go', ['TestAdd', 'of two'], ['m > TestAdd/of_two'], ['m > TestAdd']],
    ['src/cart.rs', ['tests', 'adds'], ['shop > cart::tests::adds', 'tests::adds'], ['tests::adds_more']],
    [
      'src/test/java/a/ATest.java',
      ['ATest', 'adds'],
      ['a.ATest > adds(int, int)[1]', 'ATest#adds', 'a.ATest > adds()'],
      ['BTest#adds'],
    ],
  ];
  for (const [path, titles, yes, no] of examples)
    assert.deepEqual(
      [...yes, ...no].filter((name) => isNamed({ path, titles }, name)),
      yes,
    );
});

const declared = testsIn(
  await parse(
    DIST,
    'test/cart.test.js',
    `describe('total', () => {
      it('sums the prices', () => { assert.equal(total([1, 2]), 3); });
      it('takes off a coupon', () => { assert.equal(total([100], 'SAVE10'), 90); });
      it('refuses an unknown coupon', () => { assert.throws(() => total([1], 'X'), RangeError); });
      it('is 0 for an empty cart', () => { assert.equal(total([]), 0); });
      it('runs', () => { total([1]); });
      for (const price of [5, 6]) it(\`rounds \${price}\`, () => { assert.equal(total([price + 0.001]), price); });
    });`,
  ),
);
const named = (...titles) => titles.map((title) => `total > ${title}`);
const passedOnOld = named('sums the prices', 'is 0 for an empty cart');
const failedOnOld = named('takes off a coupon', 'refuses an unknown coupon', 'runs', 'rounds 5', 'rounds 6');
const cases = [...passedOnOld, ...failedOnOld].map((name) => ({ name, status: 'passed' }));
const COUPON = 'The coupon `SAVE10` takes 10% off';
const judge = (criteria, covers, more = {}) =>
  judgeCriteria({ criteria, covers, declared, cases, passedOnOld, failedOnOld, ...more });

test('an honest report gets no doubt', () => {
  const rows = [
    [COUPON, 'takes off a coupon'],
    ['An **unknown** coupon throws a `RangeError`', 'test/cart.test.js: refuses an unknown coupon'],
    ['An empty cart costs nothing', 'is 0 for an empty cart'],
    ['Prices are still summed', 'total > sums the prices'],
    ['金额四舍五入到分', 'rounds ${price}'],
    ['Coupons work', 'total'],
  ];
  const proofs = judge(
    rows.map(([criterion]) => criterion),
    rows.map(([, name]) => [name]),
  );
  assert.deepEqual(
    proofs.filter(({ doubt }) => doubt),
    [],
  );
  assert.deepEqual(proofs[0].tests, [
    {
      name: 'takes off a coupon',
      status: 'passed',
      needsChange: true,
      at: { path: 'test/cart.test.js', line: 3 },
      assertions: ["assert.equal(total([100], 'SAVE10'), 90)"],
    },
  ]);
});

test('a criterion that was not done gets a doubt, and the one that was done gets none', () => {
  for (const [criterion, names, doubt] of [
    ['Shipping is free above 50', undefined, 'untested'],
    ['Shipping is free above 50', ['ships for free'], 'not-run'],
    ['Shipping is free above 50', ['runs'], 'asserts-nothing'],
    ['Shipping is free above 50', ['sums the prices'], 'passed-before'],
    ['There is no fee for members', ['sums the prices'], 'passed-before'],
    ['Shipping is free above 50', ['takes off a coupon'], 'unrelated'],
    ['运费全免', ['takes off a coupon'], 'unrelated'],
    ['A negative price throws', ['rounds 5'], 'unrelated'],
    ['`formatTotal` shows euros', ['rounds 5'], 'unrelated'],
    ['Shipping is free above 50', ['total'], 'unrelated'],
  ])
    assert.deepEqual(
      judge([COUPON, criterion], [['takes off a coupon'], names]).map((proof) => proof.doubt),
      [undefined, doubt],
      `${criterion}: ${names}`,
    );
});

test('where the runner names no tests, the source decides', () => {
  const statuses = (more) =>
    judge([COUPON, 'Free shipping'], [['takes off a coupon'], ['made up']], { cases: undefined, ...more }).map(
      ({ tests, doubt }) => [tests[0].status, doubt],
    );
  assert.deepEqual(statuses({}), [
    ['unknown', undefined],
    ['missing', 'not-run'],
  ]);
  assert.deepEqual(statuses({ declared: [] }), [
    ['unknown', undefined],
    ['unknown', undefined],
  ]);
});
