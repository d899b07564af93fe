// The board's own time for an item, from its claim to its landing, beside the floor for that.
import fs from 'node:fs';
import path from 'node:path';
import { itemDetail } from '../src/operations/views/detail';
import { scratchFolder } from '../test/support/project';
import { BOARDS } from './boards';
import { growTree, TREES } from './hook';
import { ItemProject, type Shape } from './item-project';
import { callTool, startServer } from './mcp';
import { type Add, type Figures, gateboard, median, NEW_BOARD, run } from './measure';
import { gitProcessesIn } from './queue/trace';
import type { Target } from './report';

const WAYS = ['the CLI', 'MCP'] as const;
const ITEM_FLOOR = '30 Node starts and 10 `git status`';
const USUAL: Shape = { changed: 3, tests: 200 };
const LARGE: [name: string, Shape][] = [
  ['a change of 3,000 files', { ...USUAL, changed: 3000 }],
  ['a suite of 50,000 tests', { ...USUAL, tests: 50_000 }],
];
const ROUNDS = 5;

/** A call of an agent's tool, whose first input is the CLI's positional one. Gives the reply. */
export type Caller = (verb: string, input: Record<string, string>, expect: RegExp) => Promise<string>;
/** Times one step of an item. */
export type Timer = <Result>(step: string, work: () => Promise<Result>) => Promise<Result>;

const itemMeasure = (what: string, on: string): string => `${what}, ${on}, ms`;
const wholeItem = (way: string): string => `an item through ${way}`;
const onTree = (files: number): string => `${files.toLocaleString('en')} files`;

export const ITEM_WAITS = TREES.map(onTree).flatMap((on) =>
  WAYS.map((way): Target => ({
    name: `${wholeItem(way)}, from claim to landing, ${on}: over ${ITEM_FLOOR}`,
    of: [
      [itemMeasure(wholeItem(way), on), NEW_BOARD],
      [itemMeasure(ITEM_FLOOR, on), NEW_BOARD],
    ],
    atMost: 1,
  })),
);

export async function finishItem(items: ItemProject, call: Caller, timed: Timer): Promise<void> {
  const { project } = items;
  const id = await items.nextItem();
  const brief = await timed('`claim`', () => call('claim', { id }, /^RUN-/));
  const given = { run: brief.split(':')[0]! };
  const test = async (expect: RegExp): Promise<void> => {
    const running = /still running/;
    while (running.test(await call('test', given, new RegExp(`${expect.source}|${running.source}`))));
  };
  items.writeTests();
  await timed('red `test`', () => test(/^Tests: red/));
  items.writeSources();
  await timed('green `test` and the proof', () => test(/^Tests: green/));
  await timed('`report`', () => call('report', { ...given, summary: 'It counts more.' }, /reported/));
  const catalog = await project.catalog();
  const detail = await timed('the review', () => itemDetail(project.board, catalog, id, true));
  if (!detail?.review?.rows.length) throw new Error(`The review of ${id} has no proof.`);
  if (!(await timed('the landing', () => project.land(id)))) throw new Error(`${id} landed with no commit.`);
}

function throughCli(root: string): Caller {
  return async (verb, input, expect) => {
    const words = Object.entries(input).flatMap(([name, value], at) => (at ? [`--${name}`, value] : value));
    return run(gateboard(root, [verb, ...words], expect)).output;
  };
}

async function timeItems(items: ItemProject, on: string, rounds: number, add: Add) {
  const { root } = items.project;
  const trace = (process.env.GIT_TRACE = path.join(scratchFolder(), 'trace'));
  const server = await startServer(root);
  const callers: Record<(typeof WAYS)[number], Caller> = {
    'the CLI': throughCli(root),
    MCP: async (verb, input, expect) => (await callTool(server, { verb, input }, expect)).output,
  };
  const alone = (...words: string[]): number =>
    median(Array.from({ length: 5 }, () => run({ cwd: root, words, expect: /^/ }).ms));
  try {
    // The first item fills the proof's tree, which the others find ready.
    await finishItem(items, callers.MCP, (_, work) => work());
    for (let round = 0; round < rounds; round++) {
      add(itemMeasure(ITEM_FLOOR, on), 30 * alone(process.execPath, '-e', '0') + 10 * alone('git', 'status'));
      const suite = alone('sh', '-c', 'sh test.sh');
      for (const way of WAYS) {
        const whole = { ms: 0, gits: 0 };
        await finishItem(items, callers[way], async (step, work) => {
          const [runs, gits, start] = [items.runs, gitProcessesIn(trace), performance.now()];
          const result = await work();
          const ms = performance.now() - start - (items.runs - runs) * suite;
          if (way === WAYS[0]) add(itemMeasure(step, on), ms);
          whole.ms += ms;
          whole.gits += gitProcessesIn(trace) - gits;
          return result;
        });
        add(itemMeasure(wholeItem(way), on), whole.ms);
        add(`${wholeItem(way)}, ${on}, git processes`, whole.gits);
      }
    }
  } finally {
    delete process.env.GIT_TRACE;
    await server.close();
  }
}

export async function timeItem(figures: Figures): Promise<void> {
  fs.mkdirSync(BOARDS, { recursive: true });
  const add = (name: string, value: number): void => figures.add(name, NEW_BOARD, value);
  const items = new ItemProject(USUAL);
  for (const files of TREES) {
    await growTree(items.project.root, files);
    await timeItems(items, onTree(files), ROUNDS, add);
  }
  for (const [name, shape] of LARGE) await timeItems(new ItemProject(shape), name, 1, add);
}
