// What an implementation still lacks, from its evidence alone. The report refuses with the first of these, each "Next:"
// line of a run says how to meet it, and the review shows those that a later proof finds.
import { currentComments, placeText, type Replies, type SentComment, standingReplies } from './comments';
import type { Judgement } from './evidence';
import type { Contract } from './log/events';
import { isTestFirst } from './log/state';
import type { Proof } from './proof-record';
import type { Reason } from './wording/reasons';

export interface ProofStanding {
  tdd: Contract['tdd'];
  /** Of the change as it is. */
  proof?: Proof;
  allowedSecrets: readonly string[];
}

export interface Standing extends ProofStanding {
  run: string;
  /** Files that were changed beyond the run's rights. */
  strayed: readonly string[];
  /** Files that still hold conflict markers. */
  unresolved: readonly string[];
  red: 'recorded' | 'skipped' | undefined;
  testsRunning: boolean;
  /** This run's last run of the tests. */
  last?: Pick<Judgement, 'outcome' | 'why' | 'cause'> & {
    changedSince: readonly string[];
    changesTests: boolean;
    /** Nothing has been changed yet. */
    isEmpty: boolean;
    /** Set where no test that failed at red has been made to pass. */
    lostFromRed?: readonly string[];
  };
}

export function unmetByProof({ tdd, proof, allowedSecrets }: ProofStanding): Reason[] {
  const secrets = proof?.secrets.filter(({ mark }) => !allowedSecrets.includes(mark)) ?? [];
  const failed = proof?.passing?.failed;
  const unmet: Reason[] = [];
  if (secrets.length) unmet.push({ kind: 'secretAdded', secrets });
  if (failed) unmet.push({ kind: 'failsInCleanTree', ...failed });
  if (tdd === 'red-green' && proof?.onOld?.fails === false) unmet.push({ kind: 'testsNeedNoChange' });
  return unmet;
}

function unmetByTests({ tdd, run, red, testsRunning, last }: Standing): Reason | undefined {
  if (tdd === 'none') return undefined;
  if (isTestFirst({ tdd }) && !red) return { kind: 'noRed', run, last };
  if (testsRunning) return { kind: 'ownTestsRunning', run };
  if (!last) return { kind: 'notTested', run };
  if (last.outcome !== 'green') return { kind: 'notGreen', run, last };
  if (last.changedSince.length) return { kind: 'changedAfterGreen', run, paths: last.changedSince };
  if (!isTestFirst({ tdd }) || red === 'skipped') return undefined;
  if (!last.changesTests) return { kind: 'noTestChange' };
  return last.lostFromRed && { kind: 'testRemoved', tests: last.lostFromRed };
}

/** `replies` are in the order of the brief. A comment that an earlier report answered may go without. */
export function unmetByReplies(
  comments: readonly SentComment[],
  replies: readonly string[],
  pending?: Replies,
): Reason | undefined {
  const current = currentComments(comments);
  const missing = standingReplies(comments, pending).flatMap((reply, at) =>
    reply || replies[at]?.trim() ? [] : at + 1,
  );
  const miscounted = current.length > 0 && replies.length > 0 && replies.length !== current.length;
  if (!missing.length && !miscounted) return undefined;
  return { kind: 'unanswered', places: current.map(placeText), given: replies.length, missing };
}

/** In the order in which to meet them. A change with no proof yet lacks nothing for that, since a report makes one. */
export function unmet(standing: Standing): Reason[] {
  const { strayed, unresolved } = standing;
  const reasons: (Reason | false | undefined)[] = [
    strayed.length > 0 && { kind: 'strayChange', paths: strayed },
    unresolved.length > 0 && { kind: 'markersLeft', paths: unresolved },
    unmetByTests(standing),
    ...unmetByProof(standing),
  ];
  return reasons.flatMap((reason) => reason || []);
}
