// What became of the lines that the person commented on. Git tells that, and never an agent.
import { type Change, regularFile } from '../../core/changes';
import { effectOn, type Hunk, type LineComment, linesAfter } from '../../core/comments';
import type { Followed } from '../../core/views/review';
import { hunksOf } from '../../git/diff';
import { isPresent, versionsIn } from '../../git/objects';
import { comparedFiles } from '../../proof/compared-files';
import type { Board } from '../../store/board';
import { isObjectId } from './diffs';

/** Many comments share a file, so git is asked once about each pair of versions. */
class Comparisons {
  private readonly present = new Map<string, boolean>();
  private readonly hunks = new Map<string, Hunk[] | undefined>();

  constructor(private readonly board: Board) {}

  async has(blob: string): Promise<boolean> {
    if (!this.present.has(blob))
      this.present.set(blob, isObjectId(blob) && (await isPresent(this.board, `${blob}^{blob}`)));
    return this.present.get(blob)!;
  }

  /** Nothing, for a binary file. */
  async between(from: string, to: string): Promise<Hunk[] | undefined> {
    if (from === to) return [];
    if (!this.hunks.has(from + to))
      this.hunks.set(
        from + to,
        await hunksOf(this.board, { path: '', before: regularFile(from), after: regularFile(to) }),
      );
    return this.hunks.get(from + to);
  }
}

async function follow(git: Comparisons, comment: LineComment, path: string, blob?: string): Promise<Followed> {
  const { side, against, line, endLine } = comment;
  if (!(await git.has(comment.blob)) || (against && !(await git.has(against)))) return { fate: 'unknown' };
  if (!blob) {
    const now = { path: comment.path, side: 'old', blob: comment.blob, line, endLine } as const;
    return { fate: side === 'old' && !against ? 'unchanged' : 'deleted', now };
  }
  const hunks = await git.between(comment.blob, blob);
  const lines = hunks ? linesAfter(comment, hunks) : { line: 1, endLine: 1 };
  // A gap sits on the line above it, which is there even at the end of a file.
  const last = Math.max(1, lines.endLine);
  const now = { path, side: 'new', blob, line: Math.min(lines.line, last), endLine: last } as const;
  if (side === 'new') return { fate: hunks ? effectOn(comment, hunks) : 'changed', now };
  // The old side never changes, so what counts is the code that stood in its place.
  const [replaced, since] = against ? [await git.between(comment.blob, against), await git.between(against, blob)] : [];
  return { fate: replaced && since ? effectOn(linesAfter(comment, replaced), since) : 'changed', now };
}

/** `since` tells of files that were renamed after the review. Without a `change`, nothing is known of any line. */
export async function followComments<Comment extends LineComment>(
  board: Board,
  comments: readonly Comment[],
  change: Change | undefined,
  since?: Change,
): Promise<(Comment & Followed)[]> {
  if (!change || !comments.length) return comments.map((comment) => ({ ...comment, fate: 'unknown' }));
  const files = (await Promise.all([change, since].map((one) => (one ? comparedFiles(board, one) : [])))).flat();
  const renamed = new Map(files.flatMap(({ from, path }) => (from ? [[from, path]] : [])));
  const pathNow = ({ path }: LineComment): string => renamed.get(path) ?? path;
  const versions = await versionsIn(board, change.head, [...new Set(comments.map(pathNow))]);
  const git = new Comparisons(board);
  const followed: (Comment & Followed)[] = [];
  for (const comment of comments) {
    const path = pathNow(comment);
    followed.push({ ...comment, ...(await follow(git, comment, path, versions.get(path)?.blob)) });
  }
  return followed;
}
