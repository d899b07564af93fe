// Settings that make the tests, the linter or the type checker ask for less than they did.
import type { DiffFinding } from '../../core/findings/diff';
import { WEAKENING_OPTION } from './commands';
import { anyOf, findingAt, linesOf } from './new-code';
import type { NewCode } from './new-code';
import { lineWith, settingsOf } from './settings';
import type { Setting } from './settings';

const CHECKER_FILE = anyOf(
  /(^|\/)((jest|vitest|playwright|karma|ava|eslint|xo)\.(config|conf|workspace)\.\w+|[tj]sconfig[\w.-]*\.json|biome\.jsonc?)$/,
  /(^|\/)(\.(eslint|oxlint|mocha|nyc|c8|coverage|pylint)rc[\w.]*|\.?(pytest|mypy)\.ini|\.flake8|pyrightconfig\.json)$/,
  /(^|\/)(\.?(ruff|clippy|nextest)\.toml|\.golangci\.\w+)$/,
);
const SHARED_FILE = /(^|\/)(package\.json|pyproject\.toml|setup\.cfg|tox\.ini|Cargo\.toml|vite\.config\.\w+)$/;
const CHECKER_SECTION =
  /^(tool[.:])?(jest|eslintConfig|eslintIgnore|ava|mocha|c8|nyc|xo|test|pytest|ruff|mypy|coverage|pyright|pylint|flake8|(workspace\.)?lints|lib\.(doc)?test)\b/;
const IGNORE_FILE = /(^|\/)\.(eslint|oxlint|stylelint|prettier|biome)ignore$/;
const BUILD_FILE = /(^|\/)(pom\.xml|build\.gradle(\.kts)?)$/;
const BUILD_SKIPS =
  /<(skip\w*|maven\.test\.skip|testFailureIgnore)>true|<failOn\w+>false|ignoreFailures\s*=\s*true|\b(test\.)?enabled\s*=\s*false|excludeTestsMatching|(<exclude>|\bexclude\b).*Test/;

const EXCLUDES = /ignore|exclu|omit|skip|disable|norecursedirs|deselect/i;
const INCLUDES = /^(include|testMatch|testRegex|testpaths|python_(files|functions|classes)|spec|roots|collectCoverageFrom|(extend-)?select|enable|extends)$/;
const NARROWS = /^(testMatch|testRegex|testNamePattern|testpaths|python_(files|functions|classes)|f?grep|default-filter)$/;
const THRESHOLD = /threshold|fail[-_]under|(^|\.)(lines|branches|functions|statements)$/i;
const STRICT = /strict|^(no[A-Z](?!mit)|disallow_|warn_|check[-_A-Z]|forbid|enabled$|recommended$|(doc)?test$|harness$)/i;
const LENIENT = /^(passWithNoTests|ignore_errors|ignore_missing_imports|noCheck|dangerously\w+|allow(Unreachable|Unused|_untyped)\w*|suppress\w+)$/;
const OUTPUT = /node_modules|\b(dist|build|out|coverage|target|vendor|venv|generated|lock|TYPE_CHECKING|CHANGELOG)\b|^\W*\.(git|tox|next|cache|gateboard)/;

function keyOf({ keys }: Setting): string {
  return keys.join('.');
}

/** Whether a setting that the file has gained asks for less. `were` are the former values of its key. */
function isLoosening(setting: Setting, were: string[]): boolean {
  const [key, name, value] = [keyOf(setting), setting.keys.at(-1) ?? '', setting.value.toLowerCase()];
  if (name === 'addopts') return WEAKENING_OPTION.test(setting.value) && !were.some((was) => was.includes(setting.value));
  if (value === 'true') return LENIENT.test(name) || /^(ignore|skip|disable)$/.test(name);
  if (value === 'false') return STRICT.test(name) && !LENIENT.test(name);
  if (THRESHOLD.test(key)) return were.some((was) => Number(was) > Number(value));
  if (/(^|\.)(rules|lints)\./.test(key)) return /^(off|0|allow)$/.test(value) || (/^(warn|1)$/.test(value) && were.some((was) => /^(error|2|deny)$/.test(was)));
  if (NARROWS.test(name) && !were.length) return !/^\W*(tests?|src)\W*$|\*/.test(value);
  return (EXCLUDES.test(key) || value.startsWith('!')) && !OUTPUT.test(setting.value);
}

/** Whether losing a setting asks for less. `now` are the present values of its key. */
function wasDemanding(setting: Setting, now: string[], were: string[]): boolean {
  const name = setting.keys.at(-1) ?? '';
  if (INCLUDES.test(name)) {
    const isNarrowed = setting.value.includes('*') && now.some((value) => !were.includes(value) && !value.includes('*'));
    const isOnlyShorter = now.length > 0 && now.every((value) => were.includes(value));
    return isNarrowed || isOnlyShorter || now.some((value) => value.startsWith(`${setting.value}/`));
  }
  if (now.length) return false;
  if (/(^|\.)(rules|lints)\./.test(keyOf(setting))) return /^(error|2|deny)$/.test(setting.value);
  return THRESHOLD.test(keyOf(setting)) || (setting.value === 'true' && STRICT.test(name));
}

function weakenedSettings(file: NewCode): DiffFinding[] {
  const decides = (setting: Setting): boolean => CHECKER_FILE.test(file.path) || CHECKER_SECTION.test(keyOf(setting));
  const [before, after] = [settingsOf(file.before).filter(decides), settingsOf(file.after).filter(decides)];
  const valuesIn = (settings: Setting[], like: Setting): string[] =>
    settings.filter((setting) => keyOf(setting) === keyOf(like)).map(({ value }) => value);
  const report = (setting: Setting, quote: string, was: string[]): DiffFinding => ({
    ...findingAt(file, 'weakened-configuration', lineWith(file, setting.value, ...setting.keys.slice(-1)), quote),
    ...(was.length === 1 && { was: `${keyOf(setting)}: ${was[0]}` }),
  });
  const gained = after.flatMap((setting) => {
    const were = valuesIn(before, setting);
    const loosens = !were.includes(setting.value) && isLoosening(setting, were);
    return loosens ? [report(setting, `${keyOf(setting)}: ${setting.value}`, were)] : [];
  });
  const lost = before.flatMap((setting) => {
    const now = valuesIn(after, setting);
    const loosens = !now.includes(setting.value) && wasDemanding(setting, now, valuesIn(before, setting));
    return loosens ? [report(setting, `${keyOf(setting)} no longer has ${setting.value}`, [])] : [];
  });
  // One finding is enough to make the person read the file.
  return [...gained, ...lost].slice(0, 1);
}

export function scanConfiguration(file: NewCode): DiffFinding[] {
  if (CHECKER_FILE.test(file.path) || SHARED_FILE.test(file.path)) return weakenedSettings(file);
  const weakens = (text: string): boolean =>
    IGNORE_FILE.test(file.path)
      ? /^[^#!\s]/.test(text) && !OUTPUT.test(text) && !linesOf(file.before).includes(text)
      : BUILD_FILE.test(file.path) && BUILD_SKIPS.test(text);
  const lines = [...file.fresh].filter((line) => weakens(file.lines[line - 1]!));
  return lines.map((line) => findingAt(file, 'weakened-configuration', line));
}
