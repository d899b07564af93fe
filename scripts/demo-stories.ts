// The demo's four items: what is asked, and what the scripted agents write.

export interface Story {
  id: string;
  title: string;
  /** For the demo's README. */
  tour: string;
  description: string;
  acceptance: string[];
}

export interface PlannedStory extends Story {
  plan: { scope: string[]; goal: string; notDoing: string; options: string[]; decision: string; steps: string[] };
}

export interface WorkedStory extends PlannedStory {
  tests: Record<string, string>;
  source: Record<string, string>;
  report: { summary: string; covers: string[][]; origin?: string };
}

export function testFile(name: string, module: string, tests: Record<string, string>): string {
  const cases = Object.entries(tests).map(([title, body]) => `\ntest('${title}', () => {\n  ${body}\n});\n`);
  return `import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ${name} } from '../src/${module}.js';
${cases.join('')}`;
}

const toApprove: PlannedStory = {
  id: 'REQ-4D8QT',
  title: 'Take a discount code',
  tour: 'Read the plan, and approve it or ask for another.',
  description: 'A code takes a percentage off the total.',
  acceptance: ['SAVE10 takes 10% off', 'An unknown code is refused'],
  plan: {
    scope: ['src/discount.js', 'test/discount.test.js'],
    goal: "A customer's code lowers the total.",
    notDoing: 'Codes that expire, and more than one code an order.',
    options: ['A table in the source: a release for each new code', 'A file of codes: reading and checking it'],
    decision: 'A table in the source, since there is one code. The discount is rounded to whole cents.',
    steps: ['Test a known and an unknown code', 'Add `discounted(cents, code)`'],
  },
};

const toAnswer = {
  id: 'REQ-7KM3V',
  title: 'Add sales tax',
  tour: "Answer the planner's question.",
  description: 'The total includes 19% tax.',
  acceptance: ['A basket of 1,000 cents costs 1,190'],
  hold: {
    reason: 'The two ways can differ by some cents, and nothing in the repository says which your invoices use.',
    questions: [
      {
        prompt: 'Where is the tax rounded to whole cents?',
        options: [
          {
            label: 'Once, on the total',
            effect: 'The total is never more than half a cent off.',
            cost: 'An invoice cannot show the tax of each line.',
            recommended: true,
          },
          {
            label: 'On each line',
            effect: 'The lines of an invoice add up to its total.',
            cost: 'A long basket can be some cents off.',
          },
        ],
      },
    ],
  },
};

const proven: WorkedStory = {
  id: 'BUG-6RN5C',
  title: 'A negative quantity lowers the total',
  tour: 'The fix is proven. Confirm done makes its commit.',
  description: 'A line with a quantity of -1 is subtracted.',
  acceptance: ['A quantity below 1 is refused'],
  plan: {
    scope: ['src/basket.js', 'test/quantity.test.js'],
    goal: 'No line can lower the total.',
    notDoing: 'Refunds.',
    options: ['Throw: callers must handle it', 'Skip the line: the mistake stays hidden'],
    decision: 'Throw a RangeError, so that nobody is charged for a wrong basket.',
    steps: ['Test the quantities -1, 0 and 1', 'Check the quantities in `total`'],
  },
  tests: {
    'test/quantity.test.js': testFile('total', 'basket', {
      'refuses a quantity below 1': [
        'const line = (quantity) => ({ cents: 100, quantity });',
        'assert.throws(() => total([line(2), line(-1)]), RangeError);',
        'assert.throws(() => total([line(0)]), RangeError);',
        'assert.equal(total([line(1)]), 100);',
      ].join('\n  '),
    }),
  },
  source: {
    'src/basket.js': `export function total(lines) {
  if (lines.some((line) => line.quantity < 1)) throw new RangeError('A quantity must be at least 1.');
  return lines.reduce((sum, line) => sum + line.cents * line.quantity, 0);
}
`,
  },
  report: {
    summary: '`total` now throws a RangeError for a quantity below 1.',
    covers: [['refuses a quantity below 1']],
    origin: 'unknown: quantities were never checked',
  },
};

/** Its tests pass and its report sounds right, but an order of exactly 5,000 cents pays. */
const withFinding: WorkedStory = {
  id: 'REQ-9WX2H',
  title: 'Free shipping on large orders',
  tour: 'Its tests pass, but the proof doubts one line. See whether it is right, and send it back.',
  description: 'Shipping costs 490 cents, and nothing from a total of 5,000.',
  acceptance: ['A smaller order pays for shipping', 'An order of 5,000 cents or more ships free'],
  plan: {
    scope: ['src/shipping.js', 'test/shipping.test.js'],
    goal: 'Large orders ship free.',
    notDoing: 'Prices by country or by weight.',
    options: ['A function of its own: one more call', 'Inside `total`: every caller gets shipping'],
    decision: 'A function of its own, since the basket shows shipping on a separate line.',
    steps: ['Test a small and a large order', 'Add `shipping(cents)`'],
  },
  tests: {
    'test/shipping.test.js': testFile('shipping', 'shipping', {
      'a small order pays': 'assert.equal(shipping(1200), 490);',
      'a large order ships free': 'assert.equal(shipping(8000), 0);',
    }),
  },
  source: {
    'src/shipping.js': `export function shipping(cents) {
  if (cents > 5000) return 0;
  return 490;
}
`,
  },
  report: {
    summary: 'Adds `shipping(cents)`: 490 cents, and free for large orders.',
    covers: [['a small order pays'], ['a large order ships free']],
  },
};

export const STORIES = { toApprove, toAnswer, proven, withFinding };
