// Runs before and after every tool call, so it loads little: each file in `lazy/` is a bundle of its own.
import { readFileSync, writeSync } from 'node:fs';
import { respond } from './respond';

/** A launcher's last argument names the host whose settings called. */
export async function main(argv: string[]): Promise<number> {
  // The file descriptors spare it Node's streams.
  const output = await respond(readFileSync(0, 'utf8'), argv.at(-1));
  if (output) writeSync(1, output);
  return 0;
}
