// All that a clone keeps for a board outside `.gateboard/`, in one table. It lives in the board's folder under git's
// common directory, and is never committed. Nothing in it holds the project's absolute path, so a copy of the project
// never acts on the original. The hook reads it before every tool call, so this file loads little.
import fs from 'node:fs';
import path from 'node:path';
import { modifiedMs, namesIn, readRecord, writeWhole } from './files';
import type { Place } from './place';

export type Local = Pick<Place, 'localDir'>;

type Type = 'string' | 'number' | 'boolean' | 'object';

interface Kind {
  /** The folder of its entries, or the file of a kind that has only one. */
  at: string;
  /** A later version has a place of its own, so that no program reads what another version wrote. */
  version: number;
  /** The type of a record, or of each field that it must have. A kind with no schema is not JSON. */
  schema?: Type | Record<string, Type>;
  /** Days from an entry's last write until it is removed, or else what removes it. `pruning.ts` removes some sooner. */
  kept: number | `until ${string}`;
  /** It is written too often to flush, and losing it costs little. */
  fleeting?: true;
}

const LEASE = { run: 'string', item: 'string', for: 'string', worktree: 'string', stage: 'string' } as const;

export const LOCAL_STATE = {
  // Runs and their changes
  openRun: { at: 'open-runs', version: 2, schema: LEASE, kept: 'until its change is saved' },
  endedRun: { at: 'ended-runs', version: 2, schema: LEASE, kept: 90 },
  work: { at: 'work', version: 2, schema: { item: 'string' }, kept: 'until its change is committed' },
  landedWork: {
    at: 'landed',
    version: 2,
    schema: { item: 'string' },
    kept: 'until it is old, or newer ones have come',
  },
  testOutput: { at: 'test-output', version: 2, kept: 30 },
  job: { at: 'jobs', version: 2, schema: { pid: 'number', item: 'string', kind: 'string' }, kept: 7, fleeting: true },
  pool: { at: 'pool', version: 2, schema: { slot: 'number' }, kept: 'until its tree is removed' },
  carried: { at: 'carried', version: 2, schema: { files: 'object' }, kept: 'until its tree has another use' },
  move: { at: 'move.json', version: 2, schema: { worktree: 'string' }, kept: 'until the files have moved' },
  landing: { at: 'landing.json', version: 2, schema: { commit: 'string' }, kept: 'until the branch has moved' },
  boardCommit: {
    at: 'board-commit.json',
    version: 2,
    schema: { commit: 'string' },
    kept: 'until the branch has moved',
  },
  branchMove: { at: 'branch-move.json', version: 2, schema: { commit: 'string' }, kept: 'until the branch has moved' },
  dropping: { at: 'dropping', version: 2, schema: 'string', kept: 'until the change is out' },
  away: {
    at: 'away',
    version: 2,
    schema: { item: 'string', commit: 'string', files: 'object' },
    kept: 'until it is merged',
  },
  homecoming: { at: 'homecoming.json', version: 2, schema: 'string', kept: 'until the files have moved' },
  awayFolder: { at: 'away-folders', version: 2, kept: 'until it is merged' },
  followed: {
    at: 'followed.json',
    version: 2,
    schema: { refs: 'string', marks: 'object' },
    kept: 'until replaced',
    fleeting: true,
  },
  queue: { at: 'queue.json', version: 1, schema: { paused: 'boolean', receipts: 'object' }, kept: 'until replaced' },
  sharing: { at: 'sharing.json', version: 2, schema: { listed: 'object', own: 'object' }, kept: 'until replaced' },

  // Dispatchers and their workers
  dispatcher: {
    at: 'dispatchers',
    version: 2,
    schema: { id: 'string', pid: 'number', kinds: 'object', jobs: 'number', workers: 'object' },
    kept: 'until its runs have ended',
  },
  stopRequest: { at: 'stop-requests', version: 2, schema: 'boolean', kept: 1, fleeting: true },
  summary: { at: 'summary.json', version: 2, schema: { state: 'string', failed: 'object' }, kept: 'until replaced' },
  workerLog: { at: 'workers', version: 1, kept: 30 },
  logOfRun: { at: 'run-logs', version: 2, schema: 'string', kept: 30, fleeting: true },

  // The person's
  home: { at: 'home.json', version: 2, schema: 'string', kept: 'until replaced' },
  window: { at: 'windows', version: 2, schema: 'boolean', kept: 30 },
  draft: { at: 'drafts', version: 1, schema: { answers: 'object' }, kept: 365 },
  readPlan: {
    at: 'read-plans',
    version: 2,
    schema: { decision: 'string', texts: 'object', seal: 'object' },
    kept: 365,
  },
  writing: { at: 'writing', version: 2, schema: { description: 'string' }, kept: 365 },
  pasted: { at: 'pasted', version: 2, kept: 365 },
  unsent: { at: 'unsent-comments', version: 2, schema: { item: 'string', comments: 'object' }, kept: 365 },
  memory: { at: 'memory', version: 2, kept: 'until a later log replaces it' },
  branches: {
    at: 'branches.json',
    version: 2,
    schema: { mark: 'object', here: 'object', tips: 'object', finishes: 'object' },
    kept: 'until replaced',
  },
  trustedKeys: { at: 'trusted-keys.json', version: 1, schema: 'object', kept: 'until replaced' },
  retirement: { at: 'retirements', version: 2, kept: 'until the clone is deleted' },
  guardPause: { at: 'guard-paused.json', version: 1, schema: 'number', kept: 'until replaced' },

  // The guard's
  stray: { at: 'strays', version: 2, schema: { id: 'string', changes: 'object' }, kept: 'until it is settled' },
  journal: { at: 'journal', version: 2, kept: 30 },
  copy: { at: 'copies', version: 2, kept: 30 },
  spelling: { at: 'line-ends', version: 2, kept: 30 },
  chat: { at: 'guard/chats', version: 1, schema: { implemented: 'object' }, kept: 90 },
  owner: { at: 'guard/owners', version: 1, schema: 'string', kept: 2 },
  claim: { at: 'guard/claims', version: 1, schema: { chat: 'string', at: 'number' }, kept: 2 },
  baseline: { at: 'guard/baselines', version: 2, schema: { chat: 'string', calls: 'object' }, kept: 2 },
  notice: { at: 'guard/notices', version: 1, schema: 'object', kept: 7 },
  subagentStart: { at: 'guard/starts', version: 1, schema: { chat: 'string', prompt: 'string' }, kept: 2 },
  parent: { at: 'guard/parents', version: 1, schema: 'string', kept: 7 },
  verdict: { at: 'guard/verdicts', version: 1, schema: { call: 'string' }, kept: 1, fleeting: true },
  standing: { at: 'guard/standings', version: 2, schema: { key: 'string' }, kept: 2, fleeting: true },
  sighting: { at: 'guard/hosts', version: 1, schema: { at: 'number' }, kept: 'until replaced', fleeting: true },

  // Caches and plumbing
  index: { at: 'cache', version: 1, kept: 'until two newer ones are made' },
  committed: { at: 'committed', version: 2, schema: { names: 'object', marked: 'object' }, kept: 7, fleeting: true },
  hashes: { at: 'hashes', version: 3, schema: 'object', kept: 7, fleeting: true },
  merges: { at: 'merges.json', version: 2, schema: 'object', kept: 'until replaced', fleeting: true },
  scratch: { at: 'scratch', version: 1, kept: 1 },
  lock: { at: 'locks', version: 1, kept: 'until its owner has ended' },
  log: { at: 'log', version: 1, kept: 'until it is full twice' },
  pruned: { at: 'pruned.json', version: 2, schema: 'number', kept: 'until replaced', fleeting: true },
} as const satisfies Record<string, Kind>;

export type LocalKind = keyof typeof LOCAL_STATE;

export const DAY_MS = 24 * 60 * 60_000;

export function localPath({ localDir }: Local, kind: LocalKind, ...inside: string[]): string {
  const { at, version } = LOCAL_STATE[kind];
  return path.join(localDir, version === 1 ? at : at.replace(/(\.json)?$/, `.v${version}$1`), ...inside);
}

function fits(value: unknown, schema: Kind['schema']): boolean {
  if (value === null || value === undefined) return false;
  if (typeof schema !== 'object') return typeof value === schema;
  return Object.entries(schema).every(([field, type]) => fits((value as Record<string, unknown>)[field], type));
}

/** The records of one kind, each under a key. One that does not fit its schema is as good as missing. */
export class Records<Value> {
  constructor(private readonly kind: LocalKind) {}

  file(place: Local, key = ''): string {
    if (LOCAL_STATE[this.kind].at.endsWith('.json')) return localPath(place, this.kind);
    return localPath(place, this.kind, `${encodeURIComponent(key).replace(/[.*]/g, '_').slice(-200)}.json`);
  }

  read(place: Local, key?: string): Value | undefined {
    return this.readFile(this.file(place, key));
  }

  all(place: Local): Value[] {
    const names = namesIn(localPath(place, this.kind)).filter((name) => name.endsWith('.json'));
    return names.map((name) => this.readFile(localPath(place, this.kind, name))).filter((value) => value !== undefined);
  }

  write(place: Local, value: Value, key?: string): void {
    writeWhole(this.file(place, key), JSON.stringify(value), { durable: !('fleeting' in LOCAL_STATE[this.kind]) });
  }

  remove(place: Local, key?: string): void {
    fs.rmSync(this.file(place, key), { force: true });
  }

  readFile(file: string): Value | undefined {
    const value = readRecord<Value>(file);
    return fits(value, (LOCAL_STATE[this.kind] as Kind).schema) ? value : undefined;
  }
}

/** How many records of ended runs the last pruning left. */
export const pruned = new Records<number>('pruned');

export function isPruningDue(place: Local): boolean {
  return modifiedMs(pruned.file(place)) <= Date.now() - DAY_MS;
}

export function entriesOf(place: Local, kind: LocalKind): string[] {
  return namesIn(localPath(place, kind)).map((name) => localPath(place, kind, name));
}

/** Removes every entry that is past its days, but for the files in `needed`. */
export function removeExpired(place: Local, needed: ReadonlySet<string>): void {
  for (const [kind, { kept }] of Object.entries(LOCAL_STATE) as [LocalKind, Kind][]) {
    if (typeof kept !== 'number') continue;
    for (const file of entriesOf(place, kind)) {
      const expired = modifiedMs(file) < Date.now() - kept * DAY_MS;
      if (expired && !needed.has(file)) fs.rmSync(file, { force: true, recursive: true });
    }
  }
}
