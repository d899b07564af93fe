// What the logs say of the items that a range names. A log is a set of lines, so those of A, of B and of the item's own
// commits are read as one: a decision that only A has yet counts, and deleting a line in the range hides nothing.
import { LOG_FILE } from '../../core/item-files';
import { type Done, donesIn } from '../../core/log/dones';
import { readHistory, type Witnesses } from '../../core/log/history';
import { type Log, readLog } from '../../core/log/lines';
import { isDone } from '../../core/log/trail';
import { type Explained, explained } from '../../core/refusal';
import { isVoided } from '../../core/retirements';
import { itemsNamedIn, TRAILER } from '../../core/trailer';
import { commitsIn, objectsNamed } from '../../git/history';
import { verifies } from '../../store/seals';
import { type RangeKeys, whyUntrusted } from './keys';
import { onBoard, type Range } from './range';

export interface RangeItem {
  dones: Done[];
  isDone: boolean;
  /** No event of its log names a change, as in format 1, so nothing says what its code is. */
  predatesPatch: boolean;
  /** Why none of its commits can pass. */
  obstacle?: Explained;
  /** Why a decision in its log does not count, which may be the one that a commit lacks. */
  voidSeal?: Explained;
}

/** A renamed folder still names its first id. */
function formerNames(log: Log): string[] {
  return [...log.entries.values()].flatMap(({ type, data }) =>
    type === 'created' && !/\p{Cc}/u.test(data.item) ? data.item : [],
  );
}

/** `wanted` gives each item's commits, and the names under which its log is looked for there. */
async function logsOf(
  range: Range,
  wanted: readonly { id: string; commits: readonly string[]; names: readonly string[] }[],
): Promise<Log[]> {
  const objects = wanted.map(({ commits, names }) =>
    commits.flatMap((commit) => names.map((name) => `${commit}:${onBoard(range, `items/${name}/${LOG_FILE}`)}`)),
  );
  const texts = await objectsNamed(range, objects.flat());
  return objects.map((names) => {
    const lines = names.flatMap((name) => texts.get(name)?.split('\n') ?? []);
    return readLog([...new Set(lines)].join('\n'));
  });
}

function judged(id: string, log: Log, keys: RangeKeys): RangeItem {
  const verdicts = new Map<string, boolean>();
  const witnesses: Witnesses = {
    item: id,
    verifies(event, seal) {
      const name = `${event} ${seal.key} ${seal.signature}`;
      if (!verdicts.has(name)) verdicts.set(name, verifies(event, seal));
      return verdicts.get(name) === true;
    },
    trusts: (key) => keys.trusted.includes(key),
    voids: (key, event) => isVoided(keys.retirements, key, event),
    // A copy holds the same dones as its original, and each of them can be used only once.
    holds: () => false,
  };
  const { state, problems, untrustedKeys } = readHistory(log, witnesses);
  const voidSeal = untrustedKeys.length
    ? explained(whyUntrusted(untrustedKeys, keys.added))
    : problems.find(({ code }) => code === 'unverified' || code === 'forged');
  const obstacle = log.newer ?? (state.conflict && explained({ kind: 'decisionsDisagree' }));
  const predatesPatch = ![...log.entries.values()].some(({ data }) => 'change' in data);
  const dones = donesIn(log, state, witnesses).filter(({ change }) => change ?? predatesPatch);
  return { dones, isDone: state.status === 'done', predatesPatch, obstacle, voidSeal };
}

/** A done is used once a commit with the item's trailer holds it. Gives that commit, by the done's id. */
async function usedBefore(range: Range, names: Map<string, string[]>): Promise<Map<string, string>> {
  const atStart = await logsOf(
    range,
    [...names].map(([id, all]) => ({ id, names: all, commits: [range.from] })),
  );
  const wasDone = atStart.some(({ entries }) => [...entries.values()].some(isDone));
  const wanted = new Set([...names.values()].flat());
  // With no done at A, nothing there can have used one, unless its folder has been deleted.
  if (!wasDone && atStart.every(({ entries }) => entries.size)) return new Map();
  const earlier = await commitsIn(range, [range.from], '--no-merges', '-i', '-F', `--grep=${TRAILER}:`);
  const naming = earlier.flatMap(({ id: commit, message }) =>
    itemsNamedIn(message).flatMap((id) => (wanted.has(id) ? { id, names: [id], commits: [commit] } : [])),
  );
  const used = new Map<string, string>();
  for (const [at, { entries }] of (await logsOf(range, naming)).entries())
    for (const event of entries.keys()) if (!used.has(event)) used.set(event, naming[at]!.commits[0]!);
  return used;
}

/** An item with no log is left out. */
export async function itemsOf(
  range: Range,
  keys: RangeKeys,
): Promise<{ items: Map<string, RangeItem>; used: Map<string, string> }> {
  const commitsOf = new Map<string, string[]>();
  for (const { id: commit, items } of range.commits.values())
    for (const id of items.filter((name) => !/[/\p{Cc}]/u.test(name)))
      commitsOf.set(id, [...(commitsOf.get(id) ?? [range.from, range.to]), commit]);
  const own = [...commitsOf].map(([id, commits]) => ({ id, commits, names: [id] }));
  const first = await logsOf(range, own);
  const all = own.map((one, at) => ({ ...one, names: [...new Set([one.id, ...formerNames(first[at]!)])] }));
  const logs = all.some(({ names }) => names.length > 1) ? await logsOf(range, all) : first;
  const found = all.flatMap((one, at) => (logs[at]!.entries.size || logs[at]!.newer ? { ...one, log: logs[at]! } : []));
  return {
    items: new Map(found.map(({ id, log }) => [id, judged(id, log, keys)])),
    used: await usedBefore(range, new Map(found.map(({ id, names }) => [id, names]))),
  };
}
