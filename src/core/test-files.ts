// What a file has to do with the tests, as far as its path or its text tells.
import { matcher } from './globs';
import type { Contract } from './log/events';

export function testFileMatcher({ tests }: Pick<Contract, 'tests'>): (path: string) => boolean {
  return tests === 'inline' ? () => true : matcher(tests);
}

/** Snapshots and their kin, which a suite writes when it lacks them. */
export function isWrittenByTests(path: string): boolean {
  return /(^|\/)(__\w*snapshots__|[^/]+\.\w+-snapshots|testdata)\/|(^|\/)snapshots\/.+\.[cm]?[jt]sx?\.md$|\.(snap|snapshot|ambr|golden)$|\.(approved|verified)\.\w+$/i.test(
    path,
  );
}

/** What a program writes about its own run. One that is kept as an example is not. */
export function isLog(path: string): boolean {
  return /\.log(\.\d+)?$|(^|\/)nohup\.out$/i.test(path) && !/fixture|testdata|sample|example|resources/i.test(path);
}

/** Files that decide what the test command really runs. */
export const isTestConfiguration = matcher([
  '**/{package.json,.npmrc,.mocharc*,.nycrc*,.c8rc*,Makefile,justfile}',
  '**/{jest,vitest,vite,playwright,karma,ava}.{config,setup,workspace}.*',
  '**/{pytest.ini,.pytest.ini,pyproject.toml,setup.cfg,tox.ini,conftest.py,.coveragerc}',
  '**/{Cargo.toml,build.rs,nextest.toml,go.mod,pom.xml,build.gradle,build.gradle.kts}',
  '**/.cargo/config*',
]);

const DECLARES_TEST =
  /(?<![\w.])(?:test|it)(?:\.\w+)*\s*[(`]|\bdef test|\bfunc Test|#\[(?:\w+::)?\w*test\b|@Test\b|\[(?:Fact|Theory|Test)\b|^\s*it ['"]/gm;
const SKIPS_TEST =
  /\.(?:skip|todo)\b|\bskip: *(?!false)\S|\bx(?:it|test|describe)\(|\bmark\.(?:skip|xfail)|\bt\.Skip|#\[ignore\b|@(?:Disabled|Ignore)\b/g;

/** A rough count from source text, for runners that name no tests. */
export function countTests(source: string): { declared: number; skipped: number } {
  const code = source.replace(/^[ \t]*(\/\/|#(?!\[)).*|^[ \t]*\/\*[^]*?(\*\/|$(?![^]))/gm, '');
  return { declared: code.match(DECLARES_TEST)?.length ?? 0, skipped: code.match(SKIPS_TEST)?.length ?? 0 };
}
