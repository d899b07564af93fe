// What 500 branches cost a board, against a clone of the same board that has none.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Statement } from '../src/core/log/events';
import { readLog, withLines, writeLine } from '../src/core/log/lines';
import { branchMemories } from '../src/store/elsewhere';
import { requirePlace } from '../src/store/place';
import { BOARDS, gateboardOf, git, owner } from './boards';
import { idOf, plannedNumber, sample } from './items';
import { Figures, gateboard, run } from './measure';

const BRANCHES = 500;
const ROUNDS = 9;
const LISTED = /^(REQ|BUG)-\w+ {2}submitted/m;

/** The log of a planned item once it is reported, or done. */
function finished(log: string, runId: string, isDone: boolean): string {
  const person = owner();
  const statements: Statement[] = [
    { type: 'claimed', data: { run: runId, for: 'implement' } },
    { type: 'reported', data: { run: runId, summary: 'It works.' } },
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
function addBranches(root: string, size: number, from: number, count: number): void {
  const planned = Array.from({ length: size - 100 }, (_, at) => at + 100).filter(
    (at) => sample(at).status === 'planned',
  );
  const commits = Array.from({ length: count }, (_, at) => {
    const number = from + at;
    const file = `.gateboard/items/${idOf(planned[number % planned.length]!)}/log.jsonl`;
    const log = finished(fs.readFileSync(path.join(root, file), 'utf8'), `RUN-B${number}`, number % 2 === 0);
    return [
      `commit refs/remotes/origin/person-${number % 20}/work-${number}`,
      'committer Owner <owner@example.invalid> 1700000000 +0000\ndata 4\nWork\nfrom refs/heads/main^0',
      `M 100644 inline ${file}\ndata ${Buffer.byteLength(log)}\n${log}\n`,
    ].join('\n');
  });
  execFileSync('git', ['fast-import', '--quiet'], { cwd: root, input: commits.join('') });
}

export async function measureBranches(size: number): Promise<void> {
  const source = await gateboardOf(size);
  const clones = [0, BRANCHES].map((branches) => {
    const root = path.join(BOARDS, `branches-${branches}`);
    fs.rmSync(root, { recursive: true, force: true });
    git(BOARDS, 'clone', '-q', source, root);
    if (branches) addBranches(root, size, 0, branches);
    return { branches, root };
  });
  const list = (root: string): number => run(gateboard(root, ['list'], LISTED)).ms;
  // The index does not keep a file that changed in the last two seconds.
  await sleep(2200);
  for (const { root } of clones) list(root);

  const measures: Record<string, (root: string, round: number) => number | Promise<number>> = {
    'First look: `list` with no memory of branches'(root) {
      branchMemories.remove(requirePlace(root));
      return list(root);
    },
    '`list`': list,
    '`claim ID`'(root, round) {
      const { ms, output } = run(gateboard(root, ['claim', idOf(plannedNumber(round))], /^RUN-/));
      run(gateboard(root, ['release', output.split(':')[0]!, '--reason', 'Timed.'], /./));
      return ms;
    },
    async '`list` after one more branch has come'(root, round) {
      addBranches(root, size, BRANCHES + round, 1);
      await sleep(100);
      return list(root);
    },
  };
  const figures = new Figures();
  const loadBefore = os.loadavg()[0]!;
  for (const [name, measure] of Object.entries(measures))
    for (let round = 0; round < ROUNDS; round++)
      for (const { branches, root } of clones) figures.add(name, branches, await measure(root, round));

  const { root } = clones[1]!;
  run(gateboard(root, ['list', '--status', 'planned'], /(Done|In review) on origin\/person-/));
  const memory = branchMemories.file(requirePlace(root));
  console.log(`| ${size} items, ms | No branches | ${BRANCHES} branches |\n| --- | --: | --: |`);
  for (const name of figures.measures)
    console.log(
      `| ${name} | ${clones.map(({ branches }) => Math.round(figures.median(name, branches)!)).join(' | ')} |`,
    );
  console.log(`\nThe memory takes ${Math.round(fs.statSync(memory).size / 1024)} KiB.`);
  console.log(`Load average: ${loadBefore.toFixed(1)} before, ${os.loadavg()[0]!.toFixed(1)} after.`);
}
