// Looks at the files before and after a chat's commands: to keep its run's change apart, and to see what it may not change.
import type { Snapshot } from '../../core/changes';
import { listOf } from '../../core/text';
import { takeSnapshot } from '../../git/snapshot';
import type { HookCall } from '../../hosts/payload';
import { saveChange } from '../../runs/change/saving';
import { noteTrouble } from '../../runs/change/work';
import { type Baseline, readBaseline, saveBaseline, type WatchedCall } from '../../store/baselines';
import { logError } from '../../store/error-log';
import { liveLease, touchLease } from '../../store/leases';
import { withChangesLock } from '../../store/lock';
import { atHome, isPooled, type Place } from '../../store/place';
import type { Comparison } from '../detection/blame';
import { readSwitches, restoreSwitches } from '../detection/switches';
import { addNotices } from '../notices';
import { type ChatSituation, situationOf } from '../situation';

/** A call whose end no hook saw was declined, has failed, or runs beside the chat's next calls. */
const UNANSWERED_MS = 2 * 60_000;
const LINGERING_MS = 60 * 60_000;

/** The tool had answered by the time that its host started this process. */
function withEnd(calls: readonly WatchedCall[], { before, id, lingers }: HookCall): WatchedCall[] {
  const ended = (one: WatchedCall): WatchedCall =>
    one.lingers || lingers ? { ...one, at: Date.now(), lingers: true } : { ...one, endedAt: performance.timeOrigin };
  return calls.map((one) => (!before && one.id === id ? ended(one) : one));
}

function isStillWatched({ at, endedAt, lingers }: WatchedCall): boolean {
  return endedAt === undefined && Date.now() - at < (lingers ? LINGERING_MS : UNANSWERED_MS);
}

/** Trouble in reading the files is that run's alone, and stops no command. */
async function codeNow(place: Place, { run }: ChatSituation): Promise<Snapshot | undefined> {
  if (isPooled(place.worktree) || (run?.kind === 'implement' && run.apart)) return undefined;
  const lease = run?.kind === 'implement' && !run.elsewhere ? liveLease(place, run.id) : undefined;
  try {
    return (lease && (await saveChange(place, lease)).live?.seen) ?? (await takeSnapshot(place));
  } catch (error) {
    if (!lease) throw error;
    noteTrouble(place, lease.item, 'save', error);
    return undefined;
  }
}

async function compare(place: Place, comparison: Comparison): Promise<string[]> {
  const { earlier, later } = comparison;
  if (earlier.board?.tree === later.board?.tree && earlier.code?.tree === later.code?.tree) return [];
  return (await import('../lazy/strays')).findStrays(place, comparison);
}

/** Settles what has happened since the chat's baseline, and takes the next. Gives what the chat must be told. */
export function watch(place: Place, call: HookCall, starting?: Omit<WatchedCall, 'at'>): Promise<string[]> {
  // Under the lock the hooks of two calls take turns.
  return withChangesLock(place, async () => {
    const { chat } = call;
    const stored = readBaseline(place, chat);
    if (!stored && !starting) return [];
    const earlier = stored && { ...stored, calls: withEnd(stored.calls, call) };
    const switches = earlier ? restoreSwitches(place, earlier) : [];
    if (earlier) saveBaseline(place, earlier);
    const situation = await situationOf(place, chat, true);
    if (situation.run) touchLease(place, situation.run.id);
    const now = { chat, worktree: place.worktree, at: Date.now(), switches: readSwitches(place), situation };
    const [board, code] = await Promise.all([takeSnapshot(atHome(place), 'board'), codeNow(place, situation)]);
    const later: Baseline = {
      ...now,
      board,
      code,
      calls: earlier?.calls.filter(isStillWatched) ?? [],
      unseen: Boolean(starting),
    };
    // A baseline that cannot be compared must not fail this call, nor every later one.
    const notices: string[] = earlier
      ? await compare(place, { earlier, later, ended: !call.before }).catch(
          (error: unknown) => (logError(place, 'guard', error), []),
        )
      : [];
    if (switches.length > 0)
      notices.push(`A command changed the guard's own ${listOf(switches)}, and that has been undone.`);
    addNotices(place, chat, notices);
    saveBaseline(place, { ...later, calls: [...later.calls, ...(starting ? [{ ...starting, at: Date.now() }] : [])] });
    return notices;
  });
}
