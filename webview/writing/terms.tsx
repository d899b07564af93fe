// What approving a new item without a plan means.
import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { t } from '../../src/core/language';
import type { TddMode } from '../../src/core/log/events';
import { MODE_WORDS } from '../../src/core/modes';
import type { Terms } from '../../src/core/writing';
import { Fact } from '../panel';
import { Callout, Codes } from '../parts';
import { RadioGroup } from '../toolkit';

interface TermsProps {
  terms: Terms;
  tdd: TddMode;
  onChange: (mode: TddMode | undefined) => void;
}

export function TermsSheet({ terms: { contract, modes, version }, tdd, onChange }: TermsProps): JSX.Element {
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => element.current!.parentElement!.scrollIntoView({ block: 'nearest' }), [version]);
  return (
    <div class="stack" ref={element} role="group" aria-label={t('What you approve')}>
      <Callout tone="warn">
        {t('You approve the text above. The agent may change any file, and you review the result.')}
      </Callout>
      {contract.test ? (
        <dl class="facts box">
          <Fact name={t('Test command')}>
            <Codes values={[contract.test]} />
          </Fact>
          {contract.checks && (
            <Fact name={t('Checks')}>
              <Codes values={contract.checks} />
            </Fact>
          )}
          {contract.knownFailures.length > 0 && (
            <Fact name={t('Known failures')}>
              <Codes values={contract.knownFailures} />
            </Fact>
          )}
        </dl>
      ) : (
        <Callout tone="warn">
          {t('The project has no test command, so the board will gather no evidence.')}
          {contract.checks && <Codes values={contract.checks} />}
        </Callout>
      )}
      {modes.length > 1 && (
        <div class="part">
          <h3 id="terms-mode">{t('What the tests must show')}</h3>
          <RadioGroup
            labelledBy="terms-mode"
            options={modes.map((mode) => MODE_WORDS[mode].label)}
            chosen={modes.indexOf(tdd)}
            onChange={(at) => onChange(modes[at])}
          />
          <p class="hint">{MODE_WORDS[tdd].effect}</p>
        </div>
      )}
    </div>
  );
}
