import type { JSX } from 'preact';
import { LANES } from '../../src/core/lanes';
import type { Lane as LaneName } from '../../src/core/protocol';
import { STATUS_LABELS, findMove } from '../../src/core/states';
import type { Status } from '../../src/core/states';
import { Icon, IconButton } from '../controls';
import { whyNot } from '../moves';
import { LaneIcon } from '../parts';
import { layout, state, update } from '../state';
import { Badge } from '../toolkit';
import { dragOver, drop, isHome } from './drag';
import { ROW } from './geometry';
import { onHeadingKey } from './keys';
import { notices } from './notices';
import { Rows } from './rows';
import { isFiltered } from './toolbar';

const WHEN_EMPTY: Record<LaneName, string> = {
  'needs-you': 'Nothing waits for you.',
  submitted: 'New requirements and bugs land here.',
  accepted: 'Drag here what is worth doing.',
  planned: 'Approved work waits here for an agent.',
  'in-progress': 'Agents claim planned cards.',
  done: 'What you confirm ends here.',
  dropped: 'Nothing has been dropped.',
};

/** What a lane says to the cards that are being dragged. */
function dropHint(lane: Status): { allowed: boolean; text: string } | undefined {
  const cards = state.drag?.cards;
  if (!cards || isHome(cards, lane)) return undefined;
  const coming = cards.filter((card) => card.status !== lane);
  const reason = whyNot(coming, lane, 'drag');
  return { allowed: !reason, text: reason ?? findMove(coming[0]!.status, lane, 'person')!.label };
}

function toggle(lane: LaneName): void {
  const { collapsed } = state;
  update({ collapsed: collapsed.includes(lane) ? collapsed.filter((other) => other !== lane) : [...collapsed, lane] });
}

/** In the sidebar, where long lanes share the height. */
function RoomButton({ lane, label }: { lane: LaneName; label: string }): JSX.Element {
  const others = LANES.filter((other) => other !== lane);
  return others.every((other) => state.collapsed.includes(other)) ? (
    <IconButton icon="screen-normal" label="Show the other lanes" onClick={() => update({ collapsed: ['dropped'] })} />
  ) : (
    <IconButton icon="screen-full" label={`Show only ${label}`} onClick={() => update({ collapsed: others })} />
  );
}

export function Lane({ lane }: { lane: LaneName }): JSX.Element {
  const status = lane === 'needs-you' ? undefined : lane;
  const label = status ? STATUS_LABELS[status] : 'Needs you';
  const above = status || !state.header ? [] : notices(state.header);
  const total = state.lanes![lane].total + above.length;
  const counted = state.lanes![lane].total + (status ? 0 : (state.header?.notices.length ?? 0));
  const open = !state.collapsed.includes(lane);
  const hint = status && dropHint(status);
  return (
    <section
      id={`lane-${lane}`}
      class="lane"
      aria-label={label}
      data-column={status}
      data-open={open}
      data-filled={total > 0}
      data-drop={hint && (hint.allowed ? 'allowed' : 'refused')}
      data-over={status && state.drag?.over === status}
      style={{ '--row': `${ROW}px`, '--least-rows': String(open ? Math.min(total, status ? 1.5 : 2.5) : 0) }}
      onDragEnter={status && ((event) => dragOver(event, status))}
      onDragOver={status && ((event) => dragOver(event, status))}
      onDrop={status && ((event) => drop(event, status))}
    >
      <h2>
        <button
          type="button"
          aria-expanded={open}
          onClick={() => toggle(lane)}
          onKeyDown={(event) => onHeadingKey(event, lane)}
        >
          <Icon name={open ? 'chevron-down' : 'chevron-right'} />
          <LaneIcon lane={lane} />
          <span class="clip">{label}</span>
          {counted > 0 && <Badge>{counted.toLocaleString()}</Badge>}
        </button>
      </h2>
      {layout === 'sidebar' && open && total > 2 && <RoomButton lane={lane} label={label} />}
      {open && total > 0 && (
        <Rows lane={lane} label={label}>
          {above}
        </Rows>
      )}
      {open && !total && <p class="empty quiet">{isFiltered() ? 'No match.' : WHEN_EMPTY[lane]}</p>}
      {hint && (
        <div class="drop-hint">
          <span>
            {!open && <strong>{label}: </strong>}
            {hint.text}
          </span>
        </div>
      )}
    </section>
  );
}
