// What the person does on the lanes and the queue.
import * as z from 'zod';
import { noteSchema } from '../questions';
import { index, item, name, request, seen, status } from './parts';

export const BOARD = [
  request('move', {
    cards: z.array(z.strictObject(seen)).min(1).max(100_000),
    to: status,
    gesture: z.enum(['drag', 'menu']),
    note: noteSchema.optional(),
    /** The person has been told that there is no report, or an open question. */
    anyway: z.boolean().optional(),
  }),
  request('undo', { step: index }),
  request('settle', { ...seen, keep: name }),
  request('chooseReport', { ...seen, run: name }),
  request('stop', { ...item, run: name }),
  request('requeue', seen),
  /** `event` is what the card showed of another branch. */
  request('giveAgain', { ...seen, event: name }),
  request('proposal', { ...seen, confirm: z.boolean() }),
  /** Every proposal on the board. The host lists them in a dialog first. */
  request('allProposals', { confirm: z.boolean() }),
  request('removedHistory', { ...item, restore: z.boolean() }),
  request('stray', { stray: name, choice: z.enum(['revert', 'accept', 'mine']) }),
  /** `claim` is the id of the claim that the person saw. The host asks in a dialog first. */
  request('takeOverClaim', { ...item, claim: name }),
  request('letGoOfClaim', item),
  request('trustKey', { key: name }),
  /** Puts a card before another of its lane, or last. */
  request('rank', { ...item, before: name.optional() }),
  request('removeFreeTrees', {}),
  request('pauseQueue', { paused: z.boolean() }),
  request('stopQueue', { dispatcher: name }),
  /** For a worker that has no run to stop. */
  request('endWorker', { mark: name }),
  request('dismissSummary', {}),
  request('openStrayDiff', { stray: name, path: name }),
  request('workerOutput', { log: z.string().max(4000).endsWith('.log') }),
  request('command', {
    command: z.enum([
      'newRequirement',
      'newBug',
      'quickChange',
      'runQueue',
      'import',
      'commitBoard',
      'openConfig',
      'connect',
      'allowUnguarded',
      'resumeGuard',
      'switchBoard',
    ]),
  }),
] as const;
