// What the board has to say about a change: warnings in full, and notes more quietly.
import type { JSX } from 'preact';
import type { Callout as Finding } from '../../src/core/findings/findings';
import { plural, t } from '../../src/core/language';
import { withoutControls } from '../../src/core/text';
import { Icon } from '../controls';
import { Fold } from '../panel';
import { Callout, Output } from '../parts';
import { SpotLink } from './spot-link';
import type { Opener } from './spot-link';

const MOST_NOTES_UNFOLDED = 3;

function FindingBody({ text, at, diff, output, isNew, opener }: Finding & { opener: Opener }): JSX.Element {
  return (
    <div class="finding">
      <span class="words">
        {isNew && <span class="chip new">{t('New')}</span>}
        {text}
      </span>
      {at && <SpotLink at={at} opener={opener} />}
      {diff && (
        <div class="line-diff">
          <del>{withoutControls(diff.before)}</del>
          {diff.after && <ins>{withoutControls(diff.after)}</ins>}
        </div>
      )}
      {output && (
        <Fold title={t('Output')}>
          <Output label={t('Output: {0}', text)} text={output} />
        </Fold>
      )}
    </div>
  );
}

function Notes({ notes, opener }: { notes: Finding[]; opener: Opener }): JSX.Element {
  return (
    <ul class="list notes" aria-label={t('Notes')}>
      {notes.map((note, at) => (
        <li key={at} class="check-line">
          <Icon name="info" tone="quiet" />
          <FindingBody {...note} opener={opener} />
        </li>
      ))}
    </ul>
  );
}

export function Findings({ callouts, opener }: { callouts: Finding[]; opener: Opener }): JSX.Element {
  const warnings = callouts.filter(({ level }) => level === 'warning');
  const notes = callouts.filter(({ level }) => level === 'note');
  // A line's diff is never folded away, since it is what a warning about weak tests points at. Nor is what is new.
  const folded = notes.length > MOST_NOTES_UNFOLDED ? notes.filter(({ diff, isNew }) => !diff && !isNew) : [];
  const shown = notes.filter((note) => !folded.includes(note));
  return (
    <>
      <ul class="list" aria-label={t('Warnings')}>
        {warnings.map((warning, at) => (
          <li key={at}>
            <Callout tone="warn">
              <FindingBody {...warning} opener={opener} />
            </Callout>
          </li>
        ))}
      </ul>
      <Notes notes={shown} opener={opener} />
      {folded.length > 0 && (
        <div class="folds">
          <Fold
            title={
              shown.length
                ? plural(folded.length, '{0} more note', '{0} more notes')
                : plural(folded.length, '{0} note', '{0} notes')
            }
          >
            <Notes notes={folded} opener={opener} />
          </Fold>
        </div>
      )}
    </>
  );
}
