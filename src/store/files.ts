import fs from 'node:fs';
import path from 'node:path';
import { systemCode } from '../core/refusal';

const LONGEST_PAUSE_MS = 1024;
const SETTLE_MS = 2000;

/** Windows refuses a rename for as long as a reader, an indexer or a virus scanner has either file open. */
export function rename(from: string, to: string): void {
  for (let pause = 1; ; pause *= 2) {
    try {
      return fs.renameSync(from, to);
    } catch (error) {
      if (pause > LONGEST_PAUSE_MS || !['EPERM', 'EACCES', 'EBUSY'].includes(systemCode(error) ?? '')) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pause);
    }
  }
}

/**
 * Replaces a file whole, or not at all. The usual packages call `write` once and miss a short write, so on a full disk
 * they put half a file in place.
 */
export function writeWhole(file: string, content: string | Uint8Array, { durable = true, mode = 0o666 } = {}): void {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  const temporary = path.join(path.dirname(file), `.${process.pid}-${Math.random().toString(36).slice(2)}.tmp`);
  try {
    fs.writeFileSync(temporary, content, { flag: 'wx', flush: durable, mode });
    rename(temporary, file);
  } catch (error) {
    fs.rmSync(temporary, { force: true });
    throw error;
  }
}

/** For the board's own local records, which it always writes whole: one that does not parse is as good as missing. */
export function readRecord<Value>(file: string): Value | undefined {
  try {
    return JSON.parse(fs.readFileSync(file, 'utf8')) as Value;
  } catch (error) {
    if (error instanceof SyntaxError || systemCode(error) === 'ENOENT') return undefined;
    throw error;
  }
}

export function writeRecord(file: string, record: unknown): void {
  writeWhole(file, JSON.stringify(record));
}

/** When a file last changed, or 0 where there is none. */
export function modifiedMs(file: string): number {
  return Math.floor(fs.statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0);
}

/** Without hidden and half-written files. */
export function namesIn(folder: string): string[] {
  try {
    return fs.readdirSync(folder).filter((name) => !name.startsWith('.'));
  } catch (error) {
    if (systemCode(error) === 'ENOENT') return [];
    throw error;
  }
}

/** Nothing, where there is no such file or a file is in the way. */
export function statIfPresent(file: string): fs.BigIntStats | undefined {
  try {
    return fs.lstatSync(file, { bigint: true, throwIfNoEntry: false });
  } catch (error) {
    if (systemCode(error) === 'ENOTDIR') return undefined;
    throw error;
  }
}

/** Differs after any write to the file, even one that puts its modification time back. */
export function stamp(stat: fs.BigIntStats | undefined): string {
  return stat ? [stat.size, stat.mtimeNs, stat.ctimeNs, stat.ino, stat.mode].join() : '';
}

/** Whether its stamp can be trusted from `at` on. A younger file could be written again within one tick of a coarse clock. */
export function isSettled(stat: fs.BigIntStats, at: number): boolean {
  return stat.ctimeMs < at - SETTLE_MS;
}

/** When a file was last changed in any way. A deletion leaves its time on the folder. */
export function changedAt(file: string): number {
  return Number(statIfPresent(file)?.ctimeMs ?? changedAt(path.dirname(file)));
}
