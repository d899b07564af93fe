// Runs the tests of one side of a change on the source of the other, and the new tests once more.
import { type Change, type FileChange, regularFile, type Version } from '../../core/changes';
import { isNamed } from '../../core/criteria';
import { isProse } from '../../core/prose';
import type { DeclaredTest } from '../../core/proof';
import { type BrokenTest, MOST_NAMES, type Proof } from '../../core/proof-record';
import { editTree } from '../../git/edit-tree';
import { writeBlob } from '../../git/objects';
import { didNotCompile } from '../../proof/mutation/compiling';
import { quickRun } from '../../proof/quick-run';
import { testSideMatcher } from '../../proof/sources';
import type { ChangedSource } from '../../proof/syntax/parser';
import { testsIn } from '../../proof/tests/declared';
import { withTestsOf } from '../../proof/tests/inline';
import { failureOf } from './passing';
import { namesOf, type Ran, type Trial, type Way } from './trial';

export interface Subject {
  change: Change;
  changes: FileChange[];
  sources: ChangedSource[];
  /** The item's title and its acceptance criteria. */
  criteria: string[];
}

type Side = 'before' | 'after';

/** On the other side of Greenwich, so that midnight there falls on another day. */
const FAR_TIME_ZONE = new Date().getTimezoneOffset() > 0 ? 'Pacific/Kiritimati' : 'Pacific/Pago_Pago';

export class Replay {
  /** The files whose tests a quick run is kept to. None stands for all. */
  private files: string[];
  /** Quick runs are known not to work for this project. */
  private plain = false;
  private readonly declared: Record<Side, DeclaredTest[]>;
  /** The files that declare a test, on either side. */
  private readonly declaring: ReadonlySet<string>;
  /** The tests that passed with the old tests or the old configuration. */
  private readonly passedBefore = new Set<string>();
  /** How long the last passing run of the change's tests took. */
  quickMs: number;

  constructor(
    private readonly trial: Trial,
    private readonly subject: Subject,
    readonly head: Pick<Ran, 'cases' | 'ms'>,
  ) {
    const on = (side: Side): DeclaredTest[] =>
      subject.sources.flatMap((file) => (file[side] ? testsIn(file[side]) : []));
    this.declared = { before: on('before'), after: on('after') };
    this.files = this.testFiles('after');
    this.declaring = new Set([...this.testFiles('before'), ...this.files]);
    this.quickMs = head.ms;
  }

  /** `all` runs every test, not only those of the files that the change has touched. */
  way({ all = false, bail = false, files = this.files } = {}): Way & { narrowed: boolean } {
    const { contract, tree } = this.trial;
    const seconds = (3 * this.head.ms) / 1000 + 10;
    if (this.plain) return { setup: contract, narrowed: false, seconds };
    return { ...quickRun(contract, tree.workDir, { files: all ? [] : files, bail }), seconds, mayStop: bail };
  }

  /** The tests that the change added or edited. */
  touchedTests(): DeclaredTest[] {
    const added = new Map(this.subject.sources.map((file) => [file.path, [...file.added]]));
    return this.declared.after.filter(({ path, line, endLine }) =>
      added.get(path)?.some((at) => at >= line && at <= endLine),
    );
  }

  /** Runs the change's tests again, which also shows whether a quick run is as good as the project's own command. */
  async repeat(times: number): Promise<NonNullable<Proof['luck']>> {
    const added = this.touchedTests();
    const isNew = (name: string): boolean => added.some((test) => isNamed(test, name));
    for (let repeats = 1; repeats <= times; repeats++) {
      const way = this.way();
      // Only by name can a new test that depends on the time zone be told from an old one.
      const elsewhere = repeats === 1 && this.head.cases && added.length > 0;
      const ran = await this.trial.suite({ ...way, env: { ...way.env, ...(elsewhere && { TZ: FAR_TIME_ZONE }) } });
      const tests = ran.tests.filter(isNew);
      if (tests.length) return { repeats, failed: { ...failureOf({ ...ran, tests }), when: 'again' } };
      if (ran.passed) this.quickMs = ran.ms;
      if (ran.passed || (elsewhere && ran.tests.length && namesOf(ran.cases, 'passed').some(isNew))) continue;
      if (this.plain || way.setup.test === this.trial.contract.test)
        return { repeats, failed: { ...failureOf(ran), when: 'again' } };
      this.plain = true;
      return this.repeat(1);
    }
    return { repeats: times };
  }

  /** A new file that declares no test, such as a conftest.py, can change what the old ones do. */
  async touchesOldTests(): Promise<boolean> {
    return [...(await this.testSide('before'))].some(([path, version]) => version !== null || !this.declares(path));
  }

  /** The old tests on the new source. */
  async oldTests(): Promise<BrokenTest[]> {
    if (!(await this.touchesOldTests())) return [];
    const old = await this.testSide('before');
    const edited = this.subject.changes.filter(({ path, before }) => before && old.has(path));
    const onlyTests = [...old.keys()].every((path) => this.declares(path));
    if (await this.trial.fill(await editTree(this.trial.tree, this.subject.change.head, old))) return [];
    const ran = await this.trial.suite(this.way({ all: !onlyTests, files: this.testFiles('before') }));
    for (const name of namesOf(ran.cases, 'passed')) this.passedBefore.add(name);
    const [first] = edited;
    if (ran.passed || !first || (ran.cases && !ran.tests.length)) return [];
    const added = this.subject.sources.find(({ path }) => path === first.path)?.added;
    const fallback = { path: first.path, line: added?.values().next().value ?? 1 };
    if (!ran.cases)
      return ran.ending.kind === 'exited' && ran.ending.exitCode === 0
        ? []
        : [{ at: fallback, unloaded: didNotCompile(ran.output) }];
    return ran.tests.slice(0, MOST_NAMES).map((name) => {
      if (ran.cases?.some((test) => test.name === name && test.loadFailure))
        return { name, at: fallback, unloaded: true };
      const now = this.declared.after.find((test) => isNamed(test, name));
      if (now) return { name, at: { path: now.path, line: now.line }, endLine: now.endLine };
      const was = this.declared.before.find((test) => isNamed(test, name));
      return { name, at: was ? { path: was.path, line: was.line } : fallback };
    });
  }

  /** The final tests on the old source. Gives nothing where they cannot be taken apart from the new source. */
  async onOldSource(): Promise<{ ran: Ran; needing: string[]; fails: boolean } | undefined> {
    const tests = await this.testSide('after');
    if (this.trial.contract.tests === 'inline' && !tests.size && this.subject.sources.some(isUnspliceable))
      return undefined;
    if (await this.trial.fill(await editTree(this.trial.tree, this.subject.change.base, tests))) return undefined;
    const all = this.mayChangeWhatRuns() || [...tests.keys()].some((path) => !this.declares(path));
    const ran = await this.trial.suite(this.way({ all }));
    const passed = new Set(namesOf(ran.cases, 'passed'));
    for (const name of passed) this.passedBefore.add(name);
    const failed = new Set(namesOf(ran.cases, 'failed'));
    const isUnloaded = (name: string): boolean =>
      !ran.passed && !passed.has(name) && this.declared.after.some((test) => isNamed(test, name));
    const needing = namesOf(this.head.cases, 'passed').filter((name) => failed.has(name) || isUnloaded(name));
    return { ran, needing, fails: !ran.passed || needing.length > 0 };
  }

  mayChangeWhatRuns(): boolean {
    return this.subject.sources.some(isSetting);
  }

  /** Tests that no longer run. What became of those in the changed files is read from the diff, which knows a rename. */
  vanished(): string[] {
    const passed = new Set(namesOf(this.head.cases, 'passed'));
    const paths = this.subject.changes.map(({ path }) => path);
    const ran = this.head.cases?.map(({ name }) => name) ?? [];
    const hasRun = new Map<DeclaredTest, boolean>();
    const stillRuns = (test: DeclaredTest): boolean => {
      if (!hasRun.has(test))
        hasRun.set(
          test,
          ran.some((other) => isNamed(test, other)),
        );
      return hasRun.get(test)!;
    };
    const isInDiff = (name: string): boolean => {
      const still = this.declared.after.filter((test) => isNamed(test, name));
      if (still.length) return still.some(stillRuns);
      return paths.some((path) => name.endsWith(path)) || this.declared.before.some((test) => isNamed(test, name));
    };
    const gone = this.head.cases ? [...this.passedBefore].filter((name) => !passed.has(name) && !isInDiff(name)) : [];
    return gone.slice(0, MOST_NAMES);
  }

  private declares(path: string): boolean {
    return this.declaring.has(path);
  }

  private testFiles(side: Side): string[] {
    return [...new Set(this.declared[side].map(({ path }) => path))];
  }

  /** The files that give the other side's source this side's tests. */
  private async testSide(side: Side): Promise<Map<string, Version | null>> {
    const isTest = testSideMatcher(this.trial.contract);
    const { changes, sources } = this.subject;
    const versions = new Map(changes.filter(({ path }) => isTest(path)).map((file) => [file.path, file[side]]));
    for (const file of sources.filter(({ isTest: whole }) => !whole)) {
      const code = file[side === 'after' ? 'before' : 'after'];
      const text = code && withTestsOf(code, file[side]);
      if (code && text !== undefined && text !== code.text)
        versions.set(code.path, regularFile(await writeBlob(this.trial.tree, code.path, text)));
    }
    return versions;
  }
}

/** A file that is neither plain code nor prose may be what says which tests and checks run. */
export function isSetting({ path, before, after, isTest }: ChangedSource): boolean {
  const isPlainCode = (after ?? before)?.syntax && !/(^|\/)(\.|scripts?\/)|config|conftest/i.test(path);
  return !isTest && !isProse(path) && !isPlainCode;
}

/** A new file takes its inline tests along, and so does one in a language whose tests cannot be told from its code. */
function isUnspliceable({ path, before, after }: ChangedSource): boolean {
  return !isProse(path) && (!before || withTestsOf(before, after) === undefined);
}
