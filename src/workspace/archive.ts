import { promises as files } from 'node:fs';
import { join } from 'node:path';
import type { TreeEntry } from 'isomorphic-git';
import type { FileChange, Version } from '../core/changes';
import { Refusal, systemCode } from '../core/refusal';
import { digest, readIfPresent, statIfPresent, writeAtomically } from './disk';
import type { Workspace } from './git';
import { type Entry, NESTED_REPOSITORY, readObjects, type Repository } from './repository';

/** isomorphic-git writes in place, so another process, or the next one after a crash, could meet half an object. */
const fs = { promises: { ...files, writeFile: writeAtomically } };
const OBJECTS_PER_READ = 500;

interface Archive {
  library: typeof import('isomorphic-git').default;
  at: { fs: typeof fs; gitdir: string };
}

async function openArchive(ws: Workspace): Promise<Archive> {
  const { default: library } = await import('isomorphic-git');
  const at = { fs, gitdir: join(ws.localDir, 'archive') };
  if (!statIfPresent(join(at.gitdir, 'HEAD'))) {
    // A first attempt that was cut short leaves a config, at which `init` would stop.
    await files.rm(join(at.gitdir, 'config'), { force: true });
    await library.init({ ...at, bare: true, defaultBranch: 'main' });
  }
  return { library, at };
}

export function sameVersion(a: Version | null, b: Version | null): boolean {
  return a?.blob === b?.blob && a?.mode === b?.mode;
}

/** The content as git would commit it: line ends are converted where the repository says so. */
export async function readVersion(ws: Workspace, version: Version): Promise<Buffer> {
  if (version.mode === NESTED_REPOSITORY) return Buffer.from(`Subproject commit ${version.blob}\n`);
  const { library, at } = await openArchive(ws);
  try {
    if (/^[0-9a-f]{40}$/.test(version.blob))
      return Buffer.from((await library.readBlob({ ...at, oid: version.blob })).blob);
  } catch (error) {
    if (systemCode(error) !== 'NotFoundError') throw error;
  }
  throw new Refusal(
    'not-archived',
    "This clone's run archive does not hold that version of the file.",
    'Use the clone in which the work was done, or look at its commit.',
  );
}

export async function writeContent(ws: Workspace, content: Buffer): Promise<string> {
  const { library, at } = await openArchive(ws);
  return library.writeBlob({ ...at, blob: content });
}

function spellingFile(ws: Workspace, path: string, blob: string): string {
  return join(ws.localDir, 'archive', 'spellings', digest(`${blob} ${path}`));
}

/** The bytes with which this version was last seen on disk at `path`, if it ever was. */
export async function readSpelling(ws: Workspace, path: string, version: Version): Promise<Buffer | undefined> {
  const blob = await readIfPresent(spellingFile(ws, path, version.blob));
  return blob && readVersion(ws, { ...version, blob: blob.toString() });
}

/** Copies files from git's objects into the archive. The versions come in the order of `entries`. */
export async function archiveEntries(
  repo: Repository,
  entries: [path: string, entry: Entry | null | undefined][],
): Promise<(Version | null)[]> {
  const contents = entries.flatMap(([, entry]) => (entry && entry.mode !== NESTED_REPOSITORY ? [entry] : []));
  const oids = new Set(contents.flatMap(({ oid, raw }) => [oid, raw ?? oid]));
  const loose = (oid: string): string => join(repo.localDir, 'archive', 'objects', oid.slice(0, 2), oid.slice(2));
  const missing = [...oids].filter((oid) => !statIfPresent(loose(oid)));
  // The archive's names differ from git's in a SHA-256 repository.
  const blobs = new Map<string | undefined, string>();
  for (let start = 0; start < missing.length; start += OBJECTS_PER_READ) {
    const batch = missing.slice(start, start + OBJECTS_PER_READ);
    for (const [position, content] of (await readObjects(repo, batch)).entries())
      blobs.set(batch[position], await writeContent(repo, content));
  }
  const versions: (Version | null)[] = [];
  for (const [path, entry] of entries) {
    const version = entry ? { blob: blobs.get(entry.oid) ?? entry.oid, mode: entry.mode } : null;
    versions.push(version);
    if (!version || !entry?.raw) continue;
    const file = spellingFile(repo, path, version.blob);
    const spelling = blobs.get(entry.raw) ?? entry.raw;
    if ((await readIfPresent(file))?.toString() !== spelling) await writeAtomically(file, spelling);
  }
  return versions;
}

async function writeTree(archive: Archive, versions: [string, Version | null][]): Promise<string> {
  const tree: TreeEntry[] = [];
  const folders = new Map<string, [string, Version][]>();
  for (const [path, version] of versions) {
    if (!version) continue;
    const slash = path.indexOf('/');
    if (slash < 0) {
      const type = version.mode === NESTED_REPOSITORY ? 'commit' : 'blob';
      tree.push({ path, mode: version.mode, oid: version.blob.slice(0, 40), type });
    } else {
      const inside = folders.get(path.slice(0, slash)) ?? [];
      inside.push([path.slice(slash + 1), version]);
      folders.set(path.slice(0, slash), inside);
    }
  }
  for (const [path, inside] of folders)
    tree.push({ path, mode: '040000', oid: await writeTree(archive, inside), type: 'tree' });
  return archive.library.writeTree({ ...archive.at, tree });
}

/** Afterwards `git --git-dir <localDir>/archive show <name>` prints the change. */
export async function archiveChanges(ws: Workspace, name: string, changes: FileChange[]): Promise<void> {
  const archive = await openArchive(ws);
  const { library, at } = archive;
  const author = { name: 'Gateboard', email: '', timestamp: Math.floor(Date.now() / 1000), timezoneOffset: 0 };
  const record = async (side: 'before' | 'after', parent: string[]): Promise<string> => {
    const versions = changes.map((change): [string, Version | null] => [change.path, change[side]]);
    const tree = await writeTree(archive, versions);
    return library.writeCommit({
      ...at,
      commit: { message: `${name}: ${side}\n`, tree, parent, author, committer: author },
    });
  };
  const value = await record('after', [await record('before', [])]);
  await library.writeRef({ ...at, ref: `refs/heads/${name}`, value, force: true });
}
