export const STATUSES = ['submitted', 'accepted', 'planned', 'in-progress', 'done', 'dropped'] as const;
export type Status = (typeof STATUSES)[number];

export const RUN_KINDS = ['plan', 'implement', 'verify'] as const;
export type RunKind = (typeof RUN_KINDS)[number];

export const STATUS_LABELS: Record<Status, string> = {
  submitted: 'Submitted',
  accepted: 'Accepted',
  planned: 'Planned',
  'in-progress': 'In progress',
  done: 'Done',
  dropped: 'Dropped',
};

export interface Move {
  from: readonly Status[];
  to: Status;
  owner: 'person' | 'agent';
  label: string;
  /** What comes before the move: the approval sheet, the review, a note for the next worker, or a reason. */
  asks?: 'approval' | 'review' | 'note' | 'reason';
  /** Offered on the card's menu, never by drag. */
  menuOnly?: true;
}

const OPEN: Status[] = ['submitted', 'accepted', 'planned'];

/** The one state table. */
const MOVES: readonly Move[] = [
  { from: ['submitted'], to: 'accepted', owner: 'person', label: 'Accept' },
  { from: ['accepted'], to: 'planned', owner: 'person', label: 'Approve', asks: 'approval' },
  { from: ['planned'], to: 'planned', owner: 'person', label: 'Approve again', asks: 'approval', menuOnly: true },
  { from: ['planned'], to: 'in-progress', owner: 'agent', label: 'Claim' },
  { from: ['in-progress'], to: 'done', owner: 'person', label: 'Confirm done', asks: 'review' },
  { from: ['accepted'], to: 'submitted', owner: 'person', label: 'Take back acceptance' },
  { from: ['planned'], to: 'accepted', owner: 'person', label: 'Take back approval' },
  { from: ['in-progress'], to: 'planned', owner: 'person', label: 'Send back', asks: 'note' },
  { from: ['done'], to: 'planned', owner: 'person', label: 'Reopen', asks: 'note' },
  { from: ['in-progress'], to: 'planned', owner: 'agent', label: 'Release' },
  { from: [...OPEN, 'dropped'], to: 'done', owner: 'person', label: 'Mark done', asks: 'reason', menuOnly: true },
  {
    from: [...OPEN, 'in-progress', 'done'],
    to: 'dropped',
    owner: 'person',
    label: 'Drop',
    asks: 'reason',
    menuOnly: true,
  },
  { from: ['dropped'], to: 'submitted', owner: 'person', label: 'Restore', asks: 'reason', menuOnly: true },
];

export function findMove(from: Status, to: Status, owner: Move['owner']): Move | undefined {
  return MOVES.find((move) => move.owner === owner && move.to === to && move.from.includes(from));
}

export function personMoves(from: Status): Move[] {
  return MOVES.filter((move) => move.owner === 'person' && move.from.includes(from));
}

export type Gesture = 'drag' | 'menu';

/** Why the person cannot make this move, or nothing if they can. */
export function whyNotMove(from: Status, to: Status, gesture: Gesture): string | undefined {
  const move = findMove(from, to, 'person');
  if (move && !(move.menuOnly && gesture === 'drag')) return undefined;
  if (from === to) return `It is already ${to}.`;
  if (to === 'in-progress') return 'Only an agent moves a card here, by claiming it.';
  if (move) return `Not by drag: use "${move.label}" on the card's menu, with a reason.`;
  const targets = personMoves(from).filter((other) => !other.menuOnly);
  if (!targets.length) return `Restore it first, from the card's menu.`;
  return `From ${from} a card goes to ${targets.map((other) => other.to).join(' or ')} first.`;
}
