import type { Place } from '../store/place';
import { headOf } from './objects';
import { git } from './run';

/** The lines that commits outside this checkout's history add to some files. `glob` is from the board's root. */
export async function linesOnOtherBranches(place: Place, glob: string): Promise<string[]> {
  const head = await headOf(place);
  const commits = await git(place.root, ['rev-list', '--branches', '--remotes', ...(head ? [`^${head}`] : []), '--']);
  if (!commits) return [];
  const options = ['--stdin', '--root', '-r', '-U0', '--text', '--no-ext-diff', '--no-textconv', '--no-color'];
  const patches = await git(place.root, ['diff-tree', ...options, '--', `:(glob)${glob}`], { input: `${commits}\n` });
  return patches.split('\n').flatMap((line) => (line.startsWith('+') ? line.slice(1) : []));
}
