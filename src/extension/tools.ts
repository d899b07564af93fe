import * as vscode from 'vscode';
import { matchIds } from '../core/ids';
import { TOOLS, replyToModel } from '../operations/agent/tools';
import { toolName } from '../operations/tool-input';
import type { Call } from '../operations/tool';
import { endedLease, liveLease } from '../store/leases';
import type { Boards } from './boards';
import type { LiveBoard } from './live-board';

/** With several boards, the one that knows the run or the item. Otherwise the one that is shown. */
function boardFor(boards: Boards, { run, id }: Record<string, unknown>): LiveBoard {
  const shown = boards.require();
  const knows = ({ place, catalog }: LiveBoard): boolean =>
    typeof run === 'string'
      ? Boolean(liveLease(place, run.toUpperCase()) ?? endedLease(place, run.toUpperCase()))
      : typeof id === 'string' &&
        matchIds(
          id,
          catalog.cards().map((card) => card.id),
        ).length > 0;
  return (boards.all.length > 1 && [shown, ...boards.all].find(knows)) || shown;
}

function callOn(live: LiveBoard, signal: AbortSignal): Call {
  const catalog: Call['catalog'] = () => live.refresh('everything').then(() => live.catalog);
  return { board: live.writable(), agent: 'Copilot', programs: __dirname, paged: true, signal, catalog };
}

export function registerTools(boards: Boards): vscode.Disposable[] {
  return TOOLS.map((tool) =>
    vscode.lm.registerTool<Record<string, unknown>>(toolName(tool), {
      prepareInvocation: () => ({ invocationMessage: `Gateboard: ${tool.title}` }),
      async invoke({ input }, token) {
        const cancelled = new AbortController();
        const listening = token.onCancellationRequested(() => cancelled.abort());
        const { text } = await replyToModel(tool, () => callOn(boardFor(boards, input), cancelled.signal), input);
        listening.dispose();
        return new vscode.LanguageModelToolResult([new vscode.LanguageModelTextPart(text)]);
      },
    }),
  );
}
