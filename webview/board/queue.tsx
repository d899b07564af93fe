// The Queue section: how the queue stands, who is at work, and only those buttons that would do something.
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { BoardHeader } from '../../src/core/protocol';
import { isAnyReady } from '../../src/core/outlook';
import type { QueueView } from '../../src/core/views/queue';
import { act, command } from '../actions';
import { Icon, IconButton } from '../controls';
import { Callout, RequestButton } from '../parts';
import { isReadOnly } from '../state';
import { InTheWay, QueueDetails } from './queue-details';
import { QueueSummary } from './queue-summary';
import { AtWork } from './workers';

const QUEUE_LABELS: Record<QueueView['state'], string> = {
  ready: 'ready',
  busy: 'running',
  empty: 'empty',
  'waiting-on-dependencies': 'waits on dependencies',
  'waiting-on-you': 'waits on you',
  paused: 'paused',
};

function standingOf({ queue, outlook: { ready } }: BoardHeader): string {
  const taken = queue.dispatchers.flatMap(({ workers }) => workers.map(({ item }) => item));
  const next = queue.next.find(({ id }) => !taken.includes(id));
  const label = QUEUE_LABELS[queue.dispatchers.length && queue.state !== 'paused' ? 'busy' : queue.state];
  if (next) return `${label} · next: ${next.title}`;
  if (queue.dispatchers.length) return label;
  const others = (['plan', 'verify'] as const).flatMap((kind) => (ready[kind] ? `${ready[kind]} to ${kind}` : []));
  if (others.length) return (queue.state === 'empty' ? others : [label, ...others]).join(' · ');
  return queue.state === 'paused' ? `${label} · nothing can start` : label;
}

/** Whether a pause holds anything up. */
export function hasWork({ queue, outlook }: BoardHeader): boolean {
  return queue.dispatchers.length > 0 || isAnyReady(outlook);
}

/** Resuming starts nothing by itself once the dispatcher has ended. */
export function PausedNotice({ header: { queue } }: { header: BoardHeader }): JSX.Element {
  const action = queue.dispatchers.length ? (
    <RequestButton request={{ type: 'pauseQueue', paused: false }}>Resume the queue</RequestButton>
  ) : (
    <RequestButton request={{ type: 'command', command: 'runQueue' }}>Resume and run</RequestButton>
  );
  return (
    <Callout tone="warn" icon="debug-pause" actions={action}>
      The queue is paused, so no new run starts.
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
    <section class="queue" aria-label="Queue">
      <div class="queue-head line">
        <button
          type="button"
          class="line clip"
          aria-expanded={expanded}
          title={queue.message}
          onClick={() => setExpanded(!expanded)}
        >
          <Icon name={expanded ? 'chevron-down' : 'chevron-right'} />
          <strong>Queue</strong>
          <span class="quiet clip">{standingOf(header)}</span>
        </button>
        {mayRun && (
          <IconButton icon="run-all" label="Run Queue" disabled={isReadOnly()} onClick={() => command('runQueue')} />
        )}
        {pauseMatters && (
          <IconButton
            icon={paused ? 'debug-continue' : 'debug-pause'}
            label={paused ? 'Resume' : 'Pause'}
            title={paused ? 'Resume: agents may take items from the queue again' : 'Pause the queue: no new run starts'}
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
