// Who is at work: each dispatcher, its workers, and every live run.
import type { ComponentChildren, JSX } from 'preact';
import { locale, t } from '../../src/core/language';
import type { BoardHeader } from '../../src/core/protocol';
import { listOf } from '../../src/core/text';
import type { DispatcherView, RunView, WorkerView } from '../../src/core/views/queue';
import type { JobProgress } from '../../src/core/views/review';
import { runKindLabel } from '../../src/core/wording/run-kinds';
import { act, openItem } from '../actions';
import { Icon, PlainButton } from '../controls';
import { Callout, Output, RequestButton, RUN_VERBS, clockTime, elapsed } from '../parts';
import { Say } from '../say';
import { isReadOnly } from '../state';
import { Testing } from '../testing';

const STAGES: Record<WorkerView['stage'], string> = {
  preparing: t('preparing its tree'),
  starting: t('starting'),
  working: t('at work'),
  leaving: t('finishing'),
};

export function StopButton({ run: { item, run } }: { run: RunView }): JSX.Element {
  return (
    <PlainButton
      title={t('End this run and its rights')}
      disabled={isReadOnly()}
      onClick={() => act({ type: 'stop', id: item, run }, t('Stopped the run on {0}.', item))}
    >
      {t('Stop')}
    </PlainButton>
  );
}

export function OutputButton({ log, look }: { log?: string; look?: 'link' }): JSX.Element | null {
  if (!log) return null;
  return (
    <PlainButton look={look} title={t("Show the worker's output")} onClick={() => act({ type: 'workerOutput', log })}>
      {t('Output')}
    </PlainButton>
  );
}

export function LastWords({ text }: { text?: string }): JSX.Element | null {
  return text ? <Output label={t("The agent's last words")} text={text} /> : null;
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
          <PlainButton look="link" title={t('{0}: {1}', item, title)} onClick={() => openItem(item)}>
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
        <strong title={t("No hook saw this claim, so nothing stops this agent's edits. They are still detected.")}>
          <Icon name="warning" tone="warn" /> {t('unguarded')} ·{' '}
        </strong>
      )}
      {!worker && `${run.agent} · `}
      {run.suspended ? t('suspended') : RUN_VERBS[run.for]} · {elapsed(run.startedAt)}
      {!worker && run.apart && ` · ${t('own tree')}`}
    </Row>
  );
}

function WorkerWithoutRun({ worker, job }: { worker: WorkerView; job?: JobProgress }): JSX.Element {
  const stop = worker.stage !== 'leaving' && (
    <RequestButton
      title={t('End this worker. The queue goes on without its item')}
      request={{ type: 'endWorker', mark: worker.mark }}
    >
      {t('Stop')}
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
  const where = here ? t('in your checkout') : jobs === 1 ? t('one at a time') : t('{0} at a time', jobs);
  const note = stopping ? t('Stopping…') : paused ? t('Paused: its workers finish, and no other starts.') : waiting;
  return (
    <div class="dispatcher">
      <div class="line">
        <div class="words" title={t('Process {0}, since {1}', pid, new Date(since).toLocaleString(locale()))}>
          <Say text={t('{0} since {1}')} parts={[<strong key="agent">{agent}</strong>, clockTime(since)]} />
          <div class="quiet">
            {listOf(kinds.map(runKindLabel))} · {where}
          </div>
        </div>
        {!stopping && (
          <RequestButton
            title={t('End its workers now. Their work is kept')}
            request={{ type: 'stopQueue', dispatcher: id }}
          >
            {t('Stop Queue')}
          </RequestButton>
        )}
      </div>
      {note && <p class="quiet">{note}</p>}
      {backingOff && !stopping && (
        <Callout tone="warn">
          {t('A worker ended without working. The queue waits a moment, and tries again.')}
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
