// Two clones can each implement an item, and a merge of their logs then holds two reports. Neither wins by itself.
//
// Logs were stored in which work went on from whichever report came last, and they must read as they did. So rivals
// make no event illegal. It is the writer who holds back, until a `chosen` has ended the rivalry.
import { Refusal } from '../refusal';
import type { LoggedEvent, Statement } from './events';
import { ancestorIds } from './graph';
import type { ItemState, Report } from './state';
import { isDone, type Reported } from './trail';

/** The reports between which the person is to choose, or none. */
export function rivalsIn({ rivals = [] }: ItemState): Report[] {
  return rivals.length > 1 ? rivals : [];
}

/** Why a legal event is not written now. The person can still send the item back, or drop it. */
export function whyNotYet(state: ItemState, event: Statement): Refusal | undefined {
  const { type, data } = event;
  const needsReport = type === 'withdrawn' || isDone(event) || (type === 'claimed' && data.for === 'verify');
  return needsReport && rivalsIn(state).length ? new Refusal({ kind: 'reportsDisagree' }) : undefined;
}

export function runsPassedOver({ trail }: ItemState): string[] {
  return trail.flatMap(({ type, data }) => (type === 'chosen' ? data.over : []));
}

function reportOf({ trail }: ItemState, run: string): Reported | undefined {
  return trail.findLast((event): event is Reported => event.type === 'reported' && event.data.run === run);
}

function standing({ rivals, report }: ItemState): Report[] {
  return rivals ?? (report ? [report] : []);
}

export function addReport(state: ItemState, report: Report): void {
  const others = standing(state);
  if (others.length) state.rivals = [...others, report];
  state.report = report;
}

/** A report that its withdrawer had not seen stays a rival to the next one. */
export function withdrawReport(state: ItemState, withdrawal: LoggedEvent): void {
  const seen = ancestorIds(state.trail, [withdrawal]);
  const unseen = standing(state).filter(({ run }) => !seen.has(reportOf(state, run)?.id ?? ''));
  if (state.rivals ?? unseen.length) state.rivals = unseen.length ? unseen : undefined;
  state.report = undefined;
}

/** Keeps that run's report, and only the tests and verdicts that speak of it. Gives the event of that report. */
export function keepReport(state: ItemState, run: string): Reported | undefined {
  const { trail, rivals = [] } = state;
  const kept = reportOf(state, run);
  const others = rivals.filter((rival) => rival.run !== run).map((rival) => rival.run);
  const isOfKept = ({ by, at }: { by: string; at: string }): boolean => {
    const verdict = trail.filter((event) => event.type === 'reported' && event.actor.name === by && event.at === at);
    const seen = ancestorIds(trail, verdict);
    return seen.has(kept?.id ?? '') && !others.some((other) => seen.has(reportOf(state, other)?.id ?? ''));
  };
  const tests = trail
    .slice(trail.findLastIndex(({ type }) => type === 'approved'))
    .flatMap(({ type, data, actor, at }) =>
      type === 'tested' && !others.includes(data.run) ? { by: actor.name, at, ...data } : [],
    );
  state.red = tests.find(({ outcome }) => outcome === 'red');
  state.lastTest = tests.at(-1);
  state.verifications = state.verifications.filter(isOfKept);
  state.report = rivals.find((rival) => rival.run === run);
  state.rivals = undefined;
  return kept;
}
