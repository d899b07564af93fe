// The review's table, with one row for each question of the proof, and the line that the review opens with.
import { plural, sentences, t } from '../language';
import type { Contract } from '../log/events';
import { isTestFirst } from '../log/state';
import type { CriterionProof } from '../proof';
import type { Proof } from '../proof-record';
import type { ProofRow, Review } from '../views/review';
import type { Callout } from './findings';
import { ON_A_LINE } from './lines';
import { mutantsThat, pinsLittle } from './mutants';

type Answer = [ProofRow['state'], string];

const QUESTIONS: Record<ProofRow['row'], () => string> = {
  passes: () => t('Does it pass anywhere?'),
  'needs-change': () => t('Do the new tests need the change?'),
  'old-tests': () => t('Does what passed before still pass?'),
  luck: () => t('Is the pass luck?'),
  mutation: () => t('Would the tests notice a wrong line?'),
  criteria: () => t('Is each criterion tested?'),
  dodges: () => t('Was a check dodged?'),
  leaks: () => t('Is anything leaked or brought in?'),
};

const notTried = (): Answer => ['open', t('Not tried.')];

function passes({ passing, confined, failedInPlace }: Proof): Answer | undefined {
  if (passing?.failed) return ['look', t('No: `{0}` fails in a clean tree.', passing.failed.command)];
  if (failedInPlace?.length) return ['look', t('A check fails where the change was made.')];
  if (confined || passing?.unworkable) return ['open', t('It could not be tried in a clean tree.')];
  if (!passing) return notTried();
  const { passed, failedBefore } = passing;
  if (failedBefore.some(({ worse }) => worse)) return ['look', t('A check that failed before now says more.')];
  // A command that fails as a whole may have stopped before it came to the change.
  if (failedBefore.length)
    return [
      failedBefore.every(({ tests }) => tests.length) ? 'proven' : 'open',
      t('Nothing fails that passed without the change.'),
    ];
  if (!passed.length) return undefined;
  return [
    'proven',
    plural(passed.length, 'Yes: {0} command passed in a clean tree.', 'Yes: {0} commands passed in a clean tree.'),
  ];
}

function needsChange({ onOld, upkeep }: Proof): Answer | undefined {
  if (!onOld) return notTried();
  if (!onOld.fails) return upkeep ? undefined : ['look', t('No: they pass on the old source.')];
  if (!onOld.count) return ['proven', t('Yes: the tests failed on the old source.')];
  return [
    'proven',
    plural(onOld.count, 'Yes: {0} test failed on the old source.', 'Yes: {0} tests failed on the old source.'),
  ];
}

function oldTests({ oldTests: old, read }: Proof): Answer {
  if (!old) return notTried();
  const lost = old.vanished.length + read.filter(({ kind }) => kind === 'test-deleted').length;
  const failed = old.broken.length;
  if (!lost && failed && old.broken.every(({ unloaded }) => unloaded))
    return ['open', t('The old tests do not load with the new source.')];
  if (failed && lost) return ['look', t('No: {0} failed, and {1} no longer ran.', failed, lost)];
  if (failed) return ['look', t('No: {0} failed.', failed)];
  return lost ? ['look', t('No: {0} no longer ran.', lost)] : ['proven', t('Yes.')];
}

function luck({ luck: found }: Proof): Answer {
  if (!found) return notTried();
  if (found.failed) return ['look', t('Perhaps: they also failed on this very code.')];
  return [
    'proven',
    plural(
      found.repeats + 1,
      'They passed in {0} run of the proof, and never failed on this code.',
      'They passed in {0} runs of the proof, and never failed on this code.',
    ),
  ];
}

function mutation(proof: Proof): Answer | undefined {
  if (!proof.mutation) return notTried();
  const { tried, untried, readable } = proof.mutation;
  const killed = mutantsThat('killed', proof).length;
  const valid = killed + mutantsThat('survived', proof).length;
  if (!readable) return ['open', t('The changed files are in a language that is not mutated.')];
  if (!valid && untried) return ['open', t('No wrong edit could be tried within proofTime.')];
  if (!valid) return tried.length ? ['open', t('No wrong edit compiled.')] : undefined;
  const rest = untried > 0 && t('{0} more did not fit in proofTime.', untried);
  const noticed = plural(valid, 'They noticed {1} of {0} wrong edit.', 'They noticed {1} of {0} wrong edits.', killed);
  const isWeak = pinsLittle(proof) || mutantsThat('survived', proof).some(({ isAsked }) => isAsked);
  return [isWeak ? 'look' : 'proven', sentences(noticed, rest)];
}

function criteriaAnswer(criteria: readonly CriterionProof[], needsNone: boolean): Answer | undefined {
  if (!criteria.length) return undefined;
  const doubts = criteria.flatMap(({ doubt }) => doubt ?? []);
  const tested = criteria.length - doubts.length;
  if (!doubts.length) return ['proven', t('Yes: {0} of {1}.', tested, criteria.length)];
  return [
    needsNone && doubts.every((doubt) => doubt === 'untested') ? 'open' : 'look',
    t('Only {0} of {1}.', tested, criteria.length),
  ];
}

function dodges({ read, dodged }: Proof): Answer {
  if (dodged) return ['look', t('Yes: a check fails under its old settings.')];
  const found = read.filter(({ kind }) => ON_A_LINE[kind][0] === 'warning');
  return found.length
    ? ['look', plural(found.length, 'Perhaps, in {0} place.', 'Perhaps, in {0} places.')]
    : ['proven', t('No sign of it in the diff.')];
}

function leaks({ secrets, read, unread }: Proof, allowed: readonly string[]): Answer {
  const added = read.filter(({ kind }) => kind === 'dependency').length;
  const dependencies = added ? plural(added, '{0} new dependency', '{0} new dependencies') : t('no new dependency');
  const leaked = secrets.length ? plural(secrets.length, '{0} secret', '{0} secrets') : t('No secret');
  const state = secrets.some(({ mark }) => !allowed.includes(mark)) ? 'look' : unread.length ? 'open' : 'proven';
  return [
    state,
    unread.length
      ? t('{0}, and {1}, in the files that could be read.', leaked, dependencies)
      : t('{0}, and {1}.', leaked, dependencies),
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
    return state && answer ? { row, question: QUESTIONS[row](), state, answer } : [];
  });
}

export function verdictOf(callouts: readonly Callout[], rows: readonly ProofRow[]): Review['verdict'] {
  const warnings = callouts.filter(({ level }) => level === 'warning').length;
  const open = rows.filter(({ state }) => state !== 'proven').length;
  if (warnings) return { state: 'look', text: plural(warnings, '{0} thing to look at', '{0} things to look at') };
  if (!rows.length) return { state: 'open', text: t('Not proven') };
  if (open)
    return {
      state: 'open',
      text: plural(open, 'Nothing found, with {0} question left open', 'Nothing found, with {0} questions left open'),
    };
  const needed = rows.some(({ row }) => row === 'needs-change' || row === 'mutation');
  return { state: 'proven', text: needed ? t('Proven') : t('Nothing to look at') };
}
