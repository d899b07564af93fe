// The project that `npm start` opens: a shopping basket with a test and a few requests.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { createBoard, proposeConfig } from '../src/operations/setup';

function item(title: string, description: string, ...acceptance: string[]): string {
  const list = acceptance.map((line) => `- [ ] ${line}\n`).join('');
  return `---\ntitle: ${title}\nstatus: submitted\n---\n\n${description}\n\n## Acceptance\n\n${list}`;
}

const files = {
  'package.json': `${JSON.stringify({ name: 'basket', type: 'module', scripts: { test: 'node --test' } }, null, 2)}\n`,
  'src/basket.js': `export function total(lines) {
  return lines.reduce((sum, line) => sum + line.cents * line.quantity, 0);
}
`,
  'test/basket.test.js': `import assert from 'node:assert/strict';
import { test } from 'node:test';
import { total } from '../src/basket.js';

test('adds up the lines', () => {
  assert.equal(total([{ cents: 250, quantity: 2 }, { cents: 100, quantity: 1 }]), 600);
});
`,
  '.gateboard/items/REQ-4D8QT/plan.md': `---
scope: [src/**, test/**]
---

## Goal

A customer's code lowers the total.

## Not doing

Codes that expire, and more than one code an order.

## Options compared

| Option | Cost |
| --- | --- |
| A table of codes in the source | A release for each new code |
| A codes file | Reading and checking it |

## Decisions

A table in the source, since there is one code.

## Steps

- [ ] Test a known and an unknown code
- [ ] Add \`discounted(cents, code)\`

## Acceptance

- The result is a whole number of cents
`,
  '.gateboard/items/REQ-4D8QT/item.md': item(
    'Take a discount code',
    'A code takes a percentage off the total.',
    'SAVE10 takes 10% off',
    'An unknown code is refused',
  ),
  '.gateboard/items/REQ-9WX2H/item.md': item(
    'Free shipping on large orders',
    'Shipping costs 490 cents, and nothing from a total of 5,000.',
    'A total of 4,999 pays shipping',
    'A total of 5,000 does not',
  ),
  '.gateboard/items/BUG-6RN5C/item.md': item(
    'A negative quantity lowers the total',
    'A line with a quantity of -1 is subtracted.',
    'A quantity below 1 is refused',
  ),
};

export async function createDemo(folder: string): Promise<void> {
  for (const [name, text] of Object.entries(files)) {
    const file = path.join(folder, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, text);
  }
  const git = (...args: string[]): unknown => execFileSync('git', args, { cwd: folder });
  git('init', '--quiet', '--initial-branch=main');
  git('config', 'user.name', 'Demo');
  git('config', 'user.email', 'demo@example.invalid');
  await createBoard(folder, proposeConfig(folder));
  git('add', '.');
  git('commit', '--quiet', '--no-gpg-sign', '--no-verify', '--message=Start the basket');
}
