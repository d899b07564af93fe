import type { RunKind } from './states';
import type { ItemLink } from './views/item';

/** What Run Queue would find. */
export interface QueueOutlook {
  ready: Record<RunKind, number>;
  /** Where nothing is ready to implement: the first approved items that cannot start. */
  inTheWay: (ItemLink & { why: string })[];
}

export function isAnyReady({ ready }: QueueOutlook): boolean {
  return Object.values(ready).some(Boolean);
}
