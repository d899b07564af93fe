import { randomUUID } from 'node:crypto';
import { type BigIntStats, lstatSync } from 'node:fs';
import { mkdir, mkdtemp, readFile, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { sha256 } from '../core/hash';
import { systemCode } from '../core/refusal';
import { rename, writeWhole } from '../store/files';
import type { Workspace } from './git';

export function digest(text: string): string {
  return sha256(text).slice(0, 32);
}

export function statIfPresent(file: string): BigIntStats | undefined {
  try {
    return lstatSync(file, { bigint: true, throwIfNoEntry: false });
  } catch (error) {
    if (systemCode(error) === 'ENOTDIR') return undefined;
    throw error;
  }
}

/** Differs after any write to the file, even one that puts its modification time back. */
export function stamp(stat: BigIntStats): string {
  return [stat.size, stat.mtimeNs, stat.ctimeNs, stat.ino, stat.mode].join();
}

export async function readIfPresent(file: string): Promise<Buffer | undefined> {
  try {
    return await readFile(file);
  } catch (error) {
    if (systemCode(error) === 'ENOENT') return undefined;
    throw error;
  }
}

/** `a/b/c` gives `a` and `a/b`. */
export function foldersAbove(path: string): string[] {
  return [...path.matchAll(/\//g)].map((slash) => path.slice(0, slash.index));
}

/** Lets `make` create a neighbour of `file`, which then takes its place in one step. */
export async function replaceAtomically(file: string, make: (draft: string) => Promise<void>): Promise<void> {
  await mkdir(dirname(file), { recursive: true });
  const draft = join(dirname(file), `.gateboard-${randomUUID()}.tmp`);
  try {
    await make(draft);
    rename(draft, file);
  } catch (error) {
    await rm(draft, { force: true });
    throw error;
  }
}

/** For the archive and the snapshots, which are too many files to flush one by one. */
export async function writeAtomically(file: string, content: string | Uint8Array): Promise<void> {
  writeWhole(file, content, { durable: false });
}

export async function withScratch<T>(ws: Workspace, use: (folder: string) => Promise<T>): Promise<T> {
  await mkdir(join(ws.localDir, 'scratch'), { recursive: true });
  const folder = await mkdtemp(join(ws.localDir, 'scratch', 'job-'));
  try {
    return await use(folder);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
