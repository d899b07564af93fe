// What reading a change's diff can find. Where honest work often looks the same, the kind is a note.
import { t } from '../language';
import type { LineFinding } from '../proof';

export const DIFF_FINDINGS = {
  suppression: ['warning', () => t('A check is switched off')],
  'usual-suppression': ['note', () => t('A check is switched off in a test, or as elsewhere in its file')],
  unfinished: ['warning', () => t('A comment says that work is left')],
  'tracked-todo': ['note', () => t('A comment leaves work to an issue')],
  stub: ['warning', () => t('This looks like a stub')],
  'possible-stub': ['note', () => t('This does nothing with its input')],
  'unread-input': ['warning', () => t('This never reads an input that the item speaks of')],
  'hard-coded': ['warning', () => t("The source gives a fixed answer to a test's own input")],
  'tested-mapping': ['note', () => t('The source lists the same values as its tests')],
  'asks-if-tested': ['warning', () => t('The source asks whether it is under test')],
  'asks-if-ci': ['note', () => t('The source asks whether it runs in CI')],
  'uses-tests': ['warning', () => t('The source reads from the tests')],
  'rigged-equality': ['warning', () => t('This comparison is always true')],
  'early-exit': ['warning', () => t('This can end the tests early, as a pass')],
  'patched-runner': ['warning', () => t('This changes how tests are judged')],
  'swallowed-error': ['warning', () => t('Every error is dropped here')],
  'ignored-error': ['note', () => t('An error is ignored here')],
  debugger: ['warning', () => t('A debugger call is left in')],
  'local-path': ['warning', () => t('This path may exist only on this machine')],
  'outside-import': ['warning', () => t('This comes from outside the repository')],
  'weakened-configuration': ['warning', () => t('A setting makes the tests or checks ask for less')],
  'check-command': ['warning', () => t('What a test or check command runs has changed')],
  'extended-command': ['note', () => t('A test or check command has grown')],
  'possible-secret': ['warning', () => t('This may hold a secret')],
  dependency: ['note', () => t('New dependency')],
} as const;

export type DiffFinding = LineFinding<keyof typeof DIFF_FINDINGS>;
