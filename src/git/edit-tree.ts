// Makes one tree from another. Only the folders on the way to the edits are read and written, where an index would take
// as long as the project and its board are large.
import { foldersAbove, isUnder, type Version } from '../core/changes';
import { Refusal } from '../core/refusal';
import type { Place } from '../store/place';
import { NESTED_REPOSITORY, type Versions } from './objects';
import { fromTop, pathspecsFor, topOf } from './paths';
import { git, gitBytes } from './run';

/** By name, each entry as `git ls-tree` prints it. */
type Folder = Map<string, string>;

const FOLDER = '040000 tree';
const isFolder = (entry = ''): boolean => entry.startsWith(FOLDER);

/** A neighbour's name need not be UTF-8, so names are held with one character for each byte. */
const asBytes = (path: string): string => Buffer.from(path).toString('latin1');

function splitPath(path: string): [folder: string, name: string] {
  const slash = path.lastIndexOf('/');
  return [path.slice(0, Math.max(slash, 0)), path.slice(slash + 1)];
}

/** The entries of each folder above `paths`, by the folder's path. That of the top is ''. */
async function readFolders(top: string, tree: string, paths: readonly string[]): Promise<Map<string, Folder>> {
  const above = [...new Set(paths.flatMap(foldersAbove))];
  const pathspecs = pathspecsFor(above.map((folder) => `${folder}/`));
  const depth = pathspecs[0] === '.' ? ['-r'] : [];
  const listed = await gitBytes(top, ['ls-tree', '-z', '-t', ...depth, tree, '--', '.', ...pathspecs]);
  const folders = new Map(['', ...above].map((folder): [string, Folder] => [asBytes(folder), new Map()]));
  for (const record of listed.toString('latin1').split('\0').slice(0, -1)) {
    const tab = record.indexOf('\t');
    const [folder, name] = splitPath(record.slice(tab + 1));
    folders.get(folder)?.set(name, record.slice(0, tab));
  }
  return folders;
}

/** A partial clone may lack the neighbours' content, so only what is put in is asked for. */
async function requireBlobs(top: string, blobs: readonly string[]): Promise<void> {
  const kinds = blobs.length
    ? await git(top, ['cat-file', '--batch-check=%(objecttype)'], { input: blobs.join('\n') })
    : '';
  if (kinds.includes('missing')) throw new Refusal({ kind: 'contentLost' });
}

async function writeFolders(top: string, folders: readonly Folder[]): Promise<string[]> {
  const listings = folders.map((folder) => [...folder].map(([name, entry]) => `${entry}\t${name}\0`).join(''));
  const input = Buffer.from(listings.map((listing) => `${listing}\0`).join(''), 'latin1');
  return folders.length ? (await git(top, ['mktree', '-z', '--missing', '--batch'], { input })).split('\n') : [];
}

/** A file takes the place of a folder, and a folder that of a file. Taking a file out never takes a folder. */
function editFolders(folders: Map<string, Folder>, path: string, version: Version | null): void {
  const [folder, name] = splitPath(path);
  if (!version) {
    if (!isFolder(folders.get(folder)?.get(name))) folders.get(folder)?.delete(name);
    return;
  }
  for (const [parent, above] of foldersAbove(path).map(splitPath)) folders.get(parent)?.set(above, FOLDER);
  if (folders.has(path)) for (const [inner, entries] of folders) if (isUnder(inner, path)) entries.clear();
  const kind = version.mode === NESTED_REPOSITORY ? 'commit' : 'blob';
  folders.get(folder)?.set(name, `${version.mode} ${kind} ${version.blob}`);
}

/** From the deepest folders up, all of one depth at once. A folder that has become empty goes. */
async function writeTree(top: string, folders: Map<string, Folder>): Promise<string> {
  const levels: [path: string, entries: Folder][][] = [];
  for (const [path, entries] of folders) if (path) (levels[foldersAbove(path).length] ??= []).push([path, entries]);
  for (const level of levels.reverse()) {
    const filled = level.flatMap(([, entries]) => (entries.size ? [entries] : []));
    const ids = (await writeFolders(top, filled)).values();
    for (const [path, entries] of level) {
      const [parent, name] = splitPath(path);
      const beside = folders.get(parent);
      if (entries.size) beside?.set(name, `${FOLDER} ${ids.next().value}`);
      else if (isFolder(beside?.get(name))) beside?.delete(name);
    }
  }
  const [tree = ''] = await writeFolders(top, [folders.get('') ?? new Map()]);
  return tree;
}

export async function editTree(place: Place, tree: string, versions: Versions): Promise<string> {
  const edits = [...versions].map(([file, version]) => ({ path: fromTop(place, file), version }));
  if (!edits.length) return tree;
  const top = topOf(place);
  const [folders] = await Promise.all([
    readFolders(
      top,
      tree,
      edits.map(({ path }) => path),
    ),
    requireBlobs(
      top,
      edits.flatMap(({ version }) => (version && version.mode !== NESTED_REPOSITORY ? version.blob : [])),
    ),
  ]);
  for (const { path, version } of edits.toSorted((a, b) => Number(a.version !== null) - Number(b.version !== null)))
    editFolders(folders, asBytes(path), version);
  return writeTree(top, folders);
}
