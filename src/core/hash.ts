import type * as Crypto from 'node:crypto';
import canonicalize from 'canonicalize';

/** Loading it takes a tenth as long as Node's start, and the hook needs none for most calls. */
let crypto: typeof Crypto | undefined;

export function sha256(content: string | Uint8Array): string {
  return (crypto ??= process.getBuiltinModule('node:crypto')).hash('sha256', content);
}

/** RFC 8785. */
export function canonical(value: unknown): string {
  return canonicalize(value) ?? '';
}
