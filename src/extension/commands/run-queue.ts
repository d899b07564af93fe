// Run Queue: which agent, then one dialog. An agent can call the command and accept a pick, but not press that dialog.
import * as vscode from 'vscode';
import { isAnyReady, type QueueOutlook } from '../../core/outlook';
import { Refusal } from '../../core/refusal';
import { RUN_KINDS, type RunKind } from '../../core/states';
import { paragraphs } from '../../core/text';
import { GUARD_LABELS, type GuardState } from '../../core/views/board';
import { type QueueAgent, queueAgents } from '../../operations/connect/queue-agents';
import { pauseQueue } from '../../operations/person/runs';
import { whyNotDispatch } from '../../operations/editor-support';
import { readQueueState } from '../../store/queue-state';
import type { LiveBoard } from '../live-board';
import { confirm } from '../messages';
import { runDetached, type Wish } from '../queue/detached';
import { type CommandContext, currentBoard } from './context';

const LAST_AGENT = 'queue.agent';
const IN_CHECKOUT = 'queue.here';
const [IMPLEMENT, WHOLE_NIGHT] = ['Implement', 'Plan, Implement and Verify'];

interface Choice {
  name: string;
  guard: GuardState;
  /** Missing for Copilot in this editor. */
  cli?: QueueAgent;
}

function lifetimeOf({ cli }: Choice): string {
  return cli ? 'It goes on if this window closes.' : 'It opens a chat for each item, and stops if this window closes.';
}

async function pickAgent({ guard, remembered }: CommandContext, { place }: LiveBoard): Promise<Choice | undefined> {
  const choices: Choice[] = [
    ...(guard.available ? [{ name: 'Copilot in this editor', guard: guard.state(place) }] : []),
    ...queueAgents(place).map((cli) => ({ name: cli.name, guard: cli.guard, cli })),
  ];
  if (!choices.length) throw new Refusal({ kind: 'noQueueAgent' });
  if (choices.length === 1) return choices[0];
  const wasLast = (choice: Choice): number => Number(choice.guard.id === remembered.get(LAST_AGENT));
  const picks = choices
    .sort((a, b) => wasLast(b) - wasLast(a))
    .map((choice) => ({
      label: choice.name,
      description: GUARD_LABELS[choice.guard.state],
      detail: lifetimeOf(choice),
      choice,
    }));
  return (await vscode.window.showQuickPick(picks, { title: 'Run Queue', placeHolder: 'Choose an agent' }))?.choice;
}

function describeWork(live: LiveBoard, agent: Choice, here: boolean): string {
  const board = live.board();
  const { jobs } = board.config;
  const { ready } = live.outlook;
  const counts = RUN_KINDS.flatMap((kind) => (ready[kind] ? `${ready[kind]} to ${kind}` : []));
  const atOnce = jobs === 1 ? 'one at a time (jobs in config.yml)' : `${jobs} at a time`;
  return paragraphs(
    `Ready now: ${counts.join(', ')}. Every decision still waits for you.`,
    here
      ? 'Workers change the files of your checkout, one at a time.'
      : `Each worker gets a tree of its own, ${atOnce}. If the project cannot be built twice, use your checkout.`,
    agent.cli
      ? `${lifetimeOf(agent)} Each worker runs:\n${agent.cli.command.join(' ')}`
      : `${lifetimeOf(agent)} A chat that asks to allow a command waits for you, unless new chats are set to "Allow all".`,
    agent.guard.state === 'off' && `It is not guarded. ${agent.guard.why} ${agent.guard.cure}`,
    readQueueState(board).paused && 'The queue is paused. This resumes it.',
  );
}

/** Only what has something to start with. */
function offers({ ready }: QueueOutlook): string[] {
  return ready.implement ? [IMPLEMENT, WHOLE_NIGHT] : [WHOLE_NIGHT];
}

async function askWish(live: LiveBoard, agent: Choice, here: boolean): Promise<Wish | undefined> {
  const elsewhere = here ? 'Use Own Trees…' : 'Use My Checkout…';
  const question = `Run the queue with ${agent.name}?`;
  const choice = await confirm(question, describeWork(live, agent, here), ...offers(live.outlook), elsewhere);
  if (choice === elsewhere) return askWish(live, agent, !here);
  const kinds: readonly RunKind[] = choice === IMPLEMENT ? ['implement'] : RUN_KINDS;
  return choice ? { kinds, here } : undefined;
}

export async function runQueue(context: CommandContext): Promise<void> {
  const { remembered, terminalPath, windowQueue } = context;
  const live = await currentBoard(context);
  const refusal = whyNotDispatch(live.place, ['implement']);
  if (refusal) throw refusal;
  if (!isAnyReady(live.outlook)) throw new Refusal({ kind: 'nothingToRun', inTheWay: live.outlook.inTheWay });

  const agent = await pickAgent(context, live);
  const hereKey = `${IN_CHECKOUT}:${live.place.workDir}`;
  const wish = agent && (await askWish(live, agent, remembered.get(hereKey, false)));
  if (!wish) return;
  await remembered.update(LAST_AGENT, agent.guard.id);
  await remembered.update(hereKey, wish.here);
  await pauseQueue(live.writable(), false);
  const running = agent.cli
    ? runDetached(live.place, terminalPath.install(), agent.cli.id, wish)
    : windowQueue.run(live, wish);
  await running.finally(() => live.refresh());
}
