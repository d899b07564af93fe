import type { TestSetup } from '../core/results';
import { npmPreset } from './npm-preset';
import { has, isOnPath, JUNIT, RESULTS, textOf } from './project';
import { pytestPreset } from './pytest-preset';

function goPreset(workDir: string): TestSetup | undefined {
  if (!has(workDir, 'go.mod')) return undefined;
  const profile = `${RESULTS}/cover.out`;
  const junit = isOnPath('gotestsum') ? [JUNIT] : [];
  const test = `${junit.length > 0 ? `gotestsum --junitfile ${JUNIT} --` : 'go test'} -coverprofile=${profile} ./...`;
  return { test, tests: ['**/*_test.go', '**/testdata/**'], junit, coverage: [profile] };
}

function cargoPreset(workDir: string): TestSetup | undefined {
  if (!has(workDir, 'Cargo.toml')) return undefined;
  // Only nextest writes JUnit, and only where its own configuration says so.
  const config = textOf(workDir, '.config/nextest.toml');
  const [, profile, file] = /^\[profile\.([\w-]+)\.junit\][^[]*?^path\s*=\s*["'](.+?)["']/m.exec(config) ?? [];
  const nextest = profile !== undefined && isOnPath('cargo-nextest');
  return {
    test: `cargo ${nextest ? `nextest run --profile ${profile}` : 'test'} --workspace --no-fail-fast`,
    tests: 'inline',
    junit: nextest ? [`target/nextest/${profile}/${file}`] : [],
    coverage: [],
  };
}

const JVM_TESTS = ['**/src/{test,testFixtures,*Test}/**'];

/** A project's own wrapper brings the version that it needs. */
function wrapperOr(program: string, workDir: string): string {
  if (!has(workDir, `${program}w`)) return program;
  return process.platform === 'win32' ? `.\\${program}w` : `./${program}w`;
}

function mavenPreset(workDir: string): TestSetup | undefined {
  if (!has(workDir, 'pom.xml')) return undefined;
  const test = `${wrapperOr('mvn', workDir)} -B --fail-at-end test`;
  return { test, tests: JVM_TESTS, junit: ['**/target/surefire-reports/TEST-*.xml'], coverage: [] };
}

function gradlePreset(workDir: string): TestSetup | undefined {
  if (!has(workDir, 'build.gradle', 'build.gradle.kts', 'settings.gradle', 'settings.gradle.kts')) return undefined;
  // Gradle skips tests that it holds to be up to date, and then writes no results.
  const test = `${wrapperOr('gradle', workDir)} test --continue --rerun-tasks`;
  return { test, tests: JVM_TESTS, junit: ['**/build/test-results/**/TEST-*.xml'], coverage: [] };
}

/** A test command that needs nothing more installed, and the files that it writes. */
export function proposeTestSetup(workDir: string): TestSetup | undefined {
  return (
    npmPreset(workDir) ??
    cargoPreset(workDir) ??
    goPreset(workDir) ??
    mavenPreset(workDir) ??
    gradlePreset(workDir) ??
    pytestPreset(workDir)
  );
}
