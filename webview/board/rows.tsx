// A lane's scrolling list. Only the stretch in view is asked for and drawn.
import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Lane } from '../../src/core/protocol';
import { openCard } from '../actions';
import { isReadOnly, state, update } from '../state';
import type { Cursor } from '../state';
import { watchLane } from '../sync';
import { CardFace } from './card-face';
import { openCardMenu } from './card-menu';
import { startDrag } from './drag';
import { listHeight, scrollScale, stretchAt } from './geometry';
import { onRowKey } from './keys';
import { NeedFace } from './need-face';
import { anchorAt, isSelected, selectRange, toggleSelected } from './selection';

/** The row that had the focus before a click took it. */
let cameFrom: Cursor | undefined;

function onRowClick(event: MouseEvent, row: Cursor): void {
  if (event.shiftKey) return selectRange(cameFrom?.lane === row.lane ? cameFrom : row, row.index);
  if (event.ctrlKey || event.metaKey) return toggleSelected(row);
  anchorAt(row);
  openCard(row.card);
}

function Row({ row, tabbable }: { row: Cursor; tabbable: boolean }): JSX.Element {
  const { lane, index, card } = row;
  const isNeed = lane === 'needs-you';
  const Face = isNeed ? NeedFace : CardFace;
  return (
    <div
      class="card"
      role="row"
      tabIndex={tabbable ? 0 : -1}
      aria-rowindex={index + 1}
      aria-selected={isSelected(card.id)}
      aria-current={state.open?.id === card.id || undefined}
      aria-describedby="card-keys"
      data-item={isNeed ? undefined : card.id}
      data-need={isNeed ? card.id : undefined}
      data-dragged={state.drag?.cards.some(({ id }) => id === card.id)}
      style={{ '--index': String(index) }}
      draggable={!isReadOnly()}
      onDragStart={(event) => startDrag(event, card)}
      onFocusIn={() => update({ cursor: row })}
      onPointerDown={() => (cameFrom = state.cursor)}
      onClick={(event) => onRowClick(event, row)}
      onKeyDown={(event) => onRowKey(event, row)}
      onContextMenu={(event) => {
        event.preventDefault();
        openCardMenu(row, event);
      }}
    >
      <Face row={row} tabbable={tabbable} />
    </div>
  );
}

/** The stretch that the host sent, and the focused row if it has scrolled out of that. */
function drawnRows(lane: Lane): Cursor[] {
  const { start, ids, total } = state.lanes![lane];
  const rows = ids.flatMap((id, at) => {
    const card = state.cards.get(id);
    return card ? [{ lane, index: start + at, card }] : [];
  });
  const { cursor } = state;
  if (cursor?.lane !== lane || cursor.index >= total || state.cards.has(cursor.card.id)) return rows;
  if (cursor.index < start) return [cursor, ...rows];
  return cursor.index >= start + ids.length ? [...rows, cursor] : rows;
}

export function Rows({
  lane,
  label,
  children,
}: {
  lane: Lane;
  label: string;
  children: ComponentChildren;
}): JSX.Element {
  const scroller = useRef<HTMLDivElement>(null);
  const list = useRef<HTMLDivElement>(null);
  const { total } = state.lanes![lane];

  function measure(): void {
    if (!scroller.current || !list.current) return;
    const { scrollTop, clientHeight } = scroller.current;
    const scrolled = Math.max(0, scrollTop - list.current.offsetTop);
    const offset = scrolled * scrollScale(state.lanes![lane].total, clientHeight);
    list.current.style.setProperty('--skipped', `${Math.round(offset - scrolled)}px`);
    watchLane(lane, stretchAt(offset, clientHeight));
  }

  useLayoutEffect(measure, [total]);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(measure);
    observer.observe(scroller.current!);
    return () => {
      observer.disconnect();
      watchLane(lane, stretchAt(0, 0));
    };
  }, []);

  const rows = drawnRows(lane);
  const tabStop = rows.find(({ card }) => card.id === state.cursor?.card.id) ?? rows[0];
  const slot = state.drag?.over === lane ? state.drag.slot : undefined;
  return (
    <div class="scroller" ref={scroller} onScroll={measure}>
      {children}
      <div class="rows" ref={list} style={{ height: `${listHeight(total)}px` }}>
        {rows.length > 0 && (
          <div role="grid" aria-label={label} aria-rowcount={total} aria-multiselectable>
            {rows.map((row) => (
              <Row key={row.card.id} row={row} tabbable={row === tabStop} />
            ))}
          </div>
        )}
        {slot !== undefined && <div class="slot" style={{ '--index': String(slot) }} />}
      </div>
    </div>
  );
}
