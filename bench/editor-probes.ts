// Each watches the page or the extension host for as long as an action takes.
import type { BoardPage } from '../test/editor/board-page';
import type { Editor } from '../test/rig/editor';

type Action = () => Promise<unknown>;

export async function longestFrameDuring(board: BoardPage, action: Action): Promise<number> {
  const probe = await board.lane('submitted').evaluateHandle(() => {
    const frames = { longest: 0, ended: false };
    void (async () => {
      for (let last = await new Promise<number>(requestAnimationFrame); !frames.ended;) {
        const now = await new Promise<number>(requestAnimationFrame);
        frames.longest = Math.max(frames.longest, now - last);
        last = now;
      }
    })();
    return frames;
  });
  await action();
  return probe.evaluate((frames) => Object.assign(frames, { ended: true }).longest);
}

export async function longestBlockDuring(editor: Editor, action: Action): Promise<number> {
  await editor.evaluate(() => {
    globalThis.delays = require('node:perf_hooks').monitorEventLoopDelay({ resolution: 1 });
    globalThis.delays.enable();
  });
  await action();
  return editor.evaluate(() => globalThis.delays.disable() && globalThis.delays.max / 1e6);
}

/** Counts the extension host's file calls on the board and on its local records. */
export async function boardReadsDuring(editor: Editor, root: string, action: Action): Promise<number> {
  await editor.evaluate((_vscode, folder) => {
    const fs = require('node:fs');
    const probe = (globalThis.reads = { count: 0, undo: [] });
    for (const owner of [fs, fs.promises]) {
      for (const name of Object.keys(owner).filter((key) =>
        /^(l?stat|exists|open|readFile|readdir)(Sync)?$/.test(key),
      )) {
        const original = owner[name];
        probe.undo.push(() => (owner[name] = original));
        owner[name] = (file, ...rest) => {
          if (String(file).startsWith(folder) && String(file).slice(folder.length).includes('gateboard')) probe.count++;
          return original(file, ...rest);
        };
      }
    }
  }, root);
  await action();
  return editor.evaluate(() => {
    for (const undo of globalThis.reads.undo) undo();
    return globalThis.reads.count;
  });
}
