import type { JSX } from 'preact';
import type { BoardHeader } from '../../src/core/protocol';
import { STATUSES } from '../../src/core/states';
import { command } from '../actions';
import { Button, PlainButton } from '../controls';
import { Callout, clockTime } from '../parts';
import { isFiltered, isReadOnly, state } from '../state';

/** The other agents' states are under the queue: their hooks may be a teammate's, for agents that this person never runs. */
function GuardBanner({ header: { agents, allowsUnguarded } }: { header: BoardHeader }): JSX.Element | null {
  const connect = <PlainButton onClick={() => command('connect')}>Connect Agent</PlainButton>;
  if (!agents.length) {
    return (
      <Callout tone="quiet" icon="plug" actions={connect}>
        This editor has no Copilot chat. Other agents can work on the board.
      </Callout>
    );
  }
  const copilot = agents.find(({ id }) => id === 'vscode');
  if (copilot?.state !== 'off') return null;
  const allow = (
    <PlainButton onClick={() => command('allowUnguarded')}>
      {allowsUnguarded ? 'Refuse unguarded' : 'Allow unguarded'}
    </PlainButton>
  );
  return (
    <Callout tone="warn" icon="workspace-untrusted" actions={[connect, allow]}>
      <strong>Copilot is not guarded.</strong>{' '}
      {allowsUnguarded ? 'You allow its claims.' : `${copilot.why} ${copilot.cure}`}
    </Callout>
  );
}

export function Banners({ header }: { header: BoardHeader }): JSX.Element {
  const { readOnly, guardPausedUntil, indexing } = header;
  return (
    <div class="banners">
      {readOnly && (
        <Callout tone="warn" icon="lock">
          <strong>Read-only.</strong> {readOnly}
        </Callout>
      )}
      {!readOnly && <GuardBanner header={header} />}
      {guardPausedUntil && (
        <Callout tone="warn" icon="unlock">
          The guard is paused until {clockTime(guardPausedUntil)}.{' '}
          <PlainButton look="link" onClick={() => command('resumeGuard')}>
            Resume the guard
          </PlainButton>
        </Callout>
      )}
      {indexing && (
        <label class="quiet">
          Reading {indexing.done.toLocaleString()} of {indexing.total.toLocaleString()} items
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
        <strong>The board is empty.</strong> File what you want done. Agents plan it and build it, and each step waits
        for you.
      </p>
      <div class="buttons">
        <Button primary onClick={() => command('newRequirement')}>
          File a requirement
        </Button>
        <Button onClick={() => command('import')}>Import a board</Button>
      </div>
    </div>
  );
}
