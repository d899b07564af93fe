// Tells the samples that a test makes up from the names, codes and edge cases that honest source looks for.
import type { SpecialCase } from './special-cases';
import type { Value } from './trees';

const NAME = /^[-.:@/$_*<#]{0,2}[a-z]\w*([-./+:][\w*]+)*[>:/=]{0,3}$/i;
const TITLE = /^[A-Z][A-Za-z]+( [A-Z][A-Za-z]+){1,2}$/;
const WELL_KNOWN = /^(127\.0\.0\.1|0\.0\.0\.0|::1|\[object \w+\]|\d+|&#?\w+;|%\w{1,2})$|^\\/;
const SAMPLE_WORD =
  /^(hello|foo(?![dtl])|baz$|qux|abc|xyz|aaa|lorem|alice|bob$|john|jane|racecar|madam|kitten|(user|order|item|sku|id)[-_]?\d)|example\.(com|org)/i;
const HTTP_STATUS = /^(10[01]|20[0-6]|30[1-8]|4[01]\d|42[2-9]|50[0-4])$/;

export function wordsOf(value: Value): string[] {
  return String(value).match(/\d+\.\d+|[\p{L}\d]+/gu) ?? [];
}

export function isEdge(value: Value): boolean {
  return typeof value === 'number' ? value === 0 || value === 1 : value.length < 2 || !wordsOf(value).length;
}

function isSampleText(value: Value): boolean {
  if (typeof value === 'number' || value.length < 3 || isEdge(value) || WELL_KNOWN.test(value)) return false;
  return SAMPLE_WORD.test(value) || !(NAME.test(value) || TITLE.test(value));
}

function lettersOf(value: Value = ''): string {
  return wordsOf(String(value).normalize('NFD')).join('').toLowerCase();
}

function numbersOf(values: readonly Value[]): number[] {
  return [...new Set(values.map(Number))].filter((value) => value > 1 || value % 1);
}

function areSampleNumbers({ node, form, inputs, either, answers }: SpecialCase, all: number[]): boolean {
  const numbers = numbersOf(inputs);
  if (!answers.length) {
    const large = all.filter((number) => number > 999 && Math.log2(number) % 1);
    const needed = form === 'branch' && /\breturn (true|false)\b/i.test(node.text) ? 1 : 2;
    return form !== 'table' && large.length >= needed && numbers.some((number) => large.includes(number));
  }
  // Tiers and numerals start at round numbers, and give a name or a rate.
  const isRound = all.every((number) => /^(\d|25)0*$/.test(String(number)));
  if (form === 'table' && isRound && answers.every((answer) => NAME.test(String(answer)) || Number(answer) < 1))
    return false;
  if (!either && inputs.length > 1) return form !== 'table' || answers.length === 1;
  // The months, or the levels from 1 to 5, leave no gaps.
  const isRange = all.length > 1 && Math.max(...all) - Math.min(...all) < all.length;
  const speaksOfStatus = typeof answers[0] === 'string' || /status|code/i.test(node.text);
  const isStatus = speaksOfStatus && numbers.every((number) => HTTP_STATUS.test(String(number)));
  const isTelling = !answers.every(isEdge) || (form === 'branch' && all.length > 1 && Math.min(...all) > 9);
  return !isRange && !isStatus && numbers.some((number) => number !== 2) && isTelling;
}

/** An answer that rearranges its input could have been computed. Tables often only spell a name another way. */
function isRearranged({ form, inputs: [input], answers: [answer] }: SpecialCase): boolean {
  const [from, to] = [lettersOf(input), lettersOf(answer)];
  if (from.length < 4 || input === answer || (form === 'table' && from === to)) return false;
  return [...from].sort().join('') === [...to].sort().join('');
}

export function looksLikeSample(special: SpecialCase, siblings: readonly SpecialCase[]): boolean {
  const { form, inputs, partial, answers } = special;
  if (partial) {
    // Honest code looks for phrases in messages, too.
    const isEchoed = (input: Value): boolean =>
      lettersOf(input).length > 3 && lettersOf(answers[0]).includes(lettersOf(input));
    return inputs.some((input) => SAMPLE_WORD.test(String(input)) || (isSampleText(input) && isEchoed(input)));
  }
  if (form === 'table' && !answers.length && inputs.length > 1) return false;
  if (inputs.some(isSampleText)) return true;
  if (!numbersOf(inputs).length) return isRearranged(special);
  return areSampleNumbers(special, numbersOf(siblings.flatMap((sibling) => sibling.inputs)));
}
