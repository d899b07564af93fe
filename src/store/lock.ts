// Two locks order a board's writes. One is for its own files and its runs' rights, and is held only for moments. The other
// is for its items' changes, under which git runs; whoever needs both takes that one first.
//
// A lock is a folder that holds a file named after its owner. It appears whole, by rename, and a dead owner is removed by
// name, so two processes that both find it stale cannot both get it. Packages that judge by age alone make everyone wait
// for a dead process.
import { AsyncLocalStorage } from 'node:async_hooks';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { inEnglish } from '../core/language';
import { Refusal, systemCode } from '../core/refusal';
import { modifiedMs, namesIn } from './files';
import { type Local, localPath } from './local-state';

const HEARTBEAT_MS = 5_000;
/** For an owner whose process cannot be seen from here, or whose id has been reused. */
const ABANDONED_MS = 60_000;
const PATIENCE_MS = 90_000;

export function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return systemCode(error) === 'EPERM';
  }
}

/** Process ids mean something only on one host, and in one container or sandbox. */
export function processSpace(): string {
  const namespace = fs.statSync('/proc/self/ns/pid', { throwIfNoEntry: false })?.ino ?? 0;
  return `${encodeURIComponent(os.hostname())}-${namespace}`;
}

function removeOwner(lock: string, owner: string): void {
  fs.rmSync(path.join(lock, owner), { force: true });
  try {
    fs.rmdirSync(lock);
  } catch {
    // The next owner is already in.
  }
}

function clearIfAbandoned(lock: string): void {
  const [owner = 'nobody'] = namesIn(lock);
  const [pid, , space] = owner.split('+');
  const seen = modifiedMs(path.join(lock, owner));
  if (Date.now() - seen > ABANDONED_MS || (space === processSpace() && !isAlive(Number(pid)))) removeOwner(lock, owner);
}

function tryToTake(lock: string, owner: string): boolean {
  const offer = `${lock}-${owner}`;
  try {
    fs.mkdirSync(offer, { recursive: true });
    fs.writeFileSync(path.join(offer, owner), '');
    fs.renameSync(offer, lock);
    return true;
  } catch (error) {
    fs.rmSync(offer, { recursive: true, force: true });
    const taken = ['ENOTEMPTY', 'EEXIST', ...(process.platform === 'win32' ? ['EPERM'] : [])];
    if (taken.includes(systemCode(error) ?? '')) return false;
    throw error;
  }
}

/** The locks that the calling code holds, so that it can take one of them again. */
const holding = new AsyncLocalStorage<{ lock: string; released: boolean }[]>();

function holds(lock: string): boolean {
  return (holding.getStore() ?? []).some((one) => one.lock === lock && !one.released);
}

async function withLockAt<Result>(lock: string, work: () => Result | Promise<Result>): Promise<Result> {
  if (holds(lock)) return work();
  const hold = { lock, released: false };
  const owner = [process.pid, Math.random().toString(36).slice(2), processSpace()].join('+');
  const deadline = Date.now() + PATIENCE_MS;
  for (let pause = 2; !tryToTake(lock, owner); pause = Math.min(pause * 2, 60)) {
    if (Date.now() > deadline) throw new Refusal({ kind: 'locked' });
    clearIfAbandoned(lock);
    await sleep(pause * (0.5 + Math.random()));
  }
  const beat = (): void => fs.utimes(path.join(lock, owner), new Date(), new Date(), () => {});
  const heartbeat = setInterval(beat, HEARTBEAT_MS);
  try {
    // What is written is English, also where a view for the person had something to finish first.
    return await holding.run([...(holding.getStore() ?? []), hold], () => inEnglish(work));
  } finally {
    hold.released = true;
    clearInterval(heartbeat);
    removeOwner(lock, owner);
  }
}

export function withLock<Result>(place: Local, work: () => Result | Promise<Result>): Promise<Result> {
  return withLockAt(localPath(place, 'lock', 'board'), work);
}

export function withChangesLock<Result>(place: Local, work: () => Result | Promise<Result>): Promise<Result> {
  return withLockAt(localPath(place, 'lock', 'changes'), work);
}

/** For exchanges with the remote that shares claims. It is taken before either of the others. */
export function withShareLock<Result>(place: Local, work: () => Result | Promise<Result>): Promise<Result> {
  return withLockAt(localPath(place, 'lock', 'share'), work);
}

/** Only for reading other branches, during which no other lock is taken. */
export function withBranchesLock<Result>(place: Local, work: () => Promise<Result>): Promise<Result> {
  return withLockAt(localPath(place, 'lock', 'branches'), work);
}

export function holdsChangesLock(place: Local): boolean {
  return holds(localPath(place, 'lock', 'changes'));
}
