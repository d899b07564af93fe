// The line of a commit message that names an item.
import { withoutControls } from './text';

export const TRAILER = 'Gateboard-Item';

/** A squash leaves the trailers of its commits in the middle of its message, perhaps indented or in a list. */
const LINE = `^([ \\t]*(?:[*-][ \\t]+)?)${TRAILER}:`;

export function itemsNamedIn(message: string): string[] {
  const lines = [...message.matchAll(new RegExp(`${LINE}(.*)$`, 'gim'))];
  return [...new Set(lines.flatMap(([, , item = '']) => item.trim() || []))];
}

/**
 * The same words, of which no line passes for a trailer, however a host wraps them, nor for the line at which git stops
 * reading a message.
 */
export function withoutTrailers(text: string): string {
  return withoutControls(text)
    .replace(new RegExp(`${TRAILER}(?=\\s*:)`, 'gi'), 'Gateboard item')
    .replace(/^---/gm, ' ---');
}

export function withTrailer(message: string, item: string): string {
  const own = new RegExp(`^${TRAILER}: ${item.replace(/\W/g, '\\$&')}\\s*$`, 'm');
  const body = withoutTrailers(message.replace(own, '').trim());
  const endsInTrailers = /\n\n([\w-]+: .*(\n|$))+$/.test(body);
  return `${body}${endsInTrailers ? '\n' : '\n\n'}${TRAILER}: ${withoutControls(item)}\n`;
}
