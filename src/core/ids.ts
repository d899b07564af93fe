const CROCKFORD = '0123456789ABCDEFGHJKMNPQRSTVWXYZ';

export type ItemType = 'requirement' | 'bug';

export const ITEM_ID_PATTERN = /\b(?:REQ|BUG)-[0-9A-HJKMNP-TV-Z]{5,}\b/g;
export const RUN_ID_PATTERN = /\bRUN-[0-9A-HJKMNP-TV-Z]{6}\b/;

/** Six characters: two clones that each file a hundred items offline collide once in 100,000 times. */
function randomId(prefix: string): string {
  const bytes = crypto.getRandomValues(new Uint8Array(6));
  return `${prefix}-${Array.from(bytes, (byte) => CROCKFORD[byte % 32]).join('')}`;
}

export function newItemId(type: ItemType): string {
  return randomId(type === 'bug' ? 'BUG' : 'REQ');
}

export function newRunId(): string {
  return randomId('RUN');
}

/** The ids that typed text may mean: the one that it spells in any letter case, or else all that it begins. */
export function matchIds(typed: string, ids: readonly string[]): string[] {
  const wanted = typed.trim().toUpperCase();
  if (!wanted) return [];
  const exact = ids.filter((id) => id.toUpperCase() === wanted);
  if (exact.length) return exact.includes(typed) ? [typed] : exact;
  return ids.filter((id) => {
    const upper = id.toUpperCase();
    return upper.startsWith(wanted) || upper.replace(/^(REQ|BUG)-/, '').startsWith(wanted);
  });
}
