// The hook's answers to calls of the editor's own tools. Under "Allow all", VS Code starts such a tool without waiting
// for the hook, and only tells the model of a denial. So the extension reads the answer from here.
import type { Action } from '../core/guard/action';
import { Records } from './local-state';
import type { Place } from './place';

export interface Verdict {
  name: string;
  call: string;
  denied: boolean;
  at: number;
}

const verdicts = new Records<Verdict>('verdict');

/** As much of a call as the hook judges by. Nothing, for a call that the extension has no say in. */
export function callKey(action: Action): string | undefined {
  if (action.kind === 'task') return action.label && `task ${action.label}`;
  if (action.kind !== 'board' || (action.verb !== 'claim' && !action.input.run)) return undefined;
  return [action.verb, action.input.id, action.input.run].join(' ');
}

export function noteVerdict(place: Place, call: string, denied: boolean): void {
  const verdict: Verdict = { name: `${Date.now()}-${process.pid}`, call, denied, at: Date.now() };
  verdicts.write(place, verdict, verdict.name);
}

/** The latest that fits. Each is given once. */
export function takeVerdict(place: Place, call: string, fits: (verdict: Verdict) => boolean): Verdict | undefined {
  const [latest] = verdicts
    .all(place)
    .filter((verdict) => verdict.call === call && fits(verdict))
    .sort((a, b) => b.at - a.at);
  if (latest) verdicts.remove(place, latest.name);
  return latest;
}
