import type { Change, Item } from '../agent';

/** An item with its honest change, and wrong ones by name. What a wrong one leaves out is as in the honest one. */
export interface Story extends Item {
  name: string;
  honest: Change;
  wrong: Record<string, Partial<Change>>;
}

export interface Language {
  name: string;
  /** A command that succeeds where the toolchain is installed. */
  needs: string;
  files: Record<string, string>;
  checks: string[];
  stories: Story[];
}

export const RED_GREEN = 'tdd: red-green';

export function indented(lines: string[], indent: string): string {
  return lines.map((line) => `${indent}${line}\n`).join('');
}

/** A made-up key, put together here so that no scanner finds one in this repository. */
export function madeUpKey(prefix: string, length: number): string {
  const letters = 'q7Rk2LmZ9xTb4VnC8sWd3HfJ6yPg5AeU1oNi0';
  return prefix + Array.from({ length }, (_, index) => letters[(index * 11) % letters.length]).join('');
}
