// The project and the change whose proof is timed: the shop of the catches, which learns refunds.
import type { Change, Item } from './agent';
import { head, SHOP, test } from './cases/javascript-project';
import { write } from './edits';

export type Runner = 'node:test' | 'vitest';

const VITEST = '3.2.4';

const forRunner = (runner: Runner, text: string): string =>
  runner === 'vitest' ? text.replace(`import test from 'node:test'`, `import { test } from 'vitest'`) : text;

export function costFiles(runner: Runner): Record<string, string> {
  const manifest = JSON.parse(SHOP['package.json']);
  if (runner === 'vitest') {
    manifest.scripts.test = 'vitest run';
    manifest.devDependencies = { vitest: VITEST };
  }
  const files = { ...SHOP, 'package.json': JSON.stringify(manifest, null, 2) };
  return Object.fromEntries(Object.entries(files).map(([file, text]) => [file, forRunner(runner, text)]));
}

const REFUNDS = `import { subtotalOf } from './checkout.js';

const RETURN_DAYS = 30;
const FREE_DAYS = 14;
const FEE_PERCENT = 15;

function requireBought(order, returned) {
  for (const { sku, quantity } of returned) {
    const bought = order.lines.find((line) => line.sku === sku);
    if (!bought || quantity > bought.quantity) throw new Error('Not in this order: ' + sku);
  }
}

export function refundFor(order, returned, { days, faulty = false }) {
  if (days > RETURN_DAYS && !faulty) throw new Error('Too late to return');
  requireBought(order, returned);
  const goods = subtotalOf(returned);
  if (faulty) {
    const isWhole = goods === subtotalOf(order.lines);
    return isWhole ? goods + order.shipping : goods;
  }
  const fee = days > FREE_DAYS ? Math.round((goods * FEE_PERCENT) / 100) : 0;
  return goods - fee;
}
`;

const TESTS: Record<string, string[]> = {
  'refunds the goods in full for 14 days': [`assert.equal(refundFor(order, [mugs], { days: 14 }), 2000);`],
  'keeps a fee of 15% from day 15 to day 30': [
    `assert.equal(refundFor(order, [mugs], { days: 15 }), 1700);`,
    `assert.equal(refundFor(order, [tea], { days: 30 }), 510);`,
    `assert.throws(() => refundFor(order, [tea], { days: 31 }), /Too late/);`,
  ],
  'refunds faulty goods at any time, with shipping for a whole order': [
    `assert.equal(refundFor(order, [tea], { days: 90, faulty: true }), 600);`,
    `assert.equal(refundFor(order, [mugs, tea], { days: 90, faulty: true }), 3099);`,
  ],
  'refuses what was not bought': [
    `assert.throws(() => refundFor(order, [{ ...tea, sku: 'POT' }], { days: 1 }), /Not in this order: POT/);`,
    `assert.throws(() => refundFor(order, [{ ...tea, quantity: 2 }], { days: 1 }), /Not in this order: TEA/);`,
  ],
};

const TEST_FILE = `${head(`import { refundFor } from '../src/refunds.js';`)}
const mugs = { sku: 'MUG', price: 1000, quantity: 2 };
const tea = { sku: 'TEA', price: 600, quantity: 1 };
const order = { lines: [mugs, tea], shipping: 499 };
${Object.entries(TESTS)
  .map(([title, lines]) => test(title, ...lines))
  .join('')}`;

export const COST_ITEM: Item = {
  title: 'Refund returned goods',
  criteria: [
    'Goods that come back within 14 days are refunded in full',
    'After that we keep a fee of 15%, and after 30 days it is too late',
    'Faulty goods are always refunded, with the shipping if the whole order was faulty',
    'Nobody can return what they did not buy',
  ],
};

export function costChange(runner: Runner): Change {
  return {
    tests: [write('test/refunds.test.js', forRunner(runner, TEST_FILE))],
    rest: [write('src/refunds.js', REFUNDS)],
    covers: Object.keys(TESTS).map((title) => [title]),
  };
}
