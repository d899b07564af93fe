import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Card } from '../../src/core/card';
import { t } from '../../src/core/language';
import { PlainButton } from '../controls';
import { Callout } from '../parts';

/** The card at the version that the person began to read, which is what a decision carries until they say otherwise. */
export function useSeenCard(card: Card): { seenCard: Card; notice: JSX.Element } {
  const [version, setVersion] = useState(card.version);
  const acknowledge = <PlainButton onClick={() => setVersion(card.version)}>{t('I have read it again')}</PlainButton>;
  const notice = (
    <div role="alert">
      {version !== card.version && (
        <Callout tone="warn" actions={acknowledge}>
          <strong>{t('This item changed while you were reading.')}</strong> {t('The sheet now shows the new version.')}
        </Callout>
      )}
    </div>
  );
  return { seenCard: { ...card, version }, notice };
}
