// The messages between the extension host and the webview. The host checks every request against this schema.
import * as z from 'zod';
import type { Card } from './card';
import { TDD_MODES } from './log/events';
import type { QueueOutlook } from './outlook';
import { PRIORITIES } from './priorities';
import { answerSchema, noteSchema } from './questions';
import type { RefusalJson } from './refusal';
import { STATUSES } from './states';
import type { Status } from './states';
import { type Beneath, type BoardStatus, DIFF_KINDS, type Flow, type GuardState, type ItemDetail } from './views';
import type { Code } from './wording/codes';

const name = z.string().min(1).max(1000);
const names = z.array(name).max(1000);
const status = z.enum(STATUSES);
/** What stops a landing until the person has seen it: no report or an open question, their own lines, checks that say nothing. */
export const DOUBTS = ['unreported', 'mixed', 'unproven'] as const;
export type Doubt = (typeof DOUBTS)[number];

const lane = z.enum(['needs-you', ...STATUSES]);
const index = z.number().int().min(0);
const item = { id: name };
/** A decision carries the version of the card that the person saw. */
const seen = { id: name, version: name };
const paths = z.array(name).min(1).max(1000);
/** `anyway`: the doubts that the person has been shown. */
const wishes = { anyway: z.array(z.enum(DOUBTS)).optional(), message: noteSchema.optional() };
const draft = { answers: z.array(answerSchema).max(8), reason: noteSchema };

function request<Type extends string, Shape extends z.ZodRawShape>(
  type: Type,
  shape: Shape,
): z.ZodObject<{ type: z.ZodLiteral<Type> } & Shape, z.core.$strict> {
  return z.strictObject({ type: z.literal(type), ...shape });
}

const filterSchema = z.strictObject({
  query: z.string().max(1000).optional(),
  status: status.optional(),
  type: z.enum(['requirement', 'bug']).optional(),
  label: name.optional(),
  priority: z.enum(PRIORITIES).optional(),
});

const requestSchema = z.discriminatedUnion('type', [
  // What to show
  request('ready', {}),
  /** The stretch of each lane that is in view. A lane that is left out sends only its total. */
  request('watch', {
    filter: filterSchema,
    lanes: z.partialRecord(lane, z.strictObject({ start: index, count: index.max(300) })),
  }),
  /** Whose details to send, and keep sending as they change. */
  request('select', { id: name.optional() }),
  request('flow', {}),
  /** Where a card is in a lane, when a move has taken it out of view. */
  request('locate', { ...item, lane }),

  // Decisions
  request('move', {
    cards: z.array(z.strictObject(seen)).min(1).max(1000),
    to: status,
    gesture: z.enum(['drag', 'menu']),
    note: noteSchema.optional(),
    /** The person has been told that there is no report, or an open question. */
    anyway: z.boolean().optional(),
  }),
  /** `head` names the change that the person saw. */
  request('done', { ...seen, head: name.optional(), commit: z.boolean(), ...wishes }),
  request('undo', {}),
  request('approve', { ...seen, start: z.boolean(), tdd: z.enum(TDD_MODES).optional() }),
  request('revise', { ...seen, note: noteSchema }),
  request('answer', { ...seen, hold: name, ...draft, allow: z.boolean() }),
  request('cancelHold', { ...seen, hold: name, reason: noteSchema }),
  request('settle', { ...seen, keep: name }),
  request('stop', { ...item, run: name }),
  request('requeue', seen),
  request('proposal', { ...seen, confirm: z.boolean() }),
  /** Every proposal on the board. The host lists them in a dialog first. */
  request('allProposals', { confirm: z.boolean() }),
  request('removedHistory', { ...item, restore: z.boolean() }),
  request('stray', { stray: name, choice: z.enum(['revert', 'accept', 'mine']) }),
  request('trustKey', { key: name }),

  // Edits and chores
  request('saveDraft', { ...item, hold: name, ...draft }),
  request('edit', {
    ...item,
    title: z.string().max(5000).optional(),
    priority: z.enum(PRIORITIES).nullable().optional(),
    labels: names.optional(),
    dependsOn: names.optional(),
  }),
  /** Puts a card before another of its lane, or last. */
  request('rank', { ...item, before: name.optional() }),
  request('change', { ...item, action: z.enum(['set-aside', 'bring-back', 'leave', 'discard']) }),
  request('takeIn', { ...item, paths }),
  request('leaveOut', { ...item, paths }),
  request('branch', { ...item, ...wishes }),
  request('tryIt', { ...item, window: z.boolean() }),
  request('removeFreeTrees', {}),
  request('retest', item),
  request('prove', item),
  request('cancelTests', item),
  request('commit', { ...item, ...wishes }),
  request('pauseQueue', { paused: z.boolean() }),
  request('stopQueue', { dispatcher: name }),
  /** For a worker that has no run to stop. */
  request('endWorker', { mark: name }),
  request('dismissSummary', {}),

  // The editor
  request('openFile', {
    ...item,
    file: z.enum(['item.md', 'plan.md', 'test-cases.md', 'progress.md', 'decisions.md', 'log.jsonl']),
    line: index.optional(),
  }),
  /** `line` is of the changed version, from 1. */
  request('openDiff', {
    ...item,
    path: name,
    of: z.enum(DIFF_KINDS),
    line: index.min(1).optional(),
  }),
  request('openStrayDiff', { stray: name, path: name }),
  request('workerOutput', { log: z.string().max(4000).endsWith('.log') }),
  /** A link in an item's Markdown. The host opens web addresses, item ids and files of the project, and nothing else. */
  request('openLink', { ...item, href: z.string().max(4000) }),
  request('chat', { ...item, for: z.enum(['plan', 'implement', 'verify']), apart: z.boolean().optional() }),
  request('command', {
    command: z.enum([
      'newRequirement',
      'newBug',
      'quickChange',
      'runQueue',
      'import',
      'openConfig',
      'connect',
      'allowUnguarded',
      'resumeGuard',
    ]),
  }),
]);

export const envelopeSchema = z.strictObject({ ticket: index, request: requestSchema });

export type Request = z.infer<typeof requestSchema>;
export type Envelope = z.infer<typeof envelopeSchema>;
export type Filter = z.infer<typeof filterSchema>;
export type Lane = 'needs-you' | Status;

/** A card with what only the whole board can tell. */
export interface ShownCard extends Card {
  /** The dependencies that keep it from starting. */
  waitsOn: string[];
  standsOn: Beneath[];
  change?: ChangeMark;
}

/** What a card says of its change without being opened. */
export type ChangeMark = { kind: 'set-aside' } | { kind: 'cannot-land'; code: Code; message: string };

export interface BoardHeader extends BoardStatus {
  outlook: QueueOutlook;
  /** The board's folder name. */
  name: string;
  /** Why nothing can be changed: an untrusted workspace, or a newer format. */
  readOnly?: string;
  /** While the index is first built. */
  indexing?: { done: number; total: number };
  labels: string[];
  proposals: number;
  /** Every item that stands on another, in view or not. */
  stacked: Pick<ShownCard, 'id' | 'standsOn'>[];
  agents: GuardState[];
  /** The person lets Copilot claim when no hook sees it. */
  allowsUnguarded: boolean;
  /** What Undo would take back. */
  undo?: string;
}

export type HostMessage =
  | { type: 'header'; header: BoardHeader }
  /** `cards` holds only those in view that the page lacks or that changed. The page forgets a card that no lane lists. */
  | { type: 'lanes'; lanes: Record<Lane, { total: number; start: number; ids: string[] }>; cards: ShownCard[] }
  /** `images` has the address of each image in the item's folder, by its path there. No detail means that the item is gone. */
  | { type: 'detail'; id: string; detail?: ItemDetail; images: Record<string, string> }
  | { type: 'located'; id: string; index: number }
  | { type: 'flow'; flow: Flow }
  /** A command wants the page to show an item, or the flow view. */
  | { type: 'reveal'; id: string; sheet?: 'approval' | 'review' | 'hold' }
  | { type: 'revealFlow' }
  /** Every request is answered once. */
  | { type: 'done'; ticket: number; error?: RefusalJson };
