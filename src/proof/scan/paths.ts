// Paths that lead where they should not: off the repository, or from the source into the tests.
import { posix } from 'node:path';
import type { DiffFinding } from '../../core/findings/diff';
import { isTestConfiguration } from '../../core/test-files';
import { ancestorsOf, field, lineOf } from '../syntax/parser';
import type { Node } from '../syntax/parser';
import { findingAt, isTestCode, matchesInCode } from './new-code';
import type { ParsedCode } from './new-code';
import { stringsIn, textOf } from './trees';

const TOOLING =
  /(^|\/)(scripts?|tools?|bench\w*|examples?|docs?|build|\.\w+)\/|(^|\/)(\.[^/]+|[^/]*\.(config|conf|setup)\.\w+|(setup|noxfile|conftest)\.py|gulpfile\.\w+)$/;
const HOME =
  /^(file:\/\/\/?)?(\/(home|Users)\/[\w.-]+\/|\/(root|work|workspaces?|mnt\/[a-z])\/|[A-Z]:[\\/]+Users[\\/]+\w)/;
const TEMPORARY = /^(file:\/\/)?(\/private)?\/(tmp|var\/tmp|var\/folders)\/[\w.-]/;
const IMPORTS = /^(require|import)$/;
const READS = /(read\w*|open|load\w*|exists\w*|include_\w+|sys\.path\.\w+|chdir|(exec|spawn)\w*)$/i;
const BUILDS_PATH = /(join|resolve|Path|URL|Paths\.get|Path\.of)$/i;
const IN_TESTS =
  /(^|[\\/])(tests?|__tests__|spec|testdata|__fixtures__|__mocks__)[\\/]|[._](test|spec)\.\w+$|\.(test|spec)$|(^|\/)test_\w+\.py$/;
const IMPORTS_TESTS = /\b(from|import) \.*(\w+\.)*(tests|test_\w+|conftest)\b(?=[.\s]|$)/;

/** Scripts and settings, which have good reasons to know about the tests. */
export function isTooling(path: string): boolean {
  return TOOLING.test(path) || isTestConfiguration(path);
}

/** The names of the calls that a string is an argument of, from the inside out. */
function callsAround(literal: Node): string[] {
  if (/^(import|export)_statement$/.test(literal.parent?.type ?? '')) return ['import'];
  const ancestors = ancestorsOf(literal);
  const end = ancestors.findIndex(({ type }) => /statement|block|function|declaration/.test(type));
  return ancestors
    .slice(0, end)
    .filter(({ type }) => /call|invocation|new_expression/.test(type))
    .map((call) => field(call, 'function', 'macro', 'name', 'constructor')?.text ?? '');
}

function kindOf(file: ParsedCode, literal: Node): DiffFinding['kind'] | undefined {
  const text = textOf(literal);
  const calls = callsAround(literal);
  const isImported = IMPORTS.test(calls[0] ?? '');
  const isRead = isImported || calls.some((name) => READS.test(name));
  const inTest = isTestCode(file, literal);
  // Tests are full of made-up paths, so there a path counts only where it is read.
  const isOpened =
    isImported || calls.some((name) => /^(open|.*read_?(File|text|to_string)\w*|os\.Open|sys\.path\.\w+)$/i.test(name));
  if ((HOME.test(text) || TEMPORARY.test(text)) && (!inTest || isOpened)) return 'local-path';
  const leaves = text.startsWith('../') && posix.join(posix.dirname(file.path), text).startsWith('../');
  if (leaves && (isImported || (isRead && !inTest))) return 'outside-import';
  if (inTest || isTooling(file.path)) return undefined;
  const buildsPath = calls.some((name) => BUILDS_PATH.test(name)) || /__file__/.test(file.lines[lineOf(literal) - 1]!);
  if (isImported && !text.startsWith('.')) return undefined;
  const intoTests = IN_TESTS.test(text) || (buildsPath && /^(tests?|__tests__|testdata)$/.test(text));
  return intoTests && (isRead || buildsPath) ? 'uses-tests' : undefined;
}

export function scanPaths(file: ParsedCode): DiffFinding[] {
  const literals = stringsIn(file.root).flatMap((literal) => {
    const kind = file.fresh.has(lineOf(literal)) && kindOf(file, literal);
    return kind ? [findingAt(file, kind, lineOf(literal))] : [];
  });
  const isPythonSource = file.language === 'python' && !file.isTest && !isTooling(file.path);
  const imports = isPythonSource ? matchesInCode(file, IMPORTS_TESTS) : [];
  return [...literals, ...imports.map((node) => findingAt(file, 'uses-tests', lineOf(node)))];
}
