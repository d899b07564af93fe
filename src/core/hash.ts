import { hash } from 'node:crypto';
import canonicalize from 'canonicalize';

export function sha256(content: string | Uint8Array): string {
  return hash('sha256', content);
}

/** RFC 8785. */
export function canonical(value: unknown): string {
  return canonicalize(value) ?? '';
}
