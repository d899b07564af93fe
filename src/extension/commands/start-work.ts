import * as vscode from 'vscode';
import { cardOf } from '../../core/item';
import { Refusal } from '../../core/refusal';
import { count, paragraphs } from '../../core/text';
import { approve, quickChange } from '../../operations/person/approve';
import { contractText } from '../../operations/briefing/brief';
import { approvalSheet } from '../../operations/views/approval';
import { setGuardPaused } from '../../store/guard-pause';
import { requireItem } from '../../store/item';
import { startWorker } from '../chat';
import { confirm } from '../messages';
import { requeueIfStopped } from '../stopped';
import { askTitle } from './capture';
import { currentBoard, pickCard } from './context';
import type { CommandContext } from './context';

export async function planWithAgent(context: CommandContext): Promise<void> {
  const live = await currentBoard(context);
  const none = new Refusal({ kind: 'noneAccepted' });
  const card = await pickCard('Plan with Agent', live.lanes.of('accepted'), none);
  if (!card) return;
  await requeueIfStopped(live, card.id, 'plan');
  await startWorker(card.id, 'plan');
}

export async function startDevelopment(context: CommandContext, apart = false): Promise<void> {
  const live = await currentBoard(context);
  const none = new Refusal({ kind: 'noneToStart' });
  const picked = await pickCard(
    apart ? 'Start in Background' : 'Start Development',
    [...live.lanes.of('planned'), ...live.lanes.of('accepted')],
    none,
  );
  if (!picked) return;
  await requeueIfStopped(live, picked.id, 'implement');
  const board = live.board();
  const item = requireItem(board, picked.id);
  const card = cardOf(item, board);
  if (card.readyFor !== 'implement') {
    const { contract, matchedFiles, projectTest, warnings } = await approvalSheet(board, item);
    const detail = paragraphs(
      card.title,
      contractText(contract),
      `The scope matches ${count(matchedFiles, 'file')} today.`,
      projectTest !== undefined && `This test command is not the project's, which is: ${projectTest}`,
      ...warnings,
    );
    const choice = await confirm(`Approve ${card.id} and start?`, detail, 'Approve and Start', 'Read the Plan');
    if (choice === 'Read the Plan') await context.pages.reveal({ type: 'reveal', id: card.id, sheet: 'approval' });
    if (choice !== 'Approve and Start') return;
    await live.decide((current, person) => approve(current, person, card));
  }
  await startWorker(card.id, 'implement', apart);
}

export async function startQuickChange({ boards }: CommandContext): Promise<void> {
  const live = boards.require();
  const { config } = live.writable();
  const title = await askTitle('Quick Change', 'What should change?');
  if (!title) return;
  const detail = `${title}\n\nIt is approved at once, without a plan. The agent may change any file, and you review the result.`;
  const choices = config.test ? ['Start: Tests Must Pass', 'Start: No Tests'] : ['Start'];
  const choice = await confirm('Start this quick change?', detail, ...choices);
  if (!choice) return;
  const tdd = config.test && choice === choices[0] ? 'green' : 'none';
  await startWorker(await live.decide((board, person) => quickChange(board, person, title, tdd)), 'implement');
}

export async function pauseGuard({ boards }: CommandContext): Promise<void> {
  const live = boards.require();
  const detail = 'Agents in this clone may then edit any file, and push. The board itself stays closed to them.';
  if (live.writable() && (await confirm('Pause the guard for an hour?', detail, 'Pause Guard')))
    setGuardPaused(live.place, true);
  await live.refresh();
}

export async function resumeGuard({ boards }: CommandContext): Promise<void> {
  for (const live of boards.all) {
    setGuardPaused(live.writable(), false);
    await live.refresh();
  }
  vscode.window.setStatusBarMessage('The guard is on.', 5000);
}
