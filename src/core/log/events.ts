// The log's events. docs/format.md describes it, and boards in the wild depend on every name here.
import * as z from 'zod';
import { answerSchema, questionSchema } from '../questions';
import { RUN_KINDS, STATUSES } from '../states';

const text = z.string();
const texts = z.array(text);
const eventId = z.string().regex(/^[0-9a-f]{64}$/);
const run = text;

export const TDD_MODES = ['red-green', 'auto', 'green', 'none'] as const;
export type TddMode = (typeof TDD_MODES)[number];
const tddMode = z.enum(TDD_MODES);

const contractSchema = z.object({
  scope: texts,
  test: text,
  tests: z.union([z.literal('inline'), texts]),
  junit: texts,
  coverage: texts,
  knownFailures: texts,
  tdd: tddMode,
  dependsOn: texts,
  checks: texts.optional(),
  alwaysInScope: texts.optional(),
  digests: z.object({ item: text, plan: text, testCases: text, brackets: text.optional() }),
});

const testedSchema = z.object({
  run,
  /** `failing` is a failure that does not count as red; `void` says nothing about the tests at all. */
  outcome: z.enum(['red', 'green', 'failing', 'void']),
  exitCode: z.number().optional(),
  ms: z.number(),
  tree: text,
  counts: z.object({ passed: z.number(), failed: z.number(), skipped: z.number(), known: z.number() }).optional(),
  /** Of the changed lines that can be run. */
  coverage: z.object({ covered: z.number(), total: z.number() }).optional(),
});

const secretSchema = z.object({ sort: text, path: text, line: z.number(), mark: text });
const originSchema = z.object({ kind: z.enum(['item', 'commit', 'unknown']), value: text });
const verdictSchema = z.object({ criterion: text, verdict: z.enum(['pass', 'fail', 'unsure']), why: text });

/** `base` and `head` are git trees. `patch` names their difference wherever it is applied. */
const changeSchema = z.object({ base: text, head: text, patch: text });

const confirmedSchema = z.object({
  change: changeSchema,
  /** The files of `patch`. */
  files: texts.optional(),
  /** For each of them, its mode and blob before and after. */
  versions: z.array(z.tuple([text, text])).optional(),
  /** Those of them that the person has confirmed although they are outside the scope. */
  beyond: texts.optional(),
});

const lineNumber = z.number().int().min(1);

export const commentSchema = z.object({
  id: text,
  path: text,
  /** `old` is the left side of a diff. */
  side: z.enum(['old', 'new']),
  /** Both count from 1, in `blob`. */
  line: lineNumber,
  endLine: lineNumber,
  /** Git's name for the version of the file that the comment was written on. */
  blob: text,
  /** For the old side: the version that stood on the right. Missing for a deleted file. */
  against: text.optional(),
  quote: text,
  text: text,
});

/** What only a person can say. Each needs a seal. */
const decisionData = {
  moved: z.object({
    to: z.enum(STATUSES),
    note: text.optional(),
    ...confirmedSchema.partial().shape,
    comments: z.array(commentSchema).optional(),
    /** The change that the person reviewed and sent back. */
    reviewed: changeSchema.omit({ patch: true }).optional(),
  }),
  approved: z.object({ contract: contractSchema }),
  revised: z.object({ note: text }),
  answered: z.object({
    hold: eventId,
    answers: z.array(answerSchema),
    reason: text,
    paths: texts,
    tdd: tddMode.optional(),
    /** The marks of the hold's secrets. */
    secrets: texts.optional(),
  }),
  cancelled: z.object({ hold: eventId, reason: text }),
  stopped: z.object({ run }),
  requeued: z.object({ run }),
  /** `events` are reports and confirmations on other branches, which no longer keep agents from the item. */
  disregarded: z.object({ events: z.array(eventId), branch: text }),
  settled: z.object({ keep: eventId }),
  undone: z.object({ decision: eventId }),
  /** A done item was committed later, and the commit differs from the change that its done names. */
  landed: confirmedSchema,
  /** `run` made the report that counts, and `over` those that were passed over. */
  chosen: z.object({ run, over: texts }),
};

export const eventData = {
  ...decisionData,
  created: z.object({ item: text, nonce: text }),
  claimed: z.object({ run, for: z.enum(RUN_KINDS) }),
  tested: testedSchema,
  held: z.object({
    run,
    reason: text,
    questions: z.array(questionSchema),
    paths: texts,
    tdd: tddMode.optional(),
    secrets: z.array(secretSchema).optional(),
  }),
  reported: z.object({
    run,
    summary: text,
    files: texts.optional(),
    /** For each criterion in order, the names of its tests. */
    covers: z.array(texts).optional(),
    /** Why no test failed first. */
    skippedRed: text.optional(),
    change: changeSchema.optional(),
    origin: originSchema.optional(),
    verdicts: z.array(verdictSchema).optional(),
    /** `comment` is the id of one of the person's comments. */
    replies: z.array(z.object({ comment: text, text })).optional(),
  }),
  released: z.object({ run, reason: text }),
  /** The board takes a report back, since its change no longer lands. */
  withdrawn: z.object({ reason: text }),
  /** A dispatched worker ended without ever claiming. */
  missed: z.object({ for: z.enum(RUN_KINDS), reason: text }),
};

export const sealSchema = z.object({ key: text, signature: text });

export const envelopeSchema = z.object({
  parents: z.array(eventId),
  at: z.iso.datetime({ offset: true }),
  actor: z.object({ kind: z.enum(['person', 'agent']), name: text }),
});

export type EventType = keyof typeof eventData;
export type DataOf<Type extends EventType> = z.infer<(typeof eventData)[Type]>;
export type Statement = { [Type in EventType]: { type: Type; data: DataOf<Type> } }[EventType];
export type Decision = Extract<Statement, { type: keyof typeof decisionData }>;
export type AgentStatement = Exclude<Statement, Decision | { type: 'created' }>;
export type BoardEvent = Statement & z.infer<typeof envelopeSchema>;
export type Actor = BoardEvent['actor'];
export type Seal = z.infer<typeof sealSchema>;
export type Contract = z.infer<typeof contractSchema>;
export type Tested = z.infer<typeof testedSchema>;
export type Confirmed = z.infer<typeof confirmedSchema>;
export type Origin = z.infer<typeof originSchema>;
export type Verdict = z.infer<typeof verdictSchema>;

/** An event as a log holds it. Repeated lines are one entry, with every seal that they carry. */
export type LoggedEvent = (Statement | Aside) &
  z.infer<typeof envelopeSchema> & { id: string; seals: Seal[]; line: number };

/** An event of a later Gateboard that says it may be ignored. It keeps its place among the others, and does nothing. */
export interface Aside {
  type: 'aside';
  data: Record<never, never>;
}

/** What an event may require its reader to understand, and how to tell that it does. */
const FEATURES: Record<string, (statement: Statement) => unknown> = {
  requeued: ({ type }) => type === 'requeued',
  disregarded: ({ type }) => type === 'disregarded',
  checks: ({ type, data }) => type === 'approved' && data.contract.checks?.length,
  'tdd-auto': ({ type, data }) => type === 'approved' && data.contract.tdd === 'auto',
  withdrawn: ({ type }) => type === 'withdrawn',
  landed: ({ type }) => type === 'landed',
  chosen: ({ type }) => type === 'chosen',
  comments: ({ type, data }) => type === 'moved' && data.comments?.length,
  'granted-tdd': ({ type, data }) => type === 'answered' && data.tdd,
  'always-in-scope': ({ type, data }) => type === 'approved' && data.contract.alwaysInScope?.length,
};

export function featuresOf(statement: Statement): string[] {
  return Object.keys(FEATURES).filter((name) => FEATURES[name]?.(statement));
}

export function isKnownFeature(name: unknown): boolean {
  return typeof name === 'string' && Object.hasOwn(FEATURES, name);
}

export function isDecision<Event extends Statement | Aside>(event: Event): event is Event & Decision {
  return Object.hasOwn(decisionData, event.type);
}

/** The bytes that a seal signs. */
export function sealedMessage(id: string): string {
  return `gateboard/1\n${id}`;
}
