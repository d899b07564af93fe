// What each test runner must be told to run some files only, without coverage, and to stop at a failure.
import { posix } from 'node:path';
import picomatch from 'picomatch';
import { namesIn } from '../../store/files';
import { has, textOf } from '../project';

export interface Runner {
  /** The words that start it. */
  starts: RegExp;
  /** Flags whose value may be the next word, and flags that have none. After any other, a word could be either. */
  valued?: RegExp;
  switches?: RegExp;
  /** Flags to take away, and to add. */
  drops?: RegExp;
  adds?: (workDir: string) => string[];
  bail?: string;
  /** Flags to take away when it bails. */
  goesOn?: RegExp;
  env?: Record<string, string>;
  /** Whether it takes this file for a test, given the paths on its command line. */
  runs(file: string, paths: readonly string[]): boolean;
  /** What stands for `paths` to run only these files. Missing if that cannot be said. */
  select(files: readonly string[], paths: readonly string[], workDir: string): string[] | undefined;
  /** Its paths go first, because some of its flags take every word that follows. */
  pathsFirst?: boolean;
}

const SCRIPT = /\.[cm]?[jt]sx?$/;
const NAMED_TEST = /(^|[/._-])(test|spec)\.\w+$|(^|\/)test-[^/]+$/;
const IN_TEST_FOLDER = /(^|\/)(tests?|__tests__)\//;
const HELPER =
  /(^|\/)(_[^_/][^/]*|(__)?(helpers?|fixtures?|support|utils?|mocks?|snapshots?|setup|hooks|common|bootstrap)(__)?(\.\w+)?)(\/|$)|\.d\.ts$|\.test-d\./;
const FIXTURE = /(^|\/)(__)?(fixtures?|testdata|node_modules)(__)?\//;
const PYTHON = String.raw`py(thon[\d.]*)?( -[BuIsE]| -[WX] ?\S+)* -m`;
const PYTEST_CONFIGS = ['pytest.ini', '.pytest.ini', 'pyproject.toml', 'setup.cfg', 'tox.ini'];
const MAVEN_CHECKS = ['jacoco', 'checkstyle', 'spotless.check', 'pmd', 'spotbugs'];

function isUnder(file: string, paths: readonly string[]): boolean {
  return paths
    .map((path) => posix.normalize(path).replace(/\/$/, ''))
    .some((path) => path === '.' || picomatch.isMatch(file, [path, `${path}/**`]));
}

function isScriptTest(file: string): boolean {
  return SCRIPT.test(file) && !FIXTURE.test(file) && (NAMED_TEST.test(file) || !HELPER.test(file));
}

/** For a runner that runs whatever its paths name, and has its own idea only where there are none. */
function named(byDefault: (file: string) => boolean): Runner['runs'] {
  return (file, paths) => isScriptTest(file) && (paths.length > 0 ? isUnder(file, paths) : byDefault(file));
}

function filtered(byDefault: RegExp): Runner['runs'] {
  return (file, paths) =>
    isScriptTest(file) &&
    byDefault.test(file) &&
    (paths.length === 0 || paths.some((path) => file.includes(posix.normalize(path))));
}

const looksLikeTest = (file: string): boolean => NAMED_TEST.test(file) || IN_TEST_FOLDER.test(file);
const asGiven: Runner['select'] = (files) => [...files];
const isJavaTest = (file: string): boolean =>
  /(^|\/)src\/test\/.*\/(Test\w*|\w*(Tests?|TestCase))\.(java|kt)$/.test(file);
const classOf = (file: string): string => posix.parse(file).name;

const NODE: Omit<Runner, 'starts' | 'runs'> = {
  valued:
    /^(-r|-C|--(import|require|(experimental-)?loader|conditions|env-file|tsconfig|test-(reporter(-destination)?|name-pattern|concurrency|timeout|coverage-\w+)))$/,
  switches: /^--(test(-only|-force-exit)?|experimental-[\w-]+|no-[\w-]+|enable-source-maps|expose-gc)$/,
  drops: /^--(experimental-test-coverage|test-coverage-|watch)/,
  select: asGiven,
};

const GO: Omit<Runner, 'starts'> = {
  valued: /^--?(run|skip|tags|timeout|count|p|parallel|cpu|vet|cover(profile|pkg|mode))$/,
  switches: /^--?(v|race|short|json|cover|failfast)$/,
  drops: /^--?(cover|count|vet)/,
  adds: () => ['-count=1', '-vet=off'],
  bail: '-failfast',
  runs: (file, paths) =>
    file.endsWith('_test.go') &&
    !FIXTURE.test(file) &&
    isUnder(
      file,
      paths.map((path) => path.replace(/\.\.\.$/, '')),
    ),
  select(files, paths, workDir) {
    const folders = [...new Set(files.map((file) => posix.dirname(file)))];
    const isOtherModule = (folder: string): boolean =>
      folder !== '.' && (has(workDir, `${folder}/go.mod`) || isOtherModule(posix.dirname(folder)));
    if (!paths.every((path) => path.endsWith('/...')) || folders.some(isOtherModule)) return undefined;
    return folders.map((folder) => (folder === '.' ? '.' : `./${folder}`));
  },
};

export const RUNNERS: Runner[] = [
  { ...NODE, starts: /^node(?= (.* )?--test( |$))/, runs: named((file) => /js$/.test(file) && looksLikeTest(file)) },
  { ...NODE, starts: /^tsx(?= (.* )?--test( |$))/, runs: named(looksLikeTest) },
  {
    starts: /^vitest( run)?(?= |$)(?! (watch|dev|related|bench|typecheck))/,
    valued:
      /^(-c|-t|--(config|project|reporter|environment|pool|bail|coverage\.(provider|reporter|reportsDirectory)))$/,
    switches: /^--(run|globals|silent|coverage(\.enabled)?|typecheck|passWithNoTests)$/,
    drops: /^--(coverage|no-coverage|typecheck|bail)/,
    adds: () => ['--coverage.enabled=false'],
    bail: '--bail=1',
    runs: filtered(/\.(test|spec)\.\w+$/),
    select: asGiven,
    pathsFirst: true,
  },
  {
    starts: /^jest(?= |$)/,
    valued: /^(-c|-t|-w|--(config|env|maxWorkers|testTimeout|coverageDirectory))$/,
    switches: /^(-i|--(ci|runInBand|verbose|silent|coverage|passWithNoTests|forceExit|watch(All)?))$/,
    drops: /^--(coverage|collectCoverage|no-coverage|watch(All)?(=|$))/,
    adds: () => ['--coverage=false'],
    bail: '--bail',
    runs: filtered(/(^|[./])(test|spec)\.\w+$|(^|\/)__tests__\//),
    select: (files) => ['--runTestsByPath', ...files],
    pathsFirst: true,
  },
  {
    starts: /^_?mocha(?= |$)/,
    valued:
      /^(-[rRtugOs]|--(require|import|loader|reporter(-options?)?|timeout|ui|grep|slow|extension|file|ignore|exclude))$/,
    switches: /^(-b|--(bail|recursive|exit|check-leaks|colors?|parallel|forbid-only))$/,
    bail: '--bail',
    runs: named((file) => /^test\/[^/]+$/.test(file) || (file.startsWith('test/') && NAMED_TEST.test(file))),
    select(files, paths, workDir) {
      // Mocha adds the files that its settings name, and any file that it loads may hold hooks for all.
      const settings = namesIn(workDir).filter((name) => /^(\.mocharc|package\.json$)/.test(name));
      if (settings.some((name) => /\bspec["']?\s*:/.test(textOf(workDir, name)))) return undefined;
      const beside = namesIn(`${workDir}/test`).map((name) => `test/${name}`);
      const hooks = beside.filter(
        (file) => SCRIPT.test(file) && !isScriptTest(file) && isUnder(file, paths.length > 0 ? paths : ['test']),
      );
      return hooks.length > 0 ? undefined : [...files];
    },
  },
  {
    starts: /^ava(?= |$)/,
    valued: /^(-[mcT]|--(match|concurrency|timeout|config))$/,
    switches: /^(-[svt]|--(serial|verbose|tap|fail-fast))$/,
    bail: '--fail-fast',
    runs: named(looksLikeTest),
    select: asGiven,
  },
  { starts: /^tape(?= |$)/, valued: /^(-r|--require)$/, runs: named(() => false), select: asGiven },
  {
    starts: new RegExp(`^(${PYTHON} )?(pytest|py\\.test)(?= |$)`),
    valued:
      /^(-[kmpcoWn]|--(junit-?xml|tb|maxfail|rootdir|ignore|deselect|durations|cov(-report|-config|-fail-under)?))$/,
    switches: /^(-[qvsxl]+|-r\w+|--(quiet|verbose|strict(-\w+)?|cov-(branch|append)|no-cov|doctest-modules))$/,
    drops: /^--(cov|no-cov|flake8$|mypy$|pylint$|ruff$|black$)/,
    adds: (workDir) =>
      PYTEST_CONFIGS.some((file) => /^[^#\n]*--cov\b/m.test(textOf(workDir, file))) ? ['--no-cov'] : [],
    bail: '-x',
    env: { PYTHONDONTWRITEBYTECODE: '1' },
    runs: (file, paths) =>
      /(^|\/)(test_[^/]*|[^/]*_test)\.py$/.test(file) &&
      !FIXTURE.test(file) &&
      (paths.length === 0 || isUnder(file, paths)),
    select: asGiven,
  },
  {
    starts: new RegExp(`^${PYTHON} unittest( discover)?(?= |$)`),
    valued: /^-[stk]$/,
    switches: /^-[vqbf]$/,
    bail: '-f',
    env: { PYTHONDONTWRITEBYTECODE: '1' },
    runs: (file) => /(^|\/)test[^/]*\.py$/.test(file),
    // Discovery takes one pattern, and loads a module as it would without it.
    select: ([file = '', more], paths) => (more || paths.length > 0 ? undefined : ['-p', posix.basename(file)]),
  },
  { ...GO, starts: /^go test(?= |$)(?!.* -args)/ },
  { ...GO, starts: /^gotestsum (.* )?--(?= |$)(?!.* -args)/ },
  {
    starts: /^cargo (test|nextest run)(?= |$)/,
    valued: /^(-p|--(package|profile|features))$/,
    switches: /^(-q|--(workspace|all|all-features|no-fail-fast|release|locked|offline|quiet))$/,
    goesOn: /^--no-fail-fast$/,
    runs: (file) => file.endsWith('.rs') && !/(^|\/)tests\/.+\//.test(file),
    select: (files, paths) =>
      paths.length === 0 && files.every((file) => /(^|\/)tests\/[^/]+$/.test(file))
        ? files.map((file) => `--test=${classOf(file)}`)
        : undefined,
  },
  {
    starts: /^mvnw?( -\S+| clean)* (test|verify)(?= |$)(?!.* -Dtest=)/,
    adds: () => MAVEN_CHECKS.map((plugin) => `-D${plugin}.skip=true`),
    bail: '-Dsurefire.skipAfterFailureCount=1',
    runs: isJavaTest,
    select: (files, paths) =>
      paths.length > 0
        ? undefined
        : [`-Dtest=${files.map(classOf).join(',')}`, '-Dsurefire.failIfNoSpecifiedTests=false'],
  },
  {
    starts: /^gradlew?( -\S+| clean)* test(?=( -\S+)*$)(?!.* --tests)/,
    bail: '--fail-fast',
    runs: isJavaTest,
    // A project in which no test matches fails the build.
    select: (files, _, workDir) =>
      /^\s*include\b/m.test(textOf(workDir, 'settings.gradle') + textOf(workDir, 'settings.gradle.kts'))
        ? undefined
        : files.map((file) => `--tests=${classOf(file)}`),
  },
];
