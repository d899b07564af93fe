// What is said of changes that stand on each other.
import type { Clash, Shifts } from '../changes';
import { agentOr, sentences, t } from '../language';
import { listOf, preview } from '../text';
import type { Beneath } from '../views/review';
import type { Wording } from './words';

function describeShifts({ changed, dropped }: Shifts): string {
  return sentences(
    changed.length > 0 && t('It stands on {0}, whose code has changed.', listOf(changed)),
    dropped.length > 0 && t('It stood on {0}, whose code was dropped.', listOf(dropped)),
  );
}

/** `other` names what the change has met. */
function describeMeeting({ paths, failure }: Clash, other: string): string {
  if (!failure)
    return paths.length
      ? t('The change conflicts with {0} in {1}.', other, listOf(paths))
      : t('The change conflicts with {0}.', other);
  return failure.tests.length
    ? t('Together with {0}, `{1}` fails: {2}.', other, failure.command, preview(listOf(failure.tests), 1000))
    : t('Together with {0}, `{1}` fails.', other, failure.command);
}

export function describeClash(clash: Clash, shifts: Shifts): string {
  const shifted = describeShifts(shifts);
  const beneath = shifted ? t('the code beneath it now') : t('newer commits');
  return sentences(
    shifted,
    describeMeeting(clash, clash.items.length ? t('the change of {0}', listOf(clash.items)) : beneath),
  );
}

/** `differing` is how many files of its own are not as they were reported. */
export function describeRebuild(rebuilt: Shifts & { clash?: Clash }, differing: number): string {
  const why = rebuilt.clash
    ? sentences(describeClash(rebuilt.clash, rebuilt), t('A worker has made it again.'))
    : sentences(describeShifts(rebuilt), t('The board has made it again.'));
  return sentences(why, !differing && t('Its own lines are as they were.'));
}

// English: it is for a worker's brief.
export function describeUnmerged(paths: readonly string[]): string {
  return `Git cannot merge ${listOf(paths)}, so this item's version stands, and the other is in HEAD. Make it again to hold both, or say in your summary why it need not.`;
}

interface OnTop {
  run: string;
  clash: Clash;
  shifts: Shifts;
  unmerged: readonly string[];
  /** The report needs a green run. */
  tested: boolean;
  output: string;
}

const BEFORE_LANDING: Record<Exclude<Beneath['state'], 'dropped'>, (id: string) => string> = {
  reported: (id) => t('Land {0} first.', id),
  uncommitted: (id) => t('Commit {0} first, on its card.', id),
  'sent-back': (id) => t('Let a worker finish {0}, and land that first. Or drop it.', id),
};

export const STACK = {
  dependencyConflicts: ({
    item,
    dependency,
    paths,
  }: {
    item: string;
    dependency: string;
    paths: readonly string[];
  }) => ({
    code: 'waiting-on-dependencies',
    message: t(
      '{0} would start on top of {1}, whose change conflicts with newer work in {2}.',
      item,
      dependency,
      listOf(paths),
    ),
    next: agentOr(
      `Stop, and tell the person, who gives ${dependency} back to a worker.`,
      t('Give {0} back to a worker.', dependency),
    ),
  }),
  dependencyElsewhere: ({ item, dependency }: { item: string; dependency: string }) => ({
    code: 'waiting-on-dependencies',
    message: t('{0} starts on top of {1}, whose change has not landed and is not in this worktree.', item, dependency),
    next: agentOr('Claim it with apart true, to get a tree that holds that change.', t('Land {0} first.', dependency)),
  }),
  // English: it answers a worker's report.
  putOnTop: ({ run, clash, shifts, unmerged, tested, output }: OnTop) => {
    const marked = clash.paths.filter((path) => !unmerged.includes(path));
    const mend = marked.length ? `Read ${listOf(marked)} again, and resolve the markers` : 'Mend your change';
    return {
      code: clash.failure ? 'checks-failed' : 'merge-conflict',
      message: [
        `Not reported yet. ${describeClash(clash, shifts)} The board has put your work on top of that code, in your tree.`,
        marked.length > 0 && 'Between the conflict markers, the first side is theirs and the second is yours.',
        unmerged.length > 0 && describeUnmerged(unmerged),
        output.trim(),
      ]
        .filter(Boolean)
        .join('\n'),
      next: `${mend} so that what both sides meant works. Then ${tested ? `call gateboard_test ${run}, and ` : ''}report again.`,
    };
  },
  landsAfter: ({ item, id, state }: { item: string; id: string; state: keyof typeof BEFORE_LANDING }) => ({
    code: 'entangled',
    message: t('{0} was made on top of {1}, which has not landed. Nothing changed.', item, id),
    next: BEFORE_LANDING[state](id),
  }),
  restedOnDropped: ({
    item,
    dropped,
    paths,
  }: {
    item: string;
    dropped: readonly string[];
    paths: readonly string[];
  }) => ({
    code: 'merge-conflict',
    message: t(
      'In {0}, the change of {1} goes on from that of {2}, which was dropped.',
      listOf(paths),
      item,
      listOf(dropped),
    ),
    next: t('Give it back to a worker, who makes it again without that.'),
  }),
  nothingToWithdraw: () => ({
    code: 'wrong-status',
    message: t('This item has no report that waits for a review.'),
    next: t('Look at its card.'),
  }),
} satisfies Wording;
