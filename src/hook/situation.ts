// Where a chat stands on one board.
import { join } from 'node:path';
import type { GuardedRun, Situation } from '../core/guard/situation';
import { orNothing } from '../core/or-nothing';
import { chatOfRun, readChat } from '../store/chats';
import { logError } from '../store/error-log';
import { stamp, statIfPresent } from '../store/files';
import { Records } from '../store/local-state';
import { trustList } from '../store/people';
import { branchOf } from '../store/worktrees';
import { guardPausedUntil } from '../store/guard-pause';
import { endedLease, implementerIn, type Lease, liveLease } from '../store/leases';
import { inWorktree, type Place } from '../store/place';
import { readStrays } from '../store/strays';
import type { Standing } from './lazy/board';

export type ChatSituation = Situation & Standing;

const CLOSED: Standing = { requireClaim: true, protectedGlobs: ['**'], resultGlobs: [] };

const standings = new Records<{ key: string; standing: Standing }>('standing');

/** Read again only when one of the files that it follows from has changed. */
async function standingOf(place: Place, lease: Lease | undefined): Promise<Standing> {
  const ofItem = lease ? ['log.jsonl', 'item.md'].map((name) => join('items', lease.item, name)) : [];
  const files = ['config.yml', 'people', ...ofItem].map((name) => join(place.boardDir, name));
  const stamps = [...files, trustList.file(place)].map((file) => stamp(orNothing(() => statIfPresent(file))));
  const workDir = lease && inWorktree(place, lease.worktree)?.workDir;
  const key = [
    ...stamps,
    workDir && `on ${branchOf(workDir)}`,
    lease?.for,
    JSON.stringify(lease?.contract?.scope),
  ].join(' ');
  const cached = standings.read(place, lease?.run ?? 'no-run');
  if (cached?.key === key) return cached.standing;
  const standing = (await import('./lazy/board')).readStanding(place, lease);
  try {
    standings.write(place, { key, standing }, lease?.run ?? 'no-run');
  } catch (error) {
    logError(place, 'guard', error);
  }
  return standing;
}

function guardedRun(place: Place, lease: Lease, { suspended }: Standing): GuardedRun {
  const { scope = [], tests = [], alwaysInScope = [] } = lease.contract ?? {};
  return {
    id: lease.run,
    item: lease.item,
    kind: lease.for,
    scope,
    testGlobs: tests === 'inline' ? [] : [...tests, ...alwaysInScope],
    testsOnly: lease.testsOnly,
    startedAt: Date.parse(lease.startedAt),
    apart: lease.apart,
    elsewhere: lease.worktree === place.worktree ? undefined : inWorktree(place, lease.worktree)?.workDir,
    suspended,
  };
}

function runElsewhere(place: Place): Situation['runElsewhere'] {
  const lease = implementerIn(place, place.worktree);
  return lease && { id: lease.run, item: lease.item };
}

export function leaseOfChat(place: Place, chat: string): Lease | undefined {
  const { run } = readChat(place, chat);
  // Another chat may have taken it up.
  return run && chatOfRun(place, run) === chat ? liveLease(place, run) : undefined;
}

/** Without `mayWrite`, it reads neither the settings nor the log, and opens nothing. */
export async function situationOf(place: Place, chat: string, mayWrite: boolean): Promise<ChatSituation> {
  const { run } = readChat(place, chat);
  const lease = leaseOfChat(place, chat);
  const ended = run && !lease ? endedLease(place, run) : undefined;
  const standing = mayWrite ? await standingOf(place, lease) : CLOSED;
  const strays = mayWrite
    ? readStrays(place).filter(({ worktree, unsure }) => worktree === place.worktree && !unsure)
    : [];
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
