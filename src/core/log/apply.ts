// What each event does to a state. Legality was judged against the event's own ancestors, so none is judged here.
import type { Status } from '../states';
import { isDecision } from './events';
import type { DataOf, LoggedEvent } from './events';
import { addReport, keepReport, withdrawReport } from './rivals';
import type { ItemState, OpenRun, Stamp } from './state';

function moveTo(state: ItemState, status: Status, at: string): void {
  if (state.status !== status) state.movedAt = at;
  state.status = status;
}

/** A person's move ends every run, and what was waiting for that person. */
function decideStatus(state: ItemState, status: Status, stamp: Stamp): void {
  moveTo(state, status, stamp.at);
  const voided = state.holds.map((hold) => ({ ...stamp, hold, reason: `The item was ${status} first.`, paths: [] }));
  state.closedHolds = [...state.closedHolds, ...voided];
  state.holds = [];
  state.runs = [];
  state.planReport = state.rivals = undefined;
  if (status !== 'done') {
    state.report = undefined;
    state.verifications = [];
  }
  if (status === 'submitted' || status === 'accepted') {
    state.contract = state.approvedTdd = undefined;
    state.granted = [];
    state.allowedSecrets = [];
  }
}

function endRun(state: ItemState, id: string): OpenRun | undefined {
  const run = state.runs.find((open) => open.run === id);
  state.runs = state.runs.filter((open) => open !== run);
  return run;
}

/** Two clones can each have claimed the item: it goes back only when nothing of either is left. */
function backToPlanned(state: ItemState, at: string): void {
  const busy = state.report || [...state.runs, ...state.holds].some((open) => open.for === 'implement');
  if (state.status === 'in-progress' && !busy) moveTo(state, 'planned', at);
}

function closeHold(state: ItemState, data: DataOf<'answered'> | DataOf<'cancelled'>, stamp: Stamp): void {
  const hold = state.holds.find((open) => open.id === data.hold);
  if (!hold) return;
  state.holds = state.holds.filter((open) => open !== hold);
  if ('answers' in data) {
    const { answers, reason, paths, tdd, secrets: marks = [] } = data;
    const secrets = hold.secrets?.filter(({ mark }) => marks.includes(mark));
    state.closedHolds = [...state.closedHolds, { ...stamp, hold, answers, reason, paths, tdd, secrets }];
    state.granted = [...state.granted, ...paths];
    state.allowedSecrets = [...state.allowedSecrets, ...marks];
    if (tdd && state.contract) state.contract = { ...state.contract, tdd };
    backToPlanned(state, stamp.at);
  } else {
    state.closedHolds = [...state.closedHolds, { ...stamp, hold, reason: data.reason, paths: [] }];
    state.cancelledAt = stamp.at;
  }
}

/** A comment stays open until the person has had a review with its reply, or has called the item done. */
function sendBack(state: ItemState, { note, comments = [], reviewed }: DataOf<'moved'>, stamp: Stamp): void {
  const reopens = state.status === 'done';
  if (note) state.notes = [...state.notes, { ...stamp, kind: 'sent back', text: note }];
  state.comments = [
    ...state.comments.map((sent) =>
      reopens || (state.report && sent.reply) ? { ...sent, earlier: true as const } : sent,
    ),
    ...comments.map((comment) => ({ ...comment, ...stamp })),
  ];
  state.reviewed = reviewed ?? (reopens ? undefined : (state.report?.change ?? state.reviewed));
}

/** A comment keeps its reply through a later report that gives none. */
function reply(state: ItemState, replies: DataOf<'reported'>['replies'], stamp: Stamp): void {
  const texts = new Map(replies?.map(({ comment, text }) => [comment, text]));
  state.comments = state.comments.map((sent) => {
    const text = sent.earlier ? undefined : texts.get(sent.id);
    return text ? { ...sent, reply: { ...stamp, text } } : sent;
  });
}

function report(state: ItemState, data: DataOf<'reported'>, stamp: Stamp): void {
  const run = endRun(state, data.run);
  if (!run) return;
  const { summary, files = [], origin, change, verdicts = [] } = data;
  if (run.for === 'implement') reply(state, data.replies, stamp);
  state.failures = [];
  if (run.for === 'verify') state.verifications = [...state.verifications.slice(-9), { ...stamp, summary, verdicts }];
  const made = { ...stamp, run: run.run, summary, files, origin, change };
  if (run.for === 'plan') state.planReport = made;
  if (run.for === 'implement') addReport(state, made);
}

/** Replies go with the report that gave them. */
function choose(state: ItemState, run: string, at: string): void {
  const passedOver = (state.rivals ?? []).filter((rival) => rival.run !== run);
  const isPassedOver = (stamp: Stamp): boolean => passedOver.some(({ by, at }) => by === stamp.by && at === stamp.at);
  state.comments = state.comments.map((sent) =>
    sent.reply && isPassedOver(sent.reply) ? { ...sent, reply: undefined } : sent,
  );
  const kept = keepReport(state, run);
  if (kept) reply(state, kept.data.replies, { by: kept.actor.name, at: kept.at });
  moveTo(state, 'in-progress', at);
}

/** The runs that the undone move ended stay ended. */
function restore(state: ItemState, before: ItemState, at: string): void {
  const cleared = { contract: undefined, approvedTdd: undefined, report: undefined, planReport: undefined };
  Object.assign(state, cleared, before, { reviewed: before.reviewed, rivals: before.rivals });
  Object.assign(state, { runs: [], trail: state.trail, failures: [...before.failures], movedAt: at });
  if (!state.cancelledAt) backToPlanned(state, at);
}

export function apply(state: ItemState, event: LoggedEvent): void {
  const stamp = { by: event.actor.name, at: event.at };
  const { undoable } = state;
  state.undoable = undefined;
  if (event.type === 'moved' || event.type === 'approved')
    state.undoable = { decision: event.id, before: { ...state } };
  state.trail.push(event);
  if (isDecision(event)) {
    state.failures = [];
    state.cancelledAt = state.stopped = undefined;
  }
  switch (event.type) {
    case 'created':
      state.createdAt ??= event.at;
      break;
    case 'moved':
      if (event.data.to === 'planned') sendBack(state, event.data, stamp);
      decideStatus(state, event.data.to, stamp);
      break;
    case 'approved':
      decideStatus(state, 'planned', stamp);
      state.contract = event.data.contract;
      state.approvedTdd = event.data.contract.tdd;
      state.red = state.lastTest = undefined;
      break;
    case 'revised':
      decideStatus(state, 'accepted', stamp);
      state.notes = [...state.notes, { ...stamp, kind: 'revise', text: event.data.note }];
      break;
    case 'answered':
    case 'cancelled':
      closeHold(state, event.data, stamp);
      break;
    case 'stopped': {
      const run = endRun(state, event.data.run);
      state.stopped = run && { ...run, ...stamp };
      if (run?.for === 'implement') backToPlanned(state, event.at);
      break;
    }
    case 'undone':
      if (undoable) restore(state, undoable.before, event.at);
      break;
    case 'chosen':
      choose(state, event.data.run, event.at);
      break;
    case 'landed':
    case 'requeued':
    case 'disregarded':
    case 'settled':
      break;
    case 'claimed':
      state.runs = [...state.runs, { ...stamp, ...event.data }];
      if (state.stopped?.for === event.data.for) state.stopped = undefined;
      if (event.data.for === 'implement') moveTo(state, 'in-progress', event.at);
      if (event.data.for === 'plan') state.planReport = undefined;
      break;
    case 'tested':
      state.lastTest = { ...stamp, ...event.data };
      if (event.data.outcome === 'red') state.red ??= state.lastTest;
      break;
    case 'held': {
      const { run, ...asked } = event.data;
      const kind = endRun(state, run)?.for ?? (state.status === 'accepted' ? 'plan' : 'implement');
      state.holds = [...state.holds, { ...stamp, ...asked, id: event.id, for: kind }];
      break;
    }
    case 'reported':
      report(state, event.data, stamp);
      break;
    case 'released': {
      const run = endRun(state, event.data.run);
      if (run) state.failures.push({ ...stamp, for: run.for, reason: event.data.reason });
      if (run?.for === 'implement') backToPlanned(state, event.at);
      break;
    }
    case 'withdrawn':
      withdrawReport(state, event);
      state.verifications = [];
      backToPlanned(state, event.at);
      break;
    case 'missed':
      state.failures.push({ ...stamp, ...event.data });
      break;
  }
}
