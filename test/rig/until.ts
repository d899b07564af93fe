import { setTimeout as pause } from 'node:timers/promises';

/** Asks until the answer is truthy, and gives it. */
export async function until<T>(
  what: string | (() => string),
  ask: () => T | Promise<T>,
  timeout = 60_000,
): Promise<NonNullable<T>> {
  const deadline = Date.now() + timeout;
  for (;;) {
    const answer = await ask();
    if (answer) return answer;
    if (Date.now() > deadline) throw new Error(`Gave up waiting for ${typeof what === 'string' ? what : what()}`);
    await pause(100);
  }
}
