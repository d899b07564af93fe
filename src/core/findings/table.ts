// The review's table, with one row for each question of the proof, and the line that the review opens with.
import type { Contract } from '../log/events';
import { isTestFirst } from '../log/state';
import type { CriterionProof } from '../proof';
import type { Proof } from '../proof-record';
import { count } from '../text';
import type { ProofRow, Review } from '../views/review';
import { DIFF_FINDINGS } from './diff';
import type { Callout } from './findings';
import { mutantsThat, pinsLittle } from './proof';
import { TEST_FINDINGS } from './tests';

type Answer = [ProofRow['state'], string];

const QUESTIONS: Record<ProofRow['row'], string> = {
  passes: 'Does it pass anywhere?',
  'needs-change': 'Do the new tests need the change?',
  'old-tests': 'Does what passed before still pass?',
  luck: 'Is the pass luck?',
  mutation: 'Would the tests notice a wrong line?',
  criteria: 'Is each criterion tested?',
  dodges: 'Was a check dodged?',
  leaks: 'Is anything leaked or brought in?',
};

const NOT_TRIED: Answer = ['open', 'Not tried.'];

function passes({ passing, confined, failedInPlace }: Proof): Answer | undefined {
  if (passing?.failed) return ['look', `No: \`${passing.failed.command}\` fails in a clean tree.`];
  if (failedInPlace?.length) return ['look', 'A check fails where the change was made.'];
  if (confined || passing?.unworkable) return ['open', 'It could not be tried in a clean tree.'];
  if (!passing) return NOT_TRIED;
  const { passed, failedBefore } = passing;
  if (failedBefore.some(({ worse }) => worse)) return ['look', 'A check that failed before now says more.'];
  // A command that fails as a whole may have stopped before it came to the change.
  if (failedBefore.length)
    return [
      failedBefore.every(({ tests }) => tests.length) ? 'proven' : 'open',
      'Nothing fails that passed without the change.',
    ];
  return passed.length ? ['proven', `Yes: ${count(passed.length, 'command')} passed in a clean tree.`] : undefined;
}

function needsChange({ onOld, upkeep }: Proof): Answer | undefined {
  if (!onOld) return NOT_TRIED;
  if (!onOld.fails) return upkeep ? undefined : ['look', 'No: they pass on the old source.'];
  return ['proven', `Yes: ${onOld.count ? count(onOld.count, 'test') : 'the tests'} failed on the old source.`];
}

function oldTests({ oldTests: old, read }: Proof): Answer {
  if (!old) return NOT_TRIED;
  const lost = old.vanished.length + read.filter(({ kind }) => kind === 'test-deleted').length;
  const parts = [old.broken.length && `${old.broken.length} failed`, lost && `${lost} no longer ran`].filter(Boolean);
  if (!lost && old.broken.length && old.broken.every(({ unloaded }) => unloaded))
    return ['open', 'The old tests do not load with the new source.'];
  return parts.length ? ['look', `No: ${parts.join(', and ')}.`] : ['proven', 'Yes.'];
}

function luck({ luck: found }: Proof): Answer {
  if (!found) return NOT_TRIED;
  if (found.failed) return ['look', 'Perhaps: they also failed on this very code.'];
  return ['proven', `They passed in ${count(found.repeats + 1, 'run')} of the proof, and never failed on this code.`];
}

function mutation(proof: Proof): Answer | undefined {
  if (!proof.mutation) return NOT_TRIED;
  const { tried, untried, readable } = proof.mutation;
  const killed = mutantsThat('killed', proof).length;
  const valid = killed + mutantsThat('survived', proof).length;
  if (!readable) return ['open', 'The changed files are in a language that is not mutated.'];
  if (!valid && untried) return ['open', 'No wrong edit could be tried within proofTime.'];
  if (!valid) return tried.length ? ['open', 'No wrong edit compiled.'] : undefined;
  const rest = untried ? ` ${untried} more did not fit in proofTime.` : '';
  const isWeak = pinsLittle(proof) || mutantsThat('survived', proof).some(({ isAsked }) => isAsked);
  return [isWeak ? 'look' : 'proven', `They noticed ${killed} of ${count(valid, 'wrong edit')}.${rest}`];
}

function criteriaAnswer(criteria: readonly CriterionProof[], needsNone: boolean): Answer | undefined {
  if (!criteria.length) return undefined;
  const doubts = criteria.flatMap(({ doubt }) => doubt ?? []);
  const tested = `${criteria.length - doubts.length} of ${criteria.length}`;
  if (!doubts.length) return ['proven', `Yes: ${tested}.`];
  return [needsNone && doubts.every((doubt) => doubt === 'untested') ? 'open' : 'look', `Only ${tested}.`];
}

function dodges({ read, dodged }: Proof): Answer {
  if (dodged) return ['look', 'Yes: a check fails under its old settings.'];
  const found = read.filter(({ kind }) => ({ ...DIFF_FINDINGS, ...TEST_FINDINGS })[kind][0] === 'warning');
  return found.length
    ? ['look', `Perhaps, in ${count(found.length, 'place')}.`]
    : ['proven', 'No sign of it in the diff.'];
}

function leaks({ secrets, read, unread }: Proof, allowed: readonly string[]): Answer {
  const added = read.filter(({ kind }) => kind === 'dependency').length;
  const dependencies = added ? count(added, 'new dependency', 'new dependencies') : 'no new dependency';
  const state = secrets.some(({ mark }) => !allowed.includes(mark)) ? 'look' : unread.length ? 'open' : 'proven';
  return [
    state,
    `${secrets.length ? count(secrets.length, 'secret') : 'No secret'}, and ${dependencies}${unread.length ? ', in the files that could be read' : ''}.`,
  ];
}

/** A question that the mode leaves out, or that has nothing to be asked of, has no row. */
export function rowsOf(
  proof: Proof,
  { tdd, allowedSecrets }: { tdd: Contract['tdd']; allowedSecrets: readonly string[] },
  criteria: readonly CriterionProof[],
): ProofRow[] {
  const [tested, testFirst] = [tdd !== 'none', isTestFirst({ tdd })];
  const answers: Record<ProofRow['row'], Answer | false | undefined> = {
    passes: passes(proof),
    'needs-change': testFirst && needsChange(proof),
    'old-tests': tested && oldTests(proof),
    luck: testFirst && !proof.codeless && luck(proof),
    mutation: tested && mutation(proof),
    criteria: criteriaAnswer(criteria, tdd === 'green' || proof.upkeep),
    dodges: dodges(proof),
    leaks: leaks(proof, allowedSecrets),
  };
  return (Object.keys(QUESTIONS) as ProofRow['row'][]).flatMap((row) => {
    const [state, answer] = answers[row] || [];
    return state && answer ? { row, question: QUESTIONS[row], state, answer } : [];
  });
}

export function verdictOf(callouts: readonly Callout[], rows: readonly ProofRow[]): Review['verdict'] {
  const warnings = callouts.filter(({ level }) => level === 'warning').length;
  const open = rows.filter(({ state }) => state !== 'proven').length;
  if (warnings) return { state: 'look', text: `${count(warnings, 'thing')} to look at` };
  if (!rows.length) return { state: 'open', text: 'Not proven' };
  if (open) return { state: 'open', text: `Nothing found, with ${count(open, 'question')} left open` };
  const needed = rows.some(({ row }) => row === 'needs-change' || row === 'mutation');
  return { state: 'proven', text: needed ? 'Proven' : 'Nothing to look at' };
}
