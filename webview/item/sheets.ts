import type { ItemDetail } from '../../src/core/views/item';
import type { Sheet } from '../state';

/** The sheets that an item has as it stands. */
export function sheetsOf({ holds, approval, review }: ItemDetail): Sheet[] {
  const sheets = ['details', holds.length > 0 && 'hold', approval && 'approval', review && 'review'] as const;
  return sheets.filter((sheet) => typeof sheet === 'string');
}
