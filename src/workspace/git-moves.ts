import type { FileChange } from '../core/changes';
import { archiveEntries, sameVersion } from './archive';
import { digest, readIfPresent } from './disk';
import { gitAnswer } from './git';
import { replay } from './merge';
import { commitEntries, pathspecsFor, type Repository, sameEntry } from './repository';

/** Where git stands. Only the reflog can tell a commit that was made here from one that arrived. */
export interface Position {
  head: string | null;
  /** Recognises the newest entries of HEAD's reflog. */
  reflog: string;
  /** The other side of an unfinished merge. */
  merging?: string;
}

type Move = [from: string | null, to: string];

const MARK_ENTRIES = 8;
const SEARCHED_ENTRIES = 5000;

/** Newest first, each as `commit HEAD@{time} action`. */
async function readReflog(tree: string, count: number): Promise<string[]> {
  const format = ['--no-show-signature', '--date=unix', '--format=%H %gd %gs'];
  return (await gitAnswer(tree, ['log', '-g', `-${count}`, ...format, 'HEAD', '--']))?.split('\n') ?? [];
}

function markAt(reflog: string[], start: number): string {
  const entries = reflog.slice(start, start + MARK_ENTRIES);
  return digest(entries.map((entry) => entry.trim()).join('\n'));
}

export async function readPosition(repo: Repository): Promise<Omit<Position, 'head'>> {
  const reflog = markAt(await readReflog(repo.tree, MARK_ENTRIES), 0);
  const merging = (await readIfPresent(`${repo.gitDir}/MERGE_HEAD`))?.toString().split('\n')[0];
  return merging ? { reflog, merging } : { reflog };
}

async function incoming(tree: string, ours: string | null, theirs: string): Promise<Move> {
  return [(ours && (await gitAnswer(tree, ['merge-base', ours, theirs]))) ?? null, theirs];
}

async function movesBetween(tree: string, a: Position, b: Position): Promise<Move[]> {
  const moves: Move[] = [];
  const reflog = a.reflog === b.reflog ? [] : await readReflog(tree, SEARCHED_ENTRIES);
  const find = ({ reflog: mark }: Position): number =>
    [...reflog, ''].findIndex((_, at) => markAt(reflog, at) === mark);
  const [oldest, newest] = [find(a), find(b)];
  let head = a.head;
  for (const entry of oldest < 0 || newest < 0 ? [] : reflog.slice(newest, oldest).reverse()) {
    const [commit = '', , ...words] = entry.split(' ');
    const action = words.join(' ');
    const last = moves.at(-1);
    if (action.startsWith('commit (merge)')) {
      // Whatever else went into a merge that was concluded by hand is an edit.
      if (!a.merging) moves.push(await incoming(tree, head, `${commit}^2`));
    } else if (/^(initial pull|pull|merge|rebase|checkout)\b/.test(action)) {
      // A rebase takes local commits off and puts them on again: only its net effect counts.
      if (last?.[1] === head) last[1] = commit;
      else moves.push([head, commit]);
    }
    head = commit;
  }
  if (b.merging && b.merging !== a.merging) moves.push(await incoming(tree, b.head, b.merging));
  if (a.merging && !b.merging && a.head === b.head) {
    const [base, abandoned] = await incoming(tree, a.head, a.merging);
    if (base) moves.push([abandoned, base]);
  }
  return moves;
}

/** Moves each `before` along with git, so that what remains of a change is what git did not do. */
export async function discountMoves(
  repo: Repository,
  a: Position,
  b: Position,
  changes: FileChange[],
): Promise<FileChange[]> {
  const remaining = changes.map((change) => ({ ...change }));
  const pathspecs = pathspecsFor(changes.map(({ path }) => path));
  for (const move of await movesBetween(repo.tree, a, b)) {
    const [from, to] = await Promise.all([
      commitEntries(repo.tree, move[0], pathspecs),
      commitEntries(repo.tree, move[1], pathspecs),
    ]);
    const moved = remaining.filter(({ path }) => !sameEntry(from.get(path), to.get(path)));
    const versions = await archiveEntries(
      repo,
      moved.flatMap(({ path }) => [
        [path, from.get(path)],
        [path, to.get(path)],
      ]),
    );
    for (const [position, change] of moved.entries()) {
      const [old = null, arrived = null] = versions.slice(2 * position, 2 * position + 2);
      const merged = await replay(repo, old, arrived, change.before);
      change.before = merged && !merged.conflicted ? merged.version : arrived;
    }
  }
  return remaining.filter(({ before, after }) => !sameVersion(before, after));
}
