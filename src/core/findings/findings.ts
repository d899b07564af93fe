// What the board has to say about a change under review.
import type { WhyUnkept } from '../changes';
import { LIMITS } from '../limits';
import type { Spot } from '../proof';
import { formatBytes, listOf } from '../text';
import type { ProofFindingKind } from './proof';

/** Each of these is about some files or tests, and is left out where there are none. */
const ABOUT_NAMES = {
  'tests-deleted': ['warning', 'Tests were deleted from'],
  'tests-skipped': ['warning', 'Tests were marked as skipped in'],
  'red-gone': ['warning', 'Failed at red, and gone at green'],
  'red-test-skipped': ['warning', 'Failed at red, and skipped at green'],
  'configuration-beside': ['warning', 'The test configuration changed beside this change'],
  'failing-at-base': ['note', 'These tests fail without the change too'],
  litter: ['note', 'Written by the tests and left out. Have git ignore'],
  outside: ['warning', 'Changed outside the scope during the run, perhaps by you'],
  unsure: ['warning', 'Changed while a command ran, by it or by you, and left out'],
  mixed: ['warning', "Holds somebody else's edit of the same lines too"],
  edited: ['warning', 'Edited since, which does not land unless you take it in'],
  'since-approval': ['warning', 'Changed since approval'],
  'result-files': ['note', 'Result files that could not be used'],
  'built-on': ['note', 'It was made and tested beside the uncommitted change of'],
  'built-on-dropped': ['warning', 'It was made and tested beside a change that has been dropped since'],
  unmerged: [
    'warning',
    "Another change touched these too, and git cannot merge them, so this item's version replaces it",
  ],
  'not-rebuilt': ['warning', 'It has not been made again since what it stood on changed or was dropped'],
  'dependency-dropped': ['warning', 'It depends on an item that has been dropped'],
} as const;

const PLAIN = {
  foreign: [
    'warning',
    'This report and its evidence come from another clone, and nothing here vouches for them. Run the tests again.',
  ],
  unguarded: [
    'note',
    "No hook watched this run, so all that changed in its scope counts as the item's. Leave out what is yours.",
  ],
  empty: ['warning', 'No file changed.'],
  'no-proof': ['warning', 'The change as it is now has not been proven. Run the proof.'],
  'no-tests': ['note', 'No test was required: tdd is "none".'],
  inline: [
    'note',
    'The tests live inside the source files, and could not be run on the old source. Look at the diff at red.',
  ],
  'no-junit': ['note', 'The tests wrote no JUnit file, so only their exit code is known.'],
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

export const WHY_UNSAVED: Record<WhyUnkept, string> = {
  'too-large': `over the limit of ${formatBytes(LIMITS.changedFileBytes)} for a file`,
  bulky: `a large untracked file that was there before the run, or over the limit of ${LIMITS.changedFiles} files`,
  unreadable: 'git could not read or filter it',
  nested: 'inside a submodule or another repository',
};

export function calloutOf(finding: Finding): Callout {
  const { kind } = finding;
  if (kind === 'unsaved')
    return {
      kind,
      level: 'warning',
      text: `Changed by the run and not saved (${WHY_UNSAVED[finding.why]}): ${listOf(finding.names)}.`,
    };
  if (kind === 'other-command')
    return {
      kind,
      level: 'note',
      text: `The tests ran with the plan's command, not the project's: ${finding.command}`,
    };
  if (kind === 'skip-red')
    return { kind, level: 'note', text: `No test failed first. The worker says: ${finding.reason}` };
  if (!('names' in finding)) return { kind, level: PLAIN[finding.kind][0], text: PLAIN[finding.kind][1] };
  const [level, what] = ABOUT_NAMES[finding.kind];
  return { kind, level, text: `${what}: ${listOf(finding.names)}.` };
}

export function unsavedFindings(unsaved: Record<string, WhyUnkept>): Finding[] {
  const reasons = [...new Set(Object.values(unsaved))];
  return reasons.map((why) => ({
    kind: 'unsaved',
    why,
    names: Object.keys(unsaved).filter((path) => unsaved[path] === why),
  }));
}
