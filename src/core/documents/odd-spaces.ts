// Text from a web page has no-break spaces, and a Chinese keyboard types wide ones. Both look like a plain space.
import { LineRefusal } from '../problems';
import { lineAt } from './yaml';

const AFTER_MARKER = /(?<=^ {0,3}(?:#{1,6}|[-*+]|\d{1,9}[.)]))[^\P{Zs} ]/gmu;
/** Each try parses the document again. */
const MOST_TRIED = 10;

/**
 * After a list marker or a "#", such a space makes plain text of the line. It is named only where that changes what
 * `read` finds. It cannot just be read as a space, since ticking a step would then change the approved digest.
 */
export function lostToOddSpace(text: string, body: string, read: (body: string) => unknown): LineRefusal[] {
  if (!/[^\P{Zs} ]/u.test(body)) return [];
  const places = [...body.matchAll(AFTER_MARKER)].slice(0, MOST_TRIED).map(({ index }) => index);
  const [first] = places;
  if (first === undefined) return [];
  const asItIs = JSON.stringify(read(body));
  const differs = (mended: string): boolean => JSON.stringify(read(mended)) !== asItIs;
  if (!differs(body.replace(AFTER_MARKER, ' '))) return [];
  const at = places.find((index) => differs(`${body.slice(0, index)} ${body.slice(index + 1)}`)) ?? first;
  return [new LineRefusal({ kind: 'oddSpaceInMarkdown' }, lineAt(text, text.length - body.length + at))];
}

/** A shell does not part words at a no-break space. Inside quotes it may be meant. */
export function asCommand(typed: string): string {
  return typed.replace(/"[^"]*"|'[^']*'|\u00A0/g, (found) => (found === '\u00A0' ? ' ' : found));
}
