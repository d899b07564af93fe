// What a chat has yet to be told. Some hosts pass on nothing that a hook says after a tool, so it waits for the next.
import fs from 'node:fs';
import { chatFile } from '../store/chats';
import { readRecord, writeRecord } from '../store/files';
import type { Place } from '../store/place';

export function addNotices(place: Place, chat: string, notices: readonly string[]): void {
  const file = chatFile(place, 'notices', chat);
  if (notices.length > 0) writeRecord(file, [...(readRecord<string[]>(file) ?? []), ...notices]);
}

export function takeNotices(place: Place, chat: string): string[] {
  const file = chatFile(place, 'notices', chat);
  const notices = readRecord<string[]>(file);
  if (notices) fs.rmSync(file, { force: true });
  return notices ?? [];
}
