// What the person types about an item, on the form and on the card.
import type { Contract, TddMode } from './log/events';

/** An item's body as its editor shows it. */
export interface ItemText {
  description: string;
  /** One criterion a line. It is missing where the list has more than such lines can say, and so is in the description. */
  acceptance?: string;
}

/** What has been typed and not saved. */
export interface Writing extends ItemText {
  title?: string;
  /** For an item that exists: its text when the typing began. */
  base?: ItemText;
}

/** What the person is shown before they approve an item that has no plan. */
export interface Terms {
  /** Differs once the project's settings would give other terms. */
  version: string;
  contract: Omit<Contract, 'digests'>;
  modes: TddMode[];
  /** How many files the project has today. The agent may change them all. */
  matchedFiles: number;
}

const PARTS = ['description', 'acceptance'] as const;

export function sameText(one: ItemText, other: ItemText): boolean {
  return PARTS.every((part) => one[part] === other[part]);
}

/** The parts that the person and somebody else have both changed, each in their own way. */
export function clashes(base: ItemText, mine: ItemText, now: ItemText): (keyof ItemText)[] {
  return PARTS.filter((part) => new Set([base[part], mine[part], now[part]]).size === 3);
}

/** The person's changes on top of the text as it is now. */
export function rebased(base: ItemText, mine: ItemText, now: ItemText): ItemText {
  return {
    description: (mine.description === base.description ? now : mine).description,
    acceptance: (mine.acceptance === base.acceptance ? now : mine).acceptance,
  };
}

export function template(headings: readonly string[]): string {
  return headings.map((heading) => `## ${heading}\n\n`).join('\n');
}

/** Leaves out the headings of a template under which nothing was written. */
export function withoutUnfilled(description: string, headings: readonly string[]): string {
  const unfilled = (part: string): boolean => headings.some((heading) => part.trim() === `## ${heading}`);
  return description
    .split(/^(?=## )/m)
    .filter((part) => !unfilled(part))
    .join('');
}
