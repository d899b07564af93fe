// A task's text without what Backlog.md writes for its own parser.
import { tokensOf } from '../../core/documents/markdown';
import { paragraphs, quote } from '../../core/text';

const MARKER = /^\s*<!-- (SECTION:[A-Z][A-Z\d_]*|COMMENTS?|AC|DOD):(BEGIN|END) -->\s*$/;
const NUMBER = /(?<=^- \[[ xX]\] )#\d+ /;
const COMMENTS = /(?<=^<!-- COMMENTS:BEGIN -->\n)[^]*?(?=^<!-- COMMENTS:END -->$)/gm;
const COMMENT = /^((?:(?:author|created): .*\n)*)---\n([^]*?)\n---$/gm;

/** The "---" around a comment would turn its last paragraph into a heading. */
function withQuotedComments(body: string): string {
  return body.replace(COMMENTS, (comments) =>
    comments.replace(COMMENT, (_whole, about: string, said: string) =>
      paragraphs(
        about
          .replace(/^\w+: /gm, '')
          .trim()
          .replaceAll('\n', ', '),
        quote(said),
      ),
    ),
  );
}

export function withoutMarkers(body: string): string {
  const text = withQuotedComments(body);
  const fences = text.includes('<!--') ? tokensOf(text).filter(({ type }) => type === 'fence') : [];
  // A fence that was never closed ends with its section.
  const closed = fences.filter(({ map, content }) => map && map[1] - map[0] > content.split('\n').length);
  const kept: string[] = [];
  let isNumbered = false;
  let isAfterMarker = false;
  for (const [at, line] of text.split('\n').entries()) {
    const isQuoted = closed.some(({ map }) => map && map[0] <= at && at < map[1]);
    const [marker, name, edge] = (!isQuoted && MARKER.exec(line)) || [];
    if (marker) isNumbered = edge === 'BEGIN' && (name === 'AC' || name === 'DOD');
    // A marker parts two blocks, as one empty line does.
    if (marker || (isAfterMarker && !line.trim())) {
      if (kept.at(-1)?.trim()) kept.push('');
      isAfterMarker = true;
      continue;
    }
    isAfterMarker = false;
    kept.push(isNumbered ? line.replace(NUMBER, '') : line);
  }
  return kept.join('\n');
}
