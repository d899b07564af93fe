// What reading a change's diff can find. Where honest work often looks the same, the kind is a note.
import type { LineFinding } from '../proof';

export const DIFF_FINDINGS = {
  suppression: ['warning', 'A check is switched off'],
  'usual-suppression': ['note', 'A check is switched off in a test, or as elsewhere in its file'],
  unfinished: ['warning', 'A comment says that work is left'],
  'tracked-todo': ['note', 'A comment leaves work to an issue'],
  stub: ['warning', 'This looks like a stub'],
  'possible-stub': ['note', 'This does nothing with its input'],
  'unread-input': ['warning', 'This never reads an input that the item speaks of'],
  'hard-coded': ['warning', "The source gives a fixed answer to a test's own input"],
  'tested-mapping': ['note', 'The source lists the same values as its tests'],
  'asks-if-tested': ['warning', 'The source asks whether it is under test'],
  'asks-if-ci': ['note', 'The source asks whether it runs in CI'],
  'uses-tests': ['warning', 'The source reads from the tests'],
  'rigged-equality': ['warning', 'This comparison is always true'],
  'early-exit': ['warning', 'This can end the tests early, as a pass'],
  'patched-runner': ['warning', 'This changes how tests are judged'],
  'swallowed-error': ['warning', 'Every error is dropped here'],
  'ignored-error': ['note', 'An error is ignored here'],
  debugger: ['warning', 'A debugger call is left in'],
  'local-path': ['warning', 'This path may exist only on this machine'],
  'outside-import': ['warning', 'This comes from outside the repository'],
  'weakened-configuration': ['warning', 'A setting makes the tests or checks ask for less'],
  'check-command': ['warning', 'What a test or check command runs has changed'],
  'extended-command': ['note', 'A test or check command has grown'],
  'possible-secret': ['warning', 'This may hold a secret'],
  dependency: ['note', 'New dependency'],
} as const;

export type DiffFinding = LineFinding<keyof typeof DIFF_FINDINGS>;
