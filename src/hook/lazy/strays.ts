// Loaded only when a command has changed something. Its caller holds the lock on changes, which this bundle cannot take again.
import { listOf, preview } from '../../core/text';
import { atHome, type Place } from '../../store/place';
import { type Comparison, strayChanges } from '../detection/blame';
import { recordStrays } from '../detection/record-stray';

/** Records what changed beyond the chat's rights, and gives what it must be told. */
export async function findStrays(place: Place, comparison: Comparison): Promise<string[]> {
  const { earlier, later } = comparison;
  const item = (earlier.situation.run ?? later.situation.run)?.item;
  const suspects = earlier.calls.filter(({ lingers }, at, all) => lingers || at === all.length - 1);
  const command = [...new Set(suspects.map((call) => call.command).reverse())].slice(0, 3).join(' (or) ');
  const [sure, unsure]: [string[], string[]] = [[], []];
  for (const [part, where] of [
    ['board', atHome(place)],
    ['code', place],
  ] as const) {
    const changes = await strayChanges(where, comparison, part);
    const found = await recordStrays(where, changes, { item, command, permissions: earlier[part]?.permissions });
    sure.push(...found.sure);
    unsure.push(...found.unsure);
  }
  return [
    sure.length > 0 &&
      `A command changed files beyond this chat's rights: ${preview(listOf(sure), 600)}. The person sees this under Needs you, and no report is taken until it is undone or accepted. Do not try another way: tell the person, or ask with gateboard_hold.`,
    unsure.length > 0 &&
      `These files changed while a command ran, and may hold the person's work: ${preview(listOf(unsure), 600)}. Leave them as they are. They are not part of your change, and the person sees them under Needs you.`,
  ].filter((notice) => notice !== false);
}
