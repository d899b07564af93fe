// Search by plain scan: matching a line of words per item is quicker than loading an inverted index would be.
import { answerText } from './answers';
import type { Card } from './card';
import type { Item } from './item';
import type { Filter } from './protocol';

/** Scripts that are written without spaces. */
export const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}ー]+/gu;

export function wordsOf(text: string): string[] {
  const lower = text.toLowerCase();
  if (!/[^\0-\x7f]/.test(lower)) return lower.match(/[a-z0-9]+/g) ?? [];
  const folded = lower
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .normalize('NFC');
  return folded.replace(UNSPACED, ' $& ').match(/[\p{L}\p{N}\p{M}]+/gu) ?? [];
}

export function searchLine(...texts: (string | undefined)[]): string {
  return ` ${[...new Set(wordsOf(texts.join(' ')))].join(' ')}`;
}

export function searchLineOf({ id, file, plan, history }: Item): string {
  const decisions = history.state.closedHolds.flatMap(({ hold, answers, reason }) => [
    ...hold.questions.flatMap((question, index) => [question.prompt, answerText(answers?.[index])]),
    hold.reason,
    reason,
  ]);
  const notes = history.state.notes.map((note) => note.text);
  return searchLine(id, file.title, ...file.labels, file.imported, file.body, plan.body, ...decisions, ...notes);
}

/** Every word of the query must begin a word of the line, or in an unspaced script be anywhere in it. */
export function queryMatcher(query: string): (line: string) => boolean {
  const needles = wordsOf(query).map((word) => (word.search(UNSPACED) === 0 ? word : ` ${word}`));
  return (line) => needles.length > 0 && needles.every((needle) => line.includes(needle));
}

export function passesFilter(card: Card, { status, type, label, priority }: Filter): boolean {
  return (
    (!status || card.status === status) &&
    (!type || card.type === type) &&
    (!priority || card.priority === priority) &&
    (!label || card.labels.some((own) => own.toLowerCase() === label.toLowerCase()))
  );
}
