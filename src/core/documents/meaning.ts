// Whether a formatter may be all that came between two texts of one of the board's files.
import { canonical } from '../hash';
import { ITEM_FILE, PLAN_FILE } from '../item-files';
import { CONFIG_FILE, readConfig } from './config';
import { bracketDigest, digest } from './digest';
import { readItemFile } from './item-file';
import { tokensOf } from './markdown';
import { readPlan } from './plan';

function meaningOf(name: string, text: string): unknown {
  if (name === CONFIG_FILE) return readConfig(text);
  if (name.endsWith('.json')) return JSON.parse(text);
  if (!name.endsWith('.md')) return text;
  const { body, ...fields } =
    name === ITEM_FILE ? readItemFile(text, '') : name === PLAN_FILE ? readPlan(text) : { body: text };
  // A formatter may move a misspelt key to another line.
  return [{ ...fields, slips: [] }, digest(body), bracketDigest(tokensOf(body)) ?? ''];
}

export function saysTheSame(path: string, one: string, other: string): boolean {
  const name = path.slice(path.lastIndexOf('/') + 1);
  try {
    return one !== other && canonical(meaningOf(name, one)) === canonical(meaningOf(name, other));
  } catch {
    return false;
  }
}
