// A dispatcher's summary, and why one cannot begin.
import { agentOr, sentences, t } from '../language';
import type { RunKind } from '../states';
import { paragraphs, quote } from '../text';
import type { Receipt, SummaryEntry, SummaryView } from '../views/queue';
import type { Wording, Words } from './words';

export const SUMMARY_HEADINGS = {
  get planned(): string {
    return t('Plans to approve');
  },
  get reported(): string {
    return t('Reported');
  },
  get asking(): string {
    return t('Asks you');
  },
  get failed(): string {
    return t('Failed');
  },
  get waiting(): string {
    return t('Still waiting');
  },
};

export type SummaryPart = keyof typeof SUMMARY_HEADINGS;

export const SUMMARY_PARTS = Object.keys(SUMMARY_HEADINGS) as SummaryPart[];

// English: it is for the terminal.
export function receiptLine({ item, for: kind, outcome, summary }: Receipt): string {
  return `${item} ${outcome} (${kind}): ${summary}`;
}

// English: it is for the terminal.
function entryLines({ item, title, text, verdicts = [], log }: SummaryEntry): string[] {
  const judged = verdicts.map(({ verdict, why }) => `    Verifier: ${verdict}. ${why}`);
  return [`  ${item} ${title}`, `    ${text}`, ...judged, ...(log ? [`    The worker's output: ${log}`] : [])];
}

// English: it is for the terminal.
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
    message: agentOr(
      `The queue is running already, to ${first.kinds.join(', ')} with ${first.agent}: process ${first.pid}, since ${first.since}.`,
      t('The queue is running already, with {0}.', first.agent),
    ),
    next: agentOr(
      'It takes each item that becomes ready. To stop it, use the board, Ctrl+C in its terminal, or `gateboard run --stop`.',
      t('It takes each item that becomes ready. You can stop it on the board.'),
    ),
  }),
  // English: it is about a command line.
  badAgentFlag: ({ agents }: { agents: readonly string[] }) => ({
    code: 'usage',
    message: `--agent takes one of ${agents.join(', ')}, in place of a command.`,
    next: 'See `gateboard run --help`.',
  }),
  // English: it is about a command line.
  agentNotConnected: ({ id, name }: { id: string; name: string }) => ({
    code: 'no-agent',
    message: `${name} is not connected to this board.`,
    next: `Run \`gateboard connect ${id}\`, and try again.`,
  }),
  noTreeForWorker: ({ cause }: { cause: Words }) => ({
    code: cause.code,
    message: cause.message,
    next: sentences(
      cause.next,
      agentOr(
        'Or work in the checkout, one item at a time, with `gateboard run --here`.',
        t('Or start one item at a time from its card, which works in your checkout.'),
      ),
      t('No item has failed for it.'),
    ),
  }),
} satisfies Wording;
