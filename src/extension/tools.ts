import * as vscode from 'vscode';
import { matchIds, spelledAsId } from '../core/ids';
import { HOSTS } from '../hosts';
import { TOOLS, replyToModel } from '../operations/agent/tools';
import { toolName } from '../operations/tool-input';
import type { Call } from '../operations/tool';
import { endedLease, liveLease } from '../store/leases';
import type { Boards } from './boards';
import type { CopilotGuard } from './copilot-guard';
import { awaitHook } from './hook-verdicts';
import type { LiveBoard } from './live-board';
import type { ChatWorker } from './queue/chat-worker';
import type { ChatWorkers } from './queue/chat-workers';

/** With several boards, the one that knows the run or the item. Otherwise the one that is shown. */
function boardFor(boards: Boards, { run, id }: Record<string, unknown>): LiveBoard {
  const shown = boards.require();
  const knows = ({ place, catalog }: LiveBoard): boolean =>
    typeof run === 'string'
      ? Boolean(liveLease(place, spelledAsId(run)) ?? endedLease(place, spelledAsId(run)))
      : typeof id === 'string' &&
        matchIds(
          id,
          catalog.cards().map((card) => card.id),
        ).length > 0;
  return (boards.all.length > 1 && [shown, ...boards.all].find(knows)) || shown;
}

function callOn(live: LiveBoard, guard: CopilotGuard, signal: AbortSignal): Call {
  const catalog: Call['catalog'] = () => live.refresh('everything').then(() => live.catalog);
  const host = HOSTS.vscode;
  return {
    board: live.writable(),
    agent: host.name,
    host,
    longestWaitSeconds: host.longestWaitSeconds,
    refuseUnguarded: () => guard.refusal(live.place),
    programs: __dirname,
    paged: true,
    signal,
    catalog,
  };
}

/** The editor has put the manifest into the person's language. */
function shownName({ packageJSON }: vscode.Extension<unknown>, name: string): string | undefined {
  const listed: { name: string; displayName: string }[] = packageJSON.contributes.languageModelTools;
  return listed.find((tool) => tool.name === name)?.displayName;
}

export function registerTools(
  extension: vscode.Extension<unknown>,
  boards: Boards,
  guard: CopilotGuard,
  chats: ChatWorkers,
): vscode.Disposable[] {
  // A fork of VS Code may lack this part of the API.
  if (!vscode.lm?.registerTool) return [];
  return TOOLS.map((tool) =>
    vscode.lm.registerTool<Record<string, unknown>>(toolName(tool), {
      prepareInvocation: () => ({ invocationMessage: shownName(extension, toolName(tool)) }),
      async invoke({ input }, token) {
        const cancelled = new AbortController();
        const listening = token.onCancellationRequested(() => cancelled.abort());
        let worker: ChatWorker | undefined;
        const call = async (): Promise<Call> => {
          const live = boardFor(boards, input);
          worker = chats.callerOf(live, input);
          await awaitHook(live.place, tool.verb, input);
          if (tool.verb === 'claim') chats.requireWanted(live, input);
          return callOn(live, guard, cancelled.signal);
        };
        const reply = await replyToModel(tool, call, input);
        worker?.heard(toolName(tool), reply);
        listening.dispose();
        return new vscode.LanguageModelToolResult([new vscode.LanguageModelTextPart(reply.text)]);
      },
    }),
  );
}
