// What a clone keeps after more and more finished items.
import fs from 'node:fs';
import path from 'node:path';
import { LOCAL_STATE, type LocalKind, localPath } from '../src/store/local-state';
import { Desk } from '../test/changes/desk';
import { type Figures, NEW_BOARD } from './measure';
import type { Target } from './report';

const FINISHED = [50, 100, 200];
/** These hold an entry for each item on the board, as the board itself does. */
const OF_EACH_ITEM: LocalKind[] = ['memory', 'index'];
const OF_LAST_MINUTES: LocalKind[] = ['journal', 'copy'];
/** Git frees the objects of a deleted ref by itself, so the refs stand for them. */
const BOUNDED = ['local state, KiB', 'local state, files', 'refs under `refs/gateboard/`'];

const afterFinished = (measure: string, items: number): string => `after ${items} finished items: ${measure}`;

export const STATE_BOUNDS = BOUNDED.map((measure): Target => ({
  name: `${measure}: after 200 finished items over 100`,
  of: [
    [afterFinished(measure, 200), NEW_BOARD],
    [afterFinished(measure, 100), NEW_BOARD],
  ],
  atMost: 1.1,
}));

function sizesUnder(file: string): number[] {
  const found = fs.lstatSync(file, { throwIfNoEntry: false });
  if (!found?.isDirectory()) return found ? [found.size] : [];
  return fs.readdirSync(file).flatMap((name) => sizesUnder(path.join(file, name)));
}

function stateOf(desk: Desk): [measure: string, value: number][] {
  const sizesOf = (kinds: LocalKind[]): number[] => kinds.flatMap((kind) => sizesUnder(localPath(desk.board, kind)));
  const kibibytes = (sizes: number[]): number => sizes.reduce((sum, size) => sum + size, 0) / 1024;
  const apart = [...OF_EACH_ITEM, ...OF_LAST_MINUTES];
  const rest = sizesOf((Object.keys(LOCAL_STATE) as LocalKind[]).filter((kind) => !apart.includes(kind)));
  const lines = (...args: string[]): number => desk.git(...args).split('\n').length;
  const bounded = [kibibytes(rest), rest.length, lines('for-each-ref', 'refs/gateboard')];
  return [
    ...BOUNDED.map((measure, at): [string, number] => [measure, bounded[at]!]),
    ['the journal and its copies, KiB', kibibytes(sizesOf(OF_LAST_MINUTES))],
    ['the remembered logs and the index, KiB', kibibytes(sizesOf(OF_EACH_ITEM))],
    ['trees in the pool', lines('worktree', 'list') - 1],
  ];
}

/** Each item has a guarded chat of its own, which writes, tests and reports. Every other one works in a tree of the pool. */
export async function measureLocalState(figures: Figures): Promise<void> {
  const desk = Desk.usual();
  for (let items = 1; items <= FINISHED.at(-1)!; items++) {
    const files = { 'src/count.txt': `${items}\n`, 'test/count.sh': `grep -qx ${items} src/count.txt\n` };
    await desk.land(await desk.reported(files, { tdd: 'green', apart: items % 2 === 0 }));
    if (!FINISHED.includes(items)) continue;
    await desk.catalog();
    console.error(`Finished ${items} items`);
    for (const [measure, value] of stateOf(desk)) figures.add(afterFinished(measure, items), NEW_BOARD, value);
  }
}
