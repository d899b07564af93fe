// What went wrong in any of Gateboard's programs, for a person to read. The hook and a test job have no other voice.
import fs from 'node:fs';
import path from 'node:path';
import { Refusal } from '../core/refusal';
import { withoutControls } from '../core/text';
import { type Local, localPath } from './local-state';

const MOST_BYTES = 512 * 1024;
const MOST_CHARACTERS = 4000;

/** Where a line goes that has no board to keep it. */
let elsewhere = (line: string): unknown => process.stderr.write(line);

export function sendStrayLinesTo(sink: typeof elsewhere): void {
  elsewhere = sink;
}

export function logFile(place: Local): string {
  return localPath(place, 'log', 'gateboard.log');
}

/** It never throws. The file before this one is kept too, and no more. */
export function log(place: Local | undefined, level: 'info' | 'error', source: string, text: string): void {
  const said = withoutControls(text.slice(0, MOST_CHARACTERS)).replaceAll('\n', '\n    ');
  const line = `${new Date().toISOString()} [${level}] ${source}: ${said}\n`;
  if (!place) return void elsewhere(line);
  try {
    const file = logFile(place);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    if ((fs.statSync(file, { throwIfNoEntry: false })?.size ?? 0) > MOST_BYTES) fs.renameSync(file, `${file}.1`);
    fs.appendFileSync(file, line, { mode: 0o600 });
  } catch {
    elsewhere(line);
  }
}

/** A refusal is the board at work. Anything else is a fault, and keeps its stack. */
export function logError(place: Local | undefined, source: string, error: unknown): void {
  if (error instanceof Refusal) log(place, 'info', source, `Refused (${error.code}): ${error.message}`);
  else log(place, 'error', source, (error instanceof Error && error.stack) || String(error));
}
