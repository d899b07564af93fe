// A test that failed at red can be made to pass by bending it instead of the code.
import type { TestFinding } from '../../core/findings/tests';
import { LITERAL, literalsOf } from '../../core/literals';
import type { ChangedSource } from '../syntax/parser';
import { flawsInTests } from './flaws';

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
