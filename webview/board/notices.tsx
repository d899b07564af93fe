// What waits for the person and is not a card.
import type { JSX } from 'preact';
import { t } from '../../src/core/language';
import type { BoardHeader } from '../../src/core/protocol';
import { listOf } from '../../src/core/text';
import type { Notice, StrayView } from '../../src/core/views/board';
import { describeProblem } from '../../src/core/wording/problems';
import { act, command } from '../actions';
import { ClaimCallout } from '../claim';
import { PlainButton } from '../controls';
import { troubleText } from '../item/change';
import { NewKeyCallout } from '../new-key';
import { Ago, Callout, FileList, ItemButton, RequestButton, elapsed } from '../parts';
import { Say } from '../say';
import { hasWork, PausedNotice } from './queue';
import { StopButton } from './workers';

function Stray({ stray: { id, at, item, command: line, unsure, files } }: { stray: StrayView }): JSX.Element {
  return (
    <Callout tone={unsure ? 'warn' : 'bad'} icon="shield">
      <strong>
        {unsure ? t("Changed during an agent's command, perhaps by you") : t('An agent changed what it may not')}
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
        {unsure && (
          <RequestButton request={{ type: 'stray', stray: id, choice: 'mine' }}>{t('It is mine')}</RequestButton>
        )}
        <RequestButton request={{ type: 'stray', stray: id, choice: 'revert' }}>{t('Revert')}</RequestButton>
        <RequestButton
          title={item && t('Make it part of the change of {0}', item)}
          request={{ type: 'stray', stray: id, choice: 'accept' }}
        >
          {t('Accept')}
        </RequestButton>
      </div>
    </Callout>
  );
}

function NoticeCallout({ notice }: { notice: Notice }): JSX.Element {
  const openConfig = <PlainButton onClick={() => command('openConfig')}>{t('Open config.yml')}</PlainButton>;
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
          <strong>{t('Reviews are only partly proven.')}</strong>
          <ItemButton {...notice.item} />
          {t('Even without its change, a clean tree cannot run:')}
          <code class="command" title={notice.command}>
            {notice.command}
          </code>
          <span class="quiet">
            <Say
              text={t('Set {0} in config.yml, or name ignored files such as {1} in {2}.')}
              parts={[
                <code key="setup">setup</code>,
                <code key="env">.env</code>,
                <code key="list">.worktreeinclude</code>,
              ]}
            />
          </span>
        </Callout>
      );
    case 'new-key':
      return <NewKeyCallout newKey={notice} />;
    case 'stalled': {
      const { run } = notice;
      const why = run.suspended ?? t('{0} has been quiet for {1}.', run.agent, elapsed(run.quietSince!));
      return (
        <Callout tone="warn" icon="watch" actions={<StopButton run={run} />}>
          <Say text={t('{0}: {1}')} parts={[<strong key="title">{run.title}</strong>, why]} />
        </Callout>
      );
    }
    case 'trouble':
      return (
        <Callout tone="bad" icon="archive">
          <ItemButton {...notice.item} /> {troubleText(notice.trouble)}
        </Callout>
      );
    case 'left-behind': {
      const { id } = notice.item;
      return (
        <Callout tone="warn" icon="archive">
          <ItemButton {...notice.item} />{' '}
          {notice.passedOver
            ? t(
                'Another report was chosen, but the change of this one is still in your checkout: {0}',
                listOf(notice.files),
              )
            : t(
                'It is dropped, but these stayed in your checkout, since they may hold your own work: {0}',
                listOf(notice.files),
              )}
          <div class="buttons">
            <RequestButton request={{ type: 'change', id, action: 'set-aside' }}>{t('Take them out')}</RequestButton>
            <RequestButton request={{ type: 'change', id, action: 'leave' }}>{t('Leave')}</RequestButton>
          </div>
        </Callout>
      );
    }
    case 'lost-claim':
      return <ClaimCallout claim={notice.claim} item={notice.item} />;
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
        {t('{0} files propose another status.', proposals)}
        <div class="buttons">
          <RequestButton request={{ type: 'allProposals', confirm: true }}>{t('Confirm all')}</RequestButton>
          <RequestButton request={{ type: 'allProposals', confirm: false }}>{t('Revert all')}</RequestButton>
        </div>
      </Callout>
    ),
  ];
  return all.filter((notice) => notice !== false);
}
