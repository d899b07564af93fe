import type { Tested } from '../log/events';
import type { ItemState } from '../log/state';
import { bullets, oneLine, paragraphs, quote } from '../text';
import type { ListEntry } from './markdown';

const MARKER = '<!-- The board writes everything below this line. -->';
const MOST_FILES_LISTED = 500;

export function describeTested({ outcome, exitCode, ms, counts, coverage }: Omit<Tested, 'run' | 'tree'>): string {
  const facts = [
    exitCode !== undefined && `exit code ${exitCode}`,
    `${(ms / 1000).toFixed(1)} s`,
    counts && `${counts.passed} passed, ${counts.failed} failed, ${counts.skipped} skipped`,
    counts?.known && `${counts.known} known to fail`,
    coverage && `${coverage.covered} of ${coverage.total} changed lines covered`,
  ];
  return `${outcome === 'void' ? 'no result' : outcome} (${facts.filter(Boolean).join('; ')})`;
}

export function nextStepLine(steps: readonly ListEntry[]): string | undefined {
  const index = steps.findIndex((step) => !step.ticked);
  if (!steps.length) return undefined;
  return index < 0
    ? `All ${steps.length} steps are done.`
    : `Next unfinished: step ${index + 1} of ${steps.length}: ${steps[index]?.text}`;
}

/** What the agent or the person wrote, above the board's part. */
export function progressNotes(text: string | undefined): string {
  const [notes = ''] = (text ?? '').split(MARKER);
  return notes.replace(/^\uFEFF?# Progress\s*\n/, '').trim();
}

export function progressText(
  notes: string,
  state: ItemState,
  steps: readonly ListEntry[],
  files: readonly string[],
): string {
  const { red, lastTest, holds, failures } = state;
  const report = state.report ?? state.planReport;
  const evidence = [
    red && `First ${describeTested(red)}`,
    lastTest && lastTest !== red && `Latest: ${describeTested(lastTest)}`,
  ];
  const problems = [
    ...holds.map((hold) => `Waiting for an answer: ${hold.reason}`),
    ...failures.slice(-5).map((failure) => `A run failed: ${failure.reason}`),
  ];
  const more = files.length > MOST_FILES_LISTED ? [`and ${files.length - MOST_FILES_LISTED} more`] : [];
  const section = (heading: string, body: string | undefined): string => `## ${heading}\n\n${body || 'None.'}`;
  return `${paragraphs(
    '# Progress',
    progressNotes(notes.replaceAll(MARKER, '')),
    MARKER,
    steps.length > 0 && section('Current step', nextStepLine(steps)),
    section(
      'Files changed',
      bullets([...files.slice(0, MOST_FILES_LISTED).map((file) => `\`${oneLine(file)}\``), ...more]),
    ),
    section('Evidence', bullets(evidence.filter((line) => typeof line === 'string'))),
    section('Problems', bullets(problems.map(oneLine))),
    report && section('Report', quote(report.summary)),
  )}\n`;
}
