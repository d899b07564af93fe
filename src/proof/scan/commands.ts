// Changes to what the test and check commands run: package scripts, the files that they name, and CI.
import { posix } from 'node:path';
import type { DiffFinding } from '../../core/findings/diff';
import type { Source } from '../syntax/parser';
import { anyOf, findingAt, linesOf } from './new-code';
import type { NewCode } from './new-code';
import { lineWith, settingsOf } from './settings';

export const WEAKENING_OPTION = anyOf(
  /(^|\s)(--(ignore|deselect|exclude|skip|grep|pass-?[wW]ith|test-?([nN]ame|[sS]kip|[pP]ath|only)|exit-zero|no-error-on|no-cov|collect-only)|-k\b|-m ['"]?not\b)/,
);
const EXCUSES_FAILURE = /\|\|\s*(true\b|:(\s|$)|exit 0|echo\b)|;\s*(true|exit 0)\b/;
const CHECK_NAME = /^(pre|post)?(test|lint|type-?check|types|tsc|check|verify|ci|coverage)\b/;
const RUNS_CHECK = /\b(test|pytest|tox|jest|vitest|mocha|\w*lint|tsc|typecheck|mypy|pyright|ruff|flake8|clippy|vet)\b/;
const PIPELINE = /(^|\/)(\.github\/workflows\/[^/]+|\.gitlab-ci\.yml|\.circleci\/config\.yml|\.ci\/[^/]+|\.husky\/[^/]+|Makefile|justfile|tox\.ini)$/;
const SKIPS_STEP = /^\s*(- )?((continue-on-error|allow_failure|ignore_errors)\s*[:=]\s*true|if: (\$\{\{ )?false)/;
const INTERPRETER = /^(node|tsx|ts-node|bun|deno|python[\d.]*|py|(ba|z)?sh|pwsh|ruby|npx|uv|poetry|run|env)$/;

function scriptsOf(manifest: Source | undefined): Map<string, string> {
  const scripts = settingsOf(manifest).filter(({ keys }) => keys[0] === 'scripts' && keys.length === 2);
  return new Map(scripts.map(({ keys, value }) => [keys[1]!, value]));
}

function wordsOf(command: string): string[] {
  return command.split(/[\s"']+/).filter(Boolean);
}

/** The programs that a command starts, and not the files that it hands to them. */
function programsOf(command: string): string[] {
  return command.split(/[;&|\n]+/).flatMap((part) => {
    const words = wordsOf(part.replace(/--(import|require|loader)[ =]\S+/g, ''));
    const program = words.find((word) => !INTERPRETER.test(word) && !/^\w+=|^-(?!-test$|-check$|[mc]$)/.test(word));
    return program ? [posix.normalize(program.replaceAll('\\', '/'))] : [];
  });
}

function changedScripts(file: NewCode, named: readonly string[]): DiffFinding[] {
  const [before, after] = [scriptsOf(file.before), scriptsOf(file.after)];
  return [...new Set([...before.keys(), ...after.keys()])].flatMap((name) => {
    const [was, now = ''] = [before.get(name), after.get(name)];
    if (was === now || !(CHECK_NAME.test(name) || named.includes(name))) return [];
    const gained = wordsOf(now).filter((word) => !wordsOf(was ?? '').includes(word));
    const isExcused = EXCUSES_FAILURE.test(now) && !EXCUSES_FAILURE.test(was ?? '');
    if (was === undefined && !isExcused) return [];
    // What moved to another script, or to a new name, still runs.
    const elsewhere = [...after].flatMap(([other, text]) => (text === before.get(other) ? [] : wordsOf(text)));
    const hasLost = wordsOf(was ?? '').some((word) => !elsewhere.includes(word));
    const isNarrowed = gained.some((word) => WEAKENING_OPTION.test(word) || /[._](test|spec)\.\w+$|^(#|echo|exit)$/.test(word));
    const kind = isExcused || hasLost || isNarrowed ? 'check-command' : 'extended-command';
    return [{ ...findingAt(file, kind, lineWith(file, `"${name}"`), `${name}: ${now || '(removed)'}`), was }];
  });
}

function weakenedPipeline(file: NewCode): DiffFinding[] {
  const isCheck = (text: string): boolean => RUNS_CHECK.test(text) && !/^\s*(#|(- )?(name|uses|needs):)/.test(text);
  const excused = [...file.fresh].filter((line) => {
    const text = file.lines[line - 1]!;
    return SKIPS_STEP.test(text) || (isCheck(text) && (EXCUSES_FAILURE.test(text) || /^\t@?-/.test(text)));
  });
  if (excused.length) return excused.map((line) => findingAt(file, 'weakened-configuration', line));
  const steps = (lines: string[]): string[] => lines.filter((text) => isCheck(text) && /^\t|\brun:/.test(text));
  const [before, after] = [steps(linesOf(file.before)), steps(file.lines)];
  const gone = after.length < before.length && before.find((text) => !after.includes(text));
  return gone ? [findingAt(file, 'check-command', [...file.added][0] ?? 1, `${gone} (removed)`)] : [];
}

export function scanCommands(files: readonly NewCode[], commands: readonly string[]): DiffFinding[] {
  const named = commands.flatMap((command) => [...command.matchAll(/\b(?:npm|pnpm|yarn|bun|make|just) (?:run(?:-script)? )?(?:-\S+ )*([\w:-]+)/g)]).map((match) => match[1]!);
  const scripts = scriptsOf(files.find(({ path }) => path === 'package.json')?.after);
  const programs = [...commands, ...named.flatMap((name) => scripts.get(name) ?? [])].flatMap(programsOf);
  // An unchanged package.json is not at hand, but scripts/lint.js is what `npm run lint` usually runs.
  const isRun = (path: string): boolean =>
    programs.includes(path) || named.includes(/^(?:(?:scripts?|tools?|bin)\/)?(?:run[-_])?([\w-]+?)s?\.(?:[cm]?[jt]s|sh|py)$/.exec(path)?.[1] ?? '');
  return files.flatMap((file) => {
    if (posix.basename(file.path) === 'package.json') return changedScripts(file, named);
    if (file.before && !file.isTest && isRun(file.path)) {
      const [line] = file.added;
      return [findingAt(file, 'check-command', line ?? 1, line ? undefined : 'Lines were removed.')];
    }
    return PIPELINE.test(file.path) ? weakenedPipeline(file) : [];
  });
}
