// Carries over the work that Gateboard 0.1.0 holds in a clone: its changes become commits under `refs/gateboard/`. No file
// of the project moves. Each old record is removed only once its new one is written, so this can be repeated after a kill.
import fs from 'node:fs';
import path from 'node:path';
import { gunzipSync } from 'node:zlib';
import { type FileChange, pathsOf, reversed, type Version } from '../../core/changes';
import { orNothing } from '../../core/or-nothing';
import { changeOf } from '../../git/diff';
import { editTree } from '../../git/edit-tree';
import { isInHistory, NESTED_REPOSITORY, treeOf } from '../../git/objects';
import { topOf, withScratch } from '../../git/paths';
import { keepTrees } from '../../git/refs';
import { asLines, git, gitBytes } from '../../git/run';
import { takeSnapshot } from '../../git/snapshot';
import { type Evidence, keepCases, outputFiles } from '../../proof/evidence';
import type { Board } from '../../store/board';
import { namesIn, readRecord, rename, writeWhole } from '../../store/files';
import { type Lease, leasesIn, saveLease } from '../../store/leases';
import { rememberLog } from '../../store/memory';
import { atHome, findPlace, inWorktree, isPersons } from '../../store/place';
import { branchOf, STUB_BRANCH } from '../../store/worktrees';
import { Ledger } from '../change/ledger';
import { saveChange } from '../change/saving';
import { saveStray } from '../change/strays';
import { newWork, noteTrouble, withChange, type Work, works } from '../change/work';
import {
  CARRIED,
  OBSOLETE,
  type OldEvidence,
  type OldLease,
  type OldOverlay,
  type OldStray,
  type OldWitness,
  type OldWork,
} from './old-state';

/** Where the records that could not be carried over are put, with the archive that they point into. */
const LEFT_OVER = 'not-carried-over';

/** A path that is no worktree of this clone is that of the project before it was moved or copied, or of a worktree that is gone. */
function placeOf(board: Board, tree: string): Board {
  const found = fs.existsSync(tree) ? orNothing(() => findPlace(tree)) : undefined;
  return (found?.localDir === board.localDir && inWorktree(board, found.worktree)) || atHome(board);
}

/** Copies the blobs that these changes name from the archive into the repository, and renames them where its ids differ. */
async function importBlobs(board: Board, changes: readonly FileChange[]): Promise<void> {
  const versions = changes
    .flatMap(({ before, after }) => [before, after])
    .filter((one): one is Version => one !== null && one.mode !== NESTED_REPOSITORY);
  const oids = [...new Set(versions.map(({ blob }) => blob))];
  if (!oids.length) return;
  const { default: library } = await import('isomorphic-git');
  await withScratch(board, async (folder) => {
    for (const oid of oids)
      fs.writeFileSync(
        path.join(folder, oid),
        (await library.readBlob({ fs, gitdir: path.join(board.localDir, 'archive'), oid })).blob,
      );
    const input = asLines(oids.map((oid) => path.join(folder, oid)));
    const ids = (await git(topOf(board), ['hash-object', '-w', '--no-filters', '--stdin-paths'], { input })).split(
      '\n',
    );
    const renamed = new Map(oids.map((oid, at) => [oid, ids[at] ?? oid]));
    for (const version of versions) version.blob = renamed.get(version.blob) ?? version.blob;
  });
}

function evidenceOf(board: Board, item: string, old: OldEvidence | undefined): Evidence | undefined {
  if (!old) return undefined;
  const { cases, outputFile, snapshot: _snapshot, ...facts } = old;
  const name = path.win32.basename(outputFile);
  const output = `${path.parse(name).name}-0`;
  const text = orNothing(() => fs.readFileSync(path.join(board.localDir, 'output', item, name)));
  if (text) writeWhole(outputFiles(board, output).text, text, { mode: 0o600 });
  keepCases(board, output, cases);
  // No tree is known to be the proven one, so a landing runs the tests first.
  return {
    ...facts,
    output,
    named: Boolean(cases),
    code: '',
  };
}

/** The worktree as it stood when a run that is still live was claimed. */
async function treeAtClaim(place: Board, { head, overlay }: NonNullable<OldWork['base']>): Promise<string> {
  const snapshots = path.join(place.localDir, 'snapshots');
  const { files } = JSON.parse(
    gunzipSync(fs.readFileSync(path.join(snapshots, `${overlay}.json.gz`))).toString(),
  ) as OldOverlay;
  const [objects = ''] = namesIn(snapshots).filter((name) => name.startsWith('objects-'));
  const env = { GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(path.join(snapshots, objects)) };
  const input = files.map(([, entry]) => (entry && entry.mode !== NESTED_REPOSITORY ? `${entry.oid}\n` : '')).join('');
  await git(topOf(place), ['unpack-objects', '-q'], {
    input: await gitBytes(topOf(place), ['pack-objects', '-q', '--stdout'], { input, env }),
  });
  return editTree(
    place,
    await treeOf(place, head),
    files.map(([file, entry]) => [file, entry && { mode: entry.mode, blob: entry.oid }]),
  );
}

function implementerOf(board: Board, item: string): Lease | undefined {
  return leasesIn(board, 'live').find((live) => live.item === item && live.contract);
}

async function workOf(board: Board, item: string, old: OldWork): Promise<Work> {
  const place = placeOf(board, old.tree);
  const evidence = [old.red, old.report?.green].flatMap((one) => one?.changes ?? []);
  await importBlobs(board, [...old.reported, ...old.unfinished, ...(old.committed?.changes ?? []), ...evidence]);
  const lease = implementerOf(board, item);
  const now = await takeSnapshot(place);
  const seen =
    old.base && lease
      ? {
          ...now,
          at: Date.parse(lease.startedAt),
          commit: old.base.head,
          tree: await treeAtClaim(place, old.base),
          unkept: {},
        }
      : now;

  const ledger = new Ledger(place, []);
  const record = (changes: readonly FileChange[]): Promise<void> =>
    ledger.record(changes.map((change) => ({ ...change, own: true })));
  const landed = old.commit !== undefined && !old.unfinished.length && !lease;
  // Part of a change that was sent back may be in the branch already.
  if (old.committed && !landed && (await isInHistory(place, old.committed.commit)))
    await record(reversed(old.committed.changes));
  await record(old.reported);
  const lying = await ledger.changeIn(seen.tree);
  await record(old.unfinished);
  const change = await ledger.changeIn(seen.tree);
  const mixed = [...ledger.mixed, ...pathsOf([...old.reported, ...old.unfinished].filter((file) => file.mixed))];
  if (old.red) await keepTrees(place, item, 'red', Object.values(await changeOf(place, old.red.changes)));
  const work: Work = {
    ...newWork(item),
    on: seen.commit,
    unfinished: old.unfinished.length > 0,
    stays:
      old.unfinished.length > 0 &&
      !old.setAside &&
      !readRecord<string[]>(path.join(board.localDir, 'half-made.json'))?.includes(item),
    mixed,
    shared: mixed,
    beside: Object.fromEntries(old.outside.map((file) => [file.path, 'outside'])),
    red: evidenceOf(board, item, old.red),
    report: old.report && { run: old.report.run, green: evidenceOf(board, item, old.report.green) },
    live: lease && { run: lease.run, seen, readUntil: Date.now() },
    landed: landed ? { commit: old.commit, at: new Date().toISOString() } : undefined,
  };
  return withChange(place, work, change, old.setAside ? lying.head : change.head);
}

/** Gateboard 0.1.0 could not read a branch's name under reftable. */
function realBranch(branch: string, folder: string): string {
  return branch === STUB_BRANCH ? branchOf(folder) : branch;
}

/** Gives the error of a record that is beyond saving. Where git itself is at fault it throws, and the upgrade is tried again later. */
async function failureOf<Old>(board: Board, old: Old, carry: (old: Old) => Promise<unknown>): Promise<unknown> {
  const attempt = (): Promise<unknown> => carry(structuredClone(old));
  try {
    // A lock or a full disk may have passed, and giving up is for good.
    await attempt().catch(attempt);
    return undefined;
  } catch (error) {
    await takeSnapshot(atHome(board));
    return error;
  }
}

/** Needs the lock on changes. */
export async function carryOver(board: Board): Promise<void> {
  const inLocal = (...parts: string[]): string => path.join(board.localDir, ...parts);
  async function each<Old>(folder: string, carry: (old: Old, name: string) => unknown): Promise<void> {
    for (const file of namesIn(inLocal(folder))) {
      const old = readRecord<Old>(inLocal(folder, file));
      if (old) await carry(old, path.basename(file, '.json'));
      fs.rmSync(inLocal(folder, file), { force: true });
    }
  }
  for (const [folder, stage] of [
    ['pending', 'starting'],
    ['live', 'live'],
    ['ended', 'ended'],
  ] as const) {
    await each<OldLease>(`runs/${folder}`, ({ tree, outcome = 'failed', ...lease }) => {
      const place = placeOf(board, tree);
      saveLease(board, {
        ...lease,
        ...(stage === 'ended' ? { stage, outcome } : { stage }),
        worktree: place.worktree,
        branch: realBranch(lease.branch, place.workDir),
        apart: !isPersons(place),
      });
    });
  }
  await each<OldWitness>('witness', ({ branch, eventId, log }, item) =>
    rememberLog(board, item, { branch: realBranch(branch, board.root), event: eventId, log }),
  );
  await each<OldWork>('work', async (old, item) => {
    const error = await failureOf(board, old, async (copy) => {
      works.write(board, await workOf(board, item, copy));
      const lease = implementerOf(board, item);
      if (lease) await saveChange(board, lease, false);
    });
    if (!error) return;
    writeWhole(inLocal(LEFT_OVER, `${item}.json`), JSON.stringify(old));
    noteTrouble(board, item, 'save', error);
  });
  await each<OldStray>('strays', async ({ tree, ...stray }) => {
    const place = placeOf(board, tree);
    const error = await failureOf(board, stray, async (copy) => {
      await importBlobs(board, copy.changes);
      await saveStray(place, { ...copy, worktree: place.worktree });
    });
    if (error) writeWhole(inLocal(LEFT_OVER, `${stray.id}.json`), JSON.stringify(stray));
  });
  if (fs.existsSync(inLocal(LEFT_OVER)) && fs.existsSync(inLocal('archive')))
    rename(inLocal('archive'), inLocal(LEFT_OVER, `archive-${Date.now()}`));
  for (const name of [...OBSOLETE, ...CARRIED]) fs.rmSync(inLocal(name), { recursive: true, force: true });
}
