// Why a run cannot go on, or may not do what it asked.
import { denials } from '../guard/denials';
import { preview } from '../text';
import { describeSuspension } from './suspension';
import type { Suspension } from './suspension';
import type { Wording } from './words';

export const RUNS = {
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
  runEnded: ({ run, outcome }: { run: string; outcome: string }) => ({
    code: 'run-ended',
    message: `${run} has ended (${outcome}).`,
    next: 'Make no more changes under it. Stop, unless you were asked to claim again.',
  }),
  runStopped: ({ run, item }: { run: string; item: string }) => {
    const { why, next } = denials.stopped(run, item);
    return { code: 'run-ended', message: why, next };
  },
  unknownRun: ({ typed }: { typed: string }) => ({
    code: 'unknown-run',
    message: `"${preview(typed, 40)}" is not a run of this clone.`,
    next: 'Use the id that your gateboard_claim gave, which looks like RUN-4T8XK2.',
  }),
  suspended: ({ run, suspension }: { run: string; suspension: Suspension }) => ({
    code: 'suspended',
    message: `${run} is suspended. ${describeSuspension(suspension)}`,
    next: 'Stop and tell the person, who can undo that or stop the run.',
  }),
  runNotLive: ({ run }: { run: string }) => ({
    code: 'run-ended',
    message: `${run} is not a live run of this item.`,
    next: 'Claim again with gateboard_claim.',
  }),
  treeGone: ({ run }: { run: string }) => ({
    code: 'tree-gone',
    message: `The worktree of ${run} is gone.`,
    next: 'End the run with gateboard_release. What was saved at its last test is kept for the next one.',
  }),
} satisfies Wording;
