// Signs, in a test command and in what it printed, that a run was less than the whole suite.
import type { Gap } from '../core/results';
import { stopsEarly } from './early-stop';
import { isRunner, splitSteps, type Step, stepsOf } from './steps';

/** Steps that judge nothing: the shell's own words, tidying up, and reports of coverage. */
const IDLE =
  /^(\w+=\S*$|[}[:]|(exit|done|fi|esac|if|for|cd|popd|echo|printf|true|set|export|trap|wait|kill|rm|cp|mv|cat|tee|tail|mkdir|codecov|coveralls)(\s|$)|docker[ -]compose (down|stop))|\b(coverage (xml|lcov|html|json|combine)|(nyc|c8) report|go tool cover)\b/;
const PREPARES = /\b(build|compile|install|ci|setup|prepare|up|tsc|c?make|g?cc|clang|javac|lint)\b/;
const STOPPED =
  /^!+ .*(stopping after \d+ failures|Interrupted|Exit:).*|^Test Suites: .*\d+ of \d+ total|ERR_PNPM_RECURSIVE_RUN_FIRST_FAIL|\d+(\/\d+)? tests? (was|were) not run.*|^panic: .*|^\[INFO\] .* \.+ SKIPPED/m;
const BROKEN =
  /^FAIL\s.*\[(build|setup) failed\]|^error: could not compile.*|COMPILATION ERROR|Compilation failed|\berror (CS|TS)\d+.*|The forked VM terminated|^INTERNALERROR>|Startup Error|Vitest caught \d+ unhandled errors?|Validation Error:|Exception during run:|coverage threshold for .* not met|Coverage for .* does not meet.*|Required test coverage of .* not reached/m;
const NONE_RAN =
  /^\W*No tests? (files )?(were |was )?(found|to run|ran|executed|is available)\b|^\[INFO\] (No tests to run|Tests are skipped)|^Ran 0 tests|^[#ℹ] pass 0$|^\s*0 (passing|examples|specs|tests)\b|^running 0 tests|^test result: ok\. 0 passed|\[no test files\]|\[no tests to run\]|^\s+\S+\s+coverage: 0\.0% of|^\[ +PASSED +\] 0 tests|^1\.\.0|^(=+ )?\d+ (skipped|deselected)(, \d+ \w+)* in |^\s*Tests:? +\d+ skipped(,| \()/im;
const SOME_RAN =
  /\b[1-9]\d* (tests? )?(passed|passing|examples?|specs?)\b|^[#ℹ] pass [1-9]|^Ran [1-9]|^ok\s(?!.*\[no tests to run\])|Tests run: [1-9]|Passed: +[1-9]|^\[ +PASSED +\] [1-9]|^OK \([1-9]|tests passed, /m;
const WATCH_WORDS = /Watch Usage|Waiting for file changes|\[mocha\] waiting for changes/i;
export const WATCH_FLAG =
  / (--watch(All|-path[= ]\S+|-preserve-output)?(=true)?|(?<=\b(mocha|ava|vitest|tsc)\b.*)-w)(?= |$)/g;

export const watches = (text: string): boolean => text.search(WATCH_FLAG) >= 0;

/** A step after the tests: their failure keeps it from running, or hides its own. */
function stepAfterTests(all: readonly Step[]): string | undefined {
  const steps = all.filter(({ text }) => !IDLE.test(text));
  const guesses = [isRunner, (text: string) => /test|spec/i.test(text), (text: string) => !PREPARES.test(text)];
  const isTests = guesses.find((guess) => steps.some(({ text }) => guess(text))) ?? isRunner;
  const first = steps.findIndex(({ text }) => isTests(text));
  return steps.find(({ text }, at) => first >= 0 && at > first && (steps[at - 1]?.stops || !isTests(text)))?.text;
}

export function gapsOf(command: string, workDir: string, output: string): Gap[] {
  const steps = stepsOf(command, workDir);
  const hasRunner = steps.some(({ text }) => isRunner(text));
  const quotes: Partial<Record<Gap['kind'], string>> = {
    watching: steps.find(({ text }) => watches(text))?.text ?? WATCH_WORDS.exec(output)?.[0],
    'none-ran': SOME_RAN.test(output) ? undefined : NONE_RAN.exec(output)?.[0],
    stopped: steps.find(({ text }) => stopsEarly(text, workDir))?.text ?? STOPPED.exec(output)?.[0],
    'later-step': stepAfterTests(steps) ?? (hasRunner ? undefined : stepAfterTests(splitSteps(command))),
    broken: BROKEN.exec(output)?.[0],
  };
  return Object.entries(quotes).flatMap(([kind, quote]) => (quote ? { kind: kind as Gap['kind'], quote } : []));
}
