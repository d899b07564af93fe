// What this clone knows of an item's implementation: its change, where that lies, and the evidence gathered here.
// The change is two git trees, which refs keep alive. Every write of a record needs the lock on changes.
import fs from 'node:fs';
import { type Change, type Clash, pathsOf, type Shifts, type Snapshot, type WhyUnkept } from '../../core/changes';
import type { Replies } from '../../core/comments';
import type { Item } from '../../core/item';
import { rivalsIn, runsPassedOver } from '../../core/log/rivals';
import type { ItemState } from '../../core/log/state';
import type { CriterionProof } from '../../core/proof';
import type { Proof } from '../../core/proof-record';
import { explain } from '../../core/refusal';
import type { TroubleView, WhyBeside } from '../../core/views/review';
import { filesOf } from '../../git/diff';
import { keepChange } from '../../git/refs';
import type { Evidence } from '../../proof/evidence';
import { logError } from '../../store/error-log';
import { type Local, Records } from '../../store/local-state';
import type { Place } from '../../store/place';
import { isOnlyForReview, type OnBranch } from './on-branch';

/** The worktree in which a change lies, whole or in part. Without one, the change is only on its ref. */
interface Site {
  worktree: string;
  /** The change's `base`, with as much of the change as lies there. */
  present: string;
  /** The files in which that differs from `base`. */
  paths: string[];
}

/** What the checks said of the code that a landing would commit. */
export type Checked = { code: string; commands: string[]; output: string } & (
  | { outcome: 'passed' }
  | { outcome: 'failed'; command: string; tests: string[] }
  /** The branch fails in a clean tree even without the change, so nothing is known of the change. */
  | { outcome: 'unproven'; command: string }
);

export interface Trouble extends TroubleView {
  /** Uncommitted files of the person's that the change may need. */
  needs?: string[];
}

/** An item on top of which a change was made, and the `head` that its change had then. */
export interface Footing {
  item: string;
  /** Empty for a dependency that was dropped, once the change has been made without it. */
  head: string;
}

/** A change that was made again after its report, with no word from the person. */
export interface Rebuilt extends Shifts {
  /** The change as it was reported, and what its review said. */
  from: Change;
  said: string[];
  /** Why it took a worker. */
  clash?: Clash;
}

export interface Work {
  item: string;
  change?: Change;
  /** The commit that was checked out when the change was last saved. */
  on?: string | null;
  /** The files of the change. */
  paths: string[];
  site?: Site;
  /** The part of the change that could not leave a worktree when a run took the change on to another. */
  leftIn?: Change & { worktree: string };
  /** While a run follows the worktree: how it stood at the last look, and how far the journal was read. */
  live?: { run: string; seen: Snapshot; readUntil: number };
  /** Its last run was blocked or failed, so the change would spoil another item's tests. */
  unfinished?: boolean;
  /** The person wants its files left where they are. */
  stays?: boolean;
  /** The worktree that a drop took it out of. */
  droppedFrom?: string;
  /** An agent with a sandbox has had a hand in it, so the board never runs it outside one unasked. */
  sandboxed?: boolean;
  /** No hook saw one of its runs. */
  unguarded?: boolean;
  /** Files of the change that hold, or may hold, the person's work. They are never moved unasked. */
  shared: string[];
  /** Those of them in which the run went on from lines that somebody else had edited. They never land unasked. */
  mixed: string[];
  /** Files that the person has made part of the change, in the scope or not. */
  takenIn: string[];
  /** Files that changed during its runs and are not part of it. */
  beside: Record<string, WhyBeside>;
  /** Files that its runs changed and that could not be saved. */
  unsaved: Record<string, WhyUnkept>;
  /** Files that were given back to a run with conflict markers. */
  conflicts: string[];
  /** Files that conflicted and could hold no markers, so that the item's version replaced the other. */
  unmerged?: string[];
  permissions: Record<string, number>;
  /** The items whose uncommitted changes were in the worktree when it was claimed. */
  builtOn: string[];
  standsOn?: Footing[];
  /** The person's branch, where it was made in a tree of the pool. */
  madeFor?: string;
  rebuilt?: Rebuilt;
  /** How the change with this `head` fared after those that land before it. It fails together with `items`. */
  inLine?: Checked & { head: string; items: string[] };
  trouble?: Trouble;
  red?: Evidence;
  /** Why the worker says that no test can fail first. */
  skippedRed?: string;
  last?: Evidence;
  /** Whether the agent has been given `last`. */
  lastDelivered?: boolean;
  /** The run of the last report, and the passing run that it stood on. One that was `fetched` is another clone's. */
  report?: { run: string; fetched?: true; green?: Evidence; covers?: string[][]; criteria?: CriterionProof[] };
  /** Replies to the person's comments, from a report that has not gone through yet. */
  replies?: Replies;
  proof?: Proof;
  /** The trees on which the tests have failed, so that a later pass of one is known for luck. */
  failedOn?: { code: string; command: string; tests: string[] }[];
  /** Tests that fail without the change too. Missing until that has been looked into. */
  failingAtBase?: string[];
  recheck?: Evidence;
  checked?: Checked;
  branch?: OnBranch;
  /** The change is committed: by a landing, which knows the commit, or by hand. */
  landed?: { commit?: string; at: string };
}

const waiting = new Records<Work>('work');
export const landedWorks = new Records<Work>('landedWork');

/** The landed ones are kept apart, so that listing the others stays cheap. */
export const works = {
  /** Those that have not landed. */
  all: (place: Local): Work[] => waiting.all(place),
  read: (place: Local, item: string): Work | undefined => waiting.read(place, item) ?? landedWorks.read(place, item),
  file: (place: Local, item: string): string =>
    (fs.existsSync(waiting.file(place, item)) ? waiting : landedWorks).file(place, item),
  write(place: Local, work: Work): void {
    (work.landed ? landedWorks : waiting).write(place, work, work.item);
    (work.landed ? waiting : landedWorks).remove(place, work.item);
  },
  remove(place: Local, item: string): void {
    for (const records of [landedWorks, waiting]) records.remove(place, item);
  },
};

export function newWork(item: string): Work {
  return {
    item,
    paths: [],
    shared: [],
    mixed: [],
    takenIn: [],
    beside: {},
    unsaved: {},
    conflicts: [],
    permissions: {},
    builtOn: [],
  };
}

export function readWork(place: Local, item: string): Work {
  return works.read(place, item) ?? newWork(item);
}

export function updateWork(place: Local, item: string, update: Partial<Work>): Work {
  const work = { ...readWork(place, item), ...update };
  works.write(place, work);
  return work;
}

/** The person has chosen another run's report over the one that this work stands for. */
export function isPassedOver(state: ItemState, { report }: Work): boolean {
  return report !== undefined && runsPassedOver(state).includes(report.run);
}

/** Nothing, where the report was made in another clone or is still to be chosen, or the change is committed already. */
export function changeToLand({ history: { state } }: Item, work: Work): Change | undefined {
  if (work.landed || rivalsIn(state).length || isPassedOver(state, work)) return undefined;
  if (!state.report && isOnlyForReview(work)) return undefined;
  return state.report && work.report?.run !== state.report.run ? undefined : work.change;
}

/** The items whose uncommitted changes lie in a worktree. */
export function worksIn(place: Place): Work[] {
  return works.all(place).filter(({ site }) => site?.worktree === place.worktree && site.paths.length > 0);
}

/** The files of a change that lie in this worktree. */
export function pathsHere({ site }: Work, { worktree }: Place): string[] {
  return site?.worktree === worktree ? site.paths : [];
}

export async function siteOf(place: Place, base: string, present: string): Promise<Site> {
  return { worktree: place.worktree, present, paths: pathsOf(await filesOf(place, { base, head: present })) };
}

/** Puts a change on the item's refs, and gives the record that goes with it. `present` is how much of it lies here. */
export async function withChange(place: Place, work: Work, change: Change, present = change.head): Promise<Work> {
  const [files] = await Promise.all([filesOf(place, change), keepChange(place, work.item, change, work.on ?? null)]);
  const paths = pathsOf(files);
  const site =
    present === change.head ? { worktree: place.worktree, present, paths } : await siteOf(place, change.base, present);
  const inChange = new Set(paths);
  const still = (some: string[]): string[] => [...new Set(some)].filter((path) => inChange.has(path));
  const beside = Object.fromEntries(Object.entries(work.beside).filter(([path]) => !inChange.has(path)));
  return {
    ...work,
    change,
    paths,
    site,
    beside,
    shared: still(work.shared),
    mixed: still(work.mixed),
    takenIn: still(work.takenIn),
  };
}

/** Makes a failure that card's problem, and nobody else's. */
export function noteTrouble(
  place: Local,
  item: string,
  doing: Trouble['doing'],
  error: unknown,
  needs?: string[],
): void {
  logError(place, `the change of ${item}`, error);
  updateWork(place, item, { trouble: { ...explain(error), doing, at: new Date().toISOString(), needs } });
}
