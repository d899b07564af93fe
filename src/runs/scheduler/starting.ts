// Fills a dispatcher's free places from its queues: plans first, then implementations, and verifications last.
import type { Card } from '../../core/card';
import type { Queue } from '../../core/queue';
import type { RunKind } from '../../core/states';
import type { Reason } from '../../core/wording/reasons';
import type { Board } from '../../store/board';
import { leasesIn } from '../../store/leases';
import { nextToStart } from '../dispatch';
import { owns } from '../worker-runs';
import type { Crew } from './crew';
import type { Queues } from './left-over';

/** The items that others are implementing. */
function othersItems(board: Board, crew: Crew): string[] {
  const shifts = [...crew.shifts.keys()];
  return leasesIn(board, 'live')
    .filter((lease) => lease.for === 'implement' && !shifts.some(({ assignment }) => owns(assignment, lease)))
    .map(({ item }) => item);
}

function ownItems(crew: Crew): string[] {
  return crew.active.flatMap(({ view }) => (view.for === 'implement' ? view.item : []));
}

function untaken(crew: Crew, queue: Queue | undefined): Card[] {
  const taken = [...crew.shifts.keys()].map(({ view }) => view.item);
  return queue?.ready.filter(({ id }) => !taken.includes(id) && !crew.passedOver.has(id)) ?? [];
}

/** `isLeft` says whether anything may still start, and `waiting` what keeps a dispatcher with no worker from it. */
export function startWhatMay(
  board: Board,
  queues: Queues,
  crew: Crew,
  { jobs }: { jobs: number },
  isTending: boolean,
): { isLeft: boolean; waiting?: Reason } {
  const implementing = queues.get('implement');
  const others = implementing ? othersItems(board, crew) : [];
  const mayStart: Record<RunKind, () => boolean> = {
    plan: () => true,
    implement: () => implementing?.state === 'ready' && new Set([...ownItems(crew), ...others]).size < jobs,
    // Until then, a report may still be rebuilt.
    verify: () =>
      !isTending &&
      !untaken(crew, implementing).length &&
      ![...crew.shifts.keys()].some(({ view }) => view.for === 'implement'),
  };
  while (crew.active.length < jobs && crew.mayGrow) {
    const choices = [...queues].flatMap(([kind, queue]) => {
      const card = mayStart[kind]() && nextToStart(board, kind, untaken(crew, queue), crew.health, ownItems(crew));
      return card ? { kind, card } : [];
    });
    const isFresh = ({ card }: { card: Card }): boolean => !crew.health.suspects.some(({ item }) => item === card.id);
    const choice = choices.find(isFresh) ?? choices[0];
    if (!choice) break;
    crew.start(board, choice.card, choice.kind);
  }

  const mayHoldUp = implementing?.state === 'waiting-on-dependencies' || untaken(crew, implementing).length > 0;
  const isHeldUp = implementing?.state === 'busy' || (others.length > 0 && mayHoldUp);
  const why: Reason =
    implementing?.standing.state === 'busy'
      ? { kind: 'queue', standing: implementing.standing }
      : { kind: 'othersImplementing', items: others };
  return {
    isLeft: isHeldUp || [...queues.values()].some((queue) => untaken(crew, queue).length > 0),
    waiting: isHeldUp && !crew.shifts.size ? why : undefined,
  };
}
