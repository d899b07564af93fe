// A subagent counts as its parent's chat. Most hosts give it the parent's id. Copilot's runtime gives it one of its own,
// so the prompt that a chat was let through to send is kept, and the new id that first brings that prompt is its child.
import fs from 'node:fs';
import type { Host } from '../hosts/host';
import type { HookCall, HookPrompt } from '../hosts/payload';
import { Records } from '../store/local-state';
import type { Place } from '../store/place';
import { orNothing } from '../core/or-nothing';

interface Start {
  name: string;
  chat: string;
  prompt: string;
  at: number;
}

const starts = new Records<Start>('subagentStart');
const parents = new Records<string>('parent');

/** It may wait for the person's yes, or for its turn. */
const START_LASTS_MS = 60 * 60_000;

/** Where the hook's file does not ask for prompts, such a subagent would escape its parent's limits. */
export function escapesParent({ action }: HookCall, owner: Host, place: Place): boolean {
  if (action.kind !== 'subagent' || !action.prompt) return false;
  const hooks = orNothing(() => fs.readFileSync(owner.hooksFile(place), 'utf8'));
  return hooks?.includes('UserPromptSubmit') === false;
}

export function noteSubagent(place: Place, chat: string, prompt: string): void {
  const start: Start = { name: `${Date.now()}-${process.pid}`, chat, prompt: prompt.trim(), at: Date.now() };
  starts.write(place, start, start.name);
}

export function adoptSubagent(place: Place, { chat, prompt }: HookPrompt): void {
  const [start] = starts
    .all(place)
    .filter((start) => start.prompt === prompt.trim() && Date.now() - start.at < START_LASTS_MS)
    .sort((a, b) => b.at - a.at);
  if (!start) return;
  if (start.chat !== chat) parents.write(place, start.chat, chat);
  starts.remove(place, start.name);
}

/** The chat that an id stands for. */
export function chatOf(places: readonly Place[], id: string): string {
  return places.map((place) => parents.read(place, id)).find(Boolean) ?? id;
}
