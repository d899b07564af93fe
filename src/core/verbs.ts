// What the guard must know of Gateboard's own verbs, without loading them. Their definitions are held to it by type.

/** Each tool's inputs that the CLI takes by position, and those that take no value. */
export const TOOL_VERBS = {
  list: { positional: [], switches: ['ready', 'all'] },
  show: { positional: ['id'], switches: [] },
  submit: { positional: ['title'], switches: ['bug'] },
  claim: { positional: ['id'], switches: ['wait', 'apart'] },
  write: { positional: ['run', 'document'], switches: [] },
  test: { positional: ['run'], switches: [] },
  report: { positional: ['run'], switches: [] },
  hold: { positional: ['run'], switches: [] },
  release: { positional: ['run'], switches: [] },
  batch: { positional: [], switches: [] },
} as const;

export type ToolVerb = keyof typeof TOOL_VERBS;

/**
 * The verbs that only the CLI has, and which chats may run each. `connect` writes hook settings, and `hook` would feed
 * the guard a made-up call.
 */
const CLI_VERBS = {
  init: 'writers',
  holds: 'all',
  check: 'all',
  review: 'all',
  doctor: 'writers',
  import: 'writers',
  hook: 'none',
  run: 'writers',
  connect: 'none',
  mcp: 'writers',
} as const satisfies Record<string, 'all' | 'writers' | 'none'>;

export type CliVerb = keyof typeof CLI_VERBS;

export function isToolVerb(verb: string): verb is ToolVerb {
  return Object.hasOwn(TOOL_VERBS, verb);
}

export function whoMayRun(verb: string): (typeof CLI_VERBS)[CliVerb] {
  return Object.hasOwn(CLI_VERBS, verb) ? CLI_VERBS[verb as CliVerb] : 'all';
}
