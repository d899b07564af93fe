// The Queue section: how the queue stands, who is at work, and only those buttons that would do something.
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { t } from '../../src/core/language';
import type { BoardHeader } from '../../src/core/protocol';
import { isAnyReady } from '../../src/core/outlook';
import type { QueueView } from '../../src/core/views/queue';
import { readyCounts } from '../../src/core/wording/run-kinds';
import { act, command } from '../actions';
import { Icon, IconButton } from '../controls';
import { Callout, RequestButton } from '../parts';
import { isReadOnly } from '../state';
import { InTheWay, QueueDetails } from './queue-details';
import { QueueSummary } from './queue-summary';
import { AtWork } from './workers';

const QUEUE_LABELS: Record<QueueView['state'], string> = {
  ready: t('ready'),
  busy: t('running'),
  empty: t('empty'),
  'waiting-on-dependencies': t('waits on dependencies'),
  'waiting-on-you': t('waits on you'),
  paused: t('paused'),
};

function standingOf({ queue, outlook: { ready } }: BoardHeader): string {
  const taken = queue.dispatchers.flatMap(({ workers }) => workers.map(({ item }) => item));
  const next = queue.next.find(({ id }) => !taken.includes(id));
  const label = QUEUE_LABELS[queue.dispatchers.length && queue.state !== 'paused' ? 'busy' : queue.state];
  if (next) return t('{0} · next: {1}', label, next.title ?? next.id);
  if (queue.dispatchers.length) return label;
  const others = readyCounts(ready, ['plan', 'verify']);
  if (others.length) return (queue.state === 'empty' ? others : [label, ...others]).join(' · ');
  return queue.state === 'paused' ? t('{0} · nothing can start', label) : label;
}

/** Whether a pause holds anything up. */
export function hasWork({ queue, outlook }: BoardHeader): boolean {
  return queue.dispatchers.length > 0 || isAnyReady(outlook);
}

/** Resuming starts nothing by itself once the dispatcher has ended. */
export function PausedNotice({ header: { queue } }: { header: BoardHeader }): JSX.Element {
  const action = queue.dispatchers.length ? (
    <RequestButton request={{ type: 'pauseQueue', paused: false }}>{t('Resume the queue')}</RequestButton>
  ) : (
    <RequestButton request={{ type: 'command', command: 'runQueue' }}>{t('Resume and run')}</RequestButton>
  );
  return (
    <Callout tone="warn" icon="debug-pause" actions={action}>
      {t('The queue is paused, so no new run starts.')}
    </Callout>
  );
}

export function Queue({ header }: { header: BoardHeader }): JSX.Element {
  const [expanded, setExpanded] = useState(false);
  const { queue, runs, outlook } = header;
  const paused = queue.state === 'paused';
  const mayRun = isAnyReady(outlook) && !queue.dispatchers.some(({ kinds }) => kinds.includes('implement'));
  const pauseMatters = hasWork(header) || (!paused && runs.length > 0);
  return (
    <section class="queue" aria-label={t('Queue')}>
      <div class="queue-head line">
        <button
          type="button"
          class="line clip"
          aria-expanded={expanded}
          title={queue.message}
          onClick={() => setExpanded(!expanded)}
        >
          <Icon name={expanded ? 'chevron-down' : 'chevron-right'} />
          <strong>{t('Queue')}</strong>
          <span class="quiet clip">{!header.indexing && standingOf(header)}</span>
        </button>
        {mayRun && (
          <IconButton
            icon="run-all"
            label={t('Run Queue')}
            disabled={isReadOnly()}
            onClick={() => command('runQueue')}
          />
        )}
        {pauseMatters && (
          <IconButton
            icon={paused ? 'debug-continue' : 'debug-pause'}
            label={paused ? t('Resume') : t('Pause')}
            title={
              paused ? t('Resume: agents may take items from the queue again') : t('Pause the queue: no new run starts')
            }
            disabled={isReadOnly()}
            onClick={() => act({ type: 'pauseQueue', paused: !paused })}
          />
        )}
      </div>
      {paused && !hasWork(header) && !expanded && <InTheWay items={outlook.inTheWay} />}
      <AtWork header={header} />
      {queue.summary && !queue.dispatchers.length && <QueueSummary summary={queue.summary} />}
      {expanded && <QueueDetails header={header} />}
    </section>
  );
}
