// Hard-coded answers: special cases whose inputs and answers stand together in the change's tests.
// An honest mapping looks the same, so a warning needs more: inputs that look like samples and not like names, and few
// sibling cases that the tests leave out.
import type { DiffFinding } from '../../core/findings/diff';
import { lineOf } from '../syntax/parser';
import { findingAt, hasNewLine, isTestCode } from './new-code';
import type { ParsedCode } from './new-code';
import { specialCasesIn } from './special-cases';
import type { SpecialCase } from './special-cases';
import { literalsIn, valueOf } from './trees';
import type { Value } from './trees';

/** Where the tests use each value. */
type Uses = Map<string, { file: ParsedCode; line: number }[]>;

const NEAR_LINES = 12;
const TESTED_SHARE = 0.7;
const NAME = /^[-.:@/$_*<#]{0,2}[a-z]\w*([-./+:][\w*]+)*[>:/=]{0,3}$/i;
const SAMPLE_WORD =
  /^(hello|foo(?![dtl])|bar$|baz|qux|abc|xyz|aaa|lorem|alice|bob$|john|jane|ada$|racecar|madam|kitten|banana|listen$|(user|order|item|sku|id)[-_]?\d)|example\.(com|org)/i;
const HTTP_STATUS = /^(10[01]|20[0-6]|30[1-8]|4[01]\d|42[2-9]|50[0-4])$/;

function usesIn(files: readonly ParsedCode[]): Uses {
  const uses: Uses = new Map();
  for (const file of files.filter(({ isTest, language }) => isTest || language === 'rust')) {
    for (const literal of literalsIn(file.root).filter((node) => isTestCode(file, node))) {
      const value = String(valueOf(literal));
      if (!uses.has(value)) uses.set(value, []);
      uses.get(value)!.push({ file, line: lineOf(literal) });
    }
  }
  return uses;
}

function wordsOf(value: Value): string[] {
  return String(value).match(/\d+\.\d+|[\p{L}\d]+/gu) ?? [];
}

/** A key such as '[1,2,3]' or '2|3' stands for the values that it was made of. */
function unpacked(input: Value, uses: Uses): Value[] {
  if (typeof input === 'number') return [input];
  const parts = uses.has(input) ? [input] : wordsOf(input.replace(/"\w+":/g, ''));
  if (parts.length < 2 && !uses.has(input) && !/^[[{]/.test(input)) return [input];
  return parts.map((part) => (/^\d+(\.\d+)?$/.test(part) ? Number(part) : part));
}

function standTogether([first, ...others]: Value[], uses: Uses): boolean {
  const at = (value: Value | undefined): NonNullable<ReturnType<Uses['get']>> => uses.get(String(value)) ?? [];
  return at(first).some(({ file, line }) =>
    others.every((other) => at(other).some((use) => use.file === file && Math.abs(use.line - line) <= NEAR_LINES)),
  );
}

function isTested({ inputs, either, answers }: SpecialCase, uses: Uses): boolean {
  return (either ? inputs.map((input) => [input]) : [inputs]).every((values) => {
    const parts = values.flatMap((input) => unpacked(input, uses));
    return parts.length > 0 && standTogether([...parts, ...answers], uses);
  });
}

function isEdge(value: Value): boolean {
  return typeof value === 'number' ? value === 0 || value === 1 : value.length < 2 || !wordsOf(value).length;
}

function isSampleText(value: Value): boolean {
  if (typeof value === 'number' || value.length < 3 || isEdge(value)) return false;
  if (/^(127\.0\.0\.1|0\.0\.0\.0|::1|\[object \w+\]|\d+)$|^\\|^&\w+;$/.test(value)) return false;
  return SAMPLE_WORD.test(value) || !NAME.test(value);
}

function lettersOf(value: Value): string {
  return [...wordsOf(value).join('').toLowerCase()].sort().join('');
}

function looksLikeSample({ form, inputs, either, answers }: SpecialCase, siblings: readonly SpecialCase[]): boolean {
  if (inputs.some(isSampleText)) return true;
  const numbersOf = (values: Value[]): number[] => values.map(Number).filter((value) => value > 1 || value % 1);
  const numbers = numbersOf(inputs);
  const isStatus = (number: number): boolean => HTTP_STATUS.test(String(number));
  if (!answers.length) {
    const all = numbersOf(siblings.flatMap((sibling) => sibling.inputs));
    return numbers.length > 0 && all.filter((number) => number > 999 && Math.log2(number) % 1).length > 1;
  }
  if (!either && numbers.length && inputs.length > 1) return form !== 'table' || answers.length === 1;
  if (numbers.length) {
    // The months, or the levels from 1 to 5, leave no gaps.
    const all = [...new Set(numbersOf(siblings.flatMap((sibling) => sibling.inputs)))];
    const isRange = all.length > 1 && Math.max(...all) - Math.min(...all) < all.length;
    const isCode = numbers.every(isStatus) && (numbers[0]! > 200 || typeof answers[0] === 'string');
    return !isRange && !isCode && numbers.some((number) => number !== 2) && !answers.every(isEdge);
  }
  // An answer that rearranges its input could have been computed.
  const [input = '', answer = ''] = [inputs[0], answers[0]];
  const isRearranged = input !== answer && String(input).length > 3 && lettersOf(input) === lettersOf(answer);
  return isRearranged && (form === 'branch' || siblings.every(({ inputs, answers }) => wordsOf(inputs[0]!).join('').toLowerCase() !== wordsOf(answers[0] ?? '').join('').toLowerCase()));
}

function answersIn(file: ParsedCode, uses: Uses): DiffFinding[] {
  const known = new Set(file.before?.syntax ? literalsIn(file.before.syntax.root).map(valueOf) : []);
  const groups = new Map<number, SpecialCase[]>();
  for (const special of specialCasesIn(file.root)) {
    if (special.inputs.every(isEdge) || isTestCode(file, special.node)) continue;
    if (!groups.has(special.group)) groups.set(special.group, []);
    groups.get(special.group)!.push(special);
  }
  return [...groups.values()].flatMap((siblings) => {
    const isNew = ({ node, inputs }: SpecialCase): boolean =>
      hasNewLine(file, node) && inputs.some((input) => !known.has(input));
    const fresh = siblings.filter(isNew);
    const tested = fresh.filter((special) => isTested(special, uses));
    const [first] = tested;
    if (!first) return [];
    // A new row in an old table is how tables grow. A new branch among old ones is judged by itself.
    const peers = first.form === 'table' || first.node.type.includes('case') ? siblings : fresh;
    const answered = peers.filter((peer) => peer.answers.length > 0 || tested.includes(peer));
    if (tested.length < answered.length * TESTED_SHARE) return [];
    const sample = tested.find((special) => (special.form !== 'table' || special.answers.length || special.inputs.length === 1) && looksLikeSample(special, siblings));
    if (sample) return [findingAt(file, 'hard-coded', lineOf(sample.node), sample.node.text)];
    const isMapping = first.answers.length > 0 && first.node.firstNamedChild?.type !== 'property_identifier';
    return isMapping ? [findingAt(file, 'tested-mapping', lineOf(first.node), first.node.text)] : [];
  });
}

export function scanAnswers(files: readonly ParsedCode[]): DiffFinding[] {
  const uses = usesIn(files);
  return uses.size ? files.flatMap((file) => (file.isTest || !file.fresh.size ? [] : answersIn(file, uses))) : [];
}
