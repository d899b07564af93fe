// What is kept has English words, and beside them the reason that they came from. An edge words that reason again.
import type { Need } from './card';
import type { Explained } from './refusal';
import { describeNeed } from './wording/needs';
import { type Reason, wordsFor } from './wording/reasons';
import type { Words } from './wording/words';

/** Another build may have kept a reason that this one does not know. Its English then stands. */
function wordsIfKnown(reason: Reason): Words | undefined {
  try {
    return wordsFor(reason);
  } catch {
    return undefined;
  }
}

function reword(key: string, value: unknown): unknown {
  if (key === 'needs' && Array.isArray(value))
    return value.map((need: Need) => (need.text === undefined ? need : { ...need, text: describeNeed(need) }));
  if (!(value instanceof Object) || !('wordedFrom' in value)) return value;
  const { wordedFrom, ...kept } = value as Partial<Explained> & { text?: string };
  const words = wordedFrom && wordsIfKnown(wordedFrom);
  if (!words) return kept;
  return 'text' in kept ? { ...kept, text: words.message } : { ...kept, message: words.message, next: words.next };
}

/**
 * A copy of JSON data for whoever is being spoken to. Each record with `wordedFrom` gives that up for a new `message` and
 * `next`, or a new `text`. Inner records come first, so a reason may hold another's words.
 */
export function reworded<Value>(value: Value): Value {
  return value === undefined ? value : (JSON.parse(JSON.stringify(value), reword) as Value);
}
