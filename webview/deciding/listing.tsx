// What the two sheets that decide several items at once have in common.
import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Card } from '../../src/core/card';
import { t } from '../../src/core/language';
import type { Request } from '../../src/core/protocol';
import type { LeftOut, Listing } from '../../src/core/views/together';
import { openItem, refusalText } from '../actions';
import { PlainButton } from '../controls';
import { ask } from '../host';
import { Part } from '../panel';
import { Callout } from '../parts';
import type { Sheet } from '../state';
import { Checkbox } from '../toolkit';

interface Listed<Entry> {
  listing?: Listing<Entry>;
  /** That the list is on its way, or why it, or the decision on it, was refused. */
  notice: JSX.Element;
  refused: (why: string) => void;
}

/** The list stays as it was read until the person asks for it again, so that they decide on exactly what it shows. */
export function useListing<Entry>(request: Request): Listed<Entry> {
  const [listing, setListing] = useState<Listing<Entry>>();
  const [refusal, refused] = useState<string>();

  async function list(): Promise<void> {
    setListing(undefined);
    refused(undefined);
    const { result, error } = await ask<Listing<Entry>>(request);
    setListing(result);
    refused(error && refusalText(error));
  }

  useEffect(() => void list(), []);
  const notice = (
    <div role={refusal ? 'alert' : 'status'}>
      {refusal && (
        <Callout tone="bad" actions={<PlainButton onClick={list}>{t('List them again')}</PlainButton>}>
          {refusal}
        </Callout>
      )}
      {!refusal && !listing && <span class="quiet">{t('Reading the items…')}</span>}
    </div>
  );
  return { listing, notice, refused };
}

interface EntryProps {
  card: Card;
  chosen: boolean;
  onChange: (chosen: boolean) => void;
  children: ComponentChildren;
}

export function Entry({ card, chosen, onChange, children }: EntryProps): JSX.Element {
  return (
    <li class="entry" data-entry={card.id}>
      <Checkbox checked={chosen} onChange={onChange}>
        <strong>{card.title}</strong> <span class="words quiet">{card.id}</span>
      </Checkbox>
      {children}
    </li>
  );
}

/** Each of these is decided by itself, on `sheet`. */
export function Reasons({
  title,
  items,
  sheet,
}: {
  title: string;
  items: LeftOut[];
  sheet: Sheet;
}): JSX.Element | null {
  if (!items.length) return null;
  return (
    <Part title={title}>
      <ul class="list" aria-label={title}>
        {items.map((item) => (
          <li key={item.id}>
            <PlainButton look="link" title={item.id} onClick={() => openItem(item.id, sheet)}>
              {item.title}
            </PlainButton>
            <div class="words quiet">{item.why}</div>
          </li>
        ))}
      </ul>
    </Part>
  );
}
