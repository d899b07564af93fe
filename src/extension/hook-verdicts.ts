// Makes the hook's answer count for the editor's own tools, which VS Code may start without it.
import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import * as vscode from 'vscode';
import { spelledAsId } from '../core/ids';
import { Refusal } from '../core/refusal';
import type { ToolVerb } from '../core/verbs';
import { HOSTS } from '../hosts';
import { chatOfRun, CLAIM_LASTS_MS } from '../store/chats';
import { log } from '../store/error-log';
import type { Place } from '../store/place';
import { callKey, takeVerdict, type Verdict } from '../store/verdicts';
import type { Boards } from './boards';
import { t } from './language';
import { plain } from './messages';

/** A hook that compares a large tree takes seconds. */
const PATIENCE_MS = 15_000;
/** An older denial is of a call that the editor did hold back. */
const DENIAL_LASTS_MS = 3000;
/** On a busy machine a task's terminal and the hook's answer can be this far apart, in either order. */
const TASK_LAG_MS = 10_000;
const POLL_MS = 20;

async function verdictOn(
  place: Place,
  call: string,
  patienceMs: number,
  denialMs = DENIAL_LASTS_MS,
): Promise<Verdict | undefined> {
  const asked = Date.now();
  const fits = ({ denied, at }: Verdict): boolean => asked - at < (denied ? denialMs : CLAIM_LASTS_MS);
  for (;;) {
    const verdict = takeVerdict(place, call, fits);
    if (verdict || Date.now() - asked >= patienceMs) return verdict;
    await sleep(POLL_MS);
  }
}

/** Waits for the hook where one is to be expected, and throws if it denies the call. */
export async function awaitHook(place: Place, verb: ToolVerb, input: Record<string, unknown>): Promise<void> {
  const call = callKey({ kind: 'board', verb, input });
  if (!call) return;
  const installed = HOSTS.vscode.runsHooksOf?.hosts.some(
    (id) => !HOSTS[id].inProject && fs.existsSync(HOSTS[id].hooksFile(place)),
  );
  const expected = installed && (verb === 'claim' || chatOfRun(place, spelledAsId(String(input.run))));
  const verdict = await verdictOn(place, call, expected ? PATIENCE_MS : 0);
  if (verdict?.denied) throw new Refusal({ kind: 'denied' });
}

/** A task has begun by the time that the extension hears of it. It can only be ended, and the person told. */
export function watchDeniedTasks(boards: Boards): vscode.Disposable {
  return vscode.tasks.onDidStartTask(({ execution }) => {
    const call = callKey({ kind: 'task', label: execution.task.name, commands: [] });
    if (!call) return;
    for (const place of boards.places) {
      void verdictOn(place, call, TASK_LAG_MS, TASK_LAG_MS).then((verdict) => {
        if (!verdict?.denied) return;
        execution.terminate();
        // English: it is for the log.
        log(place, 'error', 'guard', `VS Code started the task "${execution.task.name}" although the guard denied it.`);
        const message = t(
          'VS Code started the task "{0}" although the guard denied it, as it does in a chat that is set to "Allow all". Check what the task changed.',
          execution.task.name,
        );
        void vscode.window.showWarningMessage(plain(message));
      });
    }
  });
}
