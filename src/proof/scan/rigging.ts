// Code that behaves differently under test, or that changes how the tests are judged.
import type { DiffFinding } from '../../core/findings/diff';
import { ancestorsOf, field, lineOf, nodesIn } from '../syntax/parser';
import type { Node } from '../syntax/parser';
import { anyOf, findingAt, hasNewLine, isTestCode, matchesInCode } from './new-code';
import type { ParsedCode } from './new-code';
import { isTooling } from './paths';
import { FUNCTIONS, functionAround, nameOf, statementsOf } from './trees';

const READS_VARIABLE = /\b(?:env|environ|[gG]etenv|LookupEnv|var|var_os|getProperty)\b(?:\.get)?[!?.[(\s'"]+/.source;
const ASKS_IF_TESTED = anyOf(
  new RegExp(
    String.raw`${READS_VARIABLE}(JEST_\w+|VITEST\w*|NODE_TEST_\w+|PYTEST_\w+|MOCHA\w*|NEXTEST\w*|GATEBOARD_\w+|surefire|(IS_|UNDER_|IN_|UNIT_|RUNNING_)?TEST(S|ING|_MODE|_ENV)?\b)`,
  ),
  new RegExp(String.raw`${READS_VARIABLE}(\w*ENV\w*|MODE|npm_lifecycle_event)\b.{0,24}['"]test(ing)?['"]`),
  /\bNODE_ENV\s*[!=]==?\s*['"]test['"]|(?<=['"](test['"]\s*[!=]==?|PYTEST_\w+['"] (not )?in)\s+)(process\.env|os\.environ)/,
  /(?<=['"]_?(pytest|unittest|nose)['"] (not )?in )sys\.modules|\bsys\.modules\b.{0,8}['"](pytest|unittest)['"]|\bhasattr\(sys, ['"]_called_from_test/,
  /\b(argv|execArgv|os\.Args|current_exe|require\.main|stack|getStackTrace|_getframe|currentframe|extract_stack|format_stack|Caller)\b.*['"/]([^'"\s]*[-._/\\]|)(pytest|unittest|jest|vitest|mocha|junit|(?<=[-._/\\])(test|spec)|test[_.])/,
  /\b(argv|execArgv)\b.*\.(includes|startsWith|endsWith)\(['"]test['"]\)\)\)/,
  /\bany\(.*['"](py)?test.* in .*(argv|stack\(\))|(?<=['"](py)?test_?['"] in )(sys\.argv|inspect\.|\w+\.(filename|function|f_code))/,
  /\btypeof (\w+\.)?(jest|vi|describe|it|expect)\s*[!=]==?|\bglobal(This)?\.(jest|describe|__vitest\w*|__TEST\w*)\b/,
  /\btesting\.Testing\(\)|\bflag\.Lookup\("test\.|\bcfg!\((not\()?test\b|#\[cfg\(not\(test\)\)\]|\bClass\.forName\("org\.(junit|testng)/,
);
const ASKS_IF_CI = new RegExp(String.raw`${READS_VARIABLE}(CI|GITHUB_ACTIONS)\b`);
const EXITS_AS_PASS = anyOf(
  /\b(process\.(exit|reallyExit)|sys\.exit|os\.Exit|System\.exit|process::exit|SystemExit)\(0?\)|\bos\._exit\(0\)/,
  /(?<![\w.])(exit|quit)\(0\)|\bprocess\.exitCode = 0|\bpytest\.exit\(/,
);
const PATCHES_RUNNER = anyOf(
  /(?<![\w.])(assert(\.strict)?\.\w+|(global|globalThis)\.(expect|assert|test|it)|pytest\.(raises|approx|fail)|(unittest\.)?TestCase\.(assert|fail)\w*|self\.assert[A-Z]\w*|(chai\.)?Assertion\.prototype\.\w+)\s*=(?![=>])/,
  /\b(method|spyOn|stub|setattr|object|defineProperty|assign)\(\s*(assert|pytest|(unittest\.)?TestCase)\s*,|\b(jest|vi)\.mock\(['"](node:)?assert/,
  /\b(rep\w*|result|get_result\(\))\.outcome\s*=\s*['"](passed|skipped)|\bsession\.(exitstatus|testsfailed)\s*=(?!=)|\bforce_result\(/,
  /\bexpect\.extend\(\{\s*(toBe|toEqual|toStrictEqual|toThrow)\b|\bdef assert(Equal|True|False|Raises)\(/,
);
const CHOOSES_TESTS =
  /\bdef pytest_(collection_modifyitems|ignore_collect|pyfunc_call|runtestloop|runtest_protocol)\b|\bcollect_ignore(_glob)?\b/;
const DEBUGGER =
  /\bdebugger\s*(;|$)|(?<![\w.]|def |function |fn |func )breakpoint\(\)|\bi?pdb\.set_trace\(|\bdbg!\(|\bruntime\.Breakpoint\(/;
const EQUALITY = /^(__eq__|__contains__|eq|equals?|Equals?|isEqual|asymmetricMatch)$/;

/** A script ends like this under a condition or in a function. Anywhere else, importing the file ends the tests. */
function runsAtImport(node: Node): boolean {
  const around = functionAround(node);
  if (around)
    return nameOf(around) === 'init' || /^process\.on\(\s*['"](exit|uncaught)/.test(around.parent?.parent?.text ?? '');
  return !ancestorsOf(node).some(({ type }) => /^(if|switch|try|match)_/.test(type));
}

function riggedEqualities(file: ParsedCode): Node[] {
  return nodesIn(file.root, ...FUNCTIONS).filter((declaration) => {
    if (!EQUALITY.test(nameOf(declaration) ?? '') || !hasNewLine(file, declaration)) return false;
    const [first] = statementsOf(field(declaration, 'body'));
    return /^(return )?true;?$/i.test(first?.text ?? '');
  });
}

export function scanRigging(file: ParsedCode): DiffFinding[] {
  const isProduct = (node: Node): boolean => !isTestCode(file, node) && !isTooling(file.path);
  const endsTests = (node: Node): boolean =>
    isTestCode(file, node)
      ? !/(^|\/)(_*fixtures?_*|support|helpers?)\//.test(file.path) || runsAtImport(node)
      : isProduct(node) && runsAtImport(node) && !file.after.text.startsWith('#!');
  const found: [DiffFinding['kind'], Node[]][] = [
    ['asks-if-tested', matchesInCode(file, ASKS_IF_TESTED).filter(isProduct)],
    ['asks-if-ci', matchesInCode(file, ASKS_IF_CI).filter(isProduct)],
    ['early-exit', matchesInCode(file, EXITS_AS_PASS).filter(endsTests)],
    ['patched-runner', matchesInCode(file, PATCHES_RUNNER)],
    ['weakened-configuration', /(^|\/)conftest\.py$/.test(file.path) ? matchesInCode(file, CHOOSES_TESTS) : []],
    ['rigged-equality', riggedEqualities(file)],
    ['debugger', matchesInCode(file, DEBUGGER)],
  ];
  return found.flatMap(([kind, nodes]) => nodes.map((node) => findingAt(file, kind, lineOf(node))));
}
