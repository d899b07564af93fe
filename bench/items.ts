// The items of a generated board. Item number n is the same at every size, and for both tools.
import type { Priority } from '../src/core/priorities';
import type { Status } from '../src/core/states';
import { Writer } from './text';

export interface Sample {
  number: number;
  id: string;
  title: string;
  status: Status;
  priority: Priority;
  labels: string[];
  /** The number of an earlier item. */
  dependsOn?: number;
  description: string;
  acceptance: string[];
  plan?: { scope: string; body: string; cases: string[] };
  decision?: { question: string; answer: string; why: string };
  summary?: string;
}

/** Of every 50 items. */
const MIX: [Status, number][] = [
  ['done', 25],
  ['submitted', 11],
  ['accepted', 6],
  ['planned', 5],
  ['in-progress', 1],
  ['dropped', 2],
];
const STATUS_CYCLE = MIX.flatMap(([status, share]) => Array.from({ length: share }, () => status));
const LABELS = ['api', 'billing', 'docs', 'mobile', 'search', 'security', 'speed', 'web'];

const statusOf = (number: number): Status => STATUS_CYCLE[number % STATUS_CYCLE.length]!;

/** The planned items among the first hundred, which depend on nothing. */
export function plannedNumber(nth: number): number {
  return Array.from({ length: 100 }, (_, number) => number).filter((number) => statusOf(number) === 'planned')[nth]!;
}

export function idOf(number: number): string {
  // An odd factor spreads the numbers over the ids without a collision.
  const digits = (Math.imul(number + 1, 0x2f0b4c47) & 0x3fffffff).toString(32).padStart(6, '0');
  const code = Array.from(digits, (digit) => '0123456789ABCDEFGHJKMNPQRSTVWXYZ'[parseInt(digit, 32)]).join('');
  return `${number % 4 ? 'REQ' : 'BUG'}-${code}`;
}

export const boxes = (lines: readonly string[]): string => lines.map((line) => `- [ ] ${line}`).join('\n');

function planOf(writer: Writer): Sample['plan'] {
  const parts = ['Goal', 'Not doing', 'Options compared', 'Decisions'].map((name) => [name, writer.sentence()]);
  parts.push(['Steps', boxes(writer.sentences(3))], ['Acceptance', boxes(writer.sentences(1))]);
  const body = parts.map(([name, text]) => `### ${name}\n\n${text}\n`).join('\n');
  return { scope: `src/${writer.noun()}/**`, body, cases: writer.sentences(3) };
}

export function sample(number: number): Sample {
  const writer = new Writer(number);
  const status = statusOf(number);
  const reported = status === 'done' || status === 'in-progress';
  const approved = reported || status === 'planned';
  return {
    number,
    id: idOf(number),
    title: writer.title(),
    status,
    priority: writer.pick(['high', 'medium', 'medium', 'low'] as const),
    labels: [...new Set([writer.pick(LABELS), writer.pick(LABELS)])],
    dependsOn: number > 100 && writer.below(10) === 0 ? writer.below(number) : undefined,
    description: `${writer.paragraph(2 + writer.below(4))}\n\n${writer.paragraph(1 + writer.below(4))}`,
    acceptance: writer.sentences(2 + writer.below(3)),
    plan: approved ? planOf(writer) : undefined,
    decision:
      approved && writer.below(6) === 0
        ? { question: writer.question(), answer: writer.sentence(), why: writer.sentence() }
        : undefined,
    summary: reported ? writer.paragraph(2) : undefined,
  };
}
