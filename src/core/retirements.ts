// A retirement ends a key. No clock can tell what the key sealed before, so the retirement lists that itself, by id.
// docs/format.md describes it.
import * as z from 'zod';
import { canonical, sha256 } from './hash';
import { envelopeSchema, type Seal, sealSchema } from './log/events';
import { nestsTooDeep } from './log/lines';
import { Refusal } from './refusal';

/** The feature that config.yml names once a key is retired. */
export const RETIRED_KEYS = 'retired-keys';
export const RETIREMENT_SUFFIX = '.retired';

const schema = envelopeSchema.omit({ parents: true }).extend({
  v: z.literal(2),
  must: z.tuple([z.literal(RETIRED_KEYS)]),
  type: z.literal('retired'),
  data: z.object({ key: z.string(), keeps: z.array(z.string()) }),
  seal: sealSchema,
});

export interface Retirement {
  id: string;
  key: string;
  /** The ids of the decisions and retirements on which that key's seal stays good. */
  keeps: ReadonlySet<string>;
  sealedWith: string;
  by: string;
  /** The whole of its file. */
  text: string;
}

export function writeRetirement(
  key: string,
  keeps: Iterable<string>,
  by: { name: string; seal(id: string): Seal },
): string {
  const at = new Date().toISOString();
  const data = { key, keeps: [...new Set(keeps)].sort() };
  const body = { v: 2, must: [RETIRED_KEYS], type: 'retired', at, actor: { kind: 'person', name: by.name }, data };
  return `${canonical({ ...body, seal: by.seal(sha256(canonical(body))) })}\n`;
}

function parsed(text: string): object | undefined {
  try {
    return nestsTooDeep(text) ? undefined : (JSON.parse(text) as object);
  } catch {
    return undefined;
  }
}

export function readRetirement(text: string, verifies: (id: string, seal: Seal) => boolean): Retirement {
  const body = parsed(text.trim());
  const read = schema.safeParse(body).data;
  const id = read && sha256(canonical({ ...body, seal: undefined }));
  if (!read || !id || !verifies(id, read.seal)) throw new Refusal({ kind: 'badRetirement' });
  const { data, seal, actor } = read;
  return { id, key: data.key, keeps: new Set(data.keeps), sealedWith: seal.key, by: actor.name, text };
}

/** Where a key was retired twice, only what both keep stays good. */
export function isVoided(retirements: readonly Retirement[], key: string, id: string): boolean {
  return retirements.some((one) => one.key === key && one.id !== id && !one.keeps.has(id));
}

export function retirementOf(retirements: readonly Retirement[], key: string): Retirement | undefined {
  return retirements.find((one) => one.key === key);
}

function voids(one: Retirement, other: Retirement): boolean {
  return isVoided([one], other.sealedWith, other.id);
}

function isInRing(start: Retirement, all: readonly Retirement[]): boolean {
  const reached = new Set(all.filter((other) => voids(start, other)));
  for (const one of reached) for (const other of all) if (voids(one, other)) reached.add(other);
  return reached.has(start);
}

/**
 * A retirement counts if a trusted key sealed it, and none that counts voids that seal. Of keys that retire each other,
 * the files cannot tell which was first. Then the `earlier` ones count, which the reader knew before. Failing that, the
 * whole ring is `disputed` and counts, since a key that is wrongly trusted does more harm than one that is wrongly not.
 */
export function judgeRetirements(
  found: readonly Retirement[],
  earlier: readonly Retirement[],
  trustedKeys: readonly string[],
): { counting: Retirement[]; disputed: Retirement[] } {
  const byId = new Map([...found, ...earlier].map((one) => [one.id, one]));
  let open = [...byId.values()].filter(({ sealedWith }) => trustedKeys.includes(sealedWith));
  const [counting, disputed]: [Retirement[], Retirement[]] = [[], []];
  while (open.length) {
    const left = open;
    let next = left.filter((one) => !left.some((other) => voids(other, one)));
    if (!next.length) next = left.filter((one) => earlier.includes(one));
    if (!next.length) disputed.push(...(next = left.filter((one) => isInRing(one, left))));
    counting.push(...next);
    open = left.filter((one) => !next.includes(one) && !next.some((other) => voids(other, one)));
  }
  return { counting, disputed };
}
