// How a dispatcher ends, and why one cannot begin.
import type { RunKind } from '../states';
import { listOf, paragraphs, quote } from '../text';
import type { Receipt, SummaryEntry, SummaryView } from '../views/queue';
import type { Wording, Words } from './words';

export const NEXT_AFTER: Record<Exclude<SummaryView['state'], 'error'>, string> = {
  empty: 'Look under Needs you on the board for what there is to review.',
  'waiting-on-dependencies': 'Look at those dependencies on the board, and run this again.',
  'waiting-on-you': 'Look under Needs you on the board, and run this again.',
  paused: 'Run this again when the queue can go on.',
  interrupted: 'Run this again to go on. Unfinished work is kept.',
  outage: 'Check that the agent is logged in, within its limits and connected, and run this again.',
};

export const SUMMARY_HEADINGS = {
  planned: 'Plans to approve',
  reported: 'Reported',
  asking: 'Asks you',
  failed: 'Failed',
  waiting: 'Still waiting',
} as const;

export type SummaryPart = keyof typeof SUMMARY_HEADINGS;

export const SUMMARY_PARTS = Object.keys(SUMMARY_HEADINGS) as SummaryPart[];

export function receiptLine({ item, for: kind, outcome, summary }: Receipt): string {
  return `${item} ${outcome} (${kind}): ${summary}`;
}

export function describeOutage(agent: string): string {
  return `The queue has stopped, since one worker of ${agent} after another ended without working. What has not been done stays ready.`;
}

export function describeUnclaimable(items: readonly string[]): string {
  return `The queue is waiting on you: no worker could claim ${listOf(items)}.`;
}

function entryLines({ item, title, text, verdicts = [], log }: SummaryEntry): string[] {
  const judged = verdicts.map(({ verdict, why }) => `    Verifier: ${verdict}. ${why}`);
  return [`  ${item} ${title}`, `    ${text}`, ...judged, ...(log ? [`    The worker's output: ${log}`] : [])];
}

export function describeSummary(summary: SummaryView): string {
  const parts = SUMMARY_PARTS.filter((part) => summary[part].length).map((part) =>
    [`${SUMMARY_HEADINGS[part]} (${summary[part].length})`, ...summary[part].flatMap(entryLines)].join('\n'),
  );
  return paragraphs(
    ...parts,
    [summary.message, ...summary.problems].join('\n'),
    summary.lastWords && `The agent's last words:\n${quote(summary.lastWords)}`,
  );
}

export const DISPATCHING = {
  dispatcherRunning: (first: { pid: number; agent: string; kinds: readonly RunKind[]; since: string }) => ({
    code: 'busy',
    message: `The queue is running already, to ${first.kinds.join(', ')} with ${first.agent}: process ${first.pid}, since ${first.since}.`,
    next: 'It takes each item that becomes ready. To stop it, use the board, Ctrl+C in its terminal, or `gateboard run --stop`.',
  }),
  badAgentFlag: ({ agents }: { agents: readonly string[] }) => ({
    code: 'usage',
    message: `--agent takes one of ${agents.join(', ')}, in place of a command.`,
    next: 'See `gateboard run --help`.',
  }),
  agentNotConnected: ({ id, name }: { id: string; name: string }) => ({
    code: 'no-agent',
    message: `${name} is not connected to this board.`,
    next: `Run \`gateboard connect ${id}\`, and try again.`,
  }),
  noTreeForWorker: ({ cause }: { cause: Words }) => ({
    code: cause.code,
    message: cause.message,
    next: `${cause.next} Or work in the checkout, one item at a time, with \`gateboard run --here\`. No item has failed for it.`,
  }),
} satisfies Wording;
