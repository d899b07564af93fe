// The one file on the remote's ref. Anybody who can push may have written it.
import * as z from 'zod';
import { MOST_CLAIMS, NAME_CHARACTERS, SHARED_KINDS, type SharedClaim } from '../shared-claims';
import { MiB, preview, withoutControls } from '../text';

export const CLAIMS_FILE = 'claims.json';
export const MOST_CLAIMS_BYTES = 2 * MiB;

export function shownName(name: string): string {
  return preview(withoutControls(name), NAME_CHARACTERS);
}

const time = z.iso.datetime().max(30);
const fileSchema = z.object({
  v: z.literal(1),
  claims: z
    .array(
      z.object({
        item: z.string().max(255),
        for: z.enum(SHARED_KINDS),
        id: z.uuid(),
        name: z.string().transform(shownName),
        at: time,
        done: z.object({ event: z.string().regex(/^[0-9a-f]{64}$/), at: time }).optional(),
      }),
    )
    .max(MOST_CLAIMS),
});

/** Nothing, for a text that is no such file or is a later Gateboard's. */
export function readClaimsFile(text: string): SharedClaim[] | undefined {
  try {
    return fileSchema.parse(JSON.parse(text)).claims;
  } catch {
    return undefined;
  }
}

/** The schema drops every other key, so nothing else can leave the clone. */
export function writeClaimsFile(claims: readonly SharedClaim[]): string {
  return `${JSON.stringify(fileSchema.parse({ v: 1, claims }), null, 1)}\n`;
}
