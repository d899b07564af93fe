import type * as Crypto from 'node:crypto';
import canonicalize from 'canonicalize';

/** Loading it takes a tenth as long as Node's start, and the hook needs none for most calls. */
let crypto: typeof Crypto | undefined;

export function sha256(content: string | Uint8Array): string {
  return (crypto ??= process.getBuiltinModule('node:crypto')).hash('sha256', content);
}

/** Whether JSON.stringify already writes it canonically, as it does whatever was parsed from a canonical line. */
function isInOrder(value: unknown): boolean {
  if (typeof value !== 'object' || !value) return typeof value !== 'number' || Number.isFinite(value);
  if (Array.isArray(value)) return value.every(isInOrder);
  let previous = '';
  for (const key in value) {
    if (key < previous || !isInOrder((value as Record<string, unknown>)[key])) return false;
    previous = key;
  }
  return true;
}

/** RFC 8785. */
export function canonical(value: unknown): string {
  return (isInOrder(value) ? JSON.stringify(value) : canonicalize(value)) ?? '';
}
