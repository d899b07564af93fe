import { type ChildProcess, spawn, spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { systemCode } from '../core/refusal';

const WINDOWS = process.platform === 'win32';

/** Spawn options that let `killProcessTree` find what the process starts, even after it has ended. */
export const OWN_PROCESS_GROUP = { detached: !WINDOWS, windowsHide: true };

/** Most commands leave nothing behind, which spares a listing of all processes. */
function isEmpty(group: number): boolean {
  try {
    return !process.kill(-group, 0);
  } catch (error) {
    return systemCode(error) === 'ESRCH';
  }
}

/** The members of a process group and their descendants, some of which may have left the group. */
function family(leader: number): Set<number> {
  const table = spawnSync('ps', ['-A', '-o', 'pid=', '-o', 'ppid=', '-o', 'pgid='], { encoding: 'utf8' }).stdout ?? '';
  const rows = table.split('\n').map((row) => row.trim().split(/\s+/).map(Number));
  const found = new Set<number>();
  for (const [pid, , group] of rows) if (pid && (pid === leader || group === leader)) found.add(pid);
  for (const member of found) for (const [pid, parent] of rows) if (pid && parent === member) found.add(pid);
  return found;
}

/** Ends a process that was started with `OWN_PROCESS_GROUP`, and all that it started. Safe in an `exit` listener. */
export function killProcessTree(child: ChildProcess): void {
  if (child.pid === undefined) return;
  if (WINDOWS) {
    // Windows hands the id of an ended process straight to another.
    if (child.exitCode !== null || child.signalCode !== null) return;
    const taskkill = join(process.env.SystemRoot ?? 'C:\\Windows', 'System32', 'taskkill.exe');
    spawnSync(taskkill, ['/pid', String(child.pid), '/t', '/f'], { windowsHide: true });
    return;
  }
  if (isEmpty(child.pid)) return;
  for (const target of [-child.pid, ...family(child.pid)]) {
    try {
      process.kill(target, 'SIGKILL');
    } catch (error) {
      if (systemCode(error) !== 'ESRCH' && systemCode(error) !== 'EPERM') throw error;
    }
  }
}

/** Ends the child's tree if this process ends first, however that happens. */
export function endWithThisProcess(child: ChildProcess): void {
  if (child.pid === undefined) return;
  const kill = (): void => killProcessTree(child);
  process.once('exit', kill);
  // A signal runs no `exit` listener, but it does close the pipe on which this shell waits.
  const watchdog = WINDOWS
    ? undefined
    : spawn('/bin/sh', ['-c', `read line; kill -s KILL -- -${child.pid}`], {
        detached: true,
        stdio: ['pipe', 'ignore', 'ignore'],
      }).on('error', kill);
  child.once('exit', () => {
    process.off('exit', kill);
    watchdog?.kill('SIGKILL');
  });
}

/** Ends the child's tree when the child ends, and also when this process does. */
export function superviseProcessTree(child: ChildProcess): void {
  endWithThisProcess(child);
  child.once('exit', () => killProcessTree(child));
}
