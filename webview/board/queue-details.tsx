// The Queue section, expanded: what is next, the receipts, the trees and who is guarded.
import type { JSX } from 'preact';
import { plural, sentences, t } from '../../src/core/language';
import type { QueueOutlook } from '../../src/core/outlook';
import type { BoardHeader } from '../../src/core/protocol';
import { formatBytes } from '../../src/core/text';
import { guardLabel, type GuardState } from '../../src/core/views/board';
import type { LoggedReceipt, Receipt } from '../../src/core/views/queue';
import { command, openItem } from '../actions';
import { Icon, type IconLook, PlainButton } from '../controls';
import { Part } from '../panel';
import { Ago, ItemButton, RequestButton } from '../parts';
import { Say } from '../say';
import { isReadOnly } from '../state';
import { OutputButton } from './workers';

const GUARD_ICONS: Record<GuardState['state'], IconLook> = {
  guarded: { name: 'workspace-trusted', tone: 'good' },
  unseen: { name: 'workspace-unknown', tone: 'quiet' },
  off: { name: 'workspace-untrusted', tone: 'warn' },
};

const OUTCOME_ICONS: Record<Receipt['outcome'], IconLook> = {
  reported: { name: 'pass', tone: 'good' },
  blocked: { name: 'question', tone: 'warn' },
  failed: { name: 'error', tone: 'bad' },
};

const OUTCOMES: Record<Receipt['outcome'], string> = {
  reported: t('reported {0}: {1}'),
  blocked: t('blocked {0}: {1}'),
  failed: t('failed {0}: {1}'),
};

function Receipts({ receipts }: { receipts: LoggedReceipt[] }): JSX.Element {
  if (!receipts.length) return <p class="quiet">{t('No run has ended yet.')}</p>;
  return (
    <ul class="list">
      {receipts.map(({ item, title, outcome, summary, at, log }) => (
        <li key={item + at} class="receipt">
          <Icon {...OUTCOME_ICONS[outcome]} />
          <div>
            <PlainButton look="link" onClick={() => openItem(item)}>
              {title}
            </PlainButton>
            <div class="quiet" title={summary}>
              <Say text={OUTCOMES[outcome]} parts={[<Ago key="at" at={at} />, summary]} />
            </div>
            <OutputButton look="link" log={log} />
          </div>
        </li>
      ))}
    </ul>
  );
}

export function InTheWay({ items }: { items: QueueOutlook['inTheWay'] }): JSX.Element {
  return (
    <ul class="list in-the-way">
      {items.map(({ why, ...link }) => (
        <li key={link.id}>
          <ItemButton {...link} />
          <div class="quiet">{why}</div>
        </li>
      ))}
    </ul>
  );
}

export function QueueDetails({ header }: { header: BoardHeader }): JSX.Element {
  const { queue, outlook, receipts, agents, pool } = header;
  return (
    <div class="queue-details">
      <Part title={t('Next')}>
        {!queue.next.length && !outlook.inTheWay.length && <p class="quiet">{queue.message}</p>}
        <InTheWay items={outlook.inTheWay} />
        <ol class="list">
          {queue.next.map((link) => (
            <li key={link.id}>
              <ItemButton {...link} />
            </li>
          ))}
        </ol>
      </Part>
      <Part title={t('Receipts')}>
        <Receipts receipts={receipts} />
      </Part>
      {pool.trees > 0 && (
        <Part title={t('Trees')}>
          <p class="quiet">
            {plural(
              pool.trees,
              '{0} tree for runs and checks, using about {1} of disk.',
              '{0} trees for runs and checks, using about {1} of disk.',
              formatBytes(pool.bytes),
            )}
          </p>
          {pool.free > 0 && (
            <RequestButton look="link" request={{ type: 'removeFreeTrees' }}>
              {plural(pool.free, 'Remove {0} free tree', 'Remove {0} free trees')}
            </RequestButton>
          )}
        </Part>
      )}
      <Part title={t('Agents')}>
        <ul class="list">
          {agents.map((agent) => (
            <li
              key={agent.id}
              class="line"
              title={agent.state === 'off' ? sentences(agent.why, agent.cure) : undefined}
            >
              <Icon {...GUARD_ICONS[agent.state]} />
              {agent.name} <span class="quiet">{guardLabel(agent.state)}</span>
            </li>
          ))}
        </ul>
        <PlainButton look="link" disabled={isReadOnly()} onClick={() => command('connect')}>
          {t('Connect an agent')}
        </PlainButton>
      </Part>
    </div>
  );
}
