// What is said of an item that was made on top of changes that have not landed.
import type { Beneath } from '../src/core/views/review';
import type { Tone } from './controls';

export interface Look {
  icon: [string, Tone];
  label: string;
  text: string;
}

const LOOKS: Record<Beneath['state'], (id: string) => Look> = {
  reported: (id) => ({ icon: ['layers', 'info'], label: `On top of ${id}`, text: `It lands after ${id}.` }),
  uncommitted: (id) => ({
    icon: ['layers', 'info'],
    label: `On top of ${id}`,
    text: `It lands after ${id}, which is done but not committed.`,
  }),
  'sent-back': (id) => ({
    icon: ['lock', 'warn'],
    label: `Waits for ${id}`,
    text: `It stands on ${id}, which went back to a worker. It is rebuilt once that is reported again.`,
  }),
  dropped: (id) => ({
    icon: ['circle-slash', 'warn'],
    label: `${id} was dropped`,
    text: `It stood on ${id}, which was dropped. It is rebuilt without that.`,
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
