import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';

const running = new Set<() => void>();
process.on('exit', () => running.forEach((stop) => stop()));
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, () => process.exit(1));

export interface ProcessGroup {
  child: ChildProcessWithoutNullStreams;
  /** Standard output and error so far. */
  output(): string;
  stop(): void;
}

/** Starts a program that is ended, with all its children, by `stop` or when this process ends. */
export function startGroup(program: string, args: string[], cwd: string, env: NodeJS.ProcessEnv): ProcessGroup {
  const child = spawn(program, args, { cwd, env, detached: true });
  child.stdin.end();
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.setEncoding('utf8').on('data', (text) => (output += text));
  const stop = (): void => {
    if (!running.delete(stop) || !child.pid) return;
    try {
      process.kill(-child.pid, 'SIGKILL');
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ESRCH') throw error;
    }
  };
  running.add(stop);
  return { child, output: () => output, stop };
}
