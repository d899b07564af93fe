// Why an item cannot be claimed.
import { listOf } from '../text';
import type { Wording } from './words';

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
} satisfies Wording;
