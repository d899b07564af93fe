// What waits for the person and is not a card.
import type { JSX } from 'preact';
import type { BoardHeader } from '../../src/core/protocol';
import { count, listOf } from '../../src/core/text';
import type { Notice, StrayView } from '../../src/core/views/board';
import { describeProblem } from '../../src/core/wording/problems';
import { act, command } from '../actions';
import { PlainButton } from '../controls';
import { Ago, Callout, FileList, ItemButton, RequestButton, elapsed } from '../parts';
import { hasWork, PausedNotice } from './queue';
import { StopButton } from './workers';

function Stray({ stray: { id, at, item, command: line, unsure, files } }: { stray: StrayView }): JSX.Element {
  return (
    <Callout tone={unsure ? 'warn' : 'bad'} icon="shield">
      <strong>
        {unsure ? "Changed during an agent's command, perhaps by you" : 'An agent changed what it may not'}
      </strong>
      <div class="quiet">
        {item && `${item} · `}
        <Ago at={at} />
      </div>
      <code class="command" title={line}>
        {line}
      </code>
      <FileList files={files} open={(path) => act({ type: 'openStrayDiff', stray: id, path })} />
      <div class="buttons">
        {unsure && <RequestButton request={{ type: 'stray', stray: id, choice: 'mine' }}>It is mine</RequestButton>}
        <RequestButton request={{ type: 'stray', stray: id, choice: 'revert' }}>Revert</RequestButton>
        <RequestButton
          title={item && `Make it part of the change of ${item}`}
          request={{ type: 'stray', stray: id, choice: 'accept' }}
        >
          Accept
        </RequestButton>
      </div>
    </Callout>
  );
}

function NoticeCallout({ notice }: { notice: Notice }): JSX.Element {
  const openConfig = <PlainButton onClick={() => command('openConfig')}>Open config.yml</PlainButton>;
  switch (notice.kind) {
    case 'stray':
      return <Stray stray={notice} />;
    case 'problem':
      return (
        <Callout tone="bad" actions={notice.problem.file === 'config.yml' && openConfig}>
          {describeProblem(notice.problem)} <span class="quiet">{notice.problem.next}</span>
        </Callout>
      );
    case 'setup':
      return (
        <Callout tone="warn" icon="tools" actions={openConfig}>
          <strong>Reviews are only partly proven.</strong>
          <ItemButton {...notice.item} />
          Even without its change, a clean tree cannot run:
          <code class="command" title={notice.command}>
            {notice.command}
          </code>
          <span class="quiet">
            Set <code>setup</code> in config.yml, or name ignored files such as <code>.env</code> in{' '}
            <code>.worktreeinclude</code>.
          </span>
        </Callout>
      );
    case 'new-key':
      return (
        <Callout
          tone="warn"
          icon="key"
          actions={<RequestButton request={{ type: 'trustKey', key: notice.key }}>Trust</RequestButton>}
        >
          A new key says it is <strong>{notice.name}</strong>. Its decisions count once you trust it, so be sure that a
          person added it.
        </Callout>
      );
    case 'stalled': {
      const { run } = notice;
      return (
        <Callout tone="warn" icon="watch" actions={<StopButton run={run} />}>
          <strong>{run.title}</strong>:{' '}
          {run.suspended ?? `${run.agent} has been quiet for ${elapsed(run.quietSince!)}.`}
        </Callout>
      );
    }
    case 'trouble':
      return (
        <Callout tone="bad" icon="archive">
          <ItemButton {...notice.item} /> Its change could not be {notice.trouble.doing === 'save' ? 'saved' : 'moved'}.
        </Callout>
      );
    case 'left-behind': {
      const { id } = notice.item;
      return (
        <Callout tone="warn" icon="archive">
          <ItemButton {...notice.item} /> It is dropped, but these stayed in your checkout, since they may hold your own
          work: {listOf(notice.files)}
          <div class="buttons">
            <RequestButton request={{ type: 'change', id, action: 'set-aside' }}>Take them out</RequestButton>
            <RequestButton request={{ type: 'change', id, action: 'leave' }}>Leave</RequestButton>
          </div>
        </Callout>
      );
    }
    case 'dependency':
      return (
        <Callout tone="warn" icon="link">
          {notice.text}
        </Callout>
      );
  }
}

/** What waits for the person, and then two shortcuts that are not counted among it. */
export function notices(header: BoardHeader): JSX.Element[] {
  const { notices: waiting, proposals } = header;
  const all = [
    ...waiting.map((notice, at) => (
      <NoticeCallout key={notice.kind === 'stray' ? notice.id : `${notice.kind} ${at}`} notice={notice} />
    )),
    header.queue.state === 'paused' && hasWork(header) && <PausedNotice key="paused" header={header} />,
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
