// Git may store a file with other line ends than it has on disk, and write it back with yet others. So the bytes of such
// an uncommitted file are kept beside its blob, and it comes back exactly as it was.
import fs from 'node:fs';
import { isOnBoard, type Version } from '../core/changes';
import { sha256 } from '../core/hash';
import { LIMITS } from '../core/limits';
import { orNothing } from '../core/or-nothing';
import { statIfPresent, writeWhole } from '../store/files';
import { localPath } from '../store/local-state';
import type { Place } from '../store/place';
import { isContentOf } from './objects';
import { onDisk, topOf } from './paths';
import { gitAnswer } from './run';

export function spellingOf(place: Place, path: string, { blob }: Version): string {
  return localPath(place, 'spelling', sha256(`${blob} ${path}`).slice(0, 32));
}

function isSpellingOf(bytes: Buffer, version: Version): boolean {
  return [bytes, Buffer.from(bytes.toString('latin1').replaceAll('\r\n', '\n'), 'latin1')].some((content) =>
    isContentOf(content, version),
  );
}

/** A copy counts only if it is that very blob but for its line ends, since the file may have changed after git read it. */
export async function keepLineEnds(place: Place, versions: Map<string, Version | null>): Promise<void> {
  const files = [...versions].filter(([path, version]) => version && !isOnBoard(path));
  const converts =
    files.length > 0 && (await gitAnswer(topOf(place), ['config', '--type=bool', 'core.autocrlf'])) === 'true';
  for (const [path, version] of files) {
    const file = onDisk(place, path);
    const found = statIfPresent(file);
    const bytes = found?.isFile() && found.size <= LIMITS.untouchedFileBytes && orNothing(() => fs.readFileSync(file));
    if (!version || !bytes || bytes.includes(0)) continue;
    const copy = spellingOf(place, path, version);
    if ((converts || bytes.includes('\r\n')) && isSpellingOf(bytes, version))
      writeWhole(copy, bytes, { durable: false, mode: 0o600 });
    else fs.rmSync(copy, { force: true });
  }
}
