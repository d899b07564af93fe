// What a change stands on, what stands on it, and what a rebuild has made of it.
import type { JSX } from 'preact';
import { listOf } from '../../src/core/text';
import type { Beneath, Review } from '../../src/core/views';
import { act, openItem } from '../actions';
import { firstToLand, lookOfBeneath } from '../beneath';
import { PlainButton } from '../controls';
import { Callout, FileList } from '../parts';
import { state } from '../state';

const STATE_TEXTS: Record<Beneath['state'], string> = {
  reported: 'waits for your review',
  uncommitted: 'is done, but not committed',
  'sent-back': 'went back to a worker. This is rebuilt once that is reported again',
  dropped: 'was dropped. This is rebuilt without it',
};

export function openBeneath({ id, state: fate }: Beneath): void {
  openItem(id, fate === 'reported' || fate === 'uncommitted' ? 'review' : 'details');
}

export function StandsOn({ standsOn = [] }: { standsOn?: Beneath[] }): JSX.Element | null {
  const look = lookOfBeneath(standsOn);
  if (!look) return null;
  return (
    <Callout icon={look.icon[0]} tone={look.icon[1]}>
      <strong>{firstToLand(standsOn) ? 'It lands after' : 'It was made on top of'}</strong>
      <ul class="list" aria-label="Stands on">
        {standsOn.map((one) => (
          <li key={one.id}>
            <PlainButton look="link" title={state.cards.get(one.id)?.title} onClick={() => openBeneath(one)}>
              {one.id}
            </PlainButton>
            , which {STATE_TEXTS[one.state]}.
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
      {listOf(items)} {items.length > 1 ? 'stand' : 'stands'} on this work, and will be rebuilt{' '}
      {drops ? 'without it' : 'once it is reported again'}.
    </Callout>
  );
}

export function Rebuilt({ id, review }: { id: string; review: Review }): JSX.Element | null {
  const { rebuilt, callouts } = review;
  if (!rebuilt) return null;
  const news = callouts.filter(({ isNew }) => isNew).length;
  return (
    <Callout icon="sync" tone="info">
      <div class="stack" role="group" aria-label="Since the first report">
        <span class="words">
          <strong>Rebuilt.</strong> {rebuilt.text}
        </span>
        {rebuilt.files.length > 0 && (
          <div>
            <div class="quiet">Changed since its first report</div>
            <FileList files={rebuilt.files} open={(path) => act({ type: 'openDiff', id, path, of: 'sinceRebuilt' })} />
          </div>
        )}
        <span class="quiet">
          {news
            ? `${news === 1 ? 'One finding is' : `${news} findings are`} new, and marked below.`
            : 'No finding is new.'}
        </span>
      </div>
    </Callout>
  );
}
