// Who is at work: each dispatcher, its workers, and every live run.
import type { ComponentChildren, JSX } from 'preact';
import type { BoardHeader } from '../../src/core/protocol';
import type { DispatcherView, RunView, WorkerView } from '../../src/core/views/queue';
import type { JobProgress } from '../../src/core/views/review';
import { act, openItem } from '../actions';
import { Icon, PlainButton } from '../controls';
import { Callout, Output, RequestButton, RUN_VERBS, clockTime, elapsed } from '../parts';
import { isReadOnly } from '../state';
import { Testing } from '../testing';

const STAGES: Record<WorkerView['stage'], string> = {
  preparing: 'preparing its tree',
  starting: 'starting',
  working: 'at work',
  leaving: 'finishing',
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

export function OutputButton({ log, look }: { log?: string; look?: 'link' }): JSX.Element | null {
  if (!log) return null;
  return (
    <PlainButton look={look} title="Show the worker's output" onClick={() => act({ type: 'workerOutput', log })}>
      Output
    </PlainButton>
  );
}

export function LastWords({ text }: { text?: string }): JSX.Element | null {
  return text ? <Output label="The agent's last words" text={text} /> : null;
}

interface RowProps {
  of: Pick<RunView, 'item' | 'title' | 'log'> & { run?: string };
  job?: JobProgress;
  stop: ComponentChildren;
  children: ComponentChildren;
}

function Row({ of: { item, title, log, run }, job, stop, children }: RowProps): JSX.Element {
  return (
    <div class="run" data-run={run}>
      <div class="line">
        <Icon name="hubot" tone="agent" />
        <div class="clip">
          <PlainButton look="link" title={`${item}: ${title}`} onClick={() => openItem(item)}>
            {title}
          </PlainButton>
          <span class="who quiet">{children}</span>
        </div>
        <OutputButton log={log} />
        {stop}
      </div>
      {job && <Testing progress={job} />}
    </div>
  );
}

/** Its dispatcher, if it has one, has said which agent it is and where it works. */
function Run({ run, worker }: { run: RunView; worker?: WorkerView }): JSX.Element {
  return (
    <Row of={{ ...run, log: run.log ?? worker?.log }} job={run.testing} stop={<StopButton run={run} />}>
      {!run.guarded && (
        <strong title="No hook saw this claim, so nothing stops this agent's edits. They are still detected.">
          <Icon name="warning" tone="warn" /> unguarded ·{' '}
        </strong>
      )}
      {!worker && `${run.agent} · `}
      {run.suspended ? 'suspended' : RUN_VERBS[run.for]} · {elapsed(run.startedAt)}
      {!worker && run.apart && ' · own tree'}
    </Row>
  );
}

function WorkerWithoutRun({ worker, job }: { worker: WorkerView; job?: JobProgress }): JSX.Element {
  const stop = worker.stage !== 'leaving' && (
    <RequestButton
      title="End this worker. The queue goes on without its item"
      request={{ type: 'endWorker', mark: worker.mark }}
    >
      Stop
    </RequestButton>
  );
  return (
    <Row of={worker} job={job} stop={stop}>
      {STAGES[worker.stage]} · {elapsed(worker.at)}
    </Row>
  );
}

function Dispatcher({ dispatcher, paused }: { dispatcher: DispatcherView; paused: boolean }): JSX.Element {
  const { id, pid, agent, kinds, jobs, here, since, backingOff, waiting, stopping } = dispatcher;
  const where = here ? 'in your checkout' : jobs === 1 ? 'one at a time' : `${jobs} at a time`;
  const note = stopping ? 'Stopping…' : paused ? 'Paused: its workers finish, and no other starts.' : waiting;
  return (
    <div class="dispatcher">
      <div class="line">
        <div class="words" title={`Process ${pid}, since ${new Date(since).toLocaleString()}`}>
          <strong>{agent}</strong> since {clockTime(since)}
          <div class="quiet">
            {kinds.join(', ')} · {where}
          </div>
        </div>
        {!stopping && (
          <RequestButton
            title="End its workers now. Their work is kept"
            request={{ type: 'stopQueue', dispatcher: id }}
          >
            Stop Queue
          </RequestButton>
        )}
      </div>
      {note && <p class="quiet">{note}</p>}
      {backingOff && !stopping && (
        <Callout tone="warn">
          A worker ended without working. The queue waits a moment, and tries again.
          <LastWords text={backingOff.lastWords} />
        </Callout>
      )}
    </div>
  );
}

export function AtWork({ header: { queue, runs, jobs } }: { header: BoardHeader }): JSX.Element {
  const runOf = (worker: WorkerView): RunView | undefined =>
    runs.find(({ run, item, for: kind }) => run === worker.run || (item === worker.item && kind === worker.for));
  const jobOf = ({ item, stage }: WorkerView): JobProgress | undefined =>
    jobs.find((job) => stage === 'preparing' && job.item === item);
  const workers = queue.dispatchers.flatMap((dispatcher) => dispatcher.workers);
  const otherRuns = runs.filter((run) => !workers.some((worker) => runOf(worker) === run));
  const otherJobs = jobs.filter((job) => !workers.some((worker) => jobOf(worker) === job));
  return (
    <>
      {otherRuns.map((run) => (
        <Run key={run.run} run={run} />
      ))}
      {queue.dispatchers.map((dispatcher) => (
        <div key={dispatcher.id}>
          <Dispatcher dispatcher={dispatcher} paused={queue.state === 'paused'} />
          {dispatcher.workers.map((worker) => {
            const run = runOf(worker);
            return run ? (
              <Run key={worker.mark} run={run} worker={worker} />
            ) : (
              <WorkerWithoutRun key={worker.mark} worker={worker} job={jobOf(worker)} />
            );
          })}
        </div>
      ))}
      {otherJobs.map((job) => (
        <div key={job.item} class="run">
          <Testing progress={job} named />
        </div>
      ))}
    </>
  );
}
