// Ties a chat to the run that its claim started. The reply is the best proof, but a pipe can hide it, and VS Code does
// not wait for the hook that carries it. So a claim is noted before it runs, and only a run that fits the note counts.
import type { BoardCall } from '../core/guard/action';
import { matchIds } from '../core/ids';
import { bindChat, chatOfRun, CLAIM_LASTS_MS, pendingClaims } from '../store/chats';
import type { PendingClaim } from '../store/chats';
import { type Lease, leasesIn } from '../store/leases';
import type { Place } from '../store/place';
import type { HookCall } from '../hosts/payload';

const REPLY_PATIENCE_MS = 3000;
const POLL_MS = 25;
const GRANTED = /\b(RUN-\w{6})(?:: (?:plan|implement|verify) |",\s*"id")/g;

function savePendingClaim(place: Place, claim: PendingClaim): void {
  pendingClaims.write(place, claim, claim.chat);
}

/** `worktree` is the one that the chat is in. */
export function noteClaim(place: Place, call: HookCall, claim: BoardCall, worktree?: string): void {
  const { id, for: kind, run } = claim;
  savePendingClaim(place, {
    chat: call.chat,
    call: call.id,
    at: Date.now(),
    id,
    for: kind,
    run,
    worktree,
    lingers: call.lingers,
  });
}

function claimedAt({ startedAt, takenUpAt }: Lease): number {
  return Date.parse(takenUpAt ?? startedAt);
}

function fits(claim: PendingClaim, lease: Lease): boolean {
  if (claim.run) return claim.run === lease.run && claimedAt(lease) >= claim.at;
  if (Date.parse(lease.startedAt) < claim.at || (claim.for && claim.for !== lease.for)) return false;
  return !claim.id || matchIds(claim.id, [lease.item]).length > 0;
}

function inTime({ at, over, lingers }: PendingClaim, lease: Lease): boolean {
  return claimedAt(lease) <= Math.min(at + CLAIM_LASTS_MS, (!lingers && over) || Infinity);
}

function candidates(place: Place, claim: PendingClaim): Lease[] {
  const free = (lease: Lease): boolean => (chatOfRun(place, lease.run) ?? claim.chat) === claim.chat;
  return leasesIn(place, 'live').filter((lease) => fits(claim, lease) && free(lease));
}

/** The run that no other chat's claim can have started, or else the one that the chat knows by name. */
function deduce(place: Place, claim: PendingClaim, named: (run: string) => boolean): Lease | undefined {
  // The rivals are read first: one that has gone by then has left its name on its run.
  const rivals = pendingClaims.all(place).filter(({ chat }) => chat !== claim.chat);
  const possible = candidates(place, claim).filter(
    (lease) => inTime(claim, lease) || (claim.lingers && named(lease.run)),
  );
  const sure = possible.filter((lease) => !rivals.some((rival) => fits(rival, lease) && inTime(rival, lease)));
  const [only, another] = sure.length === 1 ? sure : possible.filter(({ run }) => named(run));
  return another ? undefined : only;
}

export function bindFromReply(place: Place, { chat, id, reply, lingers }: HookCall): void {
  const pending = pendingClaims.read(place, chat);
  if (pending?.call !== id) return;
  const claim = { ...pending, lingers, answered: true, over: Date.now() };
  const granted = [...reply.matchAll(GRANTED)].map(([, run]) => run);
  let lease = candidates(place, claim).find(({ run }) => run === granted[0]);
  if (!lease && pending.refused) return pendingClaims.remove(place, chat);
  lease ??= deduce(place, claim, (run) => reply.includes(run));
  if (lease) bindChat(place, chat, lease);
  else savePendingClaim(place, claim);
}

/** Before a chat's next call is judged. `named` are the runs that this call names. */
export async function settleClaim(place: Place, chat: string, named: readonly string[]): Promise<void> {
  let claim = pendingClaims.read(place, chat);
  const deadline = Date.now() + REPLY_PATIENCE_MS;
  while (claim && !claim.answered && candidates(place, claim).length > 0) {
    if (Date.now() > deadline) {
      claim = { ...claim, answered: true, over: claim.over ?? Date.now() };
      savePendingClaim(place, claim);
    } else {
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
      claim = pendingClaims.read(place, chat);
    }
  }
  if (!claim) return;
  const lease = deduce(place, claim, (run) => named.includes(run));
  if (lease) bindChat(place, chat, lease);
  else if (!claim.over) savePendingClaim(place, { ...claim, over: Date.now() });
}
