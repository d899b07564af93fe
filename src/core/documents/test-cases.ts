import { paragraphs } from '../text';

export const TEST_CASES_TEMPLATE = '# Test cases\n\n<!-- One "- [ ] given, when, then" a line, edge cases too. -->\n';

const WORKER_HEADING = '## Added by the worker';

/** The cases that an approval covers, and those that a worker has added below them. */
export function splitTestCases(text: string): { approved: string; added: string } {
  const heading = /^##[ \t]+Added by the worker[ \t]*\r?$/im.exec(text);
  if (!heading) return { approved: text, added: '' };
  return { approved: text.slice(0, heading.index), added: text.slice(heading.index + heading[0].length).trim() };
}

export function withWorkerCases(text: string, cases: string): string {
  const { approved, added } = splitTestCases(text);
  // A worker may send its earlier cases again with the new ones, or only the new ones.
  const all = cases.includes(added) ? cases.trim() : paragraphs(added, cases.trim());
  return `${paragraphs(approved.trimEnd(), WORKER_HEADING, all)}\n`;
}
