import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { locale, plural, t } from '../src/core/language';
import { statusLabel } from '../src/core/states';
import { duration } from '../src/core/text';
import type { Flow } from '../src/core/views/board';
import { act } from './actions';
import { Page, Panel, Part } from './panel';
import { LaneIcon } from './parts';
import { state } from './state';

function percent(part: number, whole: number): string {
  return `${whole ? Math.round((100 * part) / whole) : 0}%`;
}

function day(date: string): string {
  return new Date(date).toLocaleDateString(locale(), { month: 'short', day: 'numeric', timeZone: 'UTC' });
}

function Weeks({ weeks }: Pick<Flow, 'weeks'>): JSX.Element {
  const most = Math.max(0, ...weeks.map((week) => week.done));
  if (!most) return <p class="quiet">{t('Nothing has been done in these weeks.')}</p>;
  return (
    <>
      <div class="weeks">
        {weeks.map(({ start, done }) => {
          const label = t('Week of {0}: {1} done', day(start), done);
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
  if (!visited.length) return <p class="quiet">{t('No item has a history yet.')}</p>;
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
            {plural(
              items,
              '{1} of it waiting for you · {0} item',
              '{1} of it waiting for you · {0} items',
              percent(meanWaitingMs, meanMs),
            )}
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
    <Panel label={t('Flow')} heading={<h2 class="clip">{t('Flow')}</h2>}>
      <Page>
        {flow ? (
          <>
            <Part title={t('Done per week')}>
              <Weeks weeks={flow.weeks} />
            </Part>
            <Part title={t('Mean time in each state')}>
              <States states={flow.states} />
            </Part>
          </>
        ) : (
          <p class="quiet">{t('Reading the logs…')}</p>
        )}
      </Page>
    </Panel>
  );
}
