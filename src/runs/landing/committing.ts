// Makes the commit of a landing: the change, the item's folder, and what another clone needs to verify it.
import path from 'node:path';
import { type Change, pathsOf, regularFile, sameVersion, type Version } from '../../core/changes';
import { CONFIG_FILE } from '../../core/documents/config';
import type { Item } from '../../core/item';
import { runsPassedOver } from '../../core/log/rivals';
import { implementingRuns, isDone } from '../../core/log/trail';
import { paragraphs } from '../../core/text';
import { withTrailer } from '../../core/trailer';
import { versionsOnDisk } from '../../git/capture';
import { commitAsPerson, commitHooksOf, type Draft, runCommitHooks } from '../../git/commit';
import { filesOf } from '../../git/diff';
import { editTree } from '../../git/edit-tree';
import { sideOf, type Versions, versionsIn, writeBlob } from '../../git/objects';
import { topOf } from '../../git/paths';
import { git, gitRecords } from '../../git/run';
import { takeSnapshot, uncommittedIn } from '../../git/snapshot';
import type { Board } from '../../store/board';
import { type Addition, filesAfter } from '../../store/item-writer';
import { readPeople } from '../../store/people';
import { atHome, BOARD_FOLDER } from '../../store/place';
import { cancelJob, runJobHere, waitForJob } from '../jobs/job';
import { jobOf } from '../jobs/records';
import { environmentOf } from '../pool/environment';
import { fillTree } from '../pool/filling';
import { NO_HOOKS, withTree } from '../pool/pool';
import { runSetup } from '../pool/setup';
import { folderOf } from '../pull/folders';
import type { Candidate } from './candidate';

/** The title, and the summary of each report since the item was last done. */
export function proposedMessage({ file, history: { state } }: Item): string {
  const start = state.trail.slice(0, -1).findLastIndex(isDone);
  const since = state.trail.slice(state.status === 'done' ? 0 : start + 1);
  // The report that follows a withdrawal tells the same again.
  const events = since.slice(since.findLastIndex(({ type }) => type === 'withdrawn') + 1);
  const runs = implementingRuns(events);
  const passedOver = runsPassedOver(state);
  const summaries = events.flatMap(({ type, data }) =>
    type === 'reported' && runs.includes(data.run) && !passedOver.includes(data.run) ? data.summary : [],
  );
  return paragraphs(file.title, ...new Set(summaries));
}

/** `written` are files of the item's folder that are not on disk yet. Whatever the person has git ignore stays out. */
async function boardFiles(
  { place, change }: Candidate,
  item: Item,
  written: Record<string, string>,
): Promise<Versions> {
  const home = atHome(place);
  const inBoard = (file: string): string => `${BOARD_FOLDER}/${file}`;
  const folder = folderOf(item.id);
  const sealing = new Set(item.history.state.trail.flatMap((event) => event.seals.map((seal) => seal.key)));
  const keys = readPeople(place).keys.flatMap(({ key, file }) => (sealing.has(key) ? inBoard(`people/${file}`) : []));
  const settings = [CONFIG_FILE, '.gitattributes', '.gitignore'].map(inBoard);
  const atTip = await versionsIn(place, change.base, [folder, ...settings]);
  const wanted = [folder, ...keys, ...settings.filter((file) => !atTip.has(file))];
  const listing = [
    '--literal-pathspecs',
    'ls-files',
    '-z',
    '--cached',
    '--others',
    '--exclude-standard',
    '--',
    ...wanted,
  ];
  const files = new Set([
    ...(await gitRecords(home.root, listing)),
    ...[...atTip.keys()].filter((file) => file.startsWith(`${folder}/`)),
  ]);
  const versions: Map<string, Version | null> = await versionsOnDisk(home, [...files]);
  for (const [name, text] of files.has(`${folder}/item.md`) ? Object.entries(written) : []) {
    const file = path.posix.join(folder, name);
    versions.set(file, regularFile(await writeBlob(home, file, text)));
  }
  return versions;
}

/** Hooks read the worktree as well as the index, so they run in the checkout only if that holds just these files. */
async function throughHooks(candidate: Candidate, hooks: string, draft: Draft): Promise<Draft> {
  const { place, item, ref, tip, change } = candidate;
  const files = await filesOf(place, change);
  const disk = await versionsOnDisk(place, pathsOf(files));
  const inCheckout = files.every(({ path: file, after }) => disk.has(file) && sameVersion(disk.get(file), after));
  const others = inCheckout ? await uncommittedIn(place, await takeSnapshot(place)) : new Set<string>();
  for (const file of pathsOf(files)) others.delete(file);
  const inTree = async (tree: Board): Promise<Draft> => {
    await fillTree(tree, tip, draft.tree);
    // The landing has all that it needs, so checks that still run in the background are of other code.
    const running = jobOf(place, item.id);
    if (running?.kind === 'check') cancelJob(place, running);
    if (running) await waitForJob(place, running, Infinity).catch(() => undefined);
    await runJobHere(place, { kind: 'setup', item: item.id, worktree: tree.worktree }, (working) =>
      runSetup(tree, working),
    );
    // A hook may ask which branch it is on.
    if (ref !== 'HEAD') await git(topOf(tree), ['symbolic-ref', 'HEAD', ref], NO_HOOKS);
    return runCommitHooks(tree, hooks, draft, environmentOf(tree)).finally(() => fillTree(tree, tip));
  };
  const amended = await (inCheckout ? runCommitHooks(place, hooks, draft) : withTree(place, inTree));
  // A hook that stages all that it finds must not bring in the person's own work, or another item's folder.
  const added = (await filesOf(place, { base: draft.tree, head: amended.tree })).filter(
    (file) => !others.has(file.path),
  );
  return { message: amended.message, tree: await editTree(place, draft.tree, sideOf(added, 'after')) };
}

/**
 * `seal` gives the decisions that the commit is to hold, for the change that it makes. There is no commit where the tip
 * holds all of it already. No branch moves.
 */
export async function commitCandidate(
  candidate: Candidate,
  message = proposedMessage(candidate.item),
  seal?: (landed: Change) => Promise<Addition | undefined>,
): Promise<{ commit?: string; sealed?: Addition }> {
  const { place, item, tip, change } = candidate;
  const withBoard = async (head: string): Promise<{ tree: string; sealed?: Addition }> => {
    const sealed = await seal?.({ base: change.base, head });
    const ofBoard = await boardFiles(candidate, sealed?.after ?? item, sealed ? filesAfter(sealed) : {});
    return { tree: await editTree(place, head, ofBoard), sealed };
  };
  const unamended = await withBoard(change.head);
  if (unamended.tree === change.base) return { sealed: unamended.sealed };
  // The board's files join after the hooks: a formatter would rewrite a plan on disk, and so undo its approval.
  const plain = { tree: change.head, message: withTrailer(message.trim() || item.file.title, item.id) };
  const hooks = await commitHooksOf(place);
  const draft = hooks ? await throughHooks(candidate, hooks, plain) : plain;
  const { tree, sealed } = draft.tree === change.head ? unamended : await withBoard(draft.tree);
  return { commit: await commitAsPerson(place, { ...draft, tree }, tip), sealed };
}
