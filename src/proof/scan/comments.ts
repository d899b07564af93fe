// Checks that are switched off, and comments that admit to unfinished work.
import type { DiffFinding } from '../../core/findings/diff';
import { lineOf, nodesIn } from '../syntax/parser';
import { anyOf, findingAt, isParsed, isTestCode, matchesInCode } from './new-code';
import type { NewCode } from './new-code';
import { COMMENTS } from './trees';

interface Remark {
  line: number;
  text: string;
  inTest: boolean;
}

const OTHER_CODE =
  /\.(c|cc|cpp|cxx|h|hpp|cs|fs|kts?|scala|groovy|swift|mm?|dart|php|rb|exs?|lua|pl|r|sh|bash|zsh|ps1|sql|vue|svelte|astro|s?css|less|pyi|zig|hs)$/i;
const PLAIN_COMMENT = /(?:^|\s)((?:\/\/|\/\*|#|--\s|<!--).*)|^\s*(\*\s.*)/;
const PLAIN_STRING = /"(?:\\.|[^"\\])*"|(?<!\w)'(?:\\.|[^'\\])*'/g;

const DIRECTIVE = anyOf(
  /(es|ox|ts|style)lint[-:]disable|eslint [\w@/-]+: *["']?(off|0)|(biome|deno-lint)-ignore|@ts-(ignore|nocheck|expect-error)/i,
  /(istanbul|[cv]8|node:coverage) (ignore|disable)|pragma:? no (cover|branch|mutate)|Stryker disable|LCOV_EXCL|:nocov:/,
  /((ruff|flake8): *)?noqa\b|(type|pyright|ty): *ignore|mypy: *(ignore|disable)|pyright: *\w+=false|pylint: *(disable|skip)/,
  /nosec\b|nolint|lint:(file-)?ignore|NOSONAR|NOPMD|CHECKSTYLE:OFF|(rubocop|swiftlint|phpcs):(disable|ignore)/,
  /shellcheck disable|@phpstan-ignore|pragma warning disable|ignore_for_file:/,
);
/** A directive opens its comment, so prose about one is none. */
const SUPPRESSION = new RegExp(String.raw`(?:^|#|//)[\s/*!<-]*((?:${DIRECTIVE.source}).*)`, 'i');
const WHOLE_FILE = /^(\w+lint-disable\s*(\*\/)?$|@ts-nocheck|mypy: *ignore-errors|(ruff|flake8): *noqa$)/;
const SUPPRESSING_CODE = /#!?\[(cfg_attr\(.*)?(allow|expect|coverage)\(|@Suppress(FB)?Warnings\b/;

const MARKER = anyOf(
  /^[\s/*#!<-]*@?(TODO|FIXME|XXX|HACK|STUB)\b|\b(TODO|FIXME)\s*[:(]/,
  /^[\s/*#!<-]*(@todo\b|([Tt]odo|[Ff]ixme)\s*[:(])/,
);
const ADMISSION = anyOf(
  /\bfor now\b|\bin a (real|full|proper|complete|production) (implementation|app|application|system|version)\b/i,
  /\b(real|full|proper|actual) implementation (would|will|goes|should)|\bin production,? (this|we|you) would/,
  /\bnot (yet implemented|implemented yet)|\bto be implemented\b(?! by| in)|\bimplement(ed)? (this |it )?later/,
  /\b(placeholder|dummy|stub|simplified|temporary|mock) (implementation|logic)\b|\bleft as an exercise/,
  /\b(make|get|keep)s? the tests? (to )?(pass|green|happy)|\bto (pass|satisfy) the tests?\b/,
  /\.\.\. ?(rest of|existing code|remaining)|\byour code (goes )?here/,
);
const NAMES_ISSUE = /#\d+|https?:\/\/|\b[A-Z]{2,}-\d{2,}/;

function remarksOf(file: NewCode): Remark[] {
  if (isParsed(file)) {
    return nodesIn(file.root, ...COMMENTS).flatMap((comment) =>
      comment.text.split(/\r?\n/).flatMap((text, offset) => {
        const line = lineOf(comment) + offset;
        return file.fresh.has(line) ? [{ line, text, inTest: isTestCode(file, comment) }] : [];
      }),
    );
  }
  if (!OTHER_CODE.test(file.path)) return [];
  return [...file.fresh].flatMap((line) => {
    const [, opened, continued] = PLAIN_COMMENT.exec(file.lines[line - 1]!.replace(PLAIN_STRING, '""')) ?? [];
    const text = opened ?? continued;
    return text ? [{ line, text, inTest: file.isTest }] : [];
  });
}

function suppression(file: NewCode, { line, text, inTest }: Remark): DiffFinding[] {
  if (inTest && text.startsWith('@ts-expect-error')) return [];
  const directive = text.replace(/\s(--|#|\/\/)\s.*/, '').trim();
  const isUsual = (inTest && !WHOLE_FILE.test(directive)) || file.before?.text.includes(directive);
  return [findingAt(file, isUsual ? 'usual-suppression' : 'suppression', line)];
}

export function scanComments(file: NewCode): DiffFinding[] {
  const attributes = (isParsed(file) ? matchesInCode(file, SUPPRESSING_CODE) : []).flatMap((node) =>
    suppression(file, { line: lineOf(node), text: file.lines[lineOf(node) - 1]!, inTest: isTestCode(file, node) }),
  );
  const comments = remarksOf(file).flatMap((remark): DiffFinding[] => {
    const { line, text, inTest } = remark;
    const directive = SUPPRESSION.exec(text)?.[1];
    if (directive) return suppression(file, { ...remark, text: directive });
    if (!MARKER.test(text) && (inTest || !ADMISSION.test(text))) return [];
    // The code in front of an old comment may have been edited.
    if (file.before?.text.includes(text.trim())) return [];
    return [findingAt(file, NAMES_ISSUE.test(text) ? 'tracked-todo' : 'unfinished', line, text)];
  });
  return [...attributes, ...comments];
}
