// A process that does one thing to a change, and is killed at a chosen point: a write to the disk, or the start of a git.
import childProcess from 'node:child_process';
import fs from 'node:fs';
import readline from 'node:readline';
import { perform } from './performing';

function dieAt(point: number, inTheMiddle: boolean) {
  const points: string[] = [];
  const isNow = (kind: string) => points.push(kind) === point;
  // It leads a process group of its own, so this takes its gits too.
  const die = () => process.kill(-process.pid, 'SIGKILL');
  for (const name of ['writeFileSync', 'appendFileSync', 'copyFileSync', 'renameSync', 'rmSync', 'rmdirSync']) {
    const real = fs[name];
    fs[name] = (file, content, ...rest) => {
      // The locks have a test of their own, and whether a snapshot's caches are written depends on the clock.
      if (/[\\/](locks|(hashes|committed)\.v\d+)[\\/]/.test(String(file)) || !isNow('write'))
        return real(file, content, ...rest);
      if (inTheMiddle && /^(write|append)/.test(name)) real(file, content.slice(0, content.length / 2), ...rest);
      if (inTheMiddle && name.startsWith('copy')) real(file, content, ...rest);
      die();
    };
  }
  const { spawn } = childProcess;
  childProcess.spawn = ((command, args, options) => {
    const due = isNow('git');
    if (due && !inTheMiddle) die();
    if (due) setTimeout(die, 1);
    return spawn(command, args, options);
  }) as typeof spawn;
  return points;
}

readline.createInterface({ input: process.stdin }).once('line', async (line) => {
  const { point, inTheMiddle, ...task } = JSON.parse(line);
  process.env.VICTIM = String(process.pid);
  const points = dieAt(point, inTheMiddle);
  await perform(task);
  console.log(JSON.stringify(points));
});
