// Compares the tree around a chat's commands.
import { listOf, preview } from '../../core/text';
import { noteCommand } from '../../store/chats';
import { touchLease } from '../../store/leases';
import { withLock } from '../../store/lock';
import type { Place } from '../../store/place';
import { takeSnapshot } from '../../workspace/snapshot';
import { type Baseline, readBaseline, saveBaseline, type WatchedCall } from '../baselines';
import { type Comparison, strayChanges } from '../detection/blame';
import { pruneDaily } from '../detection/prune';
import { recordStray } from '../detection/record-stray';
import { readSwitches, restoreSwitches } from '../detection/switches';
import { addNotices } from '../notices';
import type { HookCall } from '../../hosts/payload';
import { situationOf } from '../situation';

/** A call whose end no hook saw was declined, has failed, or runs beside the chat's next calls. */
const UNANSWERED_MS = 2 * 60_000;
const LINGERING_MS = 60 * 60_000;

function commandOf({ action, tool }: HookCall): string {
  return preview(('commands' in action && action.commands.map(({ text }) => text).join('; ')) || tool, 500);
}

function stillWatched(calls: readonly WatchedCall[], call: HookCall): WatchedCall[] {
  const at = Date.now();
  const ends = ({ id }: WatchedCall): boolean => !call.before && id === call.id;
  return calls.flatMap((one) => {
    if (ends(one)) return one.lingers || call.lingers ? { ...one, at, lingers: true } : [];
    return at - one.at < (one.lingers ? LINGERING_MS : UNANSWERED_MS) ? one : [];
  });
}

async function baselineNow(place: Place, chat: string): Promise<Omit<Baseline, 'calls' | 'unseen'>> {
  const { tree, root, localDir } = place;
  const [at, records] = [Date.now(), readSwitches(place)];
  const snapshots: Baseline['snapshots'] = {};
  for (const one of new Set([tree, root]))
    snapshots[one] = await takeSnapshot({ tree: one, localDir }, { board: true });
  return { chat, tree, at, snapshots, records, situation: await situationOf(place, chat, true) };
}

async function findStrays(place: Place, comparison: Comparison): Promise<string[]> {
  const { earlier, later } = comparison;
  const item = (earlier.situation.run ?? later.situation.run)?.item;
  const suspects = earlier.calls.filter(({ lingers }, at, all) => lingers || at === all.length - 1);
  const command = [...new Set(suspects.map((call) => call.command).reverse())].slice(0, 3).join(' (or) ');
  const paths: string[] = [];
  for (const tree of Object.keys(later.snapshots)) {
    const changes = await strayChanges(place, comparison, tree);
    paths.push(...recordStray(place, { item, tree, command, changes }).map(({ path }) => path));
  }
  return paths;
}

/** Settles what has happened since the chat's baseline, and takes the next. Gives what the chat must be told. */
export function watch(place: Place, call: HookCall, starts: boolean): Promise<string[]> {
  // Under the lock no write of Gateboard's is half done, and the hooks of two calls take turns.
  return withLock(place, async () => {
    const { chat, id, lingers } = call;
    const earlier = readBaseline(place, chat);
    if (!earlier && !starts) return [];
    const switches = earlier ? restoreSwitches(place, earlier) : [];
    const started = starts ? [{ id, command: commandOf(call), at: Date.now(), lingers }] : [];
    const calls = [...stillWatched(earlier?.calls ?? [], call), ...started];
    const later = { ...(await baselineNow(place, chat)), calls, unseen: starts };
    const run = later.situation.run?.id;
    if (run) {
      noteCommand(place, run, starts && !lingers);
      touchLease(place, run);
    }
    let paths: string[] = [];
    try {
      if (earlier) paths = await findStrays(place, { earlier, later, ended: !call.before });
    } finally {
      // A baseline that cannot be compared must not fail every later call too.
      saveBaseline(place, later);
    }
    const notices = [
      paths.length > 0 &&
        `A command changed files beyond this chat's rights: ${preview(listOf(paths), 600)}. The person sees this under Needs you, and no report is taken until it is undone or accepted. Do not try another way: tell the person, or ask with gateboard_hold.`,
      switches.length > 0 && `A command changed the guard's own ${listOf(switches)}, and that has been undone.`,
    ].filter((notice) => notice !== false);
    addNotices(place, chat, notices);
    pruneDaily(place);
    return notices;
  });
}
