import { Refusal } from '../core/refusal';
import { RUN_KINDS } from '../core/states';
import { count, withoutControls } from '../core/text';
import { requirePlace } from '../store/place';
import type { Dispatch, Ending } from './run-dispatcher';
import type { Arguments, Verb } from './verb';

const NEXT: Record<Ending['state'], string> = {
  empty: 'Look under Needs you on the board for what there is to review.',
  'waiting-on-dependencies': 'Confirm those dependencies done on the board, and run this again.',
  'waiting-on-you': 'Look under Needs you on the board, and run this again.',
  paused: 'Run this again when the queue can go on.',
  interrupted: 'Run this again to go on. Unfinished work is kept.',
};

function readArguments({ values, positionals }: Arguments): Pick<Dispatch, 'kind' | 'jobs' | 'command'> {
  const kind = RUN_KINDS.find((known) => known === String(values.for ?? 'implement').toLowerCase());
  const jobs = Number(values.jobs ?? 1);
  if (!kind) throw new Refusal({ kind: 'unknownRunKind' });
  if (!Number.isInteger(jobs) || jobs < 1) throw new Refusal({ kind: 'badJobsFlag' });
  if (jobs > 1 && kind === 'implement') throw new Refusal({ kind: 'jobsForImplementing' });
  if (!positionals[0]) throw new Refusal({ kind: 'noAgentCommand' });
  return { kind, jobs, command: positionals };
}

/** Whatever would end this process now asks it to end, so that no worker or run is left behind. */
function interruption(): AbortSignal {
  const interrupt = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => interrupt.abort());
  for (const stream of [process.stdout, process.stderr])
    stream.removeAllListeners('error').on('error', () => interrupt.abort());
  return interrupt.signal;
}

function tally({ receipts }: Ending): string {
  const outcomes = [...new Set(receipts.map(({ outcome }) => outcome))];
  const counts = outcomes.map(
    (outcome) => `${receipts.filter((receipt) => receipt.outcome === outcome).length} ${outcome}`,
  );
  return `${count(receipts.length, 'receipt')}${counts.length ? `: ${counts.join(', ')}` : ''}.`;
}

export const run: Verb<'run'> = {
  name: 'run',
  usage: `[--for ${RUN_KINDS.join('|')}] [--jobs N] -- AGENT-COMMAND`,
  summary: 'Work through the queue with one fresh agent process per item. The prompt replaces {prompt}, or goes last.',
  options: { for: { type: 'string' }, jobs: { type: 'string' } },
  async run(given) {
    const asked = readArguments(given);
    const progress = given.values.json ? process.stderr : process.stdout;
    const say = (line: string): void => void progress.write(`${withoutControls(line)}\n`);
    const { Dispatcher } = await import('./run-dispatcher');
    const ending = await new Dispatcher(requirePlace(process.cwd()), { ...asked, say, signal: interruption() }).run();
    return {
      text: [tally(ending), ending.message, ...ending.problems].join('\n'),
      next: NEXT[ending.state],
      data: ending,
      failed: ending.state === 'interrupted',
    };
  },
};
