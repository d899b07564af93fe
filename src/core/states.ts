import { t } from './language';

export const STATUSES = ['submitted', 'accepted', 'planned', 'in-progress', 'done', 'dropped'] as const;
export type Status = (typeof STATUSES)[number];

export const RUN_KINDS = ['plan', 'implement', 'verify'] as const;
export type RunKind = (typeof RUN_KINDS)[number];

/** The status in which an item waits for each kind of run. */
export const TAKES_FROM: Record<RunKind, Status> = { plan: 'accepted', implement: 'planned', verify: 'in-progress' };

export function isClosed(status: Status): boolean {
  return status === 'done' || status === 'dropped';
}

const STATUS_WORDS: Record<Status, () => string> = {
  submitted: () => t('Submitted'),
  accepted: () => t('Accepted'),
  planned: () => t('Planned'),
  'in-progress': () => t('In progress'),
  done: () => t('Done'),
  dropped: () => t('Dropped'),
};

export function statusLabel(status: Status): string {
  return STATUS_WORDS[status]();
}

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

const UNSTARTED: Status[] = ['submitted', 'accepted', 'planned'];

/** The one state table. */
const TABLE: readonly (Omit<Move, 'label'> & { label: () => string })[] = [
  { from: ['submitted'], to: 'accepted', owner: 'person', label: () => t('Accept') },
  { from: ['accepted'], to: 'planned', owner: 'person', label: () => t('Approve'), asks: 'approval' },
  {
    from: ['planned'],
    to: 'planned',
    owner: 'person',
    label: () => t('Approve again'),
    asks: 'approval',
    menuOnly: true,
  },
  // English: an agent's move is on no menu.
  { from: ['planned'], to: 'in-progress', owner: 'agent', label: () => 'Claim' },
  { from: ['in-progress'], to: 'done', owner: 'person', label: () => t('Confirm done'), asks: 'review' },
  { from: ['accepted'], to: 'submitted', owner: 'person', label: () => t('Take back acceptance') },
  { from: ['planned'], to: 'accepted', owner: 'person', label: () => t('Take back approval') },
  { from: ['in-progress'], to: 'planned', owner: 'person', label: () => t('Send back'), asks: 'note' },
  { from: ['done'], to: 'planned', owner: 'person', label: () => t('Reopen'), asks: 'note' },
  // English: an agent's move is on no menu.
  { from: ['in-progress'], to: 'planned', owner: 'agent', label: () => 'Release' },
  {
    from: [...UNSTARTED, 'dropped'],
    to: 'done',
    owner: 'person',
    label: () => t('Mark done'),
    asks: 'reason',
    menuOnly: true,
  },
  {
    from: [...UNSTARTED, 'in-progress', 'done'],
    to: 'dropped',
    owner: 'person',
    label: () => t('Drop'),
    asks: 'reason',
    menuOnly: true,
  },
  { from: ['dropped'], to: 'submitted', owner: 'person', label: () => t('Restore'), asks: 'reason', menuOnly: true },
];

/** A label is worded when it is read, in the language of whoever reads it. */
const MOVES: readonly Move[] = TABLE.map((move) => ({
  ...move,
  get label() {
    return move.label();
  },
}));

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
  if (from === to) return t('It is already in {0}.', statusLabel(to));
  if (to === 'in-progress') return t('Only an agent moves a card here, by claiming it.');
  if (move) return t('Not by drag: use "{0}" on the card\'s menu, with a reason.', move.label);
  const [one, other] = personMoves(from).flatMap((each) => (each.menuOnly ? [] : statusLabel(each.to)));
  if (!one) return t("Restore it first, from the card's menu.");
  return other
    ? t('From {0} a card goes to {1} or {2} first.', statusLabel(from), one, other)
    : t('From {0} a card goes to {1} first.', statusLabel(from), one);
}
