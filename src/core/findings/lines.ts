// What a proof has found on single lines of a change.
import { sentences, t } from '../language';
import { literalsOf } from '../literals';
import type { LineFinding } from '../proof';
import type { Proof } from '../proof-record';
import { preview } from '../text';
import { DIFF_FINDINGS } from './diff';
import type { Callout } from './findings';
import { TEST_FINDINGS } from './tests';

export const ON_A_LINE = { ...DIFF_FINDINGS, ...TEST_FINDINGS };
const MOST_OF_A_KIND = 5;
const LONGEST_QUOTE = 200;

export const quoted = (before: string, after: string): Callout['diff'] => ({
  before: preview(before, LONGEST_QUOTE),
  after: preview(after, LONGEST_QUOTE),
});

const diffOf = ({ was, quote }: LineFinding): Callout['diff'] => (was === undefined ? undefined : quoted(was, quote));

function changesValues({ was = '', quote }: LineFinding): boolean {
  const [before, after] = [was, quote].map((line) => literalsOf(line).map(({ text }) => text));
  return !quote || String(before) !== String(after);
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
export function aboutLines({ read, oldTests }: Proof): Callout[] {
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
  return fewOfEach([...broken, ...others]);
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
