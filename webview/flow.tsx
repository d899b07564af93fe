import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { statusLabel } from '../src/core/states';
import { count, duration } from '../src/core/text';
import type { Flow } from '../src/core/views/board';
import { act } from './actions';
import { Page, Panel, Part } from './panel';
import { LaneIcon } from './parts';
import { state } from './state';

function percent(part: number, whole: number): string {
  return `${whole ? Math.round((100 * part) / whole) : 0}%`;
}

function day(date: string): string {
  return new Date(date).toLocaleDateString(undefined, { month: 'short', day: 'numeric', timeZone: 'UTC' });
}

function Weeks({ weeks }: Pick<Flow, 'weeks'>): JSX.Element {
  const most = Math.max(0, ...weeks.map((week) => week.done));
  if (!most) return <p class="quiet">Nothing has been done in these weeks.</p>;
  return (
    <>
      <div class="weeks">
        {weeks.map(({ start, done }) => {
          const label = `Week of ${day(start)}: ${done} done`;
          return (
            <div key={start} role="img" aria-label={label} title={label}>
              {done || ''}
              <div class="week-bar" style={{ height: `${(90 * done) / most}px` }} />
            </div>
          );
        })}
      </div>
      <div class="line spread quiet">
        <span>{day(weeks[0]!.start)}</span>
        <span>{day(weeks.at(-1)!.start)}</span>
      </div>
    </>
  );
}

function States({ states }: Pick<Flow, 'states'>): JSX.Element {
  const visited = states.filter(({ items }) => items);
  const longest = Math.max(0, ...visited.map(({ meanMs }) => meanMs));
  if (!visited.length) return <p class="quiet">No item has a history yet.</p>;
  return (
    <ul class="states">
      {visited.map(({ status, items, meanMs, meanWaitingMs }) => (
        <li key={status}>
          <div class="line">
            <LaneIcon lane={status} />
            <span class="clip">{statusLabel(status)}</span>
            <strong>{duration(meanMs)}</strong>
          </div>
          <div class="state-bar" style={{ width: percent(meanMs, longest) }}>
            <div style={{ width: percent(meanWaitingMs, meanMs) }} />
          </div>
          <span class="quiet">
            {percent(meanWaitingMs, meanMs)} of it waiting for you · {count(items, 'item')}
          </span>
        </li>
      ))}
    </ul>
  );
}

export function FlowPanel(): JSX.Element {
  const { flow } = state;
  useEffect(() => void act({ type: 'flow' }), []);
  return (
    <Panel label="Flow" heading={<h2 class="clip">Flow</h2>}>
      <Page>
        {flow ? (
          <>
            <Part title="Done per week">
              <Weeks weeks={flow.weeks} />
            </Part>
            <Part title="Mean time in each state">
              <States states={flow.states} />
            </Part>
          </>
        ) : (
          <p class="quiet">Reading the logs…</p>
        )}
      </Page>
    </Panel>
  );
}
