// The kinds of run, in the person's words about the queue.
import { t } from '../language';
import type { RunKind } from '../states';

const READY: Record<RunKind, (items: number) => string> = {
  plan: (items) => t('{0} to plan', items),
  implement: (items) => t('{0} to implement', items),
  verify: (items) => t('{0} to verify', items),
};

/** A kind with nothing ready is left out. */
export function readyCounts(ready: Record<RunKind, number>, kinds: readonly RunKind[]): string[] {
  return kinds.flatMap((kind) => (ready[kind] ? READY[kind](ready[kind]) : []));
}

export function runKindLabel(kind: RunKind): string {
  return { plan: t('plan'), implement: t('implement'), verify: t('verify') }[kind];
}
