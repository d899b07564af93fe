// npm run bench [-- SIZE... PART...], or one of the other parts in USAGE. docs/figures.md has the method.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { measureReplies } from '../bench/agent';
import { measureBranches } from '../bench/branches';
import { timeCommands } from '../bench/commands';
import { timeEditor } from '../bench/editor';
import { timeHook } from '../bench/hook';
import { timeItem } from '../bench/item';
import { measureLocalState } from '../bench/local-state';
import { Figures } from '../bench/measure';
import { measureAlarms } from '../bench/proof/alarms';
import { measureCatches } from '../bench/proof/catches';
import { measureCost } from '../bench/proof/cost';
import { measureJobs } from '../bench/queue/jobs';
import { measureTrees } from '../bench/queue/trees';
import { report } from '../bench/report';
import { packageExtension } from './package-extension';

const PARTS = ['commands', 'peer', 'hook', 'replies', 'editor', 'item', 'state'];
const SIZES = [100, 1000, 10_000, 100_000];
const USAGE = `Give board sizes of 100 or more, and any of these parts: ${PARTS.join(', ')}.
Or give one of these:
  branches
  catches [NAME-FILTER]
  alarms [COMMITS-OF-EACH] FOLDER...
  cost [FOLDER[@COMMIT]...]
  queue [FOLDER...]`;

function refuse(): never {
  console.error(USAGE);
  process.exit(2);
}

function build(): void {
  execFileSync(process.execPath, ['scripts/build.mjs'], { stdio: 'inherit' });
}

function printMachine(): void {
  const memory = Math.round(os.totalmem() / 2 ** 30);
  console.log(`${os.availableParallelism()} cores (${os.cpus()[0]?.model}), ${memory} GiB, Node ${process.version}\n`);
}

async function measureBoard(words: string[]): Promise<void> {
  const givenParts = words.filter((word) => PARTS.includes(word));
  const givenSizes = words.filter((word) => !PARTS.includes(word)).map(Number);
  if (givenSizes.some((size) => !Number.isInteger(size) || size < 100)) refuse();
  const sizes = givenSizes.length ? givenSizes : SIZES;
  const wanted = (part: string): boolean => !givenParts.length || givenParts.includes(part);

  if (wanted('editor')) packageExtension();
  else build();

  const figures = new Figures();
  try {
    if (wanted('commands') || wanted('peer')) await timeCommands(figures, sizes, wanted('peer'));
    for (const [part, measure] of Object.entries({ hook: timeHook, replies: measureReplies, editor: timeEditor })) {
      for (const size of wanted(part) ? sizes : []) {
        console.error(`Measuring ${part} at ${size} items`);
        await measure(figures, size);
      }
    }
    if (wanted('item')) await timeItem(figures);
    if (wanted('state')) await measureLocalState(figures);
  } finally {
    printMachine();
    console.log(report(figures, sizes));
  }
}

/** npm starts a script in the package's folder, wherever the command was typed. */
const asTyped = (folder: string): string => path.resolve(process.env.INIT_CWD ?? '.', folder);

function clones(words: string[]): string[] {
  const folders = words.map(asTyped);
  return folders.every((folder) => fs.existsSync(path.join(folder, '.git'))) ? folders : refuse();
}

function queuePart(folders: string[]): () => Promise<void> {
  return async () => {
    await measureJobs();
    if (folders.length) await measureTrees(folders);
    else console.log('\nTo measure trees too, give clones of Node projects that have a lock file.');
  };
}

function otherPart([part, ...rest]: string[]): (() => Promise<void>) | undefined {
  if (part === 'catches') return rest.length > 1 ? refuse() : () => measureCatches(rest[0]);
  if (part === 'branches') return rest.length ? refuse() : measureBranches;
  if (part === 'cost') return () => measureCost(rest.map(asTyped));
  if (part === 'queue') return queuePart(clones(rest));
  if (part !== 'alarms') return undefined;
  const commits = /^[1-9]\d*$/.test(rest[0] ?? '') ? Number(rest.shift()) : undefined;
  const folders = rest.length ? clones(rest) : refuse();
  return () => measureAlarms(folders, commits);
}

const words = process.argv.slice(2);
const measureOther = otherPart(words);
if (measureOther) {
  build();
  printMachine();
  await measureOther();
} else {
  await measureBoard(words);
  if (!words.length) await measureCatches();
}
