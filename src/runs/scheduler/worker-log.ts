// What workers print. It may hold anything that they have read, so only the user can read it, and not much of it is kept.
import fs from 'node:fs';
import path from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { orNothing } from '../../core/or-nothing';
import { KiB, MiB, withoutControls } from '../../core/text';
import { dispatchers } from '../../store/dispatchers';
import { modifiedMs, namesIn } from '../../store/files';
import { DAY_MS, type Local, LOCAL_STATE, localPath, Records } from '../../store/local-state';

const MOST_LOGS = 200;
const MOST_BYTES = 2 * MiB;
/** What is left of a log that has grown too long. */
const KEPT_BYTES = MiB;
const CUT = Buffer.from('[Earlier output was dropped.]\n');
const FLUSH_MS = 100;
const LAST_WORDS = { bytes: 16 * KiB, lines: 8, characters: 600 };

/** The name of the log of each run's worker. */
export const runLogs = new Records<string>('logOfRun');

/** Nothing, once it is pruned, and for a worker that keeps no log. */
export function findLog(place: Local, name: string | undefined): string | undefined {
  const file = name && localPath(place, 'workerLog', name);
  return file && fs.existsSync(file) ? file : undefined;
}

export function logOfRun(place: Local, run: string): string | undefined {
  return findLog(place, runLogs.read(place, run));
}

/** Gives the file for a new log, and removes the oldest to make room for it. */
export function prepareLog(place: Local, name: string): string {
  const folder = localPath(place, 'workerLog');
  fs.mkdirSync(folder, { recursive: true });
  fs.chmodSync(folder, 0o700);
  const inUse = dispatchers.all(place).flatMap(({ workers }) => workers.map(({ log }) => log));
  const logs = namesIn(folder)
    .filter((other) => !inUse.includes(other))
    .map((other) => ({ file: path.join(folder, other), at: modifiedMs(path.join(folder, other)) }))
    .sort((a, b) => b.at - a.at);
  const oldest = Date.now() - LOCAL_STATE.workerLog.kept * DAY_MS;
  for (const { file } of logs.filter(({ at }, newer) => newer >= MOST_LOGS - 1 || at < oldest))
    orNothing(() => fs.rmSync(file, { force: true, recursive: true }));
  return path.join(folder, name);
}

/** Gathers output and writes it now and then, so that a flood costs neither the disk nor the worker's time. */
export class WorkerLog {
  private readonly descriptor: number;
  private readonly flusher = setInterval(() => this.flush(), FLUSH_MS).unref();
  private readonly newest: Buffer[] = [];
  private newestBytes = 0;
  private unwritten = 0;
  private written = 0;

  constructor(file: string) {
    this.descriptor = fs.openSync(file, 'w', 0o600);
  }

  add(chunk: Buffer): void {
    this.newest.push(chunk);
    this.newestBytes += chunk.length;
    this.unwritten += chunk.length;
    while (this.newestBytes - (this.newest[0]?.length ?? 0) >= KEPT_BYTES)
      this.newestBytes -= this.newest.shift()?.length ?? 0;
  }

  lastWords(): string {
    return this.last(LAST_WORDS.bytes).toString();
  }

  close(): void {
    clearInterval(this.flusher);
    this.flush();
    fs.closeSync(this.descriptor);
  }

  private last(bytes: number): Buffer {
    let from = this.newest.length;
    for (let found = 0; from > 0 && found < bytes;) found += this.newest[--from]?.length ?? 0;
    return Buffer.concat(this.newest.slice(from)).subarray(-bytes);
  }

  private flush(): void {
    if (!this.unwritten) return;
    const fits = this.unwritten <= this.newestBytes && this.written + this.unwritten <= MOST_BYTES;
    const bytes = fits ? this.last(this.unwritten) : Buffer.concat([CUT, this.last(KEPT_BYTES)]);
    this.unwritten = 0;
    // A full disk loses output, and must not end the work.
    orNothing(() => {
      if (!fits) fs.ftruncateSync(this.descriptor, (this.written = 0));
      this.written += fs.writeSync(this.descriptor, bytes, 0, bytes.length, this.written);
    });
  }
}

/** The end of a worker's output, fit to be shown. Secrets are masked before the cut, which could halve one. */
export async function presentable(output: string): Promise<string> {
  const { withoutSecrets } = await import('../../proof/scan/secrets');
  const plain = withoutControls(stripVTControlCharacters(output).replace(/\r\n?/g, '\n')).replaceAll('\ufffd', '');
  const lines = (await withoutSecrets({ plain })).plain.split('\n').filter((line) => line.trim());
  const letters = Array.from(lines.slice(-LAST_WORDS.lines).join('\n').trim());
  return (letters.length > LAST_WORDS.characters ? '…' : '') + letters.slice(-LAST_WORDS.characters).join('');
}
