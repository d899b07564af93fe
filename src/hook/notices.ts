// What a chat has yet to be told. Some hosts pass on nothing that a hook says after a tool, so it waits for the next.
import { type Local, Records } from '../store/local-state';

const waiting = new Records<string[]>('notice');

export function addNotices(place: Local, chat: string, notices: readonly string[]): void {
  if (notices.length > 0) waiting.write(place, [...(waiting.read(place, chat) ?? []), ...notices], chat);
}

export function takeNotices(place: Local, chat: string): string[] {
  const notices = waiting.read(place, chat);
  if (notices) waiting.remove(place, chat);
  return notices ?? [];
}
