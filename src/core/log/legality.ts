// Whether an event may follow a state. Writers ask before they write, and readers ask again.
import { answerFlaw } from '../answers';
import { Refusal } from '../refusal';
import { findMove, whyNotMove } from '../states';
import type { RunKind, Status } from '../states';
import type { DataOf, Statement } from './events';
import type { ItemState } from './state';

const STOP = 'Stop here and tell the person.';

function held(): Refusal {
  const next = 'The person answers with "Gateboard: Answer Hold". Until then, take other work or stop.';
  return new Refusal('held', 'This item has an open question, and is frozen until the person answers.', next);
}

function answerFirst(): Refusal {
  return new Refusal('held', 'This item has an open question.', 'Answer or cancel the hold first.');
}

function illegalMove(from: Status, to: Status): Refusal {
  const message = whyNotMove(from, to, 'menu') ?? `A card cannot go from ${from} to ${to} this way.`;
  return new Refusal('illegal-move', message, "The card's menu lists its moves.");
}

function wrongStatus(status: Status, kind: RunKind): Refusal {
  const needs = { plan: 'an accepted item', implement: 'a planned item', verify: 'a reported item' }[kind];
  const next: Partial<Record<Status, string>> = {
    submitted: `Only the person can accept it, on the board. ${STOP}`,
    accepted: 'Only the person can approve it. You may plan it: gateboard_claim with for "plan".',
  };
  return new Refusal(
    'wrong-status',
    `This item is ${status}, and a run to ${kind} needs ${needs}.`,
    next[status] ?? 'Call gateboard_claim without an id to get the next ready item.',
  );
}

export function whyNotClaim(state: ItemState, kind: RunKind): Refusal | undefined {
  if (state.conflict) return conflicting();
  if (state.holds.length) return held();
  if (state.cancelledAt) {
    return new Refusal('waiting-on-you', 'Its hold was cancelled: the person must send it back or drop it.', STOP);
  }
  const rival = kind === 'verify' ? undefined : state.runs.find((run) => run.for === kind);
  if (rival) {
    const next = 'Take another item. If that run is abandoned, the person can stop it on the board.';
    return new Refusal('claimed', `${rival.by} has already claimed this item.`, next);
  }
  const fits = {
    plan: state.status === 'accepted',
    implement: Boolean(findMove(state.status, 'in-progress', 'agent')),
    verify: state.status === 'in-progress' && Boolean(state.report),
  }[kind];
  if (!fits) return wrongStatus(state.status, kind);
  if (kind === 'implement' && !state.contract) {
    return new Refusal('not-approved', 'This item has no approved contract.', `The person must approve it. ${STOP}`);
  }
  return undefined;
}

function conflicting(): Refusal {
  const next = 'The person chooses one of them under Needs you.';
  return new Refusal('conflict', 'Two decisions about this item disagree.', next);
}

function whyNotPersonMove(state: ItemState, to: Status): Refusal | undefined {
  const move = findMove(state.status, to, 'person');
  if (!move || move.asks === 'approval') return illegalMove(state.status, to);
  return state.holds.length && to !== 'done' && to !== 'dropped' ? answerFirst() : undefined;
}

function whyNotAnswer(state: ItemState, data: DataOf<'answered'> | DataOf<'cancelled'>): Refusal | undefined {
  const hold = state.holds.find((open) => open.id === data.hold);
  if (!hold) return new Refusal('no-hold', 'That hold is no longer open.', 'Look at the card again.');
  if (!('answers' in data)) return undefined;
  for (const [index, question] of hold.questions.entries()) {
    const flaw = answerFlaw(question, data.answers[index]);
    if (flaw) return new Refusal('bad-answer', `Question ${index + 1} ${flaw}.`, 'Answer every question.');
  }
  return undefined;
}

function whyNoRun(state: ItemState, run: string): Refusal | undefined {
  if (state.runs.some((open) => open.run === run)) return undefined;
  return new Refusal('run-ended', `${run} is not a live run of this item.`, 'Claim again with gateboard_claim.');
}

export function whyNot(state: ItemState, event: Statement): Refusal | undefined {
  if (event.type === 'settled') {
    if (state.conflict?.some((side) => side.decision === event.data.keep)) return undefined;
    return new Refusal('no-conflict', 'That decision is not in conflict.', 'Look at the card again.');
  }
  if (state.conflict) return conflicting();
  switch (event.type) {
    case 'created':
      return state.trail.length ? new Refusal('exists', 'The item already exists.', STOP) : undefined;
    case 'moved':
      return whyNotPersonMove(state, event.data.to);
    case 'approved':
    case 'revised':
      if (findMove(state.status, 'planned', 'person')?.asks !== 'approval') return illegalMove(state.status, 'planned');
      return state.holds.length ? answerFirst() : undefined;
    case 'answered':
    case 'cancelled':
      return whyNotAnswer(state, event.data);
    case 'undone':
      if (state.undoable?.decision === event.data.decision) return undefined;
      return new Refusal('too-late', 'The item has moved on since.', "Use the card's menu instead.");
    case 'claimed':
    case 'missed':
      return whyNotClaim(state, event.data.for);
    case 'stopped':
    case 'released':
      return whyNoRun(state, event.data.run);
    case 'tested':
    case 'held':
    case 'reported':
      return whyNoRun(state, event.data.run) ?? (state.holds.length ? held() : undefined);
  }
}
