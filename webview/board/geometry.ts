// Where rows of one height lie in a lane of any length.
import { layout } from '../state';

export const ROW = layout === 'tab' ? 100 : 54;

/** Browsers cut an element off at some millions of pixels. Past this, a pixel of scrolling covers more than one. */
const TALLEST = 10_000_000;
const BLOCK = 4;

export function listHeight(total: number): number {
  return Math.min(total * ROW, TALLEST);
}

/** Pixels of rows per pixel of scrolling. */
export function scrollScale(total: number, viewport: number): number {
  return total * ROW > TALLEST ? (total * ROW - viewport) / (TALLEST - viewport) : 1;
}

/** The rows to ask for: those in view and a margin, in blocks, so that most scrolling asks for nothing. */
export function stretchAt(offset: number, viewport: number): { start: number; count: number } {
  const start = Math.max(0, (Math.floor(offset / ROW / BLOCK) - 1) * BLOCK);
  return { start, count: (Math.max(1, Math.ceil(viewport / ROW / BLOCK)) + 3) * BLOCK };
}
