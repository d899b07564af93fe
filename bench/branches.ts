// What 500 branches cost a board, against a clone of the same board that has none.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { branchFor } from '../src/core/elsewhere';
import type { Statement } from '../src/core/log/events';
import { readLog, withLines, writeLine } from '../src/core/log/lines';
import { localPath } from '../src/store/local-state';
import { requirePlace } from '../src/store/place';
import { BOARDS, gateboardOf, git, owner } from './boards';
import { idOf, plannedNumber, sample } from './items';
import { Figures, gateboard, run } from './measure';

type Naming = (number: number, id: string) => string;

const ofPerson: Naming = (number) => `person-${number % 20}/work-${number}`;

const ITEMS = 10_000;
const BRANCHES = 500;
/** How each clone names its branches. Put on a branch names them for their items, which are then read from there. */
const CLONES: [heading: string, count: number, name: Naming][] = [
  ['No branches', 0, ofPerson],
  [`${BRANCHES} branches`, BRANCHES, ofPerson],
  [`${BRANCHES} named \`gateboard/ID\``, BRANCHES, (_number, id) => branchFor(id)],
];
const ROUNDS = 9;
const SLOW_ROUNDS = 3;
const REMEMBERED = ['branches', 'followed', 'away', 'awayFolder'] as const;
const LISTED = /^(REQ|BUG)-\w+ {2}submitted/m;

/** The log of a planned item once it is reported, or done. */
function finished(log: string, runId: string, isDone: boolean): string {
  const person = owner();
  const statements: Statement[] = [
    { type: 'claimed', data: { run: runId, for: 'implement' } },
    { type: 'reported', data: { run: runId, summary: 'It works.', change: { base: 'a', head: 'b', patch: runId } } },
    ...(isDone ? [{ type: 'moved', data: { to: 'done' } } as const] : []),
  ];
  let parent = [...readLog(log).entries.keys()].at(-1)!;
  const lines = statements.map((statement) => {
    const sealed = statement.type === 'moved';
    const actor = sealed ? ({ kind: 'person', name: person.name } as const) : ({ kind: 'agent', name: 'CLI' } as const);
    const event = { ...statement, parents: [parent], at: new Date().toISOString(), actor };
    const { id, line } = writeLine(event, sealed ? person.seal : undefined);
    parent = id;
    return line;
  });
  return withLines(log, lines);
}

/** Each has a board of its own, in which one more item is finished. The first hundred items are left for the claims. */
function addBranches(root: string, name: Naming, from: number, count: number): void {
  const planned = Array.from({ length: ITEMS - 100 }, (_, at) => at + 100).filter(
    (at) => sample(at).status === 'planned',
  );
  const commits = Array.from({ length: count }, (_, at) => {
    const number = from + at;
    const id = idOf(planned[number]!);
    const file = `.gateboard/items/${id}/log.jsonl`;
    const log = finished(fs.readFileSync(path.join(root, file), 'utf8'), `RUN-B${number}`, number % 2 === 0);
    return [
      `commit refs/remotes/origin/${name(number, id)}`,
      'committer Owner <owner@example.invalid> 1700000000 +0000\ndata 4\nWork\nfrom refs/heads/main^0',
      `M 100644 inline ${file}\ndata ${Buffer.byteLength(log)}\n${log}\n`,
    ].join('\n');
  });
  execFileSync('git', ['fast-import', '--quiet'], { cwd: root, input: commits.join('') });
}

export async function measureBranches(): Promise<void> {
  const source = await gateboardOf(ITEMS);
  const clones = CLONES.map(([heading, count, name], column) => {
    const root = path.join(BOARDS, `branches-${column}`);
    fs.rmSync(root, { recursive: true, force: true });
    git(BOARDS, 'clone', '-q', source, root);
    if (count) addBranches(root, name, 0, count);
    return { heading, name, root, column, place: requirePlace(root) };
  });
  type Clone = (typeof clones)[number];
  const list = ({ root }: Clone): number => run(gateboard(root, ['list'], LISTED)).ms;
  // The index does not keep a file that changed in the last two seconds.
  await sleep(2200);
  for (const clone of clones) list(clone);

  const measures: [name: string, rounds: number, (clone: Clone, round: number) => number | Promise<number>][] = [
    [
      'First look: `list` with no memory of branches',
      SLOW_ROUNDS,
      (clone) => {
        for (const kind of REMEMBERED) fs.rmSync(localPath(clone.place, kind), { recursive: true, force: true });
        return list(clone);
      },
    ],
    ['`list`', ROUNDS, list],
    [
      '`claim ID`',
      ROUNDS,
      ({ root }, round) => {
        const { ms, output } = run(gateboard(root, ['claim', idOf(plannedNumber(round))], /^RUN-/));
        run(gateboard(root, ['release', output.split(':')[0]!, '--reason', 'Timed.'], /./));
        return ms;
      },
    ],
    [
      '`list` after one more branch has come',
      SLOW_ROUNDS,
      async (clone, round) => {
        addBranches(clone.root, clone.name, BRANCHES + round, 1);
        await sleep(100);
        return list(clone);
      },
    ],
  ];
  const figures = new Figures();
  const loadBefore = os.loadavg()[0]!;
  for (const [name, rounds, measure] of measures)
    for (let round = 0; round < rounds; round++)
      for (const clone of clones) figures.add(name, clone.column, await measure(clone, round));

  run(gateboard(clones[1]!.root, ['list', '--status', 'planned'], /(Done|In review) on origin\/person-/));
  const row = (first: string, cell: (clone: Clone) => string | number): void =>
    console.log(`| ${first} | ${clones.map(cell).join(' | ')} |`);
  row('Milliseconds', ({ heading }) => heading);
  row('---', () => '--:');
  for (const name of figures.measures) row(name, ({ column }) => Math.round(figures.median(name, column)!));
  row('The memory, in KiB', ({ place }) => Math.round(fs.statSync(localPath(place, 'branches')).size / 1024));
  console.log(`\nLoad average: ${loadBefore.toFixed(1)} before, ${os.loadavg()[0]!.toFixed(1)} after.`);
}
