import * as vscode from 'vscode';
import { hasNeed } from '../../core/card';
import { cardOf } from '../../core/item';
import { describeMode } from '../../core/modes';
import { Refusal } from '../../core/refusal';
import { bullets, paragraphs, preview } from '../../core/text';
import type { ApprovalSheet } from '../../core/views/approval';
import { approve, planAgain, quickChange } from '../../operations/person/approve';
import { approvalSheet } from '../../operations/views/approval';
import { setGuardPaused } from '../../store/guard-pause';
import { requireItem } from '../../store/item';
import { startWorker } from '../chat';
import { forPerson, t } from '../language';
import { confirm } from '../messages';
import { requeueIfStopped } from '../stopped';
import { askTitle } from './capture';
import { currentBoard, pickCard } from './context';
import type { CommandContext } from './context';

export async function planWithAgent(context: CommandContext): Promise<void> {
  const live = await currentBoard(context);
  const none = new Refusal({ kind: 'noneAccepted' });
  const card = await pickCard(
    t('Plan with Agent'),
    live.lanes.of('accepted').filter(({ elsewhere }) => !elsewhere),
    none,
  );
  if (!card) return;
  if (hasNeed(card, 'cancelled')) {
    const detail = paragraphs(card.title, t('You cancelled its hold. The next planner is given your reason.'));
    if (!(await confirm(t('Plan {0} again?', card.id), detail, t('Plan Again')))) return;
    await live.decide((board, person) => planAgain(board, person, card));
  }
  await requeueIfStopped(live, card.id, 'plan');
  await startWorker(card.id, 'plan');
}

/** As much of the approval sheet as a dialog has room for. */
function termsOf({ plan, scope, contract, projectTest, warnings }: ApprovalSheet): (string | false)[] {
  return [
    preview(plan.goal, 400),
    `${t('May change')}\n${bullets(scope)}`,
    describeMode(contract.tdd),
    projectTest !== undefined &&
      t('This plan has a test command of its own, which the board will run: {0}', contract.test),
    ...warnings,
  ];
}

export async function startDevelopment(context: CommandContext, apart = false): Promise<void> {
  const live = await currentBoard(context);
  const none = new Refusal({ kind: 'noneToStart' });
  const picked = await pickCard(
    apart ? t('Start in Background') : t('Start Development'),
    [...live.lanes.of('planned'), ...live.lanes.of('accepted')].filter(({ elsewhere }) => !elsewhere),
    none,
  );
  if (!picked) return;
  await requeueIfStopped(live, picked.id, 'implement');
  const board = live.board();
  const item = requireItem(board, picked.id);
  const card = cardOf(item, board);
  if (card.readyFor !== 'implement') {
    const detail = await forPerson(async () => paragraphs(card.title, ...termsOf(await approvalSheet(board, item))));
    const [start, read] = [t('Approve and Start'), t('Read the Plan')];
    const choice = await confirm(t('Approve {0} and start?', card.id), detail, start, read);
    if (choice === read) await context.pages.reveal({ type: 'reveal', id: card.id, sheet: 'approval' });
    if (choice !== start) return;
    await live.decide((current, person) => approve(current, person, card));
  }
  await startWorker(card.id, 'implement', apart);
}

export async function startQuickChange({ boards }: CommandContext): Promise<void> {
  const live = boards.require();
  const { config } = live.writable();
  const title = await askTitle(t('Quick Change'), t('What should change?'));
  if (!title) return;
  const detail = paragraphs(
    title,
    t('It is approved at once, without a plan. The agent may change any file, and you review the result.'),
  );
  const choices = config.test ? [t('Start: Tests Must Pass'), t('Start: No Tests')] : [t('Start')];
  const choice = await confirm(t('Start this quick change?'), detail, ...choices);
  if (!choice) return;
  const tdd = config.test && choice === choices[0] ? 'green' : 'none';
  await startWorker(await live.decide((board, person) => quickChange(board, person, title, tdd)), 'implement');
}

export async function pauseGuard({ boards }: CommandContext): Promise<void> {
  const live = boards.require();
  const board = live.writable();
  const detail = t('Agents in this clone may then edit any file, and push. The board itself stays closed to them.');
  if (await confirm(t('Pause the guard for an hour?'), detail, t('Pause Guard'))) setGuardPaused(board, true);
  await live.refresh();
}

export async function resumeGuard({ boards }: CommandContext): Promise<void> {
  for (const live of boards.all) {
    setGuardPaused(live.writable(), false);
    await live.refresh();
  }
  vscode.window.setStatusBarMessage(t('The guard is on.'), 5000);
}
