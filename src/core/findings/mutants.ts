// What the wrong edits of a proof say of its tests.
import { plural, t } from '../language';
import type { Proof, TriedMutant } from '../proof-record';
import type { Callout } from './findings';
import { quoted } from './lines';

export function mutantsThat(fate: TriedMutant['fate'], { mutation }: Proof): TriedMutant[] {
  return mutation?.tried.filter((mutant) => mutant.fate === fate) ?? [];
}

/** Honest tests let a mutant or two live, since some change nothing that matters. */
export function pinsLittle(proof: Proof): boolean {
  return mutantsThat('survived', proof).length > mutantsThat('killed', proof).length;
}

export function aboutMutants(proof: Proof): Callout[] {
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
      diff: quoted(before, after),
    })),
  ];
}
