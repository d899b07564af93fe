// A decision about a change that is committed already, on its branch or merged from it. It becomes a commit that holds
// the item's files and the person's key, and no code. No hook runs for it, since a branch can bring hooks of its own.
import { regularFile } from '../../core/changes';
import { shortRef } from '../../core/elsewhere';
import { type Item, versionOf } from '../../core/item';
import type { Decision } from '../../core/log/events';
import { Refusal } from '../../core/refusal';
import { withoutTrailers, withTrailer } from '../../core/trailer';
import { committedFiles } from '../../git/advance';
import { branchRefOf, commitAsPerson, requireQuietGit } from '../../git/commit';
import { editTree } from '../../git/edit-tree';
import { treeOf, writeBlob } from '../../git/objects';
import { awayOf } from '../../store/away';
import type { Board } from '../../store/board';
import { requireItem } from '../../store/item';
import { type Addition, filesAfter, sealDecisions } from '../../store/item-writer';
import { keyFileOf, readPeople } from '../../store/people';
import { BOARD_FOLDER, personsCheckout } from '../../store/place';
import type { Person } from '../../store/seals';
import type { Work } from '../change/work';
import { performLanding } from '../landing/finishing';
import { endTry } from '../pool/trying';
import { changeBoard, changeWork } from '../transaction';
import { moveBranch } from './advancing';
import { carriedInHistory, lastReportIn } from './carried';
import { folderOf } from './folders';
import { followBranches } from './follow';
import { leaveMainWorktree } from './leaving';
import { tipToReplace } from './spent';
import { mainLines } from './tips';

/** The remote-tracking branch into which the host has merged the item's report, until the checkout has that too. */
export async function mergedUpstream(board: Board, item: Item, { branch }: Work): Promise<string | undefined> {
  const { trail, report } = item.history.state;
  const reported = report && lastReportIn(trail, report.run);
  if (!branch || branch.at === 'merged' || !reported) return undefined;
  const place = personsCheckout(board);
  for (const ref of await mainLines(place))
    if (await carriedInHistory(place, item.id, ref, reported, [branch.carried.patch])) return shortRef(ref);
  return undefined;
}

/** A commit on a branch that the host has merged would never arrive, and a landing would commit the code twice. */
export async function requireUnmerged(board: Board, item: Item, work: Work): Promise<void> {
  const branch = await mergedUpstream(board, item, work);
  if (branch) throw new Refusal({ kind: 'mergedAlready', item: item.id, branch });
}

async function commitOfDecision(place: Board, person: Person, sealed: Addition, parent: string): Promise<string> {
  const { id, file, history } = sealed.after;
  const published = readPeople(place).keys.find(({ key }) => key === person.key);
  const key = keyFileOf(published ?? person);
  const texts = [
    ...Object.entries(filesAfter(sealed)).map(([name, text]) => [`${folderOf(id)}/${name}`, text] as const),
    [`${BOARD_FOLDER}/people/${published?.file ?? key.file}`, key.text] as const,
  ];
  const versions = await Promise.all(
    texts.map(async ([path, text]) => [path, regularFile(await writeBlob(place, path, text))] as const),
  );
  // English: it is stored.
  const message =
    history.state.status === 'done'
      ? withTrailer(`Confirm ${id}: ${file.title}`, id)
      : withoutTrailers(`Send back ${id}: ${file.title}`);
  return commitAsPerson(place, { tree: await editTree(place, await treeOf(place, parent), versions), message }, parent);
}

/** Gives the commit. It goes on the item's branch, or on the checked-out one where that holds the change. */
export async function commitDecision(
  board: Board,
  person: Person,
  item: Item,
  work: Work,
  decision: Decision,
): Promise<string> {
  const place = personsCheckout(board);
  const isAway = work.branch?.at === 'away';
  const tip = work.branch?.sought?.tip ?? '';
  if (!isAway) await requireQuietGit(place);
  await requireUnmerged(board, item, work);
  const requireUnchanged = (): Item => {
    const now = requireItem(board, item.id);
    if (versionOf(now, board) === versionOf(item, board) && (!isAway || awayOf(board, item.id)?.commit === tip))
      return now;
    throw new Refusal({ kind: 'changedWhileLanding', item: item.id });
  };
  const sealed = await changeBoard(board, () => sealDecisions(board, requireUnchanged(), person, [decision]));
  const commit = await commitOfDecision(place, person, sealed, tip);
  await changeWork(board, async () => {
    await followBranches(board);
    await changeBoard(board, requireUnchanged);
    const subject = item.file.title;
    if (isAway) await moveBranch(place, { item: item.id, tip: await tipToReplace(place, item, tip), commit, subject });
    else {
      const advance = { ref: await branchRefOf(place), tip, commit, subject };
      await performLanding(place, advance, async () => ({
        item: item.id,
        // The live board's own files are written by the board.
        files: place.workDir === place.root ? [] : await committedFiles(place, advance),
        decision: { lines: sealed.lines, memorable: sealed.memorable, key: person.key },
      }));
      if (work.branch?.at === 'checked-out') await leaveMainWorktree(place, item.id, commit);
    }
    await endTry(board, item.id);
    await followBranches(board);
  });
  return commit;
}
