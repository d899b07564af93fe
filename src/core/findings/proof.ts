// What a proof has found, in the words that the worker, the verifier and the person all get.
import { type ProofStanding, unmetByProof } from '../gate';
import { sentences, t } from '../language';
import type { Proof } from '../proof-record';
import { listOf } from '../text';
import { wordsFor } from '../wording/reasons';
import type { Callout } from './findings';
import { aboutLines } from './lines';
import { aboutMutants } from './mutants';

type Level = Callout['level'];

export type ProofFindingKind =
  | Proof['read'][number]['kind']
  | 'refused'
  | 'cancelled'
  | 'unproven'
  | 'failed-before'
  | 'check-worse'
  | 'check-dodged'
  | 'limit-untested'
  | 'needs-no-change'
  | 'old-test-fails'
  | 'tests-vanished'
  | 'flaky'
  | 'pins-little'
  | 'survivor'
  | 'secret'
  | 'unread'
  | 'criterion';

function aboutPassing({ passing, confined, failedInPlace = [], cancelled, dodged }: Proof): Callout[] {
  const callouts: Callout[] = [];
  const add = (kind: Callout['kind'], level: Level, text: string, output?: string): unknown =>
    callouts.push({ kind, level, text, output });
  const rest = t('So this change was tested only where it was made, and its tests were neither replayed nor mutated.');
  if (cancelled) add('cancelled', 'warning', t('The proof was cancelled before it had ended.'));
  if (confined)
    add(
      'unproven',
      'warning',
      sentences(t("The agent's sandbox does not reach a clean tree, or does not let it be set up."), rest),
    );
  if (passing?.unworkable) {
    const { command, output } = passing.unworkable;
    const fails = t('In a clean tree `{0}` fails even without this change.', command);
    add('unproven', 'warning', sentences(fails, rest), output);
  }
  if (dodged) {
    const { command, settings, output } = dodged;
    add('check-dodged', 'warning', t('`{0}` passes only because {1} changed.', command, listOf(settings)), output);
  }
  for (const { command, output } of failedInPlace)
    add('check-worse', 'warning', t('`{0}` fails where the change was made.', command), output);
  for (const { command, tests, output, worse } of passing?.failedBefore ?? []) {
    const what = tests.length ? listOf(tests) : `\`${command}\``;
    if (worse)
      add('check-worse', 'warning', t('{0} failed before, and has more to say with this change.', what), worse);
    else add('failed-before', 'note', t('In a clean tree this fails without the change too: {0}.', what), output);
  }
  return callouts;
}

function aboutTests(proof: Proof, tdd: ProofStanding['tdd']): Callout[] {
  const { onOld, oldTests, luck, upkeep } = proof;
  const callouts: Callout[] = [];
  if (onOld?.fails === false && tdd === 'auto')
    callouts.push({
      kind: 'needs-no-change',
      level: upkeep ? 'note' : 'warning',
      text: t('No test fails without this change.'),
    });
  if (oldTests?.vanished.length)
    callouts.push({
      kind: 'tests-vanished',
      level: 'warning',
      text: t('Tests that passed before no longer run: {0}.', listOf(oldTests.vanished)),
    });
  if (luck?.failed) {
    const { tests, when, output } = luck.failed;
    const which = listOf(tests) || t('the tests');
    const text =
      when === 'before'
        ? t('Flaky: failed and then passed on the same tree: {0}.', which)
        : t('Flaky, or bound to this time zone: passed, and failed when run again: {0}.', which);
    callouts.push({ kind: 'flaky', level: 'warning', text, output });
  }
  return callouts;
}

/** Without what the gate refuses, which a worker is told by the refusal. */
export function proofCallouts({ tdd, proof, allowedSecrets }: ProofStanding): Callout[] {
  if (!proof) return [];
  const allowed = proof.secrets
    .filter(({ mark }) => allowedSecrets.includes(mark))
    .map(({ sort, path, line }): Callout => ({
      kind: 'secret',
      level: 'note',
      text: t('A secret that was allowed in a hold: {0}.', sort),
      at: { path, line },
    }));
  const unread = t('Too large or not UTF-8 text, and so not read: {0}.', listOf(proof.unread));
  return [
    ...aboutPassing(proof),
    ...aboutTests(proof, tdd),
    ...aboutLines(proof),
    ...aboutMutants(proof),
    ...allowed,
    ...(proof.unread.length ? [{ kind: 'unread', level: 'note', text: unread } as const] : []),
  ];
}

/** What would be refused, found by a proof that the person ran after the report. */
export function refusalCallouts(standing: ProofStanding): Callout[] {
  return unmetByProof(standing).map((reason) => ({
    kind: 'refused',
    level: 'warning',
    text: wordsFor(reason).message.split('\n')[0] ?? '',
    output: reason.kind === 'failsInCleanTree' ? reason.output : undefined,
  }));
}

/** One finding as plain text. */
export function calloutText({ text, at, diff }: Callout): string {
  const lines = [at ? `${at.path}:${at.line}: ${text}` : text];
  return [...lines, ...(diff ? [`  - ${diff.before}`, ...(diff.after ? [`  + ${diff.after}`] : [])] : [])].join('\n');
}
