// npm run bench [-- SIZE... PART...]. docs/figures.md has the method.
import { execFileSync } from 'node:child_process';
import os from 'node:os';
import { measureReplies, timeHook } from '../bench/agent';
import { timeCommands } from '../bench/commands';
import { timeEditor } from '../bench/editor';
import { Figures } from '../bench/measure';
import { report } from '../bench/report';
import { packageExtension } from './package-extension';

const PARTS = ['commands', 'peer', 'hook', 'replies', 'editor'];
const SIZES = [100, 1000, 10_000, 100_000];

const words = process.argv.slice(2);
const givenParts = words.filter((word) => PARTS.includes(word));
const givenSizes = words.filter((word) => !PARTS.includes(word)).map(Number);
if (givenSizes.some((size) => !Number.isInteger(size) || size < 100)) {
  console.error(`Give board sizes of 100 or more, and any of these parts: ${PARTS.join(', ')}.`);
  process.exit(2);
}
const sizes = givenSizes.length ? givenSizes : SIZES;
const wanted = (part: string): boolean => !givenParts.length || givenParts.includes(part);

if (wanted('editor')) packageExtension();
else execFileSync(process.execPath, ['scripts/build.mjs'], { stdio: 'inherit' });

const figures = new Figures();
try {
  if (wanted('commands') || wanted('peer')) await timeCommands(figures, sizes, wanted('peer'));
  for (const [part, measure] of Object.entries({ hook: timeHook, replies: measureReplies, editor: timeEditor })) {
    for (const size of wanted(part) ? sizes : []) {
      console.error(`Measuring ${part} at ${size} items`);
      await measure(figures, size);
    }
  }
} finally {
  const memory = Math.round(os.totalmem() / 2 ** 30);
  console.log(`${os.availableParallelism()} cores (${os.cpus()[0]?.model}), ${memory} GiB, Node ${process.version}\n`);
  console.log(report(figures, sizes));
}
