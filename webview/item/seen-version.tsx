import type { JSX } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { Card } from '../../src/core/card';
import { t } from '../../src/core/language';
import { PlainButton } from '../controls';
import { Callout } from '../parts';

/**
 * The card at the version that the person began to read, which is what a decision carries until they say otherwise. So it
 * is with the `head` of a change that `mayBePushedTo`, since a fetch brings other code and no new version.
 */
export function useSeenCard(
  card: Card,
  head?: string,
  mayBePushedTo = false,
): { seenCard: Card; seenHead?: string; notice: JSX.Element } {
  const [seen, setSeen] = useState({ version: card.version, head });
  const { version } = seen;
  const seenHead = mayBePushedTo ? (seen.head ?? head) : head;
  useLayoutEffect(() => setSeen((last) => (last.head === seenHead ? last : { ...last, head: seenHead })), [seenHead]);
  const acknowledge = (
    <PlainButton onClick={() => setSeen({ version: card.version, head })}>{t('I have read it again')}</PlainButton>
  );
  const notice = (
    <div role="alert">
      {(version !== card.version || seenHead !== head) && (
        <Callout tone="warn" actions={acknowledge}>
          <strong>{t('This item changed while you were reading.')}</strong> {t('The sheet now shows the new version.')}
        </Callout>
      )}
    </div>
  );
  return { seenCard: { ...card, version }, seenHead, notice };
}
