// The tree as it stood before a chat's commands.
import fs from 'node:fs';
import path from 'node:path';
import { chatFile } from '../store/chats';
import { readRecord, recordsIn, writeRecord } from '../store/files';
import type { Place } from '../store/place';
import type { Snapshot } from '../workspace/snapshot';
import type { ChatSituation } from './situation';

/** A command that may still be running. */
export interface WatchedCall {
  id: string;
  command: string;
  at: number;
  lingers: boolean;
}

export interface Baseline {
  chat: string;
  tree: string;
  at: number;
  /** By root. In a linked worktree, the live board is in another tree. */
  snapshots: Record<string, Snapshot>;
  /** The guard's own switches, by file. */
  records: Record<string, unknown>;
  situation: ChatSituation;
  calls: WatchedCall[];
  /** The tree has not been looked at since the last of the calls started. */
  unseen: boolean;
}

function baselineFile(place: Place, chat: string): string {
  return chatFile(place, 'baselines', `${place.tree} ${chat}`);
}

export function readBaseline(place: Place, chat: string): Baseline | undefined {
  return readRecord(baselineFile(place, chat));
}

export function allBaselines(place: Place): Baseline[] {
  return recordsIn(path.join(place.localDir, 'guard', 'baselines'));
}

/** One with no call left to watch is forgotten. */
export function saveBaseline(place: Place, baseline: Baseline): void {
  if (baseline.calls.length > 0) writeRecord(baselineFile(place, baseline.chat), baseline);
  else fs.rmSync(baselineFile(place, baseline.chat), { force: true });
}
