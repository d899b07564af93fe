// Tells whether what is installed in a tree of the pool can be trusted by its next use.
import fs from 'node:fs';
import path from 'node:path';
import { sha256 } from '../../core/hash';
import { orNothing } from '../../core/or-nothing';
import { topOf } from '../../git/paths';
import { listFiles } from '../../git/run';
import { isDependencyFile } from '../../proof/setup-preset';
import type { Place } from '../../store/place';
import { slotOf, updateSlot } from './pool';

/** A mark of the tree's lock files and manifests, as they are now. */
export async function dependencyMark(tree: Place): Promise<string> {
  const files = (await listFiles(topOf(tree))).filter(isDependencyFile);
  const contents = files.map((file) => orNothing(() => sha256(fs.readFileSync(path.join(topOf(tree), file)))));
  return sha256(JSON.stringify([files, contents]));
}

/** A run that changed the dependency files has probably installed or removed packages too. */
export async function forgetSpoiledInstall(tree: Place): Promise<void> {
  const { spoiled, prepared, filledWith } = slotOf(tree) ?? {};
  if (spoiled || (prepared && ![prepared.files, filledWith].includes(await dependencyMark(tree))))
    updateSlot(tree, { installed: [], prepared: undefined, spoiled: undefined, confined: undefined });
}

/** For a tree in which something is about to run outside a sandbox. Gives whether its next filling installs afresh. */
export function distrustConfined(tree: Place): boolean {
  const isConfined = slotOf(tree)?.confined === true;
  if (isConfined) updateSlot(tree, { spoiled: true });
  return isConfined;
}
