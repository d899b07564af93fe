// git calls two edits a conflict when they merely touch, and two items that each add to the end of a file always do.

interface Edit {
  /** The lines of the base that it replaces: from `start`, up to `end`. */
  start: number;
  end: number;
  lines: string[];
}

/** Beyond this many differing lines a file counts as rewritten, since the search takes quadratic time. */
export const MAX_EDIT_LENGTH = 2000;

/** Nothing, for a file that counts as rewritten. */
export async function editsBetween(base: string[], changed: string[]): Promise<Edit[] | undefined> {
  const { diffArrays } = await import('diff');
  const parts = diffArrays(base, changed, { maxEditLength: MAX_EDIT_LENGTH });
  if (!parts) return undefined;
  const edits: Edit[] = [];
  let at = 0;
  let open: Edit | undefined;
  for (const { added, removed, value } of parts) {
    if (!added && !removed) open = undefined;
    else if (!open) edits.push((open = { start: at, end: at, lines: [] }));
    if (!added) at += value.length;
    if (open) Object.assign(open, added ? { lines: value } : { end: at });
  }
  return edits;
}

/** Both sides' edits, if no line is changed by both and no two are inserted at one place. */
export async function mergeTouching(base: Buffer, one: Buffer, other: Buffer): Promise<Buffer | undefined> {
  // latin1 gives every byte back as it was.
  const linesOf = (content: Buffer): string[] => content.toString('latin1').match(/[^\n]*\n|[^\n]+/g) ?? [];
  const lines = linesOf(base);
  const [first, second] = [await editsBetween(lines, linesOf(one)), await editsBetween(lines, linesOf(other))];
  if (!first || !second) return undefined;
  const edits = [...first, ...second].sort((a, b) => a.start - b.start || a.end - b.end);
  let merged = '';
  let last: Edit | undefined;
  for (const edit of edits) {
    if (last && (edit.start < last.end || edit.end === last.start)) return undefined;
    merged += lines.slice(last?.end ?? 0, edit.start).join('');
    if (edit.lines.length && merged && !merged.endsWith('\n')) return undefined;
    merged += edit.lines.join('');
    last = edit;
  }
  return Buffer.from(merged + lines.slice(last?.end ?? 0).join(''), 'latin1');
}
