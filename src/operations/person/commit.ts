import path from 'node:path';
import type { FileChange } from '../../core/changes';
import type { Item } from '../../core/item';
import { Refusal } from '../../core/refusal';
import { listOf, paragraphs, withoutControls } from '../../core/text';
import type { Board } from '../../store/board';
import { namesIn } from '../../store/files';
import { requireItem } from '../../store/item';
import { withLock } from '../../store/lock';
import { readPeople } from '../../store/people';
import { BOARD_FOLDER } from '../../store/place';
import { composeChanges } from '../../workspace/changes';
import { commitChanges } from '../../workspace/commit';
import { tryGit } from '../../workspace/git';
import { reversed } from '../../workspace/restore';
import { pathsOf, recordedChange } from '../work/change';
import { readWork, updateWork, workspaceOf } from '../work/record';
import type { Work } from '../work/record';

/** Its folder, and the public keys without which no other clone could verify its decisions. */
function boardPathsOf(board: Board, item: Item): string[] {
  const sealing = new Set(item.history.state.trail.flatMap((event) => event.seals.map((seal) => seal.key)));
  const keys = readPeople(board).keys.filter(({ key }) => sealing.has(key));
  return [`items/${item.id}`, ...keys.map(({ file }) => `people/${file}`)].map((inside) => `${BOARD_FOLDER}/${inside}`);
}

function entangledWith(board: Board, id: string, files: readonly string[]): Refusal {
  const others = namesIn(path.join(board.localDir, 'work'))
    .map((name) => path.basename(name, '.json'))
    .filter((other) => {
      const { reported, unfinished, commit } = readWork(board, other);
      return other !== id && !commit && pathsOf([...reported, ...unfinished]).some((file) => files.includes(file));
    });
  const whose = others.length ? `the change of ${listOf(others)}` : 'other work on the same lines';
  const next = others.length
    ? `Commit ${listOf(others)} first, or commit them together with git.`
    : 'Commit it with git.';
  return new Refusal('entangled', `In ${listOf(files)}, the change of ${id} cannot be separated from ${whose}.`, next);
}

/** An item that was reopened or sent back may have part of its change in this branch already. */
async function stillToCommit(board: Board, work: Work, whole: FileChange[]): Promise<FileChange[]> {
  if (!work.committed) return whole;
  const { commit, changes } = work.committed;
  const { exitCode } = await tryGit(work.tree, ['merge-base', '--is-ancestor', commit, 'HEAD']);
  return exitCode === 0 ? composeChanges(workspaceOf(board, work), reversed(changes), whole) : whole;
}

/** The board is not locked meanwhile: the user's hooks may take long, or call Gateboard. */
export async function commitItem(board: Board, id: string): Promise<string> {
  const item = requireItem(board, id);
  const work = readWork(board, item.id);
  const { report, runs } = item.history.state;
  if (runs.some((run) => run.for === 'implement')) {
    throw new Refusal('busy', `A run is still changing ${item.id}.`, 'Wait for its report, or stop it.');
  }
  if (report && work.report?.run !== report.run) {
    throw new Refusal('other-clone', `The change of ${item.id} was made in another clone.`, 'Commit it there.');
  }
  const changes = await recordedChange(board, work);
  const outcome = await commitChanges(workspaceOf(board, work), {
    changes: await stillToCommit(board, work, changes),
    // From a linked worktree, the live folder is in another checkout.
    wholePaths: work.tree === board.root ? boardPathsOf(board, item) : [],
    message: withoutControls(
      paragraphs(
        item.file.title,
        report?.summary.replace(/^(?=Gateboard-Item:|---)/gim, ' '),
        `Gateboard-Item: ${item.id}\n`,
      ),
    ),
  });
  if ('entangled' in outcome) throw entangledWith(board, item.id, outcome.entangled);
  const { commit } = outcome;
  await withLock(board, () => updateWork(board, item.id, { commit, committed: { commit, changes } }));
  return commit;
}
