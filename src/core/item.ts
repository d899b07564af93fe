// What an item's files, read together, amount to.
import type { Card, Need, NeedReason } from './card';
import { contractChanges, draftContract } from './contract';
import type { ContractSources } from './contract';
import type { Config } from './documents/config';
import { withoutMirrorConflict } from './documents/item-file';
import { accountedFor } from './elsewhere';
import { sha256 } from './hash';
import { LOG_FILE } from './item-files';
import { inEnglish } from './language';
import { FOREIGN_EVENTS } from './log/history';
import type { History } from './log/history';
import { whyNotClaim } from './log/legality';
import { rivalsIn } from './log/rivals';
import { problemAt, refusalFor } from './problems';
import type { Problem } from './problems';
import { rankOf } from './rank';
import { Refusal } from './refusal';
import { RUN_KINDS, TAKES_FROM } from './states';
import type { RunKind, Status } from './states';
import { preview } from './text';
import { describeNeed, NEED_CHARACTERS } from './wording/needs';

export interface Item extends ContractSources {
  id: string;
  /** Each file as it was read. */
  texts: { item?: string; log?: string; plan?: string; testCases?: string };
  history: History;
  /** Of item.md. */
  modifiedMs: number;
  /** When its folder was made, for an item that has no log yet, where the file system knows. */
  bornMs?: number;
  /** Why nothing can be written to this item. */
  unreadable?: Problem;
  /** Why it can be neither approved nor claimed. */
  unreadableDocument?: Problem;
  /** A hold or decision that this clone wrote is gone from the log. */
  lostHistory?: boolean;
  /** It is read from its own branch, and not from the checkout. `own`: this clone made its change. */
  away?: { branch: string; own: boolean };
}

/** The part of a board that an item is judged against. */
interface Settings {
  config: Config;
  problem?: Problem;
}

const FAILURES_BEFORE_WAITING = 2;

export function removedHistory(): Problem {
  return problemAt(LOG_FILE, undefined, { kind: 'historyRemoved' });
}

/** A differing `status:` is a proposal, unless the file is older than the move or holds a merge of two moves. */
export function mirrorOf(item: Item): { proposal?: Status; stale: boolean } {
  const { status, movedAt } = item.history.state;
  const text = item.texts.item ?? '';
  if (item.unreadable || item.away) return { stale: false };
  const explained = item.history.untrustedKeys.length || item.history.state.conflict || item.lostHistory;
  if (withoutMirrorConflict(text) !== text) return { stale: !item.history.untrustedKeys.length };
  if (explained || !item.file.status || item.file.status === status) return { stale: false };
  // A claim that lost to a decision in another clone merges without a conflict, if the decision kept the status.
  const lostClaim = item.file.status === 'in-progress' && item.history.heads.length > 1;
  return lostClaim || (movedAt && item.modifiedMs < Date.parse(movedAt))
    ? { stale: true }
    : { proposal: item.file.status, stale: false };
}

export function changesSinceApproval(item: Item, { config, problem }: Settings): string[] {
  const { contract, approvedTdd } = item.history.state;
  if (!contract || problem || item.unreadable || item.unreadableDocument) return [];
  const today = draftContract(item, config);
  // A mode that a hold was granted is no change of the files. Nor is `auto` where the sealed default was `red-green`.
  const sameMode = today.tdd === approvedTdd || (!item.plan.tdd && today.tdd === 'auto' && approvedTdd === 'red-green');
  return contractChanges(contract, sameMode ? { ...today, tdd: contract.tdd } : today);
}

export function versionOf({ texts, history }: Item, { config }: Settings): string {
  const documents = [texts.item, texts.plan, texts.testCases];
  const rest = JSON.stringify([documents.map((text) => text?.length), history.heads, config]);
  return sha256(rest + documents.join('')).slice(0, 16);
}

/** What is missing may be a hold, or the end of the work. */
function missingHistory({ lostHistory, history }: Item): Problem | undefined {
  if (lostHistory) return removedHistory();
  return history.stranded.length ? history.problems.find(({ code }) => code === FOREIGN_EVENTS) : undefined;
}

/** All that the item itself has against a claim. Dependencies and the implementation lock are the queue's to judge. */
export function whyNotStart(item: Item, kind: RunKind, changed: readonly string[]): Refusal | undefined {
  const problem = item.unreadable ?? item.unreadableDocument ?? missingHistory(item);
  if (problem) return refusalFor(problem, item.id);
  const illegal = whyNotClaim(item.history.state, kind);
  if (illegal) return illegal;
  if (rivalsIn(item.history.state).length) return new Refusal({ kind: 'reportsDisagree' });
  // A run would bring the item into the checkout, and perhaps run somebody else's code unasked.
  if (item.away && (kind === 'verify' || !item.away.own))
    return new Refusal({ kind: 'itemOnBranch', item: item.id, branch: item.away.branch });
  if (item.history.state.stopped?.for === kind) return new Refusal({ kind: 'stoppedByPerson', item: item.id });
  if (kind !== 'implement' || !changed.length) return undefined;
  return new Refusal({ kind: 'changedSinceApproval', item: item.id, changed });
}

function readyFor(item: Item, changed: readonly string[]): RunKind | undefined {
  const { status, failures, planReport, verifications, runs } = item.history.state;
  if (failures.length >= FAILURES_BEFORE_WAITING || planReport || verifications.length || runs.length) return undefined;
  const kind = RUN_KINDS.find((candidate) => TAKES_FROM[candidate] === status);
  return kind && !whyNotStart(item, kind, changed) ? kind : undefined;
}

function problemsOf(item: Item): Problem[] {
  const removed = item.lostHistory ? removedHistory() : undefined;
  const all = [item.unreadable, item.unreadableDocument, removed, ...item.file.warnings, ...item.history.problems];
  return all.filter((problem) => problem !== undefined);
}

/** The problems that the person settles under Needs you. Any other is a broken file. */
const NEED_FOR: Partial<Record<Problem['code'], 'unverified' | 'removed'>> = {
  unverified: 'unverified',
  'history-removed': 'removed',
};

function brief(text: string): string {
  return preview(text, NEED_CHARACTERS);
}

function needsOf(item: Item, problems: readonly Problem[], changed: readonly string[]): Need[] {
  const { state } = item.history;
  const edited = new Date(item.modifiedMs || Date.now()).toISOString();
  const needs: Need[] = [];
  const need = (since: string, reason: NeedReason): void => {
    if (!needs.some(({ kind }) => kind === reason.kind))
      needs.push({ ...reason, since, text: inEnglish(() => describeNeed(reason)) });
  };
  for (const problem of problems) need(edited, { kind: NEED_FOR[problem.code] ?? 'broken', problem });
  for (const side of state.conflict ?? []) need(side.at, { kind: 'conflict' });
  for (const hold of state.holds)
    need(hold.at, { kind: 'question', prompt: brief(hold.questions[0]?.prompt ?? hold.reason) });
  if (state.cancelledAt) need(state.cancelledAt, { kind: 'cancelled' });
  const { stopped } = state;
  if (stopped && !whyNotClaim(state, stopped.for)) need(stopped.at, { kind: 'stopped', for: stopped.for });
  if (state.planReport) need(state.planReport.at, { kind: 'plan', summary: brief(state.planReport.summary) });
  const rivals = rivalsIn(state);
  for (const rival of state.conflict ? [] : rivals) need(rival.at, { kind: 'rivals' });
  if (state.report && state.status === 'in-progress' && !rivals.length)
    need(state.report.at, { kind: 'review', summary: brief(state.report.summary) });
  const failure = state.failures.at(-1);
  if (failure && !state.runs.length && !state.holds.length)
    need(failure.at, { kind: 'failed', failure: brief(failure.reason) });
  if (changed.length || (state.status === 'planned' && !state.contract))
    need(edited, { kind: 'changed', parts: changed });
  const { proposal } = mirrorOf(item);
  if (proposal) need(edited, { kind: 'proposal', status: proposal });
  return needs;
}

/** The age of an item that was made by hand. No save of item.md, by any editor, makes its folder anew. */
export function madeAt({ modifiedMs, bornMs }: Item): number {
  return Math.min(modifiedMs, bornMs || Infinity);
}

export function cardOf(item: Item, settings: Settings): Card {
  const { state } = item.history;
  const { title, type, priority, labels, dependsOn, rank, foundIn, imported } = item.file;
  const changed = state.status === 'planned' ? changesSinceApproval(item, settings) : [];
  const problems = problemsOf(item);
  const createdAt = state.createdAt ?? new Date(madeAt(item)).toISOString();
  const { proposal, stale } = mirrorOf(item);
  return {
    id: item.id,
    title,
    type,
    status: state.status,
    version: versionOf(item, settings),
    createdAt,
    since: state.movedAt ?? createdAt,
    priority,
    labels,
    dependsOn,
    rank: rankOf({ id: item.id, rank, priority, createdAt }),
    foundIn,
    origin: state.report?.origin,
    imported,
    proposal,
    away: item.away?.branch,
    readOnly: item.unreadable && true,
    staleMirror: stale || undefined,
    problems,
    needs: needsOf(item, problems, changed),
    runs: state.runs,
    tests: state.status === 'in-progress' ? state.lastTest?.outcome : undefined,
    readyFor: readyFor(item, changed),
    accountsFor: accountedFor(state),
  };
}
