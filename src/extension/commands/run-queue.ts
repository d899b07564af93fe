// Run Queue: which agent, then one dialog. An agent can call the command and accept a pick, but not press that dialog.
import * as vscode from 'vscode';
import { sentences } from '../../core/language';
import { isAnyReady } from '../../core/outlook';
import { Refusal } from '../../core/refusal';
import { RUN_KINDS, type RunKind } from '../../core/states';
import { listOf, paragraphs } from '../../core/text';
import { guardLabel, type GuardState } from '../../core/views/board';
import { readyCounts } from '../../core/wording/run-kinds';
import { type QueueAgent, queueAgents } from '../../operations/connect/queue-agents';
import { pauseQueue } from '../../operations/person/runs';
import { whyNotDispatch } from '../../operations/editor-support';
import { readQueueState } from '../../store/queue-state';
import { forPerson, t } from '../language';
import type { LiveBoard } from '../live-board';
import { confirm } from '../messages';
import { runDetached, type Wish } from '../queue/detached';
import { type CommandContext, currentBoard } from './context';

const LAST_AGENT = 'queue.agent';
const IN_CHECKOUT = 'queue.here';

interface Choice {
  name: string;
  guard: GuardState;
  /** Missing for Copilot in this editor. */
  cli?: QueueAgent;
}

function lifetimeOf({ cli }: Choice): string {
  return cli
    ? t('It goes on if this window closes.')
    : t('It opens a chat for each item, and stops if this window closes.');
}

async function pickAgent({ guard, remembered }: CommandContext, { place }: LiveBoard): Promise<Choice | undefined> {
  const choices: Choice[] = [
    ...(guard.available ? [{ name: t('Copilot in this editor'), guard: forPerson(() => guard.state(place)) }] : []),
    ...forPerson(() => queueAgents(place)).map((cli) => ({ name: cli.name, guard: cli.guard, cli })),
  ];
  if (!choices.length) throw new Refusal({ kind: 'noQueueAgent' });
  if (choices.length === 1) return choices[0];
  const wasLast = (choice: Choice): number => Number(choice.guard.id === remembered.get(LAST_AGENT));
  const picks = choices
    .sort((a, b) => wasLast(b) - wasLast(a))
    .map((choice) => ({
      label: choice.name,
      description: forPerson(() => guardLabel(choice.guard.state)),
      detail: lifetimeOf(choice),
      choice,
    }));
  return (await vscode.window.showQuickPick(picks, { title: t('Run Queue'), placeHolder: t('Choose an agent') }))
    ?.choice;
}

function describeWork(live: LiveBoard, agent: Choice, here: boolean): string {
  const board = live.board();
  const { jobs } = board.config;
  const apart =
    jobs === 1
      ? t('Each worker gets a tree of its own, one at a time (jobs in config.yml).')
      : t('Each worker gets a tree of its own, {0} at a time.', jobs);
  return paragraphs(
    t('Ready now: {0}. Every decision still waits for you.', listOf(readyCounts(live.outlook.ready, RUN_KINDS))),
    here
      ? t('Workers change the files of your checkout, one at a time.')
      : sentences(apart, t('If the project cannot be built twice, use your checkout.')),
    sentences(
      lifetimeOf(agent),
      agent.cli
        ? `${t('Each worker runs:')}\n${agent.cli.command.join(' ')}`
        : t('A chat that asks to allow a command waits for you, unless new chats are set to "Allow all".'),
    ),
    agent.guard.state === 'off' && sentences(t('It is not guarded.'), agent.guard.why, agent.guard.cure),
    readQueueState(board).paused && t('The queue is paused. This resumes it.'),
  );
}

async function askWish(live: LiveBoard, agent: Choice, here: boolean): Promise<Wish | undefined> {
  const [implement, wholeNight] = [t('Implement'), t('Plan, Implement and Verify')];
  const offers = live.outlook.ready.implement ? [implement, wholeNight] : [wholeNight];
  const elsewhere = here ? t('Use Own Trees…') : t('Use My Checkout…');
  const detail = forPerson(() => describeWork(live, agent, here));
  const choice = await confirm(t('Run the queue with {0}?', agent.name), detail, ...offers, elsewhere);
  if (choice === elsewhere) return askWish(live, agent, !here);
  const kinds: readonly RunKind[] = choice === implement ? ['implement'] : RUN_KINDS;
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
