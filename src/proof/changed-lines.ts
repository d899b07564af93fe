import path from 'node:path';
import type { FileChange } from '../core/changes';
import type { Contract } from '../core/log/events';
import type { LineHits } from '../core/results';
import { testFileMatcher } from '../core/test-files';
import { addedLines } from '../git/diff';
import type { Place } from '../store/place';
import type { Evidence } from './evidence';

/** A source file that the report leaves out was never loaded, so none of its lines is covered. */
export async function changedLineCoverage(
  place: Place,
  changes: readonly FileChange[],
  hits: LineHits | undefined,
  contract: Contract,
): Promise<Pick<Evidence, 'coverage' | 'uncovered'>> {
  if (!hits) return { uncovered: [] };
  const isTest = contract.tests === 'inline' ? () => false : testFileMatcher(contract);
  const measuredKinds = new Set([...hits.keys()].map((file) => path.extname(file)));
  const coverage = { covered: 0, total: 0 };
  const uncovered: Evidence['uncovered'] = [];
  const sources = changes.filter((change) => !isTest(change.path) && measuredKinds.has(path.extname(change.path)));
  for (const [file, added] of await addedLines(place, sources)) {
    const measured = hits.get(file);
    const runnable = added.filter(({ number, text }) => text.trim() && (measured?.has(number) ?? true));
    const lines = runnable.map(({ number }) => number).filter((number) => !measured?.get(number));
    coverage.total += runnable.length;
    coverage.covered += runnable.length - lines.length;
    if (lines.length) uncovered.push({ path: file, lines });
  }
  return { coverage, uncovered };
}
