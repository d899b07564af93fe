import { allVerbs } from '../src/cli/verbs';
import { configKeys, DEFAULT_CONFIG } from '../src/core/documents/config';
import { LIMITS } from '../src/core/limits';
import { TOOLS } from '../src/operations/agent/tools';
import { inputSchema, toolName } from '../src/operations/tool-input';

const COMMANDS: Record<string, string> = {
  setUp: 'Makes the board, proposes the test command and tries it.',
  newRequirement: 'Opens the form for a requirement. A title and Enter submit it.',
  newBug: 'Opens the form for a bug, with its template.',
  newBugHere: 'Opens that form with the selection or the problem under the cursor, and its file and line.',
  quickChange: 'Makes an item that is already planned, and opens a chat on it.',
  answerHold: "Answers an agent's questions step by step, cancels the hold, or confirms done past it.",
  next: 'Opens the next thing under Needs you.',
  confirmTogether: 'Opens one sheet that lists the proven reviews, to confirm them together.',
  openBoard: 'Shows the lanes side by side in an editor tab.',
  planWithAgent: 'Opens a Planner chat on an accepted item.',
  startDevelopment: 'Approves an item if need be, and opens a Worker chat on it.',
  startInBackground: 'The same, with the agent in a tree of its own, so that your checkout does not change.',
  runQueue: 'Works through the queue with Copilot or a connected agent, one fresh worker per item.',
  pauseGuard: 'Lifts the guard in this clone for an hour.',
  resumeGuard: 'Ends that pause.',
  retireKey: 'Retires a key after a dialog. What it has sealed so far stays good.',
  showFlow: 'Shows items done per week, and the time in each state.',
  commitBoard: 'Commits `.gateboard/` alone, with your hooks and signing.',
  import: 'Imports from Backlog.md, Beads or Agent Team Board.',
  connect: 'Connects or disconnects Copilot CLI, Claude Code, Codex, or Copilot in this editor.',
  shareClaims: 'Shares claims with the other clones of a remote, after saying what is pushed.',
  allowUnguarded: 'Lets Copilot claim on this board when no hook sees it, or refuses that again.',
  doctor: "Checks git, the board's settings, each agent's guard and the tests, and gives each cure.",
  showLog: 'Shows errors, refusals and denials in the Output view.',
  switchBoard: 'Chooses among the boards of the workspace.',
  showReview: "In an item's diff: shows its review, to send it back or confirm it.",
  openConfig: 'Opens `config.yml`.',
};

function table(headings: string[], rows: string[][]): string {
  return [headings, headings.map(() => '---'), ...rows]
    .map((cells) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`)
    .join('\n');
}

const code = (value: unknown): string => `\`${typeof value === 'string' && value ? value : JSON.stringify(value)}\``;
const size = (bytes: number): string => (bytes >= 2 ** 20 ? `${bytes / 2 ** 20} MiB` : `${bytes / 2 ** 10} KiB`);

interface Schema {
  type?: string;
  enum?: string[];
  description?: string;
  items?: Schema;
  properties?: Record<string, Schema>;
  required?: string[];
}

function typeOf({ type, enum: choices, items, properties }: Schema): string | undefined {
  if (choices) return choices.join(' | ');
  if (properties) return `{${Object.keys(properties).join(', ')}}`;
  return items ? `${typeOf(items)}[]` : type;
}

function toolSection(tool: (typeof TOOLS)[number]): string {
  const { properties = {}, required = [] }: Schema = inputSchema(tool);
  const rows = Object.entries(properties).map(([name, property]) => [
    code(name) + (required.includes(name) ? ' (required)' : ''),
    code(typeOf(property)),
    (property.description ?? '').replace('<why>', '…'),
  ]);
  return `### ${code(toolName(tool))}\n\n${tool.description}\n\n${table(['Input', 'Type', 'Note'], rows)}`;
}

/** As much of package.json as the reference reads. */
export interface Manifest {
  contributes: {
    commands: { command: string; title: string; category?: string }[];
    configuration: { properties: Record<string, { default: unknown; description: string }> };
  };
}

export const CONFIG_DEFAULTS: Record<string, unknown> = { format: 1, ...DEFAULT_CONFIG };

export function reference({ contributes: { commands, configuration } }: Manifest): string {
  // Those without a category are the buttons of a comment.
  const commandRows = commands
    .filter(({ category }) => category)
    .map(({ command, title }) => {
      const does = COMMANDS[command.replace('gateboard.', '')];
      if (!does) throw new Error(`Describe ${command} in scripts/reference.ts.`);
      return [`Gateboard: ${title}`, does];
    });
  return `# Reference

<!-- Written by \`npm run generate\`, from the code. -->

## Palette commands

${table(['Command', 'Does'], commandRows)}

## Settings

In \`.gateboard/config.yml\`. Paths and globs are relative to the folder that holds \`.gateboard/\`.

${table(
  ['Key', 'Default', 'Meaning'],
  Object.entries(configKeys()).map(([key, meaning]) => [code(key), code(CONFIG_DEFAULTS[key]), meaning]),
)}

In VS Code:

${table(
  ['Setting', 'Default', 'Meaning'],
  Object.entries(configuration.properties).map(([key, setting]) => [
    code(key),
    code(setting.default),
    setting.description,
  ]),
)}

## The command line

\`\`\`text
${allVerbs()
  .map(({ name, usage, summary }) => `${`gateboard ${name} ${usage}`.trim()}\n    ${summary}`)
  .join('\n')}
\`\`\`

Exit codes are 0 for done, 1 for refused and 2 for wrong usage. Every verb takes \`--json\`:

${table(
  ['From', 'JSON'],
  [
    ['`submit`, `show`', '`{id, title, status, body, ...}`'],
    ['`list`', '`{items, total, problems, decisions, nextOffset}`. With `--all` it is not paged'],
    ['`claim`', '`{run, id, title, for, contract, brief}`'],
    ['`test`', '`{outcome, ...}`, where `outcome` is `red`, `green`, `failing`, `void` or `running`'],
    ['`report`, `hold`, `release`', 'the receipt, `{run, item, title, for, outcome, summary, at}`'],
    ['`batch`', '`{state, message, problems, id, prompt, receipts}`'],
    ['a refusal', '`{error: {code, message, next}}`'],
  ],
)}

## Tools

The same in Copilot and over MCP. Every reply ends with the next step.

${TOOLS.map(toolSection).join('\n\n')}

## Limits

Past a limit comes a refusal that names it. Nothing is cut short.

${table(
  ['What', 'Limit'],
  [
    ['A title', `${LIMITS.titleCharacters} characters`],
    ['A summary, reason, note, question or answer', `${LIMITS.noteCharacters} characters`],
    ['A document, or one event', size(LIMITS.documentBytes)],
    [
      'A log',
      `${size(LIMITS.logBytes)}, and ${size(LIMITS.decisionReserveBytes)} more for decisions; ${LIMITS.logBranches} branches and merges`,
    ],
    ['YAML', `${size(LIMITS.yamlBytes)}, ${LIMITS.yamlNesting} levels, ${LIMITS.yamlAliases} aliases`],
    [
      "An item's change",
      `${size(LIMITS.changedFileBytes)} a file, and ${LIMITS.changedFiles} new files. The review names what is left out`,
    ],
    ['A squash of several items', `${LIMITS.confirmedFiles} files an item, for \`check --range\` to tell them apart`],
    ['A tool reply', `${size(LIMITS.replyBytes)} a page`],
    ['A receipt', `${size(LIMITS.receiptBytes)}. The log has the whole summary`],
  ],
)}
`;
}
