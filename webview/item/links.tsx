// The ways from one item to another.
import type { JSX } from 'preact';
import { t } from '../../src/core/language';
import type { Origin } from '../../src/core/log/events';
import type { ItemLink } from '../../src/core/views/item';
import { openItem } from '../actions';
import { PlainButton } from '../controls';
import { Part } from '../panel';
import { ItemButton } from '../parts';

export function IdButton({ id }: { id: string }): JSX.Element {
  return (
    <PlainButton look="link" onClick={() => openItem(id)}>
      {id}
    </PlainButton>
  );
}

export function OriginText({ origin: { kind, value } }: { origin: Origin }): JSX.Element {
  if (kind === 'item') return <IdButton id={value} />;
  return kind === 'commit' ? <code>{value}</code> : <span>{t('Unknown: {0}', value)}</span>;
}

export function Links({ title, links }: { title: string; links: ItemLink[] }): JSX.Element | null {
  if (!links.length) return null;
  return (
    <Part title={title}>
      {links.map((link) => (
        <ItemButton key={link.id} {...link} />
      ))}
    </Part>
  );
}
