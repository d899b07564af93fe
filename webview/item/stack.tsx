// What a change stands on, what stands on it, and what a rebuild has made of it.
import type { JSX } from 'preact';
import { plural, t } from '../../src/core/language';
import type { Beneath, Review } from '../../src/core/views/review';
import { act, openItem } from '../actions';
import { firstToLand, lookOfBeneath } from '../beneath';
import { PlainButton } from '../controls';
import { Callout, FileList } from '../parts';
import { state } from '../state';

const STATE_TEXTS: Partial<Record<Beneath['state'], string>> = {
  uncommitted: t('It is done, but not committed.'),
  'sent-back': t('It went back to a worker. This is rebuilt once it is reported again.'),
  dropped: t('It was dropped. This is rebuilt without it.'),
};

const MOST_NAMED = 5;

/** Only a card that is in view has its title here. */
function ItemLine({ id, open }: { id: string; open?: () => void }): JSX.Element {
  return (
    <div class="item-line">
      {open ? (
        <PlainButton look="link" onClick={open}>
          {id}
        </PlainButton>
      ) : (
        <span>{id}</span>
      )}
      <span class="quiet clip">{state.cards.get(id)?.title}</span>
    </div>
  );
}

export function openBeneath({ id, state: fate }: Beneath): void {
  openItem(id, fate === 'reported' || fate === 'uncommitted' ? 'review' : 'details');
}

export function StandsOn({ standsOn = [] }: { standsOn?: Beneath[] }): JSX.Element | null {
  const look = lookOfBeneath(standsOn);
  if (!look) return null;
  return (
    <Callout icon={look.icon.name} tone={look.icon.tone}>
      <strong>{firstToLand(standsOn) ? t('It lands after') : t('It was made on top of')}</strong>
      <ul class="list" aria-label={t('Stands on')}>
        {standsOn.map((one) => (
          <li key={one.id}>
            <ItemLine id={one.id} open={() => openBeneath(one)} />
            {STATE_TEXTS[one.state]}
          </li>
        ))}
      </ul>
    </Callout>
  );
}

/** Before the person sends an item back, or drops it. */
export function WillBeRebuilt({ ids, drops }: { ids: string[]; drops?: boolean }): JSX.Element | null {
  const items = (state.header?.stacked ?? []).flatMap(({ id, standsOn }) =>
    !ids.includes(id) && standsOn.some((one) => ids.includes(one.id)) ? id : [],
  );
  if (!items.length) return null;
  return (
    <Callout icon="layers" tone="warn">
      {drops
        ? t('What stands on this work will be rebuilt without it:')
        : t('What stands on this work will be rebuilt after its next report:')}
      <ul class="list" aria-label={t('Will be rebuilt')}>
        {items.slice(0, MOST_NAMED).map((id) => (
          <li key={id}>
            <ItemLine id={id} />
          </li>
        ))}
        {items.length > MOST_NAMED && <li>{t('and {0} more', items.length - MOST_NAMED)}</li>}
      </ul>
    </Callout>
  );
}

export function Rebuilt({ id, review }: { id: string; review: Review }): JSX.Element | null {
  const { rebuilt, callouts } = review;
  if (!rebuilt) return null;
  const news = callouts.filter(({ isNew }) => isNew).length;
  return (
    <Callout icon="sync" tone="info">
      <div class="stack" role="group" aria-label={t('Since the first report')}>
        <span class="words">
          <strong>{t('Rebuilt.')}</strong> {rebuilt.text}
        </span>
        {rebuilt.files.length > 0 && (
          <div>
            <div class="quiet">{t('Changed since its first report')}</div>
            <FileList files={rebuilt.files} open={(path) => act({ type: 'openDiff', id, path, of: 'sinceRebuilt' })} />
          </div>
        )}
        <span class="quiet">
          {news
            ? plural(news, '{0} finding is new, and marked below.', '{0} findings are new, and marked below.')
            : t('No finding is new.')}
        </span>
      </div>
    </Callout>
  );
}
