// The figures and the targets, as Markdown tables.
import { PEER } from './commands';
import { HOOK_TARGETS } from './hook-targets';
import type { Figures } from './measure';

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

const TARGETS: Target[] = [
  ahead('`list`', PEER.list, 'ms', 20),
  ahead('`list --query`', PEER.search, 'ms', 20),
  ahead('`list`, no cache', PEER.list, 'ms', 3),
  ahead('`show`', PEER.view, 'ms', 40),
  ahead('`submit`', PEER.create, 'ms', 40),
  ahead('`claim ID`', PEER.edit, 'ms', 40),
  ahead('`list`', PEER.list, 'MiB', 3),
  ...['`show`', '`submit`', '`claim ID`'].map((verb) => growth(`${verb}, ms`, 100, SIZE, 1.3)),
  ...HOOK_TARGETS,
  growth('view opened to first cards, ms', 100, SIZE, 1.5),
  growth('file saved to card moved, ms', 100, SIZE, 1.5),
  ...['`list`, no cache, ms', '`list`, ms', '`list --query`, ms', '`list`, MiB'].map((measure) =>
    growth(measure, SIZE, 100_000, 12),
  ),
];

function table(heading: string[], rows: string[][]): string {
  return [heading, heading.map((_, at) => (at ? '--:' : '---')), ...rows]
    .map((cells) => `| ${cells.join(' | ')} |\n`)
    .join('');
}

export function report(figures: Figures, sizes: number[]): string {
  const shown = (value: number | undefined): string =>
    value === undefined ? '' : Math.round(value).toLocaleString('en');
  const rows = figures.measures.map((measure) => [
    measure,
    ...sizes.map((size) => shown(figures.median(measure, size))),
  ]);
  const verdicts = TARGETS.flatMap(({ name, of, atLeast = 0, atMost = Infinity }) => {
    const [first, second] = of.map((figure) => figures.median(...figure));
    if (!first || !second) return [];
    const ratio = first / second;
    const met = ratio >= atLeast && ratio <= atMost;
    return [[name, atLeast ? `≥ ${atLeast}` : `≤ ${atMost}`, ratio.toFixed(2), met ? 'met' : '**missed**']];
  });
  return `${table(['Items', ...sizes.map(shown)], rows)}\n${table(['Ratio', 'Target', 'Measured', ''], verdicts)}`;
}
