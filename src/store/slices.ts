import { setImmediate as breathe } from 'node:timers/promises';

const SLICE_MS = 12;

/** Long work that lets the rest of the process run: the editor's extension host is shared with every extension. */
export async function inSlices<Value>(
  values: Iterable<Value>,
  work: (value: Value) => void,
  between?: (done: number) => void | Promise<void>,
): Promise<void> {
  let done = 0;
  let sliceEnd = performance.now() + SLICE_MS;
  for (const value of values) {
    work(value);
    done++;
    if (performance.now() < sliceEnd) continue;
    await breathe();
    await between?.(done);
    sliceEnd = performance.now() + SLICE_MS;
  }
}
