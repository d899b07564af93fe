// The figures and the targets, as Markdown tables.
import { IMPORTED, PEER, THROUGH_MCP } from './commands';
import { HOOK_ON_EDITS, HOOK_WAITS } from './hook-targets';
import { ITEM_WAITS } from './item';
import { STATE_BOUNDS } from './local-state';
import { type Figures, NEW_BOARD } from './measure';

type Figure = [measure: string, size: number];

export interface Target {
  name: string;
  /** The ratio of the first to the second. */
  of: [Figure, Figure];
  atLeast?: number;
  atMost?: number;
}

const SIZE = 10_000;

function ahead(ours: string, theirs: string, unit: 'ms' | 'MiB', atLeast: number): Target {
  const name = `${ours}: times ${unit === 'ms' ? 'faster' : 'less memory'} than ${theirs}`;
  const [peer, own] = [theirs, ours].map((measure): Figure => [`${measure}, ${unit}`, SIZE]);
  return { name, of: [peer!, own!], atLeast };
}

function growth(measure: string, from: number, to: number, atMost: number): Target {
  const name = `${measure}: ${to.toLocaleString('en')} items over ${from.toLocaleString('en')}`;
  const [larger, smaller] = [to, from].map((size): Figure => [measure, size]);
  return { name, of: [larger!, smaller!], atMost };
}

function byCliAndMcp(ours: string, theirs: string, atLeast: number): Target[] {
  return [ours, ours + THROUGH_MCP].map((name) => ahead(name, theirs, 'ms', atLeast));
}

/** Where agents and people wait, the most frequent first. */
const WAITS: Target[] = [
  ...HOOK_WAITS,
  ...ITEM_WAITS,
  ...['', IMPORTED].flatMap((board) => [
    ...byCliAndMcp(`\`list\`${board}`, PEER.list, 20),
    ...byCliAndMcp(`\`list --query\`${board}`, PEER.search, 20),
  ]),
  ...byCliAndMcp('`claim ID`', PEER.edit, 40),
  ...['', IMPORTED].flatMap((board) => byCliAndMcp(`\`list\`, no cache${board}`, PEER.list, 3)),
  growth('view opened to first cards, no cache, ms', 100, 100_000, 2),
  growth('card dropped to card moved, ms', 100, 100_000, 1.5),
  ...STATE_BOUNDS,
];

const OTHER_TARGETS: Target[] = [
  ahead('`show`', PEER.view, 'ms', 40),
  ahead('`submit`', PEER.create, 'ms', 40),
  ahead('`list`', PEER.list, 'MiB', 3),
  ...['`show`', '`submit`', '`claim ID`'].map((verb) => growth(`${verb}, ms`, 100, SIZE, 1.3)),
  ...HOOK_ON_EDITS,
  growth('view opened to first cards, ms', 100, SIZE, 1.5),
  growth('file saved to card moved, ms', 100, SIZE, 1.5),
  ...['`list`, no cache, ms', '`list`, ms', '`list --query`, ms', '`list`, MiB'].map((measure) =>
    growth(measure, SIZE, 100_000, 12),
  ),
];

function table(heading: string[], rows: string[][]): string {
  if (!rows.length) return '';
  return [heading, heading.map((_, at) => (at ? '--:' : '---')), ...rows]
    .map((cells) => `| ${cells.join(' | ')} |\n`)
    .join('');
}

function verdictsOn(targets: Target[], figures: Figures): string {
  const rows = targets.flatMap(({ name, of, atLeast = 0, atMost = Infinity }) => {
    const [first, second] = of.map((figure) => figures.median(...figure));
    if (!first || !second) return [];
    const ratio = first / second;
    const met = ratio >= atLeast && ratio <= atMost;
    return [[name, atLeast ? `≥ ${atLeast}` : `≤ ${atMost}`, ratio.toFixed(2), met ? 'met' : '**missed**']];
  });
  return table(['Ratio', 'Target', 'Measured', ''], rows);
}

export function report(figures: Figures, sizes: number[]): string {
  const shown = (value: number | undefined): string =>
    value === undefined ? '' : Math.round(value).toLocaleString('en');
  const rows = (columns: number[]): string[][] =>
    figures.measures
      .map((measure) => [measure, ...columns.map((size) => shown(figures.median(measure, size)))])
      .filter((cells) => cells.slice(1).some(Boolean));
  const verdicts = [WAITS, OTHER_TARGETS].map((targets) => verdictsOn(targets, figures));
  return [
    table(['Items', ...sizes.map(shown)], rows(sizes)),
    table(['On a new board', ''], rows([NEW_BOARD])),
    ...verdicts,
  ]
    .filter(Boolean)
    .join('\n');
}
