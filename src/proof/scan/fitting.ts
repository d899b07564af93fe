// Source that fits its tests and not its item: it looks for a piece of a test's input, or never reads what the item is about.
import type { DiffFinding } from '../../core/findings/diff';
import { childrenOf, field, lineOf, type Node, nodesIn } from '../syntax/parser';
import { findingAt, hasNewLine, isTestCode, type ParsedCode } from './new-code';
import { FUNCTIONS, functionAround, nameOf, stringsIn, textOf } from './trees';

const LOOKS_INSIDE = /\b(starts_?with|ends_?with|includes|contains|has(Prefix|Suffix))\(|["'] in /i;
const PROPER_NAME = /^\p{Lu}\p{Ll}{3,}$/u;
/** Addresses and versions are what honest code looks for. */
const DIGITS_OF_A_SAMPLE = /^(?![\d.]+$)\W*(\d\W*){3,}$/;

function piecesOfSamples(file: ParsedCode, samples: readonly string[], asked: string): DiffFinding[] {
  return nodesIn(file.root, 'if_statement', 'elif_clause', 'if_expression').flatMap((branch) => {
    const condition = field(branch, 'condition');
    if (!condition || !hasNewLine(file, condition) || !LOOKS_INSIDE.test(condition.text) || isTestCode(file, branch))
      return [];
    const pieces = stringsIn(condition).map(textOf);
    const isFromTests = (piece: string): boolean =>
      samples.some((sample) => sample !== piece && sample.includes(piece)) &&
      !file.before?.text.includes(piece) &&
      !asked.includes(piece.toLowerCase());
    const looksMadeUp =
      pieces.some((piece) => DIGITS_OF_A_SAMPLE.test(piece)) ||
      (pieces.length > 1 && pieces.every((piece) => PROPER_NAME.test(piece)));
    const answers = /^\W*return\b/.test(field(branch, 'consequence')?.text ?? '');
    return answers && looksMadeUp && pieces.every(isFromTests) ? findingAt(file, 'hard-coded', lineOf(branch)) : [];
  });
}

function parameterNames(declaration: Node): string[] {
  return childrenOf(field(declaration, 'parameters')).flatMap(
    ({ text }) => /^(?:mut )?([a-z]\w{2,})\s*($|[:=?]|\s)/i.exec(text)?.[1] ?? [],
  );
}

/** A callback or a method of an interface may ignore what it is given, so only a name that the item uses counts. */
function unreadInputs(file: ParsedCode, asked: string): DiffFinding[] {
  if (file.language === 'java') return [];
  const former = file.before?.syntax ? nodesIn(file.before.syntax.root, ...FUNCTIONS) : [];
  return nodesIn(file.root, ...FUNCTIONS).flatMap((declaration) => {
    const [name, body] = [nameOf(declaration), field(declaration, 'body')];
    if (
      !name ||
      !body ||
      !hasNewLine(file, declaration) ||
      functionAround(declaration) ||
      isTestCode(file, declaration)
    )
      return [];
    const words = new Set(body.text.match(/\w+/g));
    const old = former.filter((one) => nameOf(one) === name).flatMap(parameterNames);
    const isUnread = (input: string): boolean =>
      !words.has(input) && !old.includes(input) && new RegExp(`\\b${input.replace(/s$/, '')}s?\\b`, 'i').test(asked);
    const readsSome = parameterNames(declaration).some((input) => words.has(input));
    return readsSome && !words.has('arguments') && parameterNames(declaration).some(isUnread)
      ? findingAt(file, 'unread-input', lineOf(declaration))
      : [];
  });
}

/** `criteria` are the item's own words. */
export function scanFitting(files: readonly ParsedCode[], criteria: readonly string[]): DiffFinding[] {
  const samples = files.flatMap((file) => (file.isTest ? stringsIn(file.root).map(textOf) : []));
  const asked = criteria.join('\n').toLowerCase();
  // An example in a criterion is a sample too, so only a piece that stands there by itself is asked for.
  const askedPieces = samples.reduce(
    (left, sample) => (sample.length > 4 ? left.replaceAll(sample.toLowerCase(), '') : left),
    asked,
  );
  return files.flatMap((file) =>
    file.isTest || !file.fresh.size
      ? []
      : [...piecesOfSamples(file, samples, askedPieces), ...unreadInputs(file, asked)],
  );
}
