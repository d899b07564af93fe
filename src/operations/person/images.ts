import { LIMITS } from '../../core/limits';
import { pastedIn } from '../../core/pasted-images';
import { Refusal } from '../../core/refusal';
import type { Board } from '../../store/board';
import { readItemImage, readPasted } from '../../store/images';

/** The pasted images that an item's folder lacks for this description, by name. `item` is as it stands, if it exists. */
export function imagesToAdd(
  board: Board,
  description: string,
  item?: { id: string; body: string },
): Record<string, Buffer> {
  const linkedBefore = pastedIn(item?.body ?? '');
  const added: Record<string, Buffer> = {};
  let total = 0;
  for (const name of pastedIn(description)) {
    const own = item && readItemImage(board, item.id, name);
    const bytes = own ?? readPasted(board, name);
    if (!bytes && !linkedBefore.includes(name)) throw new Refusal({ kind: 'imageGone', name });
    if (bytes && !own) added[name] = bytes;
    total += bytes?.length ?? 0;
    if (total > LIMITS.itemImageBytes && Object.keys(added).length)
      throw new Refusal({ kind: 'imagesTooLarge', limit: LIMITS.itemImageBytes });
  }
  return added;
}
