// The differences between trees, as git tells them.
import type { Change, FileChange, Version } from '../core/changes';
import type { Hunk } from '../core/comments';
import { sha256 } from '../core/hash';
import { Refusal } from '../core/refusal';
import type { ChangedFile } from '../core/views/review';
import { BOARD_FOLDER, type Place } from '../store/place';
import { NESTED_REPOSITORY, sideOf, treeHolding } from './objects';
import { fromRoot, topOf } from './paths';
import { recordsRemembered } from './remembered';
import { git, gitBytes, gitRecords, tryGit } from './run';

export type Part = 'code' | 'board';

/** No setting of the user's may change what these say. */
export const PLAIN = [
  '--no-ext-diff',
  '--no-textconv',
  '--no-color',
  '--ignore-submodules=none',
  '--diff-algorithm=myers',
];
export const PATCH_OPTIONS = ['-U0', '--no-renames', '--text', '--no-indent-heuristic'];

export function pathspecOf({ prefix }: Pick<Place, 'prefix'>, part: Part): string {
  return `:(${part === 'code' ? 'exclude,' : ''}literal)${prefix}${BOARD_FOLDER}`;
}

function diffArgs(place: Place, { base, head }: Change, part: Part, ...options: string[]): string[] {
  return ['diff-tree', '-r', ...PLAIN, ...options, '--end-of-options', base, head, '--', pathspecOf(place, part)];
}

/** From a record of `--raw`, and the path that follows it. */
export function fileChangeOf(place: Pick<Place, 'prefix'>, record: string, path: string): FileChange {
  const version = (mode = '', blob = ''): Version | null => (Number(mode) ? { mode, blob } : null);
  const [oldMode, newMode, oldBlob, newBlob] = record.slice(1).split(' ');
  return { path: fromRoot(place, path), before: version(oldMode, oldBlob), after: version(newMode, newBlob) };
}

/** File by file, sorted by path. A rename is a deletion and an addition. */
export async function filesOf(place: Place, change: Change, part: Part = 'code'): Promise<FileChange[]> {
  if (change.base === change.head) return [];
  const args = diffArgs(place, change, part, '-z', '--raw', '--no-renames');
  const records = await recordsRemembered(topOf(place), [change.base, change.head], args);
  const changes: FileChange[] = [];
  for (let at = 0; at < records.length; at += 2)
    changes.push(fileChangeOf(place, records[at] ?? '', records[at + 1] ?? ''));
  return changes;
}

/** Two trees that hold only these files, as they were before and after. */
export async function changeOf(place: Place, files: readonly FileChange[]): Promise<Change> {
  const [base, head] = await Promise.all([
    treeHolding(place, sideOf(files, 'before')),
    treeHolding(place, sideOf(files, 'after')),
  ]);
  return { base, head };
}

/** For a person to read: with renames, and counts of lines. */
export async function summaryOf(
  place: Place,
  change: Change,
  part: Part = 'code',
  renames = true,
): Promise<ChangedFile[]> {
  const records = await gitRecords(
    topOf(place),
    diffArgs(place, change, part, '-z', renames ? '-M' : '--no-renames', '--raw', '--numstat'),
  );
  const take = (): string => records[at++] ?? '';
  const files: ChangedFile[] = [];
  let at = 0;
  while (records[at]?.startsWith(':')) {
    const letter = take().split(' ')[4]?.[0] ?? '';
    const from = letter === 'R' ? fromRoot(place, take()) : undefined;
    const kind = ({ A: 'added', D: 'deleted', R: 'renamed' } as const)[letter] ?? 'changed';
    files.push({ path: fromRoot(place, take()), kind, ...(from && { from }) });
  }
  for (const file of files) {
    const [added, removed] = take().split('\t');
    if (file.from) at += 2;
    if (added !== '-') file.lines = { added: Number(added), removed: Number(removed) };
  }
  return files;
}

export function unifiedDiff(place: Place, change: Change): Promise<string> {
  const relative = place.prefix ? [`--relative=${place.prefix}`] : [];
  return git(topOf(place), diffArgs(place, change, 'code', '-p', '-M', ...relative), {
    config: { 'core.quotePath': 'false' },
  });
}

/** Names a change wherever it is applied, so that a rebase or a squash keeps it. docs/format.md says how it is made. */
export async function patchIdOf(place: Place, change: Change): Promise<string> {
  const args = diffArgs(place, change, 'code', ...PATCH_OPTIONS);
  return patchIdFrom((await gitBytes(topOf(place), args, { config: { 'core.quotePath': 'true' } })).toString('latin1'));
}

/** `patch` is what git prints with `PATCH_OPTIONS`, read as latin1. */
export function patchIdFrom(patch: string): string {
  const lines = patch.split('\n').filter((line) => !/^(index |@@ )/.test(line));
  return sha256(Buffer.from(lines.join('\n'), 'latin1'));
}

function hunksIn(patch: string): Hunk[] | undefined {
  if (patch.includes('\nBinary files ')) return undefined;
  const hunks: Hunk[] = [];
  for (const line of patch.split(/\r?\n/)) {
    const [header, oldAt, oldCount, newAt, newCount] = /^@@ -(\d+)(,0)?\S* \+(\d+)(,0)?/.exec(line) ?? [];
    // For a side with no lines, git names the line before.
    const start = (at?: string, none?: string): number => Number(at) + (none ? 1 : 0);
    if (header)
      hunks.push({ oldStart: start(oldAt, oldCount), newStart: start(newAt, newCount), removed: [], added: [] });
    else if (/^[-+]/.test(line)) hunks.at(-1)?.[line.startsWith('+') ? 'added' : 'removed'].push(line.slice(1));
  }
  return hunks;
}

/** For each file, blind to line ends. Undefined for a binary one. Two processes serve any number of files. */
async function hunksOfAll(place: Place, files: readonly FileChange[]): Promise<(Hunk[] | undefined)[]> {
  if (!files.length) return [];
  const isNested = ({ before, after }: FileChange): boolean =>
    [before, after].some((side) => side?.mode === NESTED_REPOSITORY);
  // Each file is named by its number, which git never quotes.
  const entries = (side: 'before' | 'after'): string =>
    files.map((file, at) => (file[side] && !isNested(file) ? `100644 blob ${file[side].blob}\t${at}\n` : '')).join('');
  const made = await tryGit(topOf(place), ['mktree', '--batch'], {
    input: `${entries('before')}\n${entries('after')}\n`,
  });
  if (made.exitCode !== 0) throw new Refusal({ kind: 'contentLost' });
  const options = ['-U0', '--no-renames', '--inter-hunk-context=0', '--ignore-cr-at-eol'];
  const patch = await git(topOf(place), [
    'diff-tree',
    ...PLAIN,
    ...options,
    ...made.stdout.toString().trim().split('\n'),
  ]);
  const parts = `\n${patch}`.split('\ndiff --git a/').slice(1);
  const byNumber = new Map(parts.map((part) => [Number.parseInt(part), part]));
  return files.map((file, at) => (isNested(file) ? undefined : hunksIn(byNumber.get(at) ?? '')));
}

export async function hunksOf(place: Place, file: FileChange): Promise<Hunk[] | undefined> {
  return (await hunksOfAll(place, [file]))[0];
}

/** The lines that each change adds, by path. */
export async function addedLines(
  place: Place,
  files: readonly FileChange[],
): Promise<Map<string, { number: number; text: string }[]>> {
  const linesOf = ({ added, newStart }: Hunk): { number: number; text: string }[] =>
    added.map((text, offset) => ({ number: newStart + offset, text }));
  const hunks = await hunksOfAll(place, files);
  return new Map(files.map(({ path }, at) => [path, hunks[at]?.flatMap(linesOf) ?? []]));
}
