// Why a run cannot go on, or may not do what it asked.
import { denials } from '../guard/denials';
import { agentOr, sentences, t } from '../language';
import { preview } from '../text';
import { describeSuspension } from './suspension';
import type { Suspension } from './suspension';
import type { Wording } from './words';

// English: only an agent writes under a run.
export const RUN_WRITES = {
  noStep: ({ step, steps }: { step: number; steps: number }) => ({
    code: 'no-step',
    message: `The plan has no step ${step}.`,
    next: steps ? `It has ${steps}; name one of those, or none.` : 'It has no steps, so leave `step` out.',
  }),
  planApproved: () => ({
    code: 'plan-approved',
    message: 'The plan is approved, so a worker can only tick its boxes.',
    next: 'Mark a step done by writing progress with step. If the plan is wrong, ask with gateboard_hold.',
  }),
  readOnlyRun: () => ({
    code: 'read-only-run',
    message: 'A verify run changes nothing.',
    next: 'Put your findings in gateboard_report.',
  }),
  changedSinceRead: ({ document, run }: { document: string; run: string }) => ({
    code: 'changed-since-read',
    message: `The person changed ${document}.md since you read it. Nothing was written.`,
    next: `Read it again with gateboard_show ${JSON.stringify({ run })}, keep their changes, and write again.`,
  }),
} satisfies Wording;

const lookAgain = (): string => t('Look at the card again.');

export const RUNS = {
  runEnded: ({ run, outcome }: { run: string; outcome: string }) => ({
    code: 'run-ended',
    message: agentOr(`${run} has ended (${outcome}).`, t('{0} has ended.', run)),
    next: agentOr('Make no more changes under it. Stop, unless you were asked to claim again.', lookAgain()),
  }),
  runStopped: ({ run, item }: { run: string; item: string }) => {
    const { why, next } = denials.stopped(run, item);
    return { code: 'run-ended', message: agentOr(why, t('{0} has ended.', run)), next: agentOr(next, lookAgain()) };
  },
  unknownRun: ({ typed }: { typed: string }) => ({
    code: 'unknown-run',
    message: t('"{0}" is not a run of this clone.', preview(typed, 40)),
    next: agentOr('Use the id that your gateboard_claim gave, which looks like RUN-4T8XK2.', lookAgain()),
  }),
  suspended: ({ run, suspension }: { run: string; suspension: Suspension }) => ({
    code: 'suspended',
    message: sentences(t('{0} is suspended.', run), describeSuspension(suspension)),
    next: agentOr('Stop and tell the person, who can undo that or stop the run.', t('Undo that, or stop the run.')),
  }),
  runNotLive: ({ run }: { run: string }) => ({
    code: 'run-ended',
    message: t('{0} is not a live run of this item.', run),
    next: agentOr('Claim again with gateboard_claim.', lookAgain()),
  }),
  treeGone: ({ run }: { run: string }) => ({
    code: 'tree-gone',
    message: t('The worktree of {0} is gone.', run),
    next: agentOr(
      'End the run with gateboard_release. What was saved at its last test is kept for the next one.',
      t('Stop the run. What was saved at its last test is kept for the next one.'),
    ),
  }),
} satisfies Wording;
