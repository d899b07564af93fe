import { setTimeout as sleep } from 'node:timers/promises';
import { Refusal } from '../core/refusal';
import { RUN_KINDS, type RunKind } from '../core/states';
import { count, paragraphs, withoutControls } from '../core/text';
import { describeSummary } from '../core/wording/dispatching';
import { HOSTS } from '../hosts';
import { CONNECTABLE } from '../hosts/host';
import type { Reply } from '../operations/tool';
import { stopDispatcher } from '../runs/scheduler/control';
import type { Summary } from '../runs/scheduler/summary';
import { liveDispatchers } from '../store/dispatchers';
import { type Place, requirePlace } from '../store/place';
import type { Arguments, Verb } from './verb';

const FAILING: Summary['state'][] = ['interrupted', 'outage', 'error'];

function readKinds(typed: string): RunKind[] {
  return typed.split(',').flatMap((word) => {
    const kinds = RUN_KINDS.filter((kind) => [kind, 'all'].includes(word.trim().toLowerCase()));
    if (!kinds.length) throw new Refusal({ kind: 'unknownRunKind' });
    return kinds;
  });
}

function readArguments({ values }: Arguments): { kinds: RunKind[]; jobs?: number; here: boolean } {
  const kinds = readKinds(String(values.for ?? 'implement'));
  const jobs = values.jobs === undefined ? undefined : Number(values.jobs);
  const here = values.here === true;
  if (jobs !== undefined && (!Number.isInteger(jobs) || jobs < 1)) throw new Refusal({ kind: 'badJobsFlag' });
  if (here && (jobs ?? 1) > 1 && kinds.includes('implement')) throw new Refusal({ kind: 'jobsInCheckout' });
  return { kinds, jobs, here };
}

async function readAgent({ values, positionals }: Arguments): Promise<{ command: readonly string[]; name?: string }> {
  if (values.agent === undefined) {
    if (!positionals[0]) throw new Refusal({ kind: 'noAgentCommand' });
    return { command: positionals };
  }
  const id = CONNECTABLE.find((known) => known === String(values.agent).toLowerCase());
  if (!id || positionals.length) throw new Refusal({ kind: 'badAgentFlag', agents: CONNECTABLE });
  const { isConnected } = await import('../operations/connect/guard-state');
  const host = HOSTS[id];
  // It would run unasked, and unguarded.
  if (!isConnected(requirePlace(process.cwd()), host))
    throw new Refusal({ kind: 'agentNotConnected', id, name: host.name });
  return { command: host.unattended, name: host.name };
}

/**
 * Whatever would end this process now asks it to end, so that no worker or run is left behind. Node undoes what `nohup`
 * does to SIGHUP, so a lost terminal or reader ends the queue only where its output went to a terminal.
 */
function interruption(): AbortSignal {
  const interrupt = new AbortController();
  const isWatched = process.stdout.isTTY;
  const hangUp = (): void => void (isWatched && interrupt.abort());
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => interrupt.abort());
  process.on('SIGHUP', hangUp);
  for (const stream of [process.stdout, process.stderr]) stream.removeAllListeners('error').on('error', hangUp);
  return interrupt.signal;
}

function tally({ receipts }: Summary): string {
  const outcomes = [...new Set(receipts.map(({ outcome }) => outcome))];
  const counts = outcomes.map(
    (outcome) => `${receipts.filter((receipt) => receipt.outcome === outcome).length} ${outcome}`,
  );
  return `${count(receipts.length, 'receipt')}${counts.length ? `: ${counts.join(', ')}` : ''}.`;
}

async function stop(place: Place): Promise<Reply> {
  const running = liveDispatchers(place);
  stopDispatcher(place);
  while (liveDispatchers(place).some(({ id }) => running.some((asked) => asked.id === id))) await sleep(100);
  const text = running.length ? 'The queue has stopped. Unfinished work is kept.' : 'The queue is not running.';
  return { text, next: '', data: { stopped: running.map(({ pid }) => pid) } };
}

export const run: Verb<'run'> = {
  name: 'run',
  usage: `[--for ${RUN_KINDS.join('|')}|all] [--jobs N] [--here] (--agent ${CONNECTABLE.join('|')} | -- AGENT-COMMAND | --stop)`,
  summary:
    'Work through the queue with one fresh agent process per item, each in a tree of its own unless --here. The prompt replaces {prompt}, or goes last.',
  options: {
    for: { type: 'string' },
    jobs: { type: 'string' },
    here: { type: 'boolean' },
    agent: { type: 'string' },
    stop: { type: 'boolean' },
  },
  async run(given) {
    if (given.values.stop) return stop(requirePlace(process.cwd()));
    const asked = readArguments(given);
    const { command, name } = await readAgent(given);
    const progress = given.values.json ? process.stderr : process.stdout;
    const { runQueue } = await import('../operations/run-queue');
    const { processLauncher } = await import('../runs/scheduler/process-launcher');
    const summary = await runQueue(requirePlace(process.cwd()), {
      ...asked,
      launcher: processLauncher(command, name),
      folder: process.cwd(),
      programs: __dirname,
      signal: interruption(),
      say: (line) => void progress.write(`${withoutControls(line)}\n`),
    });
    if (summary.error && !summary.receipts.length) throw new Refusal({ kind: 'relayed', words: summary.error });
    return {
      text: paragraphs(tally(summary), describeSummary(summary)),
      next: summary.next,
      data: summary,
      failed: FAILING.includes(summary.state),
    };
  },
};
