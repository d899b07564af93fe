import type { JSX } from 'preact';
import type { BoardHeader } from '../../src/core/protocol';
import { STATUSES } from '../../src/core/states';
import { command } from '../actions';
import { Button, PlainButton } from '../controls';
import { Callout, clockTime } from '../parts';
import { isReadOnly, state } from '../state';
import { isFiltered } from './toolbar';

export function Banners({ header: { readOnly, guardPausedUntil, indexing } }: { header: BoardHeader }): JSX.Element {
  return (
    <div class="banners">
      {readOnly && (
        <Callout tone="warn" icon="lock">
          <strong>Read-only.</strong> {readOnly}
        </Callout>
      )}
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
