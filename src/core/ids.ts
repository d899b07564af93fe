const CROCKFORD = '0123456789ABCDEFGHJKMNPQRSTVWXYZ';

export const ITEM_TYPES = ['requirement', 'bug'] as const;
export type ItemType = (typeof ITEM_TYPES)[number];

export const ITEM_ID_PATTERN = /\b(?:REQ|BUG)-[0-9A-HJKMNP-TV-Z]{5,}\b/g;

/** Six characters: two clones that each file a hundred items offline collide once in 100,000 times. */
function idOf(prefix: string, bytes: Uint8Array = crypto.getRandomValues(new Uint8Array(6))): string {
  return `${prefix}-${Array.from(bytes, (byte) => CROCKFORD[byte % 32]).join('')}`;
}

/** Random, unless six `bytes` are given. */
export function newItemId(type: ItemType, bytes?: Uint8Array): string {
  return idOf(type === 'bug' ? 'BUG' : 'REQ', bytes);
}

export function newRunId(): string {
  return idOf('RUN');
}

/** The ids that typed text may mean: the one that it spells in any letter case, or else all that it begins. */
export function matchIds(typed: string, ids: readonly string[]): string[] {
  const wanted = spelledAsId(typed);
  if (!wanted) return [];
  const exact = ids.filter((id) => id.toUpperCase() === wanted);
  if (exact.length) return exact.includes(typed) ? [typed] : exact;
  return ids.filter((id) => {
    const upper = id.toUpperCase();
    return upper.startsWith(wanted) || upper.replace(/^(REQ|BUG)-/, '').startsWith(wanted);
  });
}

/** An item's or a run's id as the board spells it, however it was typed. */
export function spelledAsId(typed: string): string {
  return typed.trim().toUpperCase();
}
