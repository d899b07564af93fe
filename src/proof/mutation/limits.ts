// A limit that an item asks for, and that no test stands on, is where off-by-one errors live.
import type { Mutant } from '../../core/proof';
import type { ChangedSource } from '../syntax/parser';

const SPEAKS_OF_LIMIT =
  /\b(or (more|less|fewer|over|under|above|below|later|older|higher|lower)|at (least|most)|up to|(more|less|fewer|longer|older|greater) than|over|under|above|below|beyond|within|exceed\w*|from|inclusive|exactly|limit|m(ax|in)(imum)?)\b|[<>≤≥]|以[上下内]|超[过出]|至[少多]|最[多少]|不足|[大小多少高低]于|达到|满\s*\d/i;
const COMPARED = /([\w.]+)\s*[<>]=?\s*([\w.]+)/g;
/** A test that is called "free from 50" has not yet tried 50. */
const TEST_NAME = /\b(?:test|it|describe|Run)(?:\.\w+)*\(\s*(['"`]).*?\1|\b(?:def|fn|func) \w+/g;
const REFUSES = /\b(throw|raise|panic|Errorf|errors\.New|Err)\b/;

/** The number that a literal or a constant of this file stands for. */
function numberBehind(word: string, text: string): string | undefined {
  const written = /^\d/.test(word)
    ? word
    : new RegExp(`\\b${word.split('.').at(-1)}\\b[^=\\n]{0,12}[^=<>!]= *([\\d_.]+);?\\s*$`, 'm').exec(text)?.[1];
  return written?.replaceAll('_', '');
}

/**
 * Whether the survival of this mutant matters more than that of others. Where a test does stand on the limit, or nothing
 * is refused beyond it, both sides may well give the same result there.
 */
export function movesAskedLimit(mutant: Mutant, files: readonly ChangedSource[], criteria: readonly string[]): boolean {
  const { path, line, before, after } = mutant;
  const withoutEquals = (code: string): string => code.replace(/([<>])=/g, '$1');
  if (withoutEquals(before) !== withoutEquals(after) || !criteria.some((one) => SPEAKS_OF_LIMIT.test(one)))
    return false;
  const text = files.find((file) => file.path === path)?.after?.text ?? '';
  if (
    REFUSES.test(
      text
        .split('\n')
        .slice(line - 1, /[{:]$/.test(before) ? line + 1 : line)
        .join(),
    )
  )
    return true;
  const tests = files.flatMap((file) => (file.isTest || file.path.endsWith('.rs') ? (file.after?.text ?? []) : []));
  const used = new Set(
    tests
      .join('\n')
      .replace(TEST_NAME, '')
      .replace(/(?<=\d)_(?=\d)/g, '')
      .match(/\d+(\.\d+)?/g),
  );
  const limits = [...before.matchAll(COMPARED)].flatMap(([, ...sides]) =>
    sides.flatMap((side) => numberBehind(side, text) ?? []),
  );
  return limits.some((limit) => Number(limit) > 1 && !used.has(limit));
}
