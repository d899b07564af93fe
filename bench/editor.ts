// The packaged extension in real VS Code.
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Locator } from 'playwright-core';
import { BoardPage } from '../test/editor/board-page';
import { ALLOW_ALL } from '../test/rig/copilot';
import { withEditor } from '../test/rig/editor';
import type { Editor } from '../test/rig/editor';
import { gateboardOf, restore, warmUp } from './boards';
import { timeCopilot } from './copilot';
import { boardReadsDuring, longestBlockDuring, longestFrameDuring } from './editor-probes';
import type { Add, Figures } from './measure';

const OPENINGS = 3;
const SAVES = 9;
const DRAGS = 7;
const SCROLLS = 3;
/** The first look at the branches follows the first cards, and is not idle time. */
const SETTLING_MS = 3000;
const IDLE_MS = 10_000;
const PATIENCE = { timeout: 300_000 };

const topCard = (board: BoardPage): Locator => board.lane('submitted').locator('[data-item][aria-rowindex="1"]');

function edit(file: string, from: RegExp, to: string): void {
  fs.writeFileSync(file, fs.readFileSync(file, 'utf8').replace(from, to));
}

async function openView(editor: Editor, add: Add, condition = ''): Promise<void> {
  const start = performance.now();
  await editor.execute('workbench.view.extension.gateboard');
  await topCard(new BoardPage(editor.sidebar)).waitFor(PATIENCE);
  add(`view opened to first cards${condition}, ms`, performance.now() - start);
  await editor.sidebar.locator('progress').waitFor({ ...PATIENCE, state: 'detached' });
  add(`view opened to all cards${condition}, ms`, performance.now() - start);
}

/** From `action` until the lane's first card has left that place, by the page's own clock. */
async function untilTopMoves(board: BoardPage, action: (id: string) => unknown): Promise<number> {
  const id = (await topCard(board).getAttribute('data-item'))!;
  const watching = await board.lane('submitted').evaluateHandle((lane, top) => {
    const moved = new Promise<number>((resolve) =>
      new MutationObserver(() => {
        if (!lane.querySelector(`[data-item="${top}"][aria-rowindex="1"]`)) resolve(Date.now());
      }).observe(lane, { subtree: true, childList: true, attributes: true }),
    );
    return { moved };
  }, id);
  const start = Date.now();
  await action(id);
  return (await watching.evaluate(({ moved }) => moved)) - start;
}

async function useBoard(editor: Editor, root: string, add: Add): Promise<void> {
  const board = await BoardPage.inTab(editor);
  const { mouse } = editor.page;
  const saveTop = (id: string): void =>
    edit(path.join(root, '.gateboard', 'items', id, 'item.md'), /^priority: .*/m, 'priority: low\nrank: a1');
  await topCard(board).waitFor();
  await sleep(SETTLING_MS);
  const idleReads = await boardReadsDuring(editor, root, () => sleep(IDLE_MS));
  add('file reads in 10 idle seconds', idleReads);
  const busyReads = await boardReadsDuring(editor, root, () => untilTopMoves(board, saveTop));
  if (!busyReads) throw new Error('The probe sees no reads at all.');
  for (let round = 0; round < SAVES; round++) {
    await sleep(700);
    add('file saved to card moved, ms', await untilTopMoves(board, saveTop));
  }

  for (let round = 0; round < DRAGS; round++) {
    await topCard(board).locator('.title').hover();
    const { x, y, width } = (await board.lane('accepted').boundingBox())!;
    await mouse.down();
    const dragging = () => mouse.move(x + width / 2, y + 300, { steps: 40 });
    add('longest frame of a drag, ms', await longestFrameDuring(board, dragging));
    add('card dropped to card moved, ms', await untilTopMoves(board, () => mouse.up()));
    await sleep(700);
  }
  for (let round = 0; round < SCROLLS; round++) {
    await board.lane('done').hover();
    const scrolling = async (): Promise<void> => {
      for (let turn = 0; turn < 40; turn++) await mouse.wheel(0, round % 2 ? -150 : 300);
    };
    add('longest frame of a scroll, ms', await longestFrameDuring(board, scrolling));
  }

  // A new config means a new index, built as the first was, but with no other extension starting up beside it.
  const rebuilding = async (): Promise<void> => {
    edit(path.join(root, '.gateboard', 'config.yml'), /^timeLimit: .*/m, 'timeLimit: 901');
    await sleep(1000);
    await untilTopMoves(board, saveTop);
  };
  add('longest extension-host block in a full build, ms', await longestBlockDuring(editor, rebuilding));
  add('extension host, MiB', await editor.evaluate(() => process.memoryUsage().rss / 2 ** 20));
}

export async function timeEditor(figures: Figures, size: number): Promise<void> {
  const root = await gateboardOf(size);
  const add: Add = (name, value) => figures.add(name, size, value);
  const inNewEditor = async (use?: (editor: Editor) => Promise<void>): Promise<void> => {
    await restore(root);
    warmUp(root);
    await withEditor(root, { harness: 'local', settings: Object.fromEntries([ALLOW_ALL]) }, async (editor) => {
      await openView(editor, add, ', no cache');
      await use?.(editor);
    });
  };
  for (let round = 1; round < OPENINGS; round++) await inNewEditor();
  await inNewEditor(async (editor) => {
    for (let round = 0; round < OPENINGS; round++) {
      await editor.execute('workbench.view.explorer');
      await editor.reload();
      await openView(editor, add);
    }
    await editor.execute('workbench.action.closeSidebar');
    await useBoard(editor, root, add);
    await timeCopilot(editor, root, add);
  });
}
