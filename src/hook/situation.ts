// Where a chat stands on one board.
import { statSync } from 'node:fs';
import { join } from 'node:path';
import type { GuardedRun, Situation } from '../core/guard/situation';
import { chatFile, chatOfRun, readChat } from '../store/chats';
import { logError } from '../store/error-log';
import { readRecord, writeWhole } from '../store/files';
import { guardPausedUntil } from '../store/guard-pause';
import { endedLease, type Lease, leasesIn, liveLease } from '../store/leases';
import { branchOf, type Place } from '../store/place';
import { readStrays } from '../store/strays';
import type { Standing } from './lazy/board';
import { orNothing } from '../store/real-path';

export type ChatSituation = Situation & Standing;

const CLOSED: Standing = { requireClaim: true, protectedGlobs: ['**'], resultGlobs: [] };

function stampOf(file: string): string {
  const stat = orNothing(() => statSync(file, { bigint: true, throwIfNoEntry: false }));
  return stat ? [stat.size, stat.mtimeNs, stat.ctimeNs, stat.ino].join() : '';
}

/** Read again only when one of the files that it follows from has changed. */
async function standingOf(place: Place, lease: Lease | undefined): Promise<Standing> {
  const ofItem = lease ? ['log.jsonl', 'item.md'].map((name) => join('items', lease.item, name)) : [];
  const files = ['config.yml', 'people', ...ofItem].map((name) => join(place.boardDir, name));
  const stamps = [...files, join(place.localDir, 'trusted-keys.json')].map(stampOf);
  const key = [...stamps, lease && branchOf(lease.tree), lease?.for, JSON.stringify(lease?.contract?.scope)].join(' ');
  const file = chatFile(place, 'standings', lease?.run ?? 'no-run');
  const cached = readRecord<{ key: string; standing: Standing }>(file);
  if (cached?.key === key) return cached.standing;
  const standing = (await import('./lazy/board')).readStanding(place, lease);
  try {
    writeWhole(file, JSON.stringify({ key, standing }), { durable: false });
  } catch (error) {
    logError(place, 'guard', error);
  }
  return standing;
}

function guardedRun(place: Place, lease: Lease, { suspended }: Standing): GuardedRun {
  const { scope = [], tests = [] } = lease.contract ?? {};
  return {
    id: lease.run,
    item: lease.item,
    kind: lease.for,
    scope,
    testGlobs: tests === 'inline' ? [] : tests,
    testsOnly: lease.testsOnly,
    suspended: suspended ?? (lease.tree === place.tree ? undefined : `It was claimed in the worktree ${lease.tree}.`),
  };
}

function runElsewhere(place: Place): Situation['runElsewhere'] {
  const lease = leasesIn(place, 'live').find((live) => live.for === 'implement' && live.tree === place.tree);
  return lease && { id: lease.run, item: lease.item };
}

/** Without `mayWrite`, it reads neither the settings nor the log, and opens nothing. */
export async function situationOf(place: Place, chat: string, mayWrite: boolean): Promise<ChatSituation> {
  const { run } = readChat(place, chat);
  // Another chat may have taken it up.
  const lease = run && chatOfRun(place, run) === chat ? liveLease(place, run) : undefined;
  const ended = run && !lease ? endedLease(place, run) : undefined;
  const standing = mayWrite ? await standingOf(place, lease) : CLOSED;
  const strays = mayWrite ? readStrays(place).filter(({ tree }) => tree === place.tree) : [];
  const strayed = strays.flatMap(({ changes }) => changes.map(({ path }) => path));
  return {
    ...standing,
    // Settings that a command has written do not lift the need for a claim.
    requireClaim: standing.requireClaim || strayed.includes('.gateboard/config.yml'),
    strayed,
    run: lease && !standing.ended ? guardedRun(place, lease, standing) : undefined,
    stillPlanning: ended?.for === 'plan' && ended.outcome === 'blocked',
    runElsewhere: mayWrite && !lease ? runElsewhere(place) : undefined,
    paused: guardPausedUntil(place) !== undefined,
  };
}
