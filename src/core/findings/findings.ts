// What the board has to say about a change under review.
import type { WhyUnkept } from '../changes';
import { t } from '../language';
import { LIMITS } from '../limits';
import type { Spot } from '../proof';
import { formatBytes, listOf } from '../text';
import type { ProofFindingKind } from './proof';

/** Each of these is about some files or tests, and is left out where there are none. */
const ABOUT_NAMES = {
  'tests-deleted': ['warning', (names: string) => t('Tests were deleted from: {0}.', names)],
  'tests-skipped': ['warning', (names: string) => t('Tests were marked as skipped in: {0}.', names)],
  'red-gone': ['warning', (names: string) => t('Failed at red, and gone at green: {0}.', names)],
  'red-test-skipped': ['warning', (names: string) => t('Failed at red, and skipped at green: {0}.', names)],
  'configuration-beside': [
    'warning',
    (names: string) => t('The test configuration changed beside this change: {0}.', names),
  ],
  'failing-at-base': ['note', (names: string) => t('These tests fail without the change too: {0}.', names)],
  litter: [
    'note',
    (names: string) =>
      t('New while the tests ran, and left out: {0}. If the tests write them, have git ignore them.', names),
  ],
  outside: ['warning', (names: string) => t('Changed outside the scope during the run, perhaps by you: {0}.', names)],
  unsure: ['warning', (names: string) => t('Changed while a command ran, by it or by you, and left out: {0}.', names)],
  mixed: ['warning', (names: string) => t("Holds somebody else's edit of the same lines too: {0}.", names)],
  edited: ['warning', (names: string) => t('Edited since, which does not land unless you take it in: {0}.', names)],
  'beyond-scope': ['warning', (names: string) => t('Outside the scope that was approved: {0}.', names)],
  'board-files': [
    'warning',
    (names: string) =>
      t("The branch also changes the board's settings or keys, which this review does not show: {0}.", names),
  ],
  'since-approval': ['warning', (names: string) => t('Changed since approval: {0}.', names)],
  'result-files': ['note', (names: string) => t('Result files that could not be used: {0}.', names)],
  'built-on': ['note', (names: string) => t('It was made and tested beside the uncommitted change of: {0}.', names)],
  'built-on-dropped': [
    'warning',
    (names: string) => t('It was made and tested beside a change that has been dropped since: {0}.', names),
  ],
  unmerged: [
    'warning',
    (names: string) =>
      t("Another change touched these too, and git cannot merge them, so this item's version replaces it: {0}.", names),
  ],
  'not-rebuilt': [
    'warning',
    (names: string) => t('It has not been made again since what it stood on changed or was dropped: {0}.', names),
  ],
  'dependency-dropped': ['warning', (names: string) => t('It depends on an item that has been dropped: {0}.', names)],
} as const;

const PLAIN = {
  foreign: [
    'warning',
    () =>
      t(
        'This report and its evidence come from another clone, and nothing here vouches for them. Run the tests again.',
      ),
  ],
  'not-kept': ['note', () => t('This clone does not hold the diff or the proof. What is shown comes from the log.')],
  fetched: [
    'warning',
    () =>
      t(
        'This change was made in another clone, and is not proven here. Read it first: the proof runs its code on your machine.',
      ),
  ],
  'branch-changed': [
    'warning',
    () => t('The code on the branch is not the change that was reported. This review shows it as it is now.'),
  ],
  'commits-beneath': [
    'warning',
    () => t('Under this change, the branch has commits that the main branch lacks. This review does not show them.'),
  ],
  unguarded: [
    'note',
    () =>
      t("No hook watched this run, so all that changed in its scope counts as the item's. Leave out what is yours."),
  ],
  empty: ['warning', () => t('No file changed.')],
  'no-proof': ['warning', () => t('The change as it is now has not been proven. Run the proof.')],
  'no-tests': ['note', () => t('No test was required: tdd is "none".')],
  inline: [
    'note',
    () => t('The tests live inside the source files, and could not be run on the old source. Look at the diff at red.'),
  ],
  'no-junit': ['note', () => t('The tests wrote no JUnit file, so only their exit code is known.')],
} as const;

export type Finding =
  | { kind: keyof typeof ABOUT_NAMES; names: readonly string[] }
  | { kind: keyof typeof PLAIN }
  | { kind: 'unsaved'; why: WhyUnkept; names: readonly string[] }
  | { kind: 'other-command'; command: string }
  | { kind: 'skip-red'; reason: string };

export interface Callout {
  kind: Finding['kind'] | ProofFindingKind;
  level: 'warning' | 'note';
  text: string;
  /** The line that it opens. */
  at?: Spot;
  /** One line in two versions: a mutant that survived, or an expectation that changed. */
  diff?: { before: string; after: string };
  /** The end of what a command printed. */
  output?: string;
  /** The review did not say this before the change was rebuilt. */
  isNew?: true;
}

const UNSAVED: Record<WhyUnkept, (names: string) => string> = {
  'too-large': (names) =>
    t(
      'Changed by the run and not saved (over the limit of {0} for a file): {1}.',
      formatBytes(LIMITS.changedFileBytes),
      names,
    ),
  bulky: (names) =>
    t(
      'Changed by the run and not saved (a large untracked file that was there before the run, or over the limit of {0} files): {1}.',
      LIMITS.changedFiles,
      names,
    ),
  unreadable: (names) => t('Changed by the run and not saved (git could not read or filter it): {0}.', names),
  nested: (names) => t('Changed by the run and not saved (inside a submodule or another repository): {0}.', names),
};

export function calloutOf(finding: Finding): Callout {
  const { kind } = finding;
  if (kind === 'unsaved') return { kind, level: 'warning', text: UNSAVED[finding.why](listOf(finding.names)) };
  if (kind === 'other-command')
    return {
      kind,
      level: 'note',
      text: t("The tests ran with the plan's command, not the project's: {0}", finding.command),
    };
  if (kind === 'skip-red')
    return { kind, level: 'note', text: t('No test failed first. The worker says: {0}', finding.reason) };
  if (!('names' in finding)) return { kind, level: PLAIN[finding.kind][0], text: PLAIN[finding.kind][1]() };
  const [level, about] = ABOUT_NAMES[finding.kind];
  return { kind, level, text: about(listOf(finding.names)) };
}

export function unsavedFindings(unsaved: Record<string, WhyUnkept>): Finding[] {
  const reasons = [...new Set(Object.values(unsaved))];
  return reasons.map((why) => ({
    kind: 'unsaved',
    why,
    names: Object.keys(unsaved).filter((path) => unsaved[path] === why),
  }));
}
