import type { JSX } from 'preact';
import { plural, t } from '../../src/core/language';
import type { BoardHeader, Lane as LaneName } from '../../src/core/protocol';
import { findMove, statusLabel } from '../../src/core/states';
import type { Status } from '../../src/core/states';
import { command } from '../actions';
import { Icon, IconButton, PlainButton } from '../controls';
import { whyNot } from '../moves';
import { Callout, LaneIcon, number } from '../parts';
import { isFiltered, layout, state } from '../state';
import { Badge } from '../toolkit';
import { dragOver, drop, isHome } from './drag';
import { isAlone, isFolded, showAll, showOnly, toggleFold } from './folds';
import { ROW } from './geometry';
import { onHeadingKey } from './keys';
import { notices } from './notices';
import { Rows } from './rows';

const WHEN_EMPTY: Record<LaneName, string> = {
  'needs-you': t('Nothing waits for you.'),
  submitted: t('New requirements and bugs land here.'),
  accepted: t('Drag here what is worth doing.'),
  planned: t('Approved work waits here for an agent.'),
  'in-progress': t('Agents claim planned cards.'),
  done: t('What you confirm ends here.'),
  dropped: t('Nothing has been dropped.'),
};

/** Up to this many things under Needs you are shown whole, however tall they are. */
const ALWAYS_SHOWN = 5;
/** The rows that In progress keeps, where the other lanes keep one. Half a row shows that there are more. */
const RUNNING_SHOWN = 3.5;

/** Needs you gives the count of the badge and the status bar, whatever a search hides. */
function countOf(lane: LaneName): string | undefined {
  const { total } = state.lanes![lane];
  if (lane !== 'needs-you' || !state.header) return total ? number(total) : undefined;
  const { waiting, notices: besideCards } = state.header;
  const elsewhere = waiting.elsewhere.reduce((sum, { count }) => sum + count, 0);
  const all = waiting.here + elsewhere;
  const shown = total + besideCards.length + elsewhere;
  if (!all) return undefined;
  return isFiltered() && shown < all ? t('{0} of {1}', number(shown), number(all)) : number(all);
}

/** The badge and the status bar count every board of the window. */
function otherBoards({ waiting }: BoardHeader): JSX.Element[] {
  const switchBoard = <PlainButton onClick={() => command('switchBoard')}>{t('Switch board')}</PlainButton>;
  return waiting.elsewhere.map(({ name, count }, at) => (
    <Callout key={`board ${at}`} tone="info" icon="inbox" actions={switchBoard}>
      {plural(count, '{0} thing needs you on the board {1}.', '{0} things need you on the board {1}.', name)}
    </Callout>
  ));
}

/** What a lane says to the cards that are being dragged. */
function dropHint(lane: Status): { allowed: boolean; text: string } | undefined {
  const cards = state.drag?.cards;
  if (!cards || isHome(cards, lane)) return undefined;
  const coming = cards.filter((card) => card.status !== lane);
  const reason = whyNot(coming, lane, 'drag');
  return { allowed: !reason, text: reason ?? findMove(coming[0]!.status, lane, 'person')!.label };
}

function whenEmpty(lane: LaneName): string {
  if (state.header?.indexing) return t('None so far.');
  return isFiltered() ? t('No match.') : WHEN_EMPTY[lane];
}

/** In the sidebar, where long lanes share the height. */
function RoomButton({ lane, label }: { lane: LaneName; label: string }): JSX.Element {
  return isAlone(lane) ? (
    <IconButton icon="screen-normal" label={t('Show the other lanes')} onClick={showAll} />
  ) : (
    <IconButton icon="screen-full" label={t('Show only {0}', label)} onClick={() => showOnly(lane)} />
  );
}

export function Lane({ lane }: { lane: LaneName }): JSX.Element {
  const status = lane === 'needs-you' ? undefined : lane;
  const label = status ? statusLabel(status) : t('Needs you');
  const above = status || !state.header ? [] : [...notices(state.header), ...otherBoards(state.header)];
  const total = state.lanes![lane].total + above.length;
  const counted = countOf(lane);
  const open = !isFolded(lane);
  const hint = status && dropHint(status);
  return (
    <section
      id={`lane-${lane}`}
      class="lane"
      aria-label={label}
      data-column={status}
      data-open={open}
      data-filled={total > 0}
      data-long={!status && (state.header?.waiting.here ?? 0) > ALWAYS_SHOWN}
      data-alone={isAlone(lane)}
      data-drop={hint && (hint.allowed ? 'allowed' : 'refused')}
      data-over={status && state.drag?.over === status}
      style={{
        '--row': `${ROW}px`,
        '--least-rows': String(open ? Math.min(total, lane === 'in-progress' ? RUNNING_SHOWN : 1) : 0),
      }}
      onDragEnter={status && ((event) => dragOver(event, status))}
      onDragOver={status && ((event) => dragOver(event, status))}
      onDrop={status && ((event) => drop(event, status))}
    >
      <h2>
        <button
          type="button"
          aria-expanded={open}
          onClick={() => toggleFold(lane)}
          onKeyDown={(event) => onHeadingKey(event, lane)}
        >
          <Icon name={open ? 'chevron-down' : 'chevron-right'} />
          <LaneIcon lane={lane} />
          <span class="clip">{label}</span>
          {counted && <Badge>{counted}</Badge>}
        </button>
      </h2>
      {layout === 'sidebar' && open && (total > 2 || isAlone(lane)) && <RoomButton lane={lane} label={label} />}
      {open && total > 0 && (
        <Rows lane={lane} label={label}>
          {above}
        </Rows>
      )}
      {open && !total && <p class="empty quiet">{whenEmpty(lane)}</p>}
      {hint && (
        <div class="drop-hint">
          <span>{open ? hint.text : t('{0}: {1}', label, hint.text)}</span>
        </div>
      )}
    </section>
  );
}
