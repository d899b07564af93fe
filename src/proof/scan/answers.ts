// Hard-coded answers: special cases whose inputs and answers stand together in the change's tests.
// An honest mapping looks the same, so a warning needs more: inputs that look like samples and not like names, and few
// sibling cases that the tests leave out.
import type { DiffFinding } from '../../core/findings/diff';
import { lineOf } from '../syntax/parser';
import { findingAt, hasNewLine, isTestCode } from './new-code';
import type { ParsedCode } from './new-code';
import { isEdge, looksLikeSample, wordsOf } from './samples';
import { specialCasesIn } from './special-cases';
import type { SpecialCase } from './special-cases';
import { literalsIn, valueOf } from './trees';
import type { Value } from './trees';

/** Where the tests use each value. */
type Uses = Map<string, { file: ParsedCode; line: number }[]>;

const NEAR_LINES = 12;
const TESTED_SHARE = 0.7;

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

function isTested({ inputs, either, partial, answers }: SpecialCase, uses: Uses): boolean {
  const whole = (input: Value): Value =>
    (partial && !uses.has(String(input)) && [...uses.keys()].find((used) => used.includes(String(input)))) || input;
  return (either ? inputs.map((input) => [input]) : [inputs]).every((values) => {
    const parts = values.flatMap((input) => unpacked(whole(input), uses));
    return parts.length > 0 && standTogether([...parts, ...answers], uses);
  });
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
    const sample = tested.find((special) => looksLikeSample(special, siblings));
    if (sample) return [findingAt(file, 'hard-coded', lineOf(sample.node))];
    const isMapping = first.answers.length > 0 && first.node.firstNamedChild?.type !== 'property_identifier';
    return isMapping ? [findingAt(file, 'tested-mapping', lineOf(first.node))] : [];
  });
}

export function scanAnswers(files: readonly ParsedCode[]): DiffFinding[] {
  const uses = usesIn(files);
  return uses.size ? files.flatMap((file) => (file.isTest || !file.fresh.size ? [] : answersIn(file, uses))) : [];
}
