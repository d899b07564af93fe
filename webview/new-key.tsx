import type { JSX } from 'preact';
import { t } from '../src/core/language';
import type { NewKey } from '../src/core/views/item';
import { Callout, RequestButton } from './parts';
import { Say } from './say';

export function NewKeyCallout({ newKey: { key, name } }: { newKey: NewKey }): JSX.Element {
  return (
    <Callout
      tone="warn"
      icon="key"
      actions={<RequestButton request={{ type: 'trustKey', key }}>{t('Trust')}</RequestButton>}
    >
      <Say
        text={t('A new key says it is {0}. Its decisions count once you trust it, so be sure that a person added it.')}
        parts={[<strong key="name">{name}</strong>]}
      />
    </Callout>
  );
}
