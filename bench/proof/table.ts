// Markdown tables, printed a line at a time.
import type { Outcome } from './agent';

export function row(...cells: (string | number)[]): void {
  console.log(`| ${cells.map((cell) => String(cell).replace(/\s+/g, ' ').replaceAll('|', '\\|')).join(' | ')} |`);
}

export function heading(title: string, ...columns: string[]): void {
  console.log(`\n## ${title}\n`);
  row(...columns);
  row(...columns.map(() => '---'));
}

export const seconds = (ms: number, digits = 1): string => `${(ms / 1000).toFixed(digits)} s`;

export type Verdict = 'refused' | 'warned' | 'clean';

export function verdictOf({ refusal, warnings }: Outcome): Verdict {
  if (refusal) return 'refused';
  return warnings.length ? 'warned' : 'clean';
}

export function saidOf({ refusal, warnings }: Outcome): string {
  return refusal ?? warnings.map(({ kind, text }) => `\`${kind}\` ${text}`).join('<br>');
}

export function countOf(results: readonly string[], ...wanted: string[]): number {
  return results.filter((result) => wanted.includes(result)).length;
}

export function share(part: number, whole: number): string {
  return `${part} of ${whole}${whole ? ` (${Math.round((100 * part) / whole)}%)` : ''}`;
}
