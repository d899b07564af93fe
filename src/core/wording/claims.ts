// English: only an agent claims. This is why an item cannot be claimed.
import type { Elsewhere } from '../elsewhere';
import { howToTakeUp } from '../guard/denials';
import type { RunKind, Status } from '../states';
import { listOf } from '../text';
import type { Wording, Words } from './words';

const STOP = 'Stop here and tell the person.';

const ITEM_FOR: Record<RunKind, string> = {
  plan: 'an accepted item',
  implement: 'a planned item',
  verify: 'a reported item',
};

function nextFrom(status: Status): string {
  if (status === 'submitted') return `Only the person can accept it, on the board. ${STOP}`;
  if (status === 'accepted') return 'Only the person can approve it. You may plan it: gateboard_claim with for "plan".';
  return 'Call gateboard_claim without an id to get the next ready item.';
}

export const CLAIMS = {
  changedSinceApproval: ({ item, changed }: { item: string; changed: readonly string[] }) => ({
    code: 'changed-since-approval',
    message: `${item} has changed since approval: ${listOf(changed)}.`,
    next: 'The person must approve it again. Stop here and tell them.',
  }),
  anotherChatsRun: ({ run }: { run: string }) => ({
    code: 'claimed',
    message: `Another chat is still at work on ${run}.`,
    next: 'Leave it to that chat. If it was this one, call again when its tests or its last command have ended.',
  }),
  workersRun: ({ run }: { run: string }) => ({
    code: 'claimed',
    message: `${run} belongs to a worker of \`gateboard run\`.`,
    next: 'Leave it to that worker.',
  }),
  wrongStatus: ({ status, runKind }: { status: Status; runKind: RunKind }) => ({
    code: 'wrong-status',
    message: `This item is ${status}, and a run to ${runKind} needs ${ITEM_FOR[runKind]}.`,
    next: nextFrom(status),
  }),
  holdCancelled: () => ({
    code: 'waiting-on-you',
    message: 'Its hold was cancelled: the person must send it back or drop it.',
    next: STOP,
  }),
  stoppedByPerson: ({ item }: { item: string }) => ({
    code: 'waiting-on-you',
    message: `The person stopped the last run on ${item}, and it waits for their next decision.`,
    next: 'End your turn, and take no other item in its place. Only the person can put it back in the queue.',
  }),
  alreadyClaimed: ({ agent }: { agent: string }) => ({
    code: 'claimed',
    message: `${agent} has already claimed this item.`,
    next: 'Take another item. If that run is abandoned, the person can stop it on the board.',
  }),
  finishedElsewhere: ({ item, elsewhere: { state, branch, gone } }: { item: string; elsewhere: Elsewhere }) => ({
    code: 'elsewhere',
    message: `${item} ${gone ? 'was' : 'is already'} ${state} on ${branch}${gone ? ', which is gone or no longer holds that' : ''}.`,
    next: 'Take another item. If that work is abandoned, the person can give the item to an agent again, on its card.',
  }),
  notApproved: () => ({
    code: 'not-approved',
    message: 'This item has no approved contract.',
    next: `The person must approve it. ${STOP}`,
  }),
  ownRunInTheWay: ({ refusal, run }: { refusal: Words; run: string }) => ({
    code: refusal.code,
    message: refusal.message,
    next: `${refusal.next} ${howToTakeUp(run)}`,
  }),
} satisfies Wording;
