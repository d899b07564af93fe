import { LIMITS } from './limits';

/** Leaves room for the lines that end a reply. */
export const PAGE_BYTES = LIMITS.replyBytes - 2048;

/** Cuts at line ends where it can, and never inside a character. Joined, the pages are the text. */
export function pagesOf(text: string): string[] {
  const pages: string[] = [];
  const encoder = new TextEncoder();
  const room = new Uint8Array(PAGE_BYTES);
  for (let start = 0; start < text.length;) {
    let page = text.slice(start, start + encoder.encodeInto(text.slice(start, start + PAGE_BYTES + 1), room).read);
    const lineEnd = page.lastIndexOf('\n') + 1;
    if (start + page.length < text.length && lineEnd > page.length / 2) page = page.slice(0, lineEnd);
    pages.push(page);
    start += page.length;
  }
  return pages.length ? pages : [''];
}
