import type { JSX } from 'preact';
import { t } from '../../src/core/language';
import type { TddMode } from '../../src/core/log/events';
import { MODE_WORDS } from '../../src/core/modes';
import { RadioGroup } from '../toolkit';

interface ModeChoiceProps {
  modes: TddMode[];
  chosen: TddMode;
  onChange: (mode: TddMode | undefined) => void;
}

export function ModeChoice({ modes, chosen, onChange }: ModeChoiceProps): JSX.Element {
  return (
    <div class="part">
      <div class="line">
        <h3 id="mode-choice">{t('What the tests must show')}</h3>
      </div>
      <RadioGroup
        key={modes.join()}
        labelledBy="mode-choice"
        options={modes.map((mode) => (
          <>
            <strong>{MODE_WORDS[mode].label}</strong> <span class="quiet">({mode})</span>{' '}
            <span class="words">{MODE_WORDS[mode].effect}</span>
          </>
        ))}
        chosen={modes.indexOf(chosen)}
        onChange={(at) => onChange(modes[at])}
      />
    </div>
  );
}
