import markdownIt from 'markdown-it';
import type { Token } from 'markdown-it';
import { oneLine } from '../text';

let parser: ReturnType<typeof markdownIt> | undefined;

export function tokensOf(markdown: string): Token[] {
  parser ??= markdownIt({ html: true });
  return parser.parse(markdown, {});
}

export const CHECKBOX = /^\[([ xX])\](?:\s+|$)/;

export interface Section {
  heading: string;
  /** All below the heading, down to the next one of its level. */
  tokens: Token[];
  /** Counted from 0: the heading's line, the first below it, and the first after the section, or Infinity. */
  line: number;
  bodyLine: number;
  endLine: number;
}

export function sectionsOf(markdown: string): Section[] {
  const tokens = tokensOf(markdown);
  const sections: Section[] = [];
  let open: { tag: string; section: Section }[] = [];
  for (const [index, token] of tokens.entries()) {
    if (token.type === 'heading_open' && token.level === 0) {
      const [line = 0, bodyLine = 0] = token.map ?? [];
      const section = { heading: tokens[index + 1]?.content ?? '', tokens: [], line, bodyLine, endLine: Infinity };
      for (const earlier of open) if (earlier.tag >= token.tag) earlier.section.endLine = line;
      open = [...open.filter(({ tag }) => tag < token.tag), { tag: token.tag, section }];
      sections.push(section);
    } else if (tokens[index - 1]?.type !== 'heading_open') {
      for (const { section } of open) section.tokens.push(token);
    }
  }
  return sections;
}

export function isEmpty({ tokens }: Section): boolean {
  return tokens.every(
    (token) =>
      !token.content
        .replace(/<!--[^]*?-->/g, '')
        .replace(CHECKBOX, '')
        .trim(),
  );
}

export interface ListEntry {
  text: string;
  ticked: boolean;
  /** Counted from 0. */
  line: number;
}

/** The entries of the outermost lists. */
export function listEntries(tokens: readonly Token[]): ListEntry[] {
  return tokens.flatMap((token, index) => {
    const inline = tokens[index + 2];
    if (token.type !== 'list_item_open' || token.level !== 1 || inline?.type !== 'inline') return [];
    const text = oneLine(inline.content.replace(CHECKBOX, ''));
    const ticked = /x/i.test(CHECKBOX.exec(inline.content)?.[1] ?? '');
    return text ? [{ text, ticked, line: token.map?.[0] ?? 0 }] : [];
  });
}
