// Writing comments on lines. Only Send back makes them count.
import { randomUUID } from 'node:crypto';
import type { LineComment } from '../../core/comments';
import { Refusal } from '../../core/refusal';
import { withoutControls } from '../../core/text';
import { comparedFiles } from '../../proof/compared-files';
import { linesWithoutSecrets } from '../../proof/scan/secrets';
import { workOf } from '../../runs/change/renamed';
import type { Board } from '../../store/board';
import { requireItem } from '../../store/item';
import { changeUnsent } from '../../store/unsent';
import { readBlob } from '../views/diffs';

const MOST_LINES_QUOTED = 12;
const MOST_CHARACTERS_QUOTED = 240;
/** A private key is known by its first and last lines, which a comment on its middle leaves out. */
const LINES_AROUND = 200;

export type NewComment = Omit<LineComment, 'id' | 'quote' | 'against'>;

/** The quote is committed with the log, so a secret on these lines is left out of it. */
async function quoteOf(board: Board, { blob, line, endLine }: NewComment): Promise<string> {
  const content = await readBlob(board, blob);
  if (!content || content.includes(0)) return '';
  const lines = content.toString().split(/\r?\n/);
  const [start, end] = [line - 1, Math.min(endLine, line - 1 + MOST_LINES_QUOTED)];
  const from = Math.max(0, start - LINES_AROUND);
  const masked = await linesWithoutSecrets(lines.slice(from, end + LINES_AROUND));
  const cut = (text: string): string =>
    text.length > MOST_CHARACTERS_QUOTED ? `${text.slice(0, MOST_CHARACTERS_QUOTED)}…` : text;
  return sealable(
    masked
      .slice(start - from, end - from)
      .map(cut)
      .join('\n'),
  );
}

/** What is sealed is what a page can show, and what JSON can hold. */
function sealable(text: string): string {
  return withoutControls(Buffer.from(text).toString());
}

export async function addComment(board: Board, id: string, comment: NewComment): Promise<void> {
  const item = requireItem(board, id);
  const text = sealable(comment.text.trim());
  if (!text) return;
  const { path, side, line, endLine, blob } = comment;
  const { change } = await workOf(board, item);
  const files = change && side === 'old' ? await comparedFiles(board, change) : [];
  const against = files.find((file) => file.from === path || file.path === path)?.after?.blob;
  const quote = await quoteOf(board, comment);
  changeUnsent(board, item, (unsent) => [
    ...unsent,
    { id: randomUUID(), path, side, line, endLine, blob, against, quote, text },
  ]);
}

/** A comment with no text left is deleted. */
export function editComment(board: Board, id: string, comment: string, text: string): void {
  changeUnsent(board, requireItem(board, id), (unsent) => {
    if (!unsent.some((one) => one.id === comment)) throw new Refusal({ kind: 'commentGone' });
    return unsent
      .map((one) => (one.id === comment ? { ...one, text: sealable(text.trim()) } : one))
      .filter((one) => one.text);
  });
}

export function deleteComments(board: Board, id: string, comments: readonly string[]): void {
  changeUnsent(board, requireItem(board, id), (unsent) => unsent.filter((one) => !comments.includes(one.id)));
}
