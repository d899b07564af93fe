// The environment in which a tree's commands load that tree's code, and not the checkout's.
import path from 'node:path';
import { Refusal } from '../../core/refusal';
import { topOf } from '../../git/paths';
import { listFiles } from '../../git/run';
import { linkToCheckout, modulesFromCheckout, pythonEnvironment } from '../../proof/own-code';
import { atHome, isPersons, type Place } from '../../store/place';
import { slotOf, updateSlot } from './pool';

function withPythonPath(tree: Place, first: readonly string[]): Record<string, string> {
  const slot = slotOf(tree)?.slot;
  const folders = [...first.map((folder) => path.join(topOf(tree), folder)), process.env.PYTHONPATH ?? []].flat();
  return {
    ...(slot && { GATEBOARD_SLOT: String(slot) }),
    ...pythonEnvironment(tree.workDir),
    ...(first.length > 0 && { PYTHONPATH: folders.join(path.delimiter) }),
  };
}

/** What the commands in a tree get beyond the usual. Nothing, outside the pool. */
export function environmentOf(tree: Place): Record<string, string> {
  const slot = slotOf(tree);
  return slot ? withPythonPath(tree, slot.pythonPath) : {};
}

/**
 * The environment for the command `test` in any worktree, also one that a host made. An editable install of the checkout
 * is outranked by the tree's own folders. Any other way to the checkout's code is refused.
 */
export async function requireOwnCode(
  tree: Place,
  test: string,
  sandbox?: readonly string[],
): Promise<Record<string, string>> {
  if (isPersons(tree)) return {};
  const tops = { tree: topOf(tree), checkout: topOf(atHome(tree)) };
  const tracked = await listFiles(tops.tree);
  const link = linkToCheckout(tops, tracked);
  if (link) {
    updateSlot(tree, { spoiled: true });
    throw new Refusal({ kind: 'linkToCheckout', link: path.relative(tops.tree, link) });
  }
  const misled = (first: string[]): Map<string, string> =>
    modulesFromCheckout(tops, tracked, { test, sandbox, cwd: tree.workDir, env: withPythonPath(tree, first) });
  const pythonPath = [...new Set(misled([]).values())].map((folder) => path.relative(tops.tree, folder));
  const still = pythonPath.length ? [...misled(pythonPath).keys()] : [];
  if (still.length) throw new Refusal({ kind: 'modulesFromCheckout', modules: still });
  updateSlot(tree, { pythonPath });
  return withPythonPath(tree, pythonPath);
}
