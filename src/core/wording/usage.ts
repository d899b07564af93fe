// English: a command line or a tool call that is wrong is answered in the terminal, or to an agent.
import { RUN_KINDS } from '../states';
import { preview } from '../text';
import type { Wording } from './words';

/** `said` is the schema's own message about the input at `path`. */
type InputFlaw = { path: string; said: string };

export const USAGE = {
  noAgentNamed: ({ agents }: { agents: readonly string[] }) => ({
    code: 'usage',
    message: `Name one agent: ${agents.join(', ')}.`,
    next: 'See `gateboard connect --help`.',
  }),
  importArguments: () => ({
    code: 'usage',
    message: 'Give backlog, beads or atb, and then one path.',
    next: 'See `gateboard import --help`.',
  }),
  unknownVerb: ({ name }: { name: string }) => ({
    code: 'usage',
    message: `"${name}" is not a verb. Accepting, approving, answering and confirming are done by a person, in VS Code.`,
    next: 'See `gateboard --help`.',
  }),
  unknownRunKind: () => ({
    code: 'usage',
    message: `--for takes ${RUN_KINDS.join(', ')}, several of them with commas, or all.`,
    next: 'See `gateboard run --help`.',
  }),
  badJobsFlag: () => ({
    code: 'usage',
    message: '--jobs takes a whole number, 1 or more.',
    next: 'See `gateboard run --help`.',
  }),
  jobsInCheckout: () => ({
    code: 'usage',
    message: 'With --here, only one implementation runs at a time.',
    next: 'Leave out --here, so that each worker gets a tree of its own, or leave out --jobs.',
  }),
  noAgentCommand: () => ({
    code: 'usage',
    message: 'Name an agent with --agent, or give its command after --, as in: gateboard run -- claude -p',
    next: 'See `gateboard run --help`.',
  }),
  flagNotJson: ({ flag, verb }: { flag: string; verb: string }) => ({
    code: 'usage',
    message: `--${flag} is not JSON.`,
    next: `See \`gateboard ${verb} --help\`.`,
  }),
  extraArgument: ({ extra, verb }: { extra: string; verb: string }) => ({
    code: 'usage',
    message: `"${extra}" is one argument too many. Put quotes around text with spaces.`,
    next: `See \`gateboard ${verb} --help\`.`,
  }),
  listBeforeArgument: ({ flag, argument, verb }: { flag: string; argument: string; verb: string }) => ({
    code: 'usage',
    message: `It is not clear which words belong to --${flag}, and which is the ${argument}.`,
    next: `Put the ${argument} first, directly after \`gateboard ${verb}\`.`,
  }),
  badArguments: ({ said, verb }: { said: string; verb: string }) => ({
    code: 'usage',
    message: said,
    next: `See \`gateboard ${verb} --help\`.`,
  }),
  nothingToShow: () => ({
    code: 'usage',
    message: 'Neither an id nor a run was given.',
    next: 'Give the id of an item.',
  }),
  wrongInput: ({ tool, flaws, onlyTooBig }: { tool: string; flaws: readonly InputFlaw[]; onlyTooBig: boolean }) => ({
    code: onlyTooBig ? 'limit' : 'usage',
    message: `The input is wrong: ${flaws.map(({ path, said }) => preview(`${path} ${said}`, 200)).join('; ')}.`,
    next: `Mend that, and call ${tool} again.`,
  }),
  waitCancelled: () => ({
    code: 'cancelled',
    message: 'The wait was cancelled.',
    next: 'Stop here.',
  }),
  noPage: ({ page, last }: { page: number; last: number }) => ({
    code: 'no-page',
    message: `There is no page ${page}.`,
    next: `The last is page ${last}.`,
  }),
} satisfies Wording;
