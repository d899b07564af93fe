// Starts each worker as a process, without a shell.
import type { ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import spawn from 'cross-spawn';
import { orNothing } from '../../core/or-nothing';
import { explain, Refusal } from '../../core/refusal';
import { killProcessTree, OWN_PROCESS_GROUP, superviseProcessTree } from '../../proof/process-tree';
import type { Launch, Launcher, Worker } from './launcher';
import { WorkerLog } from './worker-log';

const PROMPT = '{prompt}';
/** Something that the worker started may have escaped, and hold its output open. */
const LAST_OUTPUT_MS = 1000;

/** The caller's own file, which a tree may lack or have in another version. A folder that the tree has means the tree's. */
function fromCaller(word: string, folder: string): string {
  const [, flag = '', name = ''] = /^(--?[\w-]+=)?(.*)$/s.exec(word) ?? [];
  const found = name && !path.isAbsolute(name) && orNothing(() => fs.statSync(name));
  if (!found) return word;
  const missing = !fs.existsSync(path.resolve(folder, name));
  const isMeant = found.isFile() ? missing || /[./\\]/.test(name) : missing && /[/\\]/.test(name);
  return isMeant ? flag + path.resolve(name) : word;
}

function commandFor(command: readonly string[], { folder, prompt }: Launch): string[] {
  const isSearchedFor = (word: string, at: number): boolean =>
    at === 0 && process.platform !== 'win32' && !word.includes('/');
  const words = command.map((word, at) =>
    folder === process.cwd() || isSearchedFor(word, at) ? word : fromCaller(word, folder),
  );
  return (words.some((word) => word.includes(PROMPT)) ? words : [...words, PROMPT]).map((word) =>
    word.replaceAll(PROMPT, () => prompt),
  );
}

async function endOf(child: ChildProcess): Promise<string> {
  const closed = new Promise((resolve) => child.once('close', resolve));
  const [code, killedBy] = (await once(child, 'exit')) as [number | null, string | null];
  await Promise.race([closed, sleep(LAST_OUTPUT_MS, undefined, { ref: false })]);
  return killedBy ? `was killed by ${killedBy}` : `exited with code ${code}`;
}

async function startProcess(command: readonly string[], launch: Launch): Promise<Worker> {
  const [program = '', ...args] = commandFor(command, launch);
  const env = {
    ...process.env,
    ...launch.env,
    ELECTRON_RUN_AS_NODE: undefined,
    PWD: launch.folder,
    GATEBOARD_ITEM: launch.item,
    GATEBOARD_FOR: launch.for,
    GATEBOARD_WORKER: launch.mark,
  };
  const notStarted = (error: unknown): never => {
    throw new Refusal({ kind: 'agentNotStarted', program: command[0], said: explain(error).message });
  };
  const log = new WorkerLog(launch.log);
  let child: ChildProcess;
  try {
    child = spawn(program, args, { ...OWN_PROCESS_GROUP, cwd: launch.folder, env, stdio: ['ignore', 'pipe', 'pipe'] });
    superviseProcessTree(child);
    await once(child, 'spawn');
  } catch (error) {
    log.close();
    fs.rmSync(launch.log, { force: true });
    return notStarted(error);
  }
  let lastSignMs = Date.now();
  const outputs = [child.stdout, child.stderr];
  for (const output of outputs)
    output?.on('data', (chunk: Buffer) => {
      lastSignMs = Date.now();
      log.add(chunk);
    });
  // On Windows, a missing program shows only once the shell that looked for it has ended.
  const ended = endOf(child)
    .catch(notStarted)
    .finally(() => {
      for (const output of outputs) output?.destroy();
      log.close();
    });
  return { ended, end: () => killProcessTree(child), lastSignMs: () => lastSignMs, lastWords: () => log.lastWords() };
}

/** The prompt replaces `{prompt}`, or goes last. Relative paths in the command are from this process's folder. */
export function processLauncher(command: readonly string[], name = path.basename(command[0] ?? '')): Launcher {
  return { name, marks: true, start: (launch) => startProcess(command, launch) };
}
