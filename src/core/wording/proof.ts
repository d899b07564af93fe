// What a proof holds against a change. An agent is refused its report, and the person sees the cause on the review.
import { agentOr, t } from '../language';
import type { Secret } from '../proof';
import type { Failure } from '../proof-record';
import { listOf, preview } from '../text';
import type { Wording } from './words';

function describeFailure({ command, tests }: Failure): string {
  return tests.length
    ? t(
        '`{0}` fails with this change in a clean tree, and passes without it: {1}.',
        command,
        preview(listOf(tests), 1000),
      )
    : t('`{0}` fails with this change in a clean tree, and passes without it.', command);
}

export const PROOF = {
  secretAdded: ({ secrets }: { secrets: readonly Secret[] }) => ({
    code: 'secret',
    message: t(
      'The change adds what looks like a secret: {0}.',
      listOf(secrets.map(({ sort, path, line }) => t('{0} in {1}:{2}', sort, path, line))),
    ),
    next: agentOr(
      'Take it out, and read it from the environment instead. If it is made up and has to stay, ask with gateboard_hold, where the person can allow it.',
      t('Send the item back with a note.'),
    ),
  }),
  failsInCleanTree: (failure: Failure) => ({
    code: 'checks-failed',
    message: `${describeFailure(failure)}\n${failure.output.trim().slice(-2500)}`,
    next: agentOr(
      'Mend the cause, then test and report again. A clean tree has only the files that git tracks, the declared dependencies, and none of your environment variables. If the change needs more, ask with gateboard_hold.',
      t('Send the item back with a note.'),
    ),
  }),
  testsNeedNoChange: () => ({
    code: 'not-needed',
    message: t('The tests pass on the old source too, so none of them needs this change.'),
    next: agentOr(
      'Write a test that fails without the change, and call gateboard_test. If none can, call gateboard_hold with tdd "green".',
      t('Send the item back with a note.'),
    ),
  }),
} satisfies Wording;
