// A cache on disk: checksummed frames, only ever appended, so that processes need no lock to share it. Losing any of
// it costs time and nothing else, so a failure here is only logged.
import fs from 'node:fs';
import path from 'node:path';
import { sha256 } from '../core/hash';
import { logError } from './error-log';
import { modifiedMs, namesIn } from './files';
import { localPath } from './local-state';
import type { Place } from './place';

const LENGTH_BYTES = 4;
const HEADER_BYTES = LENGTH_BYTES + 64;
/** An editor and a CLI of different versions each keep their own. */
const OTHERS_KEPT = 2;

export class CacheFile {
  readonly file: string;
  /** Set by `frames`, which stops at the damage. */
  damaged = false;

  /** `basis` is all that the rows follow from, besides the items' files. */
  constructor(
    private readonly place: Place,
    kind: string,
    basis: unknown,
  ) {
    this.file = localPath(place, 'index', kind, sha256(JSON.stringify(basis)).slice(0, 16));
  }

  exists(): boolean {
    return fs.existsSync(this.file);
  }

  *frames(): Generator<Buffer> {
    let descriptor: number | undefined;
    try {
      if (!this.exists()) return;
      descriptor = fs.openSync(this.file, 'r');
      const header = Buffer.alloc(HEADER_BYTES);
      for (let left = fs.fstatSync(descriptor).size; left > 0;) {
        left -= fs.readSync(descriptor, header);
        const length = header.readUInt32LE();
        if (!length || length > left) throw new RangeError('A frame is cut short.');
        const frame = Buffer.allocUnsafe(length);
        left -= fs.readSync(descriptor, frame);
        if (sha256(frame) !== header.toString('latin1', LENGTH_BYTES)) throw new RangeError('A frame is damaged.');
        yield frame;
      }
    } catch (error) {
      logError(this.place, 'reading the index', error);
      this.damaged = true;
    } finally {
      if (descriptor !== undefined) fs.closeSync(descriptor);
    }
  }

  append(text: string): void {
    const frame = Buffer.allocUnsafe(HEADER_BYTES + Buffer.byteLength(text));
    frame.writeUInt32LE(frame.write(text, HEADER_BYTES));
    frame.write(sha256(frame.subarray(HEADER_BYTES)), LENGTH_BYTES, 'latin1');
    try {
      if (!this.exists()) this.makeRoom();
      fs.appendFileSync(this.file, frame);
    } catch (error) {
      logError(this.place, 'writing the index', error);
    }
  }

  /** Whether it is gone. */
  clear(): boolean {
    try {
      fs.rmSync(this.file, { force: true, recursive: true });
      this.damaged = false;
      return true;
    } catch (error) {
      logError(this.place, 'clearing the index', error);
      return false;
    }
  }

  private makeRoom(): void {
    const folder = path.dirname(this.file);
    fs.mkdirSync(folder, { recursive: true });
    const others = namesIn(folder).map((name) => path.join(folder, name));
    for (const old of others.sort((a, b) => modifiedMs(b) - modifiedMs(a)).slice(OTHERS_KEPT))
      fs.rmSync(old, { force: true });
  }
}
