// Loading the CLI is most of what a call costs, and tests make thousands. So one process takes them all, in turn.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

/** Named pipes, since only those can be read without returning to the event loop. */
function pipe(file: string) {
  execFileSync('mkfifo', [file]);
  // Opening either end alone would wait for the other.
  const both = fs.openSync(file, 'r+');
  const ends = { reading: fs.openSync(file, 'r'), writing: fs.openSync(file, 'w') };
  fs.closeSync(both);
  return ends;
}

function readLine(descriptor: number) {
  const chunks: Buffer[] = [];
  while (chunks.at(-1)?.at(-1) !== 0x0a) {
    const chunk = Buffer.allocUnsafe(65_536);
    const length = fs.readSync(descriptor, chunk);
    assert.ok(length, 'The CLI crashed. Run the test with COLD_CLI=1 to see why.');
    chunks.push(chunk.subarray(0, length));
  }
  return Buffer.concat(chunks).toString();
}

/** The process ends when `requests` is closed, and so with this one. */
function start(cli: string, folder: string) {
  const [requests, replies] = [pipe(path.join(folder, 'requests')), pipe(path.join(folder, 'replies'))];
  spawn(process.execPath, [path.join(import.meta.dirname, 'warm-cli-main.cjs'), cli], {
    stdio: ['ignore', 'ignore', 'ignore', requests.reading, replies.writing],
  }).unref();
  fs.closeSync(requests.reading);
  fs.closeSync(replies.writing);
  return { requests: requests.writing, replies: replies.reading, environment: JSON.stringify(process.env) };
}

/** Gives a function that calls `cli` and waits for it. Another environment, as with another git, gets a new process. */
export function warmCli(cli: string, newFolder: () => string) {
  let running: ReturnType<typeof start> | undefined;
  return (cwd: string, args: string[]): { status: number; stdout: string; stderr: string } => {
    if (running?.environment !== JSON.stringify(process.env)) {
      if (running) for (const end of [running.requests, running.replies]) fs.closeSync(end);
      running = start(cli, newFolder());
    }
    fs.writeFileSync(running.requests, `${JSON.stringify({ args, cwd })}\n`);
    return JSON.parse(readLine(running.replies));
  };
}
