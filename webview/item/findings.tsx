// What the board has to say about a change: warnings in full, and notes more quietly.
import type { JSX } from 'preact';
import type { Callout as Finding } from '../../src/core/findings/findings';
import { count, withoutControls } from '../../src/core/text';
import { Icon } from '../controls';
import { Fold } from '../panel';
import { Callout, Output } from '../parts';
import { SpotLink } from './spot-link';
import type { Opener } from './spot-link';

const MOST_NOTES_UNFOLDED = 3;

function FindingBody({ text, at, diff, output, opener }: Finding & { opener: Opener }): JSX.Element {
  return (
    <div class="finding">
      <span class="words">{text}</span>
      {at && <SpotLink at={at} opener={opener} />}
      {diff && (
        <div class="line-diff">
          <del>{withoutControls(diff.before)}</del>
          <ins>{withoutControls(diff.after)}</ins>
        </div>
      )}
      {output && (
        <Fold title="Output">
          <Output label={`Output: ${text}`} text={output} />
        </Fold>
      )}
    </div>
  );
}

export function Findings({ callouts, opener }: { callouts: Finding[]; opener: Opener }): JSX.Element {
  const warnings = callouts.filter(({ level }) => level === 'warning');
  const notes = callouts.filter(({ level }) => level === 'note');
  const noteList = (
    <ul class="list notes" aria-label="Notes">
      {notes.map((note, at) => (
        <li key={at} class="check-line">
          <Icon name="info" tone="quiet" />
          <FindingBody {...note} opener={opener} />
        </li>
      ))}
    </ul>
  );
  return (
    <>
      <ul class="list" aria-label="Warnings">
        {warnings.map((warning, at) => (
          <li key={at}>
            <Callout tone="warn">
              <FindingBody {...warning} opener={opener} />
            </Callout>
          </li>
        ))}
      </ul>
      {notes.length > MOST_NOTES_UNFOLDED ? (
        <div class="folds">
          <Fold title={count(notes.length, 'note')}>{noteList}</Fold>
        </div>
      ) : (
        noteList
      )}
    </>
  );
}
