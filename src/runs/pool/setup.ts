// Installs the dependencies of a tree of the pool, and makes sure that its tests will load its own code.
import fs from 'node:fs';
import path from 'node:path';
import { foldersAbove } from '../../core/changes';
import { sha256 } from '../../core/hash';
import { Refusal } from '../../core/refusal';
import { listOf } from '../../core/text';
import { topOf } from '../../git/paths';
import { listFiles } from '../../git/run';
import { readOutput, runCommand } from '../../proof/command';
import { linkToCheckout, modulesFromCheckout, pythonEnvironment } from '../../proof/own-code';
import { isDependencyFile, proposeSetup } from '../../proof/setup-preset';
import type { Board } from '../../store/board';
import { atHome, type Place } from '../../store/place';
import { orNothing } from '../../store/real-path';
import type { Working } from '../jobs/job';
import { untrackedIn } from './filling';
import { slotOf, updateSlot } from './pool';

const IN_CONFIG = '"setup" in .gateboard/config.yml';

export function proposedSetup(place: Place): string {
  const upwards = [...foldersAbove(place.prefix).reverse(), ''].map((folder) => path.join(topOf(place), folder));
  return proposeSetup(upwards, place.root);
}

export function setupCommand(tree: Board): string {
  return tree.config.setup || proposedSetup(tree);
}

/** What the commands in a tree get beyond the usual. Nothing, outside the pool. */
export function environmentOf(tree: Place): Record<string, string> {
  const slot = slotOf(tree);
  if (!slot) return {};
  const folders = [
    ...slot.pythonPath.map((folder) => path.join(topOf(tree), folder)),
    process.env.PYTHONPATH ?? [],
  ].flat();
  const python = slot.pythonPath.length > 0 && { PYTHONPATH: folders.join(path.delimiter) };
  return { GATEBOARD_SLOT: String(slot.slot), ...pythonEnvironment(tree.workDir), ...python };
}

async function markOf(tree: Board): Promise<string> {
  const files = (await listFiles(topOf(tree))).filter(isDependencyFile);
  const contents = files.map((file) => orNothing(() => sha256(fs.readFileSync(path.join(topOf(tree), file)))));
  return sha256(JSON.stringify([setupCommand(tree), tree.config.test, files, contents]));
}

export async function needsSetup(tree: Board): Promise<boolean> {
  const { prepared, installed = [] } = slotOf(tree) ?? {};
  return prepared !== (await markOf(tree)) || installed.some((file) => !fs.existsSync(path.join(topOf(tree), file)));
}

async function bytesIn(folder: string): Promise<number> {
  let bytes = 0;
  for (const entry of await fs.promises.readdir(folder, { withFileTypes: true }).catch(() => [])) {
    const file = path.join(folder, entry.name);
    bytes += entry.isDirectory() ? await bytesIn(file) : (orNothing(() => fs.lstatSync(file).size) ?? 0);
  }
  return bytes;
}

function wrongCode(cause: string): Refusal {
  const next = `Have ${IN_CONFIG} install the project inside the tree, and link nothing to the checkout.`;
  return new Refusal('wrong-code', `Tests in a tree of its own would run the checkout's code: ${cause}.`, next);
}

/** An editable install of the checkout is outranked by the tree's own folders. Anything else is refused. */
async function requireOwnCode(tree: Board): Promise<void> {
  const tops = { tree: topOf(tree), checkout: topOf(atHome(tree)) };
  const tracked = await listFiles(tops.tree);
  const link = linkToCheckout(tops, tracked);
  if (link) throw wrongCode(`${path.relative(tops.tree, link)} is a link to it`);
  const misled = (): Map<string, string> =>
    modulesFromCheckout(tops, tracked, { test: tree.config.test, cwd: tree.workDir, env: environmentOf(tree) });
  const folders = new Set(misled().values());
  if (!folders.size) return;
  updateSlot(tree, { pythonPath: [...folders].map((folder) => path.relative(tops.tree, folder)) });
  const still = [...misled().keys()];
  if (still.length) throw wrongCode(`Python loads ${listOf(still)} from there`);
}

/** Does nothing where the tree's dependency files are those that it was last prepared with. */
export async function runSetup(
  tree: Board,
  { job, signal, outputFile }: Pick<Working, 'signal' | 'outputFile'> & Partial<Working>,
): Promise<void> {
  if (!(await needsSetup(tree))) return;
  const command = setupCommand(tree);
  const earlier = slotOf(tree)?.installed ?? [];
  const before = new Set(await untrackedIn(tree));
  updateSlot(tree, { prepared: undefined, pythonPath: [] });
  if (command) {
    const how = { cwd: tree.workDir, env: environmentOf(tree), sandbox: job?.sandbox, outputFile, signal };
    const { ending } = await runCommand({ ...how, command, timeLimitSeconds: tree.config.timeLimit });
    if (ending.kind === 'cancelled') throw new Refusal('cancelled', 'The setup was cancelled.', 'Stop here.');
    if (ending.kind !== 'exited' || ending.exitCode !== 0) {
      const message = `The tree could not be prepared, since \`${command}\` failed:\n${readOutput(outputFile, 1500).trim() || ending.kind}`;
      throw new Refusal(
        'setup-failed',
        message,
        `Mend the lock file, or set ${IN_CONFIG} to a command that works in a fresh clone.`,
      );
    }
  }
  const installed = (await untrackedIn(tree)).filter((file) => !before.has(file) || earlier.includes(file));
  await requireOwnCode(tree);
  updateSlot(tree, { installed, prepared: await markOf(tree), bytes: await bytesIn(topOf(tree)) });
}
