// A test that failed at red can be made to pass by bending it instead of the code.
import type { TestFinding } from '../../core/findings/tests';
import type { ChangedSource } from '../syntax/parser';
import { flawsInTests } from './flaws';

const LITERAL = /"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|-?\b\d[\d_.]*\b|\b(?:true|false|True|False)\b/g;

/** The line's literals, each with how deep in round brackets it stands. An input stands deeper than what is expected. */
function literalsOf(line: string): { text: string; depth: number }[] {
  return [...line.matchAll(LITERAL)].map(({ 0: text, index }) => {
    const before = line.slice(0, index).replace(LITERAL, '');
    return { text, depth: before.split('(').length - before.split(')').length };
  });
}

/** A worker that mends a weak test changes its inputs or its form, and not just the answer. */
function changesOnlyTheAnswer({ was = '', quote }: TestFinding): boolean {
  if (was.replace(LITERAL, '') !== quote.replace(LITERAL, '')) return false;
  const [old, now] = [literalsOf(was), literalsOf(quote)];
  const outermost = Math.min(...now.map(({ depth }) => depth));
  const changed = now.filter(({ text }, at) => text !== old[at]?.text);
  return changed.length > 0 && changed.every(({ depth }) => depth === outermost);
}

/** `files` go from how they were at red to how they are now. */
export function bentSinceRed(files: readonly ChangedSource[]): TestFinding[] {
  return flawsInTests(files).flatMap((finding): TestFinding[] => {
    if (finding.kind === 'assertion-weakened') return [{ ...finding, kind: 'loosened-since-red' }];
    const isBent = finding.kind === 'expectation-changed' && changesOnlyTheAnswer(finding);
    return isBent ? [{ ...finding, kind: 'bent-since-red' }] : [];
  });
}
