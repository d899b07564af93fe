import { inEnglish, t } from '../language';
import { Refusal } from '../refusal';
import type { TestSetup } from '../results';
import { RETIRED_KEYS } from '../retirements';
import { afterKey, lineEndOf, refuseConflict, withValue } from './front-matter';
import { asCommand } from './odd-spaces';
import { refuseFencedFile, refuseUtf16 } from './slips';
import { Fields, keyOf } from './yaml';

export const CONFIG_FILE = 'config.yml';
const FORMAT = 2;
const MOST_JOBS = 16;

export interface Config extends TestSetup {
  knownFailures: string[];
  checks: string[];
  /** Empty where it follows from the lock file. */
  setup: string;
  alwaysInScope: string[];
  jobs: number;
  /** Seconds. */
  timeLimit: number;
  proofTime: number;
  workerTime: number;
  protected: string[];
  requireClaim: boolean;
  /** Empty where claims are not shared. */
  share: string;
}

export const DEFAULT_CONFIG: Config = {
  test: '',
  tests: [
    '**/*.{test,spec}.*',
    '**/{test,tests,Test,Tests,__tests__,spec}/**',
    '**/test_*.py',
    '**/*_{test,unittest}.*',
    '**/*.{Test,Specs,Tests,UnitTests,IntegrationTests,FunctionalTests}/**',
    '**/*Tests/**/*.{swift,m}',
    '**/{android,androidUnit,androidInstrumented,common,jvm,js,ios,native,integration,functional}Test/**',
    '**/{testFixtures,integration_test}/**',
  ],
  junit: [],
  coverage: [],
  knownFailures: [],
  checks: [],
  setup: '',
  alwaysInScope: [],
  jobs: 1,
  timeLimit: 900,
  proofTime: 120,
  workerTime: 1800,
  protected: [],
  requireClaim: true,
  share: '',
};

/** What a config.yml with no `tests` means. Approvals have sealed it, so it is part of the format. */
const UNLISTED_TESTS = ['**/*.{test,spec}.*', '**/{test,tests,__tests__,spec}/**', '**/test_*.py', '**/*_test.*'];

/** The one description of each key: config.yml's comments and its schema both come from here. */
export function configKeys(): Record<keyof Config | 'format', string> {
  return {
    format: t("The version of the board's files."),
    test: t("The command that runs the tests, from the board's root."),
    tests: t('Globs of the test files, or "inline" where tests live inside source files.'),
    junit: t('JUnit XML files that the command writes. Without them, the exit code serves.'),
    coverage: t('lcov or Cobertura files that the command writes.'),
    knownFailures: t('Names of tests that already fail. They neither make red nor spoil green.'),
    checks: t('Commands besides the tests, such as a linter, that must pass on a change before it is reported.'),
    setup: t(
      "The command that installs the dependencies in a run's own tree. Without it, it follows from the lock file.",
    ),
    alwaysInScope: t('Globs that any run may write, such as snapshots and changesets.'),
    jobs: t('How many items may be implemented at once, each in another tree.'),
    timeLimit: t('Seconds that one test run, check or setup may take.'),
    proofTime: t('Seconds that the proof of one change may spend on mutants. With 0, it tries none.'),
    workerTime: t('Seconds that a worker of the queue may give no sign of life before it is ended.'),
    protected: t('Globs that no agent may write, unless an approved scope names that very file.'),
    requireClaim: t('Whether an agent must claim an item before it edits anything.'),
    share: t('The name of the git remote through which clones share their claims. Without it, nothing is pushed.'),
  };
}

function readSeconds(fields: Fields, name: 'timeLimit' | 'proofTime' | 'workerTime'): number | undefined {
  const typed = fields.text(name);
  if (!typed) return undefined;
  const [, number, unit = 's'] = /^(\d+(?:\.\d+)?)\s*(?:(s|m|h)(?:ec|econd|in|inute|our)?s?)?$/i.exec(typed) ?? [];
  const seconds = Number(number) * ({ m: 60, h: 3600 }[unit.toLowerCase()] ?? 1);
  if ((seconds > 0 || name === 'proofTime') && seconds <= 86_400) return seconds;
  throw fields.refusalAt(name, { kind: 'badTimeLimit', name, typed });
}

function readSwitch(fields: Fields, name: string): boolean | undefined {
  const typed = fields.text(name);
  if (!typed) return undefined;
  if (/^(true|yes|on|false|no|off)$/i.test(typed)) return /^(true|yes|on)$/i.test(typed);
  throw fields.refusalAt(name, { kind: 'badSwitch', name, typed });
}

function readJobs(fields: Fields): number | undefined {
  const typed = fields.text('jobs');
  if (!typed) return undefined;
  if (/^\d+$/.test(typed) && Number(typed) >= 1 && Number(typed) <= MOST_JOBS) return Number(typed);
  throw fields.refusalAt('jobs', { kind: 'badJobs', typed, most: MOST_JOBS });
}

/** No address, path or option is one. It is also safe in a command that the person is told to run. */
export function isRemoteName(name: string): boolean {
  return /^[\p{L}\p{N}_][\p{L}\p{N}_./-]{0,99}$/u.test(name) && !name.includes('..');
}

function readShare(fields: Fields): string {
  const typed = fields.text('share')?.trim();
  if (!typed || /^(false|no|off)$/i.test(typed)) return '';
  if (isRemoteName(typed)) return typed;
  throw fields.refusalAt('share', { kind: 'badShare' });
}

/** For values that may hold a comma, so that one line is one value. */
function readWholeLines(fields: Fields, name: string): string[] {
  const one = fields.isList(name) ? undefined : fields.text(name);
  return one ? [one] : (fields.list(name) ?? []);
}

function checkKeys(fields: Fields): void {
  const format = Number(fields.text('format') ?? FORMAT);
  if (format > FORMAT) throw new Refusal({ kind: 'newerBoard', format });
  const feature = fields.list('must')?.find((name) => name !== RETIRED_KEYS);
  if (feature) throw new Refusal({ kind: 'unknownFeature', feature });
  if (format !== 1 && format !== FORMAT) throw fields.refusalAt('format', { kind: 'badFormat', format: FORMAT });
}

/** Keys that mean nothing, which may be misspelt ones that do. */
export function unknownConfigKeys(text: string): Refusal[] {
  const fields = new Fields(text);
  const known = Object.keys(configKeys());
  return fields
    .names()
    .filter((name) => ![...known, 'must'].some((key) => keyOf(key) === keyOf(name)))
    .map((name) => fields.refusalAt(name, { kind: 'unknownSetting', name, known }));
}

/** A board of format 1 becomes one of format 2, since the readers of format 1 know no `must`. */
export function withBoardFeature(text: string, feature: string): string {
  const eol = lineEndOf(text);
  const must = [...new Set([...(new Fields(text).list('must') ?? []), feature])];
  return withValue(new Fields(withValue(new Fields(text), 'must', must, eol)), 'format', FORMAT, eol);
}

export function readConfig(text: string): Config {
  refuseConflict(text);
  refuseUtf16(text);
  refuseFencedFile(text);
  const fields = new Fields(text);
  checkKeys(fields);
  const tests = fields.list('tests');
  return {
    test: asCommand(fields.text('test') ?? DEFAULT_CONFIG.test),
    tests: tests?.length === 1 && tests[0]?.toLowerCase() === 'inline' ? 'inline' : (tests ?? UNLISTED_TESTS),
    junit: fields.list('junit') ?? [],
    coverage: fields.list('coverage') ?? [],
    knownFailures: readWholeLines(fields, 'knownFailures'),
    checks: readWholeLines(fields, 'checks').map(asCommand),
    setup: asCommand(fields.text('setup') ?? DEFAULT_CONFIG.setup),
    alwaysInScope: fields.list('alwaysInScope') ?? [],
    jobs: readJobs(fields) ?? DEFAULT_CONFIG.jobs,
    timeLimit: readSeconds(fields, 'timeLimit') ?? DEFAULT_CONFIG.timeLimit,
    proofTime: readSeconds(fields, 'proofTime') ?? DEFAULT_CONFIG.proofTime,
    workerTime: readSeconds(fields, 'workerTime') ?? DEFAULT_CONFIG.workerTime,
    protected: fields.list('protected') ?? [],
    requireClaim: readSwitch(fields, 'requireClaim') ?? DEFAULT_CONFIG.requireClaim,
    share: readShare(fields),
  };
}

export function writeConfig(config: Config): string {
  const values = { format: FORMAT, ...config };
  const meanings = inEnglish(configKeys);
  const keys = Object.keys(meanings) as (keyof typeof meanings)[];
  return keys
    .map((key) => {
      const value = values[key];
      const written = typeof value === 'boolean' ? ` ${value}` : afterKey(key, value);
      return `# ${meanings[key]}\n${key}:${written}\n`;
    })
    .join('\n');
}
