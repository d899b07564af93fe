// Starts `gateboard run` so that it outlives the window. The board follows it by its record, like one in a terminal.
import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { Refusal, type Explained } from '../../core/refusal';
import type { RunKind } from '../../core/states';
import { EDITOR_VARIABLE } from '../../hosts/copilot-in-vscode';
import type { ConnectableId } from '../../hosts/host';
import { lastSummary } from '../../operations/editor-support';
import { readRecord } from '../../store/files';
import { localPath } from '../../store/local-state';
import type { Place } from '../../store/place';

export interface Wish {
  kinds: readonly RunKind[];
  here: boolean;
}

/** Settles when the dispatcher ends, and throws its refusal. It answers into a file: a pipe would close with the window. */
export async function runDetached(place: Place, programs: string, agent: ConnectableId, wish: Wish): Promise<void> {
  const flags = ['--json', '--agent', agent, '--for', wish.kinds.join(), ...(wish.here ? ['--here'] : [])];
  const answerFile = localPath(place, 'scratch', `run-${randomUUID()}.json`);
  fs.mkdirSync(path.dirname(answerFile), { recursive: true });
  const descriptor = fs.openSync(answerFile, 'w', 0o600);
  try {
    const child = spawn(process.execPath, [path.join(programs, 'cli.cjs'), 'run', ...flags], {
      cwd: place.workDir,
      // With the editor's variable, the hook would take a worker for a chat.
      env: { ...process.env, ELECTRON_RUN_AS_NODE: '1', [EDITOR_VARIABLE]: undefined },
      detached: true,
      stdio: ['ignore', descriptor, 'ignore'],
      windowsHide: true,
    });
    child.unref();
    await once(child, 'exit');
    const answer = readRecord<{ error?: Explained }>(answerFile);
    if (!answer) throw new Refusal({ kind: 'dispatcherLost' });
    if (!answer.error) return;
    // The CLI prints only English. The summary keeps the reason too, from which the person's words are made.
    const kept = lastSummary(place)?.error;
    throw new Refusal({ kind: 'relayed', words: kept?.message === answer.error.message ? kept : answer.error });
  } finally {
    fs.closeSync(descriptor);
    fs.rmSync(answerFile, { force: true });
  }
}
