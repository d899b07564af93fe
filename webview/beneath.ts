// What is said of an item that was made on top of changes that have not landed.
import { t } from '../src/core/language';
import type { Beneath } from '../src/core/views/review';
import type { Look } from './controls';

const LOOKS: Record<Beneath['state'], (id: string) => Look> = {
  reported: (id) => ({
    icon: { name: 'layers', tone: 'info' },
    label: t('On top of {0}', id),
    text: t('It lands after {0}.', id),
  }),
  uncommitted: (id) => ({
    icon: { name: 'layers', tone: 'info' },
    label: t('On top of {0}', id),
    text: t('It lands after {0}, which is done but not committed.', id),
  }),
  'sent-back': (id) => ({
    icon: { name: 'lock', tone: 'warn' },
    label: t('Waits for {0}', id),
    text: t('It stands on {0}, which went back to a worker. It is rebuilt once that is reported again.', id),
  }),
  dropped: (id) => ({
    icon: { name: 'circle-slash', tone: 'warn' },
    label: t('{0} was dropped', id),
    text: t('It stood on {0}, which was dropped. It is rebuilt without that.', id),
  }),
};

/** A card has room for one: what is amiss, or else the item right beneath it. */
export function lookOfBeneath(standsOn: readonly Beneath[]): Look | undefined {
  const having = (wanted: Beneath['state']): Beneath | undefined => standsOn.find(({ state }) => state === wanted);
  const one = having('sent-back') ?? having('dropped') ?? standsOn.at(-1);
  return one && LOOKS[one.state](one.id);
}

/** The lowest of those that keep it from landing. */
export function firstToLand(standsOn: readonly Beneath[]): Beneath | undefined {
  return standsOn.find(({ state }) => state !== 'dropped');
}
