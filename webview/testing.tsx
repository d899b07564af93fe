// A job of the board, while it runs.
import type { JSX } from 'preact';
import { t } from '../src/core/language';
import type { JobProgress, ProofRow } from '../src/core/views/review';
import { act } from './actions';
import { Icon, PlainButton } from './controls';
import { elapsed } from './parts';
import { state } from './state';

const STAGES: Record<JobProgress['stage'], string> = {
  preparing: t('Preparing a tree'),
  testing: t('Testing'),
  proving: t('Proving'),
  checking: t('Checking'),
};

const STEPS: Record<ProofRow['row'], string> = {
  passes: t('Testing in a clean tree'),
  'needs-change': t('Testing without the change'),
  'old-tests': t('Running the old tests'),
  luck: t('Repeating the new tests'),
  mutation: t('Trying wrong lines'),
  criteria: t('Matching tests to criteria'),
  dodges: t('Reading the diff'),
  leaks: t('Looking for secrets'),
};

export function stepText({ stage, step }: JobProgress): string {
  if (!step) return STAGES[stage];
  return step.total ? t('{0}, {1} of {2}', STEPS[step.row], step.done ?? 0, step.total) : STEPS[step.row];
}

/** The proof that is running on an item, if one is. */
export function proofOf(id: string): JobProgress | undefined {
  const { runs = [], jobs = [] } = state.header ?? {};
  return [...runs.map(({ testing }) => testing), ...jobs].find((job) => job?.item === id && job.stage === 'proving');
}

/** `named` is for where nothing around it says which item it is. */
export function Testing({ progress, named }: { progress: JobProgress; named?: boolean }): JSX.Element {
  const { item, stage, step, startedAt, lastLine } = progress;
  return (
    <div class="line testing">
      <Icon name="loading codicon-modifier-spin" />
      <div class="clip" title={lastLine}>
        <div class="clip">
          {STAGES[stage]} · {elapsed(startedAt)}
        </div>
        <div class={step ? 'words quiet' : 'clip quiet'}>
          {named && `${item} · `}
          {step ? stepText(progress) : <samp>{lastLine}</samp>}
        </div>
      </div>
      <PlainButton onClick={() => act({ type: 'cancelTests', id: item })}>{t('Cancel')}</PlainButton>
    </div>
  );
}
