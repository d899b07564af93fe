// What is said of changes that stand on each other.
import type { Clash, Shifts } from '../changes';
import { listOf, preview } from '../text';
import type { Beneath } from '../views/review';
import type { Wording } from './words';

function describeShifts({ changed, dropped }: Shifts): string {
  return [
    changed.length > 0 && `It stands on ${listOf(changed)}, whose code has changed.`,
    dropped.length > 0 && `It stood on ${listOf(dropped)}, whose code was dropped.`,
  ]
    .filter(Boolean)
    .join(' ');
}

export function describeClash({ items, paths, failure }: Clash, shifts: Shifts): string {
  const shifted = describeShifts(shifts);
  const other = items.length ? `the change of ${listOf(items)}` : shifted ? 'the code beneath it now' : 'newer commits';
  const tests = failure?.tests.length ? `: ${preview(listOf(failure.tests), 1000)}` : '';
  const what = failure
    ? `Together with ${other}, \`${failure.command}\` fails${tests}.`
    : `The change conflicts with ${other}${paths.length ? ` in ${listOf(paths)}` : ''}.`;
  return `${shifted} ${what}`.trim();
}

/** `differing` is how many files of its own are not as they were reported. */
export function describeRebuild(rebuilt: Shifts & { clash?: Clash }, differing: number): string {
  const why = rebuilt.clash
    ? `${describeClash(rebuilt.clash, rebuilt)} A worker has made it again.`
    : `${describeShifts(rebuilt)} The board has made it again.`;
  return differing ? why : `${why} Its own lines are as they were.`;
}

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
  reported: (id) => `Land ${id} first.`,
  uncommitted: (id) => `Commit ${id} first, on its card.`,
  'sent-back': (id) => `Let a worker finish ${id}, and land that first. Or drop it.`,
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
    message: `${item} would start on top of ${dependency}, whose change conflicts with newer work in ${listOf(paths)}.`,
    next: `Stop, and tell the person, who gives ${dependency} back to a worker.`,
  }),
  dependencyElsewhere: ({ item, dependency }: { item: string; dependency: string }) => ({
    code: 'waiting-on-dependencies',
    message: `${item} starts on top of ${dependency}, whose change has not landed and is not in this worktree.`,
    next: 'Claim it with apart true, to get a tree that holds that change.',
  }),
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
    message: `${item} was made on top of ${id}, which has not landed. Nothing changed.`,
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
    message: `In ${listOf(paths)}, the change of ${item} goes on from that of ${listOf(dropped)}, which was dropped.`,
    next: 'Give it back to a worker, who makes it again without that.',
  }),
  nothingToWithdraw: () => ({
    code: 'wrong-status',
    message: 'This item has no report that waits for a review.',
    next: 'Look at its card.',
  }),
} satisfies Wording;
