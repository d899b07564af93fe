// What waits for the person and is not a card.
import type { JSX } from 'preact';
import { describeProblem } from '../../src/core/problems';
import type { BoardHeader } from '../../src/core/protocol';
import { count } from '../../src/core/text';
import type { StrayView } from '../../src/core/views';
import { act, command } from '../actions';
import { PlainButton } from '../controls';
import { Ago, Callout, FileList, RequestButton, elapsed } from '../parts';
import { StopButton } from './queue';

function Stray({ stray: { id, at, item, command: line, files } }: { stray: StrayView }): JSX.Element {
  return (
    <Callout tone="bad" icon="shield">
      <strong>An agent changed what it may not</strong>
      <div class="quiet">
        {item && `${item} · `}
        <Ago at={at} />
      </div>
      <code class="command" title={line}>
        {line}
      </code>
      <FileList files={files} open={(path) => act({ type: 'openStrayDiff', stray: id, path })} />
      <div class="buttons">
        <RequestButton request={{ type: 'stray', stray: id, revert: true }}>Revert</RequestButton>
        <RequestButton request={{ type: 'stray', stray: id, revert: false }}>Accept</RequestButton>
      </div>
    </Callout>
  );
}

export function notices({ strays, newKeys, runs, problems, queue, proposals }: BoardHeader): JSX.Element[] {
  const openConfig = <PlainButton onClick={() => command('openConfig')}>Open config.yml</PlainButton>;
  const all = [
    ...strays.map((stray) => <Stray key={stray.id} stray={stray} />),
    ...problems.map((problem) => (
      <Callout key={describeProblem(problem)} tone="bad" actions={problem.file === 'config.yml' && openConfig}>
        {describeProblem(problem)} <span class="quiet">{problem.next}</span>
      </Callout>
    )),
    ...newKeys.map(({ key, name }) => (
      <Callout
        key={key}
        tone="warn"
        icon="key"
        actions={<RequestButton request={{ type: 'trustKey', key }}>Trust</RequestButton>}
      >
        A new key says it is <strong>{name}</strong>. Its decisions count once you trust it, so be sure that a person
        added it.
      </Callout>
    )),
    ...runs
      .filter((run) => run.suspended ?? run.quietSince)
      .map((run) => (
        <Callout key={run.run} tone="warn" icon="watch" actions={<StopButton run={run} />}>
          <strong>{run.title}</strong>:{' '}
          {run.suspended ?? `${run.agent} has been quiet for ${elapsed(run.quietSince!)}.`}
        </Callout>
      )),
    ...queue.problems.map((problem) => (
      <Callout key={problem} tone="warn" icon="link">
        {problem}
      </Callout>
    )),
    queue.state === 'paused' && (
      <Callout
        key="paused"
        tone="warn"
        icon="debug-pause"
        actions={<RequestButton request={{ type: 'pauseQueue', paused: false }}>Resume the queue</RequestButton>}
      >
        {queue.message}
      </Callout>
    ),
    proposals > 1 && (
      <Callout key="proposals" tone="info" icon="git-pull-request">
        {count(proposals, 'file proposes', 'files propose')} another status.
        <div class="buttons">
          <RequestButton request={{ type: 'allProposals', confirm: true }}>Confirm all</RequestButton>
          <RequestButton request={{ type: 'allProposals', confirm: false }}>Revert all</RequestButton>
        </div>
      </Callout>
    ),
  ];
  return all.filter((notice) => notice !== false);
}
