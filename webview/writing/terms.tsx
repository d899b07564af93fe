// What approving a new item without a plan means.
import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { t } from '../../src/core/language';
import type { TddMode } from '../../src/core/log/events';
import type { Terms } from '../../src/core/writing';
import { ModeChoice } from '../deciding/mode-choice';
import { Commands } from '../deciding/plan-view';
import { Callout } from '../parts';

interface TermsProps {
  terms: Terms;
  tdd: TddMode;
  onChange: (mode: TddMode | undefined) => void;
}

export function TermsSheet({ terms, tdd, onChange }: TermsProps): JSX.Element {
  const { contract, modes, version } = terms;
  const element = useRef<HTMLDivElement>(null);
  // The toolkit's controls have their height only after the first paint.
  useEffect(() => void element.current!.parentElement!.scrollIntoView({ block: 'nearest' }), [version]);
  return (
    <div class="terms" ref={element} role="group" aria-label={t('What you approve')}>
      <Callout tone="warn">
        {t('You approve the text above. The agent may change any file, and you review the result.')}
      </Callout>
      {!contract.test && (
        <Callout tone="warn">{t('The project has no test command, so the board will gather no evidence.')}</Callout>
      )}
      {modes.length > 1 && <ModeChoice modes={modes} chosen={tdd} onChange={onChange} />}
      <Commands approval={{ ...terms, granted: [] }} />
    </div>
  );
}
