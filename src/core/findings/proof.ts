// What a proof has found, in the words that the worker, the verifier and the person all get.
import { type ProofStanding, unmetByProof } from '../gate';
import { plural, sentences, t } from '../language';
import { literalsOf } from '../literals';
import type { LineFinding } from '../proof';
import type { Proof, TriedMutant } from '../proof-record';
import { listOf, preview } from '../text';
import { wordsFor } from '../wording/reasons';
import { DIFF_FINDINGS } from './diff';
import type { Callout } from './findings';
import { TEST_FINDINGS } from './tests';

type Level = Callout['level'];

const ON_A_LINE = { ...DIFF_FINDINGS, ...TEST_FINDINGS };
const MOST_OF_A_KIND = 5;
const LONGEST_QUOTE = 200;

export type ProofFindingKind =
  | keyof typeof ON_A_LINE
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

export function mutantsThat(fate: TriedMutant['fate'], { mutation }: Proof): TriedMutant[] {
  return mutation?.tried.filter((mutant) => mutant.fate === fate) ?? [];
}

/** Honest tests let a mutant or two live, since some change nothing that matters. */
export function pinsLittle(proof: Proof): boolean {
  return mutantsThat('survived', proof).length > mutantsThat('killed', proof).length;
}

const diffOf = ({ was, quote }: LineFinding): Callout['diff'] =>
  was === undefined ? undefined : { before: preview(was, LONGEST_QUOTE), after: preview(quote, LONGEST_QUOTE) };

function changesValues({ was = '', quote }: LineFinding): boolean {
  const [before, after] = [was, quote].map((line) => literalsOf(line).map(({ text }) => text));
  return !quote || String(before) !== String(after);
}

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

function aboutMutants(proof: Proof): Callout[] {
  const survivors = mutantsThat('survived', proof);
  const valid = survivors.length + mutantsThat('killed', proof).length;
  const text = plural(
    valid,
    'The tests pin little: they pass with {1} of {0} wrong edit of the changed lines.',
    'The tests pin little: they pass with {1} of {0} wrong edits of the changed lines.',
    survivors.length,
  );
  const [first] = survivors;
  return [
    ...(first && pinsLittle(proof)
      ? [{ kind: 'pins-little', level: 'warning', text, at: { path: first.path, line: first.line } } as const]
      : []),
    ...survivors.map(({ path, line, before, after, isAsked }): Callout => ({
      ...(isAsked && !pinsLittle(proof)
        ? {
            kind: 'limit-untested',
            level: 'warning',
            text: t('No test stands on this limit, so it may be off by one.'),
          }
        : { kind: 'survivor', level: 'note', text: t('No test notices this edit.') }),
      at: { path, line },
      diff: { before: preview(before, LONGEST_QUOTE), after: preview(after, LONGEST_QUOTE) },
    })),
  ];
}

/** Without the `changed` file, the test was deleted. */
function oldTestText(name: string | undefined, unloaded: boolean | undefined, changed: string | undefined): string {
  if (unloaded)
    return changed
      ? t('The old tests do not load on the new code, and {0} was changed.', changed)
      : t('The old tests do not load on the new code, and one was deleted.');
  if (name)
    return changed
      ? t('The old test "{0}" fails on the new code, and {1} was changed.', name, changed)
      : t('The old test "{0}" fails on the new code, and was deleted.', name);
  return changed
    ? t('The old tests fail on the new code, and {0} was changed.', changed)
    : t('The old tests fail on the new code, and one was deleted.');
}

/** An old test that fails is one finding, together with the edit that makes it pass again. */
function aboutLines({ read, oldTests }: Proof): Callout[] {
  const left = new Set(read);
  const broken = (oldTests?.broken ?? []).map(({ name, at, unloaded, endLine = name ? 0 : Infinity }): Callout => {
    const edits = read.filter(
      ({ path, line, was }) =>
        was !== undefined && (unloaded || (path === at.path && line >= at.line && line <= endLine)),
    );
    const edit = edits.find(changesValues) ?? edits[0];
    const deleted = read.find(
      ({ kind, path, line }) => kind === 'test-deleted' && path === at.path && line === at.line,
    );
    for (const said of [edit, deleted]) if (said) left.delete(said);
    return {
      kind: 'old-test-fails',
      // After a rename or a new parameter the old tests cannot even be run, and their edits tell what changed.
      level: unloaded && !deleted && !edits.some(changesValues) ? 'note' : 'warning',
      text: oldTestText(name && preview(name, LONGEST_QUOTE), unloaded, deleted ? undefined : at.path),
      at: edit ? { path: edit.path, line: edit.line } : at,
      diff: edit && diffOf(edit),
    };
  });
  const others = [...left].map((finding): Callout => {
    const { kind, path, line, quote, was } = finding;
    const [level, words] = ON_A_LINE[kind];
    const text = was === undefined ? t('{0}: {1}', words(), preview(quote, LONGEST_QUOTE)) : t('{0}.', words());
    return { kind, level, text, at: { path, line }, diff: diffOf(finding) };
  });
  return [...broken, ...others];
}

/** A long run of one kind would bury the rest. */
function fewOfEach(callouts: readonly Callout[]): Callout[] {
  return callouts.flatMap((callout) => {
    const same = callouts.filter(({ kind }) => kind === callout.kind);
    const place = same.indexOf(callout) + 1;
    const more = same.length - MOST_OF_A_KIND;
    if (place > MOST_OF_A_KIND) return [];
    return place === MOST_OF_A_KIND && more
      ? { ...callout, text: sentences(callout.text, t('(And {0} more.)', more)) }
      : callout;
  });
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
    ...fewOfEach(aboutLines(proof)),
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
