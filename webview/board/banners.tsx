import type { JSX } from 'preact';
import { sentences, t } from '../../src/core/language';
import type { BoardHeader } from '../../src/core/protocol';
import { STATUSES } from '../../src/core/states';
import { command } from '../actions';
import { Button, PlainButton } from '../controls';
import { Callout, clockTime, number } from '../parts';
import { isFiltered, isReadOnly, state } from '../state';
import { SwitchOffer } from './switch-offer';

/** The other agents' states are under the queue: their hooks may be a teammate's, for agents that this person never runs. */
function GuardBanner({ header: { agents, allowsUnguarded } }: { header: BoardHeader }): JSX.Element | null {
  const connect = <PlainButton onClick={() => command('connect')}>{t('Connect Agent')}</PlainButton>;
  if (!agents.length) {
    return (
      <Callout tone="quiet" icon="plug" actions={connect}>
        {t('This editor has no Copilot chat. Other agents can work on the board.')}
      </Callout>
    );
  }
  const copilot = agents.find(({ id }) => id === 'vscode');
  if (copilot?.state !== 'off') return null;
  const allow = (
    <PlainButton onClick={() => command('allowUnguarded')}>
      {allowsUnguarded ? t('Refuse unguarded') : t('Allow unguarded')}
    </PlainButton>
  );
  return (
    <Callout tone="warn" icon="workspace-untrusted" actions={[connect, allow]}>
      <strong>{t('Copilot is not guarded.')}</strong>{' '}
      {allowsUnguarded ? t('You allow its claims.') : sentences(copilot.why, copilot.cure)}
    </Callout>
  );
}

export function Banners({ header }: { header: BoardHeader }): JSX.Element {
  const { readOnly, guardPausedUntil, indexing } = header;
  return (
    <div class="banners">
      {readOnly && (
        <Callout tone="warn" icon="lock">
          <strong>{t('Read-only.')}</strong> {readOnly}
        </Callout>
      )}
      {!readOnly && <GuardBanner header={header} />}
      {guardPausedUntil && (
        <Callout tone="warn" icon="unlock">
          {t('The guard is paused until {0}.', clockTime(guardPausedUntil))}{' '}
          <PlainButton look="link" onClick={() => command('resumeGuard')}>
            {t('Resume the guard')}
          </PlainButton>
        </Callout>
      )}
      {!readOnly && <SwitchOffer branches={header.stoppedSwitches} />}
      {indexing && (
        <label class="quiet">
          {t('Reading {0} of {1} items', number(indexing.done), number(indexing.total))}
          <progress value={indexing.done} max={indexing.total} />
        </label>
      )}
    </div>
  );
}

export function Welcome(): JSX.Element | null {
  const { lanes, header } = state;
  const isEmpty = lanes && header && !header.indexing && STATUSES.every((status) => !lanes[status].total);
  if (!isEmpty || isFiltered() || isReadOnly()) return null;
  return (
    <div class="welcome">
      <p>
        <strong>{t('The board is empty.')}</strong>{' '}
        {t('File what you want done. Agents plan it and build it, and each step waits for you.')}
      </p>
      <div class="buttons">
        <Button primary onClick={() => command('newRequirement')}>
          {t('File a requirement')}
        </Button>
        <Button onClick={() => command('import')}>{t('Import a board')}</Button>
      </div>
    </div>
  );
}
