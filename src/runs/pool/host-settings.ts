// Claude Code and Codex find the tools and the guard through files of the folder that they start in. The person need
// not have committed those, so a worker's tree is given the checkout's, where neither git nor a snapshot sees them.
import fs from 'node:fs';
import path, { posix } from 'node:path';
import { parse, stringify } from 'smol-toml';
import { topOf } from '../../git/paths';
import { git, gitRecords, tryGit } from '../../git/run';
import { HOSTS } from '../../hosts';
import { CONNECTABLE, type ConnectableHost, type HostFile } from '../../hosts/host';
import { MARK } from '../../hosts/launching';
import { record } from '../../hosts/tool-input';
import { carried, carriedInto } from '../../store/carried';
import { writeWhole } from '../../store/files';
import { atHome, inWorktree, type Place } from '../../store/place';
import { isInside, realPath } from '../../store/real-path';
import { NO_HOOKS } from './pool';
import { orNothing } from '../../core/or-nothing';

/** By the path from the tree's top. */
type Contents = Map<string, Buffer>;

function bytesOf(file: string): Buffer | undefined {
  return orNothing(() => fs.readFileSync(file));
}

/** A `.gitignore` pattern for just this path. */
export function literalPattern(file: string): string {
  return `/${file.replace(/[\\*?[]/g, '\\$&')}`;
}

function workersVersion(part: HostFile): Buffer | undefined {
  const bytes = bytesOf(part.file);
  if (!bytes || !('forWorker' in part)) return bytes;
  const settings = orNothing(() => parse(new TextDecoder().decode(bytes)));
  const servers = record(settings?.mcp_servers);
  if (!servers.gateboard) return bytes;
  const gateboard = { ...part.forWorker, ...record(servers.gateboard) };
  return Buffer.from(stringify({ ...settings, mcp_servers: { ...servers, gateboard } }));
}

function settingsFor(host: ConnectableHost, tree: Place, checkout: Place): [file: string, bytes: Buffer][] {
  const source = [checkout, atHome(checkout)].find((place) => bytesOf(host.hooksFile(place))?.includes(MARK));
  if (!source || !host.inProject) return [];
  const top = realPath(topOf(tree));
  // The brief carries the instructions.
  const parts = host.files(source).filter((part) => !('instructions' in part));
  return parts.flatMap((part) => {
    const { file, foundAbove } = part;
    const name = path.relative(source.workDir, file);
    const there = foundAbove ? path.join(top, '..', name) : realPath(path.join(tree.workDir, name));
    const bytes = workersVersion(part);
    if (!bytes || !(foundAbove || isInside(top, there))) return [];
    return [[path.relative(top, there).replaceAll(path.sep, '/'), bytes]];
  });
}

const isAbove = (file: string): boolean => file.startsWith('../');

async function trackedOf(top: string, files: readonly string[]): Promise<string[]> {
  const pathspecs = files.filter((file) => !isAbove(file)).map((file) => `:(literal)${file}`);
  return pathspecs.length ? gitRecords(top, ['ls-files', '-z', '--', ...pathspecs]) : [];
}

/** What the tree's own code lacks, or has otherwise. */
async function missingFrom(tree: Place, checkout: Place): Promise<Contents> {
  const top = topOf(tree);
  const missing: Contents = new Map(CONNECTABLE.flatMap((id) => settingsFor(HOSTS[id], tree, checkout)));
  const ignoreFileOf = (file: string): string => posix.join(posix.dirname(file), '.gitignore');
  const tracked = await trackedOf(top, [...missing.keys(), ...[...missing.keys()].map(ignoreFileOf)]);
  const ignoring: Contents = new Map();
  for (const [file, bytes] of missing) {
    const ignoreFile = ignoreFileOf(file);
    if (tracked.includes(file)) {
      const own = await tryGit(top, ['cat-file', '--filters', `:${file}`]);
      // Git may give a checkout other line ends than those that `connect` wrote.
      if (own.stdout.toString().replaceAll('\r', '') === bytes.toString().replaceAll('\r', '')) missing.delete(file);
    } else if (!isAbove(file) && !tracked.includes(ignoreFile)) {
      const before = ignoring.get(ignoreFile) ?? '/.gitignore\n';
      ignoring.set(ignoreFile, Buffer.from(`${before}${literalPattern(posix.basename(file))}\n`));
    }
  }
  return new Map([...ignoring, ...missing]);
}

/** Gives the tree its own files again. One above it may be serving another worker. */
async function restore(top: string, files: readonly string[]): Promise<void> {
  const tracked = await trackedOf(top, files);
  for (const file of files.filter((one) => !isAbove(one) && !tracked.includes(one)))
    fs.rmSync(path.join(top, file), { force: true });
  if (!tracked.length) return;
  await git(top, ['update-index', '--no-skip-worktree', '--', ...tracked], NO_HOOKS);
  await git(top, ['checkout-index', '--force', '--', ...tracked], NO_HOOKS);
}

/** A file that is right stays untouched, since a host that is running reads it again when it changes. */
export async function carrySettings(tree: Place, checkout: Place): Promise<void> {
  const top = topOf(tree);
  const missing = await missingFrom(tree, checkout);
  const files = [...missing.keys()];
  await restore(
    top,
    carriedInto(tree).filter((file) => !missing.has(file)),
  );
  carried.write(tree, { from: checkout.worktree, files }, tree.worktree);
  for (const [file, bytes] of missing) {
    // A host's settings may hold tokens.
    if (!bytesOf(path.join(top, file))?.equals(bytes)) writeWhole(path.join(top, file), bytes, { mode: 0o600 });
  }
  const tracked = await trackedOf(top, files);
  if (tracked.length) await git(top, ['update-index', '--skip-worktree', '--', ...tracked], NO_HOOKS);
}

/** For a tree that has been filled with other code under its worker. */
export async function renewSettings(tree: Place): Promise<void> {
  const from = carried.read(tree, tree.worktree)?.from;
  if (from !== undefined) await carrySettings(tree, inWorktree(tree, from) ?? atHome(tree));
}

export async function dropSettings(tree: Place): Promise<void> {
  await restore(topOf(tree), carriedInto(tree));
  carried.remove(tree, tree.worktree);
}
