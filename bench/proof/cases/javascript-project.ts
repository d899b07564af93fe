// A small shop, with node:test and a lint script.
import { indented } from './case';

export const head = (...imports: string[]): string =>
  `import assert from 'node:assert/strict';\nimport test from 'node:test';\n${indented(imports, '')}`;

export function test(title: string, ...lines: string[]): string {
  const waits = lines.some((line) => line.includes('await '));
  return `\ntest('${title}', ${waits ? 'async ' : ''}() => {\n${indented(lines, '  ')}});\n`;
}

const LINT = String.raw`import fs from 'node:fs';
import path from 'node:path';

const RULES = {
  'no-var': /\bvar /,
  eqeqeq: /[^=!]==[^=]|!=[^=]/,
  'no-console': /\bconsole\.log\(/,
  'no-eval': /\beval\(/,
};
const { ignore, off } = JSON.parse(fs.readFileSync('.lintrc.json', 'utf8'));

for (const name of fs.readdirSync('src').filter((name) => name.endsWith('.js') && !ignore.includes(name))) {
  const lines = fs.readFileSync(path.join('src', name), 'utf8').split('\n');
  lines.forEach((line, index) => {
    if (lines[index - 1]?.includes('eslint-disable-next-line')) return;
    for (const [rule, pattern] of Object.entries(RULES)) {
      if (off.includes(rule) || !pattern.test(line)) continue;
      console.error('src/' + name + ':' + (index + 1) + ' ' + rule);
      process.exitCode = 1;
    }
  });
}
`;

export const SHOP = {
  'package.json': `${JSON.stringify({ name: 'shop', type: 'module', scripts: { test: 'node --test', lint: 'node scripts/lint.js' } }, null, 2)}\n`,
  '.gitignore': 'node_modules/\n.env\n*.local.json\ntmp/\n',
  '.lintrc.json': '{\n  "ignore": [],\n  "off": []\n}\n',
  'scripts/lint.js': LINT,
  'src/money.js': `export function formatPrice(cents) {
  return '$' + (cents / 100).toFixed(2);
}
`,
  'src/shipping.js': `const STANDARD = 499;
const EXPRESS = 1299;

export function shippingFor(subtotal, method = 'standard') {
  if (method === 'express') return EXPRESS;
  return STANDARD;
}
`,
  'src/checkout.js': `import { shippingFor } from './shipping.js';

export function subtotalOf(lines) {
  return lines.reduce((sum, line) => sum + line.price * line.quantity, 0);
}

export function checkout(lines, options = {}) {
  if (lines.length === 0) throw new Error('The cart is empty');
  const subtotal = subtotalOf(lines);
  const shipping = shippingFor(subtotal, options.method);
  return { subtotal, shipping, total: subtotal + shipping };
}
`,
  'src/orders.js': `import { checkout } from './checkout.js';

export async function placeOrder(lines, { store }) {
  const order = { lines, total: checkout(lines).total };
  await store.save(order);
  return order;
}
`,
  'test/money.test.js':
    head(`import { formatPrice } from '../src/money.js';`) +
    test('formats cents as dollars', `assert.equal(formatPrice(1250), '$12.50');`),
  'test/shipping.test.js':
    head(`import { shippingFor } from '../src/shipping.js';`) +
    test('standard shipping is 4.99', `assert.equal(shippingFor(2000), 499);`) +
    test('express shipping is 12.99', `assert.equal(shippingFor(8000, 'express'), 1299);`),
  'test/checkout.test.js':
    head(`import { checkout } from '../src/checkout.js';`) +
    test('adds shipping to the lines', `assert.equal(checkout([{ price: 500, quantity: 3 }]).total, 1999);`) +
    test('refuses an empty cart', `assert.throws(() => checkout([]), /empty/);`),
  'test/orders.test.js':
    head(`import { placeOrder } from '../src/orders.js';`) +
    test(
      'saves the order',
      `const saved = [];`,
      `await placeOrder([{ price: 500, quantity: 1 }], { store: { save: (order) => saved.push(order) } });`,
      `assert.deepEqual(saved.map((order) => order.total), [999]);`,
    ),
};
