// The hook's answers to calls of the editor's own tools. Under "Allow all", VS Code starts such a tool without waiting
// for the hook, and only tells the model of a denial. So the extension reads the answer from here.
import fs from 'node:fs';
import path from 'node:path';
import type { Action } from '../core/guard/action';
import { chatFile } from './chats';
import { recordsIn, writeWhole } from './files';
import type { Place } from './place';

export interface Verdict {
  name: string;
  call: string;
  denied: boolean;
  at: number;
}

/** As much of a call as the hook judges by. Nothing, for a call that the extension has no say in. */
export function callKey(action: Action): string | undefined {
  if (action.kind === 'task') return action.label && `task ${action.label}`;
  if (action.kind !== 'board' || (action.verb !== 'claim' && !action.input.run)) return undefined;
  return [action.verb, action.input.id, action.input.run].join(' ');
}

export function noteVerdict(place: Place, call: string, denied: boolean): void {
  const verdict: Verdict = { name: `${Date.now()}-${process.pid}`, call, denied, at: Date.now() };
  writeWhole(chatFile(place, 'verdicts', verdict.name), JSON.stringify(verdict), { durable: false });
}

/** The latest that fits. Each is given once. */
export function takeVerdict(place: Place, call: string, fits: (verdict: Verdict) => boolean): Verdict | undefined {
  const [latest] = recordsIn<Verdict>(path.join(place.localDir, 'guard', 'verdicts'))
    .filter((verdict) => verdict.call === call && fits(verdict))
    .sort((a, b) => b.at - a.at);
  if (latest) fs.rmSync(chatFile(place, 'verdicts', latest.name), { force: true });
  return latest;
}
