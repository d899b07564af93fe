// Installs the dependencies of a tree of the pool, and makes sure that its tests will load its own code.
import fs from 'node:fs';
import path from 'node:path';
import { foldersAbove } from '../../core/changes';
import { sha256 } from '../../core/hash';
import { orNothing } from '../../core/or-nothing';
import { Refusal } from '../../core/refusal';
import { topOf } from '../../git/paths';
import { readOutput, runCommand } from '../../proof/command';
import { type HasLock, proposeSetup } from '../../proof/setup-preset';
import type { Board } from '../../store/board';
import type { Place } from '../../store/place';
import type { Working } from '../jobs/job';
import { dependencyMark, distrustConfined } from './dependencies';
import { environmentOf, requireOwnCode } from './environment';
import { fillTree, untrackedIn } from './filling';
import { type Slot, slotOf, updateSlot } from './pool';
import { sandboxIn } from './sandbox';

export function setupFrom(place: Place, hasLock?: HasLock): string {
  const upwards = [...foldersAbove(place.prefix).reverse(), ''].map((folder) => path.join(topOf(place), folder));
  return proposeSetup(upwards, place.root, hasLock);
}

export function setupCommand(tree: Board): string {
  return tree.config.setup || setupFrom(tree);
}

async function markOf(tree: Board, files?: string): Promise<NonNullable<Slot['prepared']>> {
  return {
    commands: sha256(JSON.stringify([setupCommand(tree), tree.config.test])),
    files: files ?? (await dependencyMark(tree)),
  };
}

/** A tree that was `justFilled` need not be searched for its dependency files again. */
export async function needsSetup(tree: Board, justFilled = false): Promise<boolean> {
  const { prepared, installed = [], filledWith } = slotOf(tree) ?? {};
  if (!prepared) return true;
  const { commands, files } = await markOf(tree, justFilled ? filledWith : undefined);
  return (
    prepared.commands !== commands ||
    prepared.files !== files ||
    installed.some((file) => !fs.existsSync(path.join(topOf(tree), file)))
  );
}

/** A setup that runs outside a sandbox must find nothing in the tree that confined code could have written. */
export async function fillForUnconfinedSetup(tree: Board, commit: string | null, files?: string): Promise<void> {
  await fillTree(tree, commit, files);
  if ((await needsSetup(tree, true)) && distrustConfined(tree)) await fillTree(tree, commit, files);
}

async function bytesIn(folder: string): Promise<number> {
  let bytes = 0;
  for (const entry of await fs.promises.readdir(folder, { withFileTypes: true }).catch(() => [])) {
    const file = path.join(folder, entry.name);
    bytes += entry.isDirectory() ? await bytesIn(file) : (orNothing(() => fs.lstatSync(file).size) ?? 0);
  }
  return bytes;
}

/** Does nothing where the tree's dependency files are those that it was last prepared with. */
export async function runSetup(
  tree: Board,
  { job, signal, outputFile }: Pick<Working, 'signal' | 'outputFile'> & Partial<Working>,
): Promise<void> {
  if (!(await needsSetup(tree))) return;
  const command = setupCommand(tree);
  const sandbox = sandboxIn(tree, job?.sandbox);
  const earlier = slotOf(tree)?.installed ?? [];
  const before = new Set(await untrackedIn(tree));
  // In the middle of a run, what the setup makes cannot be told from what the run has made.
  updateSlot(tree, { prepared: undefined, pythonPath: [], ...(job?.run && { spoiled: true }) });
  if (command) {
    const how = { cwd: tree.workDir, env: environmentOf(tree), sandbox, outputFile, signal };
    const { ending } = await runCommand({ ...how, command, timeLimitSeconds: tree.config.timeLimit });
    if (ending.kind === 'cancelled') throw new Refusal({ kind: 'setupCancelled' });
    if (ending.kind !== 'exited' || ending.exitCode !== 0)
      throw new Refusal({ kind: 'setupFailed', command, output: readOutput(outputFile, 1500), ending: ending.kind });
  }
  const installed = (await untrackedIn(tree)).filter((file) => !before.has(file) || earlier.includes(file));
  await requireOwnCode(tree, tree.config.test, sandbox);
  updateSlot(tree, { installed, prepared: await markOf(tree), bytes: await bytesIn(topOf(tree)) });
}
