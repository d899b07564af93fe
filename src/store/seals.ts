import { createPrivateKey, createPublicKey, generateKeyPairSync, sign, verify } from 'node:crypto';
import type { KeyObject } from 'node:crypto';
import { sealedMessage } from '../core/log/events';
import type { Seal } from '../core/log/events';

/** Someone who can decide. Only the extension can make one, since only it can read the private key. */
export interface Person {
  name: string;
  /** The raw Ed25519 public key, in base64url. */
  key: string;
  seal(eventId: string): Seal;
}

export function newPrivateKey(): string {
  return generateKeyPairSync('ed25519').privateKey.export({ type: 'pkcs8', format: 'pem' }).toString();
}

export function personWith(name: string, privatePem: string): Person {
  const privateKey = createPrivateKey(privatePem);
  const key = createPublicKey(privateKey).export({ format: 'jwk' }).x ?? '';
  const seal = (id: string): Seal => ({
    key,
    signature: sign(null, Buffer.from(sealedMessage(id)), privateKey).toString('base64url'),
  });
  return { name, key, seal };
}

const publicKeys = new Map<string, KeyObject>();

function verifying(eventId: string, { key, signature }: Seal): [null, Buffer, KeyObject, Buffer] {
  const publicKey =
    publicKeys.get(key) ?? createPublicKey({ key: { kty: 'OKP', crv: 'Ed25519', x: key }, format: 'jwk' });
  publicKeys.set(key, publicKey);
  return [null, Buffer.from(sealedMessage(eventId)), publicKey, Buffer.from(signature, 'base64url')];
}

export function verifies(eventId: string, seal: Seal): boolean {
  try {
    return verify(...verifying(eventId, seal));
  } catch {
    return false;
  }
}

const waiting: [eventId: string, seal: Seal, done: (good: boolean) => void][] = [];

function startWaiting(): void {
  for (const [eventId, seal, done] of waiting.splice(0)) {
    try {
      verify(...verifying(eventId, seal), (error, good) => done(!error && good));
    } catch {
      done(false);
    }
  }
}

/** On Node's thread pool, and in batches, since waking a thread costs a third of what verifying does. */
export function verifiesInBackground(eventId: string, seal: Seal, done: (good: boolean) => void): void {
  if (waiting.push([eventId, seal, done]) === 1) setImmediate(startWaiting);
}
