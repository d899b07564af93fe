// Whether an event may follow a state. Writers ask before they write, and readers ask again.
import { answerFlaw } from '../answers';
import { Refusal } from '../refusal';
import { findMove, isClosed } from '../states';
import type { RunKind, Status } from '../states';
import type { DataOf, Statement } from './events';
import { rivalsIn } from './rivals';
import type { ItemState } from './state';

function illegalMove(from: Status, to: Status): Refusal {
  return new Refusal({ kind: 'illegalMove', from, to, gesture: 'menu' });
}

export function whyNotClaim(state: ItemState, kind: RunKind): Refusal | undefined {
  if (state.conflict) return new Refusal({ kind: 'decisionsDisagree' });
  if (state.holds.length) return new Refusal({ kind: 'held' });
  if (state.cancelledAt) return new Refusal({ kind: 'holdCancelled' });
  const rival = kind === 'verify' ? undefined : state.runs.find((run) => run.for === kind);
  if (rival) return new Refusal({ kind: 'alreadyClaimed', agent: rival.by });
  const fits = {
    plan: state.status === 'accepted',
    implement: Boolean(findMove(state.status, 'in-progress', 'agent')),
    verify: state.status === 'in-progress' && Boolean(state.report),
  }[kind];
  if (!fits) return new Refusal({ kind: 'wrongStatus', status: state.status, runKind: kind });
  if (kind === 'implement' && !state.contract) return new Refusal({ kind: 'notApproved' });
  return undefined;
}

function whyNotPersonMove(state: ItemState, to: Status): Refusal | undefined {
  const move = findMove(state.status, to, 'person');
  if (!move || move.asks === 'approval') return illegalMove(state.status, to);
  return state.holds.length && !isClosed(to) ? new Refusal({ kind: 'answerFirst' }) : undefined;
}

function whyNotAnswer(state: ItemState, data: DataOf<'answered'> | DataOf<'cancelled'>): Refusal | undefined {
  const hold = state.holds.find((open) => open.id === data.hold);
  if (!hold) return new Refusal({ kind: 'holdClosed' });
  if (!('answers' in data)) return undefined;
  for (const [index, question] of hold.questions.entries()) {
    const flaw = answerFlaw(question, data.answers[index]);
    if (flaw) return new Refusal({ kind: 'badAnswer', number: index + 1, flaw });
  }
  return undefined;
}

function whyNoRun(state: ItemState, run: string): Refusal | undefined {
  if (state.runs.some((open) => open.run === run)) return undefined;
  return new Refusal({ kind: 'runNotLive', run });
}

export function whyNot(state: ItemState, event: Statement): Refusal | undefined {
  if (event.type === 'settled') {
    if (state.conflict?.some((side) => side.decision === event.data.keep)) return undefined;
    return new Refusal({ kind: 'notInConflict' });
  }
  if (state.conflict) return new Refusal({ kind: 'decisionsDisagree' });
  switch (event.type) {
    case 'created':
      return state.trail.length ? new Refusal({ kind: 'itemExists' }) : undefined;
    case 'moved':
      return whyNotPersonMove(state, event.data.to);
    case 'approved':
    case 'revised':
      if (findMove(state.status, 'planned', 'person')?.asks !== 'approval') return illegalMove(state.status, 'planned');
      return state.holds.length ? new Refusal({ kind: 'answerFirst' }) : undefined;
    case 'answered':
    case 'cancelled':
      return whyNotAnswer(state, event.data);
    case 'requeued':
      return state.stopped?.run === event.data.run ? undefined : new Refusal({ kind: 'notStopped' });
    case 'landed':
      return state.status === 'done' ? undefined : illegalMove(state.status, 'done');
    case 'chosen':
      if (rivalsIn(state).some(({ run }) => run === event.data.run)) return undefined;
      return new Refusal({ kind: 'notARival' });
    case 'disregarded':
      return isClosed(state.status) ? new Refusal({ kind: 'notElsewhere' }) : undefined;
    case 'undone':
      if (state.undoable?.decision === event.data.decision) return undefined;
      return new Refusal({ kind: 'tooLateToUndo' });
    case 'claimed':
    case 'missed':
      return whyNotClaim(state, event.data.for);
    case 'stopped':
    case 'released':
      return whyNoRun(state, event.data.run);
    case 'withdrawn':
      return state.status === 'in-progress' && state.report && !state.runs.length && !state.holds.length
        ? undefined
        : new Refusal({ kind: 'nothingToWithdraw' });
    case 'tested':
    case 'held':
    case 'reported':
      return whyNoRun(state, event.data.run) ?? (state.holds.length ? new Refusal({ kind: 'held' }) : undefined);
  }
}
