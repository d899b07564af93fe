import * as vscode from 'vscode';
import type { Card } from '../../core/card';
import type { Refusal } from '../../core/refusal';
import { statusLabel } from '../../core/states';
import type { Boards } from '../boards';
import type { CopilotGuard } from '../copilot-guard';
import { forPerson, t } from '../language';
import type { LiveBoard } from '../live-board';
import { plain } from '../messages';
import type { Output } from '../output';
import type { WindowQueue } from '../queue/window-queue';
import type { TerminalPath } from '../terminal-path';
import type { Pages } from '../view/pages';

export interface CommandContext {
  boards: Boards;
  pages: Pages;
  terminalPath: TerminalPath;
  guard: CopilotGuard;
  output: Output;
  windowQueue: WindowQueue;
  /** The person's last choices in this workspace. */
  remembered: vscode.Memento;
}

const MOST_PICKS = 2000;

/** `none` is the refusal for an empty list. */
export async function pickCard(title: string, cards: readonly Card[], none: Refusal): Promise<Card | undefined> {
  if (!cards.length) throw none;
  const picks = cards.slice(0, MOST_PICKS).map((card) => ({
    label: plain(card.title),
    description: plain(`${card.id} · ${forPerson(() => statusLabel(card.status))}`),
    card,
  }));
  return (
    await vscode.window.showQuickPick(picks, { title, placeHolder: t('Choose an item'), matchOnDescription: true })
  )?.card;
}

/** The shown board, checked against its files, for a command that will change it. */
export async function currentBoard({ boards }: CommandContext): Promise<LiveBoard> {
  const live = boards.require();
  live.writable();
  await live.refresh('everything');
  return live;
}
