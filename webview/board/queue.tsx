// What the agents are doing: live runs always, and on request what is next, the receipts and who is guarded.
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { BoardHeader } from '../../src/core/protocol';
import { count, formatBytes } from '../../src/core/text';
import { GUARD_LABELS, type GuardState, type QueueView, type Receipt, type RunView } from '../../src/core/views';
import { act, command, openItem } from '../actions';
import { Icon, IconButton, PlainButton } from '../controls';
import type { Tone } from '../controls';
import { Part } from '../panel';
import { Ago, ItemButton, RequestButton, RUN_VERBS, elapsed } from '../parts';
import { isReadOnly } from '../state';
import { Testing } from '../testing';

const QUEUE_LABELS: Record<QueueView['state'], string> = {
  ready: 'ready',
  busy: 'running',
  empty: 'empty',
  'waiting-on-dependencies': 'waits on dependencies',
  'waiting-on-you': 'waits on you',
  paused: 'paused',
};

const GUARD_ICONS: Record<GuardState['state'], [string, Tone]> = {
  guarded: ['workspace-trusted', 'good'],
  unseen: ['workspace-unknown', 'quiet'],
  off: ['workspace-untrusted', 'warn'],
};

const OUTCOME_ICONS: Record<Receipt['outcome'], [string, Tone]> = {
  reported: ['pass', 'good'],
  blocked: ['question', 'warn'],
  failed: ['error', 'bad'],
};

export function StopButton({ run: { item, run } }: { run: RunView }): JSX.Element {
  return (
    <PlainButton
      title="End this run and its rights"
      disabled={isReadOnly()}
      onClick={() => act({ type: 'stop', id: item, run }, `Stopped the run on ${item}.`)}
    >
      Stop
    </PlainButton>
  );
}

function Run({ run }: { run: RunView }): JSX.Element {
  return (
    <div class="run" data-run={run.run}>
      <div class="line">
        <Icon name="hubot" tone="agent" />
        <div class="clip">
          <PlainButton look="link" title={`${run.item}: ${run.title}`} onClick={() => openItem(run.item)}>
            {run.title}
          </PlainButton>
          <span class="who quiet">
            {!run.guarded && (
              <strong title="No hook saw this claim, so nothing stops this agent's edits. They are still detected.">
                <Icon name="warning" tone="warn" /> unguarded ·{' '}
              </strong>
            )}
            {run.agent} · {run.suspended ? 'suspended' : RUN_VERBS[run.for]} · {elapsed(run.startedAt)}
            {run.apart && ' · own tree'}
          </span>
        </div>
        <StopButton run={run} />
      </div>
      {run.testing && <Testing progress={run.testing} />}
    </div>
  );
}

function Receipts({ receipts }: { receipts: Receipt[] }): JSX.Element {
  if (!receipts.length) return <p class="quiet">No run has ended yet.</p>;
  return (
    <ul class="list">
      {receipts.map(({ item, title, outcome, summary, at }) => (
        <li key={item + at} class="receipt">
          <Icon name={OUTCOME_ICONS[outcome][0]} tone={OUTCOME_ICONS[outcome][1]} />
          <div>
            <PlainButton look="link" onClick={() => openItem(item)}>
              {title}
            </PlainButton>
            <div class="quiet" title={summary}>
              {outcome} <Ago at={at} />: {summary}
            </div>
          </div>
        </li>
      ))}
    </ul>
  );
}

function QueueDetails({ header: { queue, receipts, agents, pool } }: { header: BoardHeader }): JSX.Element {
  return (
    <div class="queue-details">
      <Part title="Next">
        {!queue.next.length && <p class="quiet">{queue.message}</p>}
        <ol class="list">
          {queue.next.map((link) => (
            <li key={link.id}>
              <ItemButton {...link} />
            </li>
          ))}
        </ol>
      </Part>
      <Part title="Receipts">
        <Receipts receipts={receipts} />
      </Part>
      {pool.trees > 0 && (
        <Part title="Trees">
          <p class="quiet">
            {count(pool.trees, 'tree')} for runs and checks, using about {formatBytes(pool.bytes)} of disk.
          </p>
          {pool.free > 0 && (
            <RequestButton look="link" request={{ type: 'removeFreeTrees' }}>
              Remove {count(pool.free, 'free tree')}
            </RequestButton>
          )}
        </Part>
      )}
      <Part title="Agents">
        <ul class="list">
          {agents.map((agent) => (
            <li key={agent.id} class="line" title={agent.state === 'off' ? `${agent.why} ${agent.cure}` : undefined}>
              <Icon name={GUARD_ICONS[agent.state][0]} tone={GUARD_ICONS[agent.state][1]} />
              {agent.name} <span class="quiet">{GUARD_LABELS[agent.state]}</span>
            </li>
          ))}
        </ul>
        <PlainButton look="link" disabled={isReadOnly()} onClick={() => command('connect')}>
          Connect an agent
        </PlainButton>
      </Part>
    </div>
  );
}

export function Queue({ header }: { header: BoardHeader }): JSX.Element {
  const [expanded, setExpanded] = useState(false);
  const { queue, runs, jobs } = header;
  const paused = queue.state === 'paused';
  const [next] = queue.next;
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
          <span class="quiet clip">
            {QUEUE_LABELS[queue.state]}
            {next && ` · next: ${next.title}`}
          </span>
        </button>
        <IconButton icon="run-all" label="Run Queue" disabled={isReadOnly()} onClick={() => command('runQueue')} />
        <IconButton
          icon={paused ? 'debug-continue' : 'debug-pause'}
          label={paused ? 'Resume' : 'Pause'}
          title={paused ? 'Resume the queue' : 'Pause the queue: no new run starts'}
          disabled={isReadOnly()}
          onClick={() => act({ type: 'pauseQueue', paused: !paused })}
        />
      </div>
      {runs.map((run) => (
        <Run key={run.run} run={run} />
      ))}
      {jobs.map((job) => (
        <div key={job.item} class="run">
          <Testing progress={job} named />
        </div>
      ))}
      {expanded && <QueueDetails header={header} />}
    </section>
  );
}
