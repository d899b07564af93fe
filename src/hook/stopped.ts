// A chat whose run the person has stopped does nothing more in that turn. Only Copilot tells the hook when the person
// speaks again, so a pause after the denial counts as the turn's end too.
import type { BoardCall } from '../core/guard/action';
import { denials } from '../core/guard/denials';
import type { Denial } from '../core/guard/situation';
import type { HookCall } from '../hosts/payload';
import { chats, readChat } from '../store/chats';
import { guardPausedUntil } from '../store/guard-pause';
import { endedLease, type Lease } from '../store/leases';
import type { Place } from '../store/place';

const TURN_OVER_AFTER_MS = 60_000;

function stoppedRunOf(place: Place, chat: string): Lease | undefined {
  const { run } = readChat(place, chat);
  const lease = run ? endedLease(place, run) : undefined;
  return lease?.stopped ? lease : undefined;
}

/** From then on it is a chat like any other that has no run. */
export function forgetStop(place: Place, chat: string): void {
  if (stoppedRunOf(place, chat)) chats.write(place, { implemented: readChat(place, chat).implemented }, chat);
}

async function mayGoOn(place: Place, chat: string, lease: Lease, calls: readonly BoardCall[]): Promise<boolean> {
  const has = (verb: string): boolean => calls.some((call) => call.verb === verb);
  // A dispatcher shares its chat with the worker that was stopped, and the queue has its own answer for it.
  if (has('batch')) return true;
  const { toldOfStopAt } = readChat(place, chat);
  if (toldOfStopAt && Date.now() - toldOfStopAt > TURN_OVER_AFTER_MS) return true;
  // A chat that is still in the middle of its work is told once, however soon the person has decided again.
  if (!toldOfStopAt && !has('claim')) return false;
  return (await import('./lazy/board')).decidedSinceStop(place, lease);
}

export async function judgeStopped(
  place: Place,
  { chat, action }: HookCall,
  calls: readonly BoardCall[],
): Promise<Denial | undefined> {
  const lease = action.kind === 'read' ? undefined : stoppedRunOf(place, chat);
  if (!lease || guardPausedUntil(place)) return undefined;
  if (await mayGoOn(place, chat, lease, calls)) return void forgetStop(place, chat);
  chats.write(place, { ...readChat(place, chat), toldOfStopAt: Date.now() }, chat);
  return denials.stopped(lease.run, lease.item);
}
