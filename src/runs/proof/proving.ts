// The questions of a proof that run commands, in the order that costs least. It stops as soon as the gate would refuse.
import { pathsOf } from '../../core/changes';
import type { Contract } from '../../core/log/events';
import { isTestFirst } from '../../core/log/state';
import type { Mutant } from '../../core/proof';
import { MOST_NAMES, type Passing, type Proof } from '../../core/proof-record';
import type { JobProgress } from '../../core/views/review';
import { headOf, isPresent } from '../../git/objects';
import { casesOf } from '../../proof/evidence';
import { mutantsOf } from '../../proof/mutation/mutants';
import { isDependencyFile } from '../../proof/setup-preset';
import type { Board } from '../../store/board';
import type { Work } from '../change/work';
import type { Working } from '../jobs/job';
import { dodgedCheck } from './dodged-checks';
import { excusing, type Names } from './kept';
import { Mutating } from './mutating';
import { commandsOf, failureOf, judgePassing } from './passing';
import { Replay, type Subject } from './replay';
import { namesOf, Trial, withTrial } from './trial';

const MOST_MUTANTS = 8;
const MOST_RUNS = 4;

export class Proving {
  readonly names: Names = {};

  constructor(
    /** Where the change was made. */
    private readonly place: Board,
    private readonly working: Working,
    private readonly contract: Contract,
    private readonly work: Work,
    private readonly subject: Subject,
    private readonly proof: Proof,
    private readonly isRefused: () => boolean,
  ) {}

  async run(): Promise<void> {
    const { place, working, contract, work, subject, proof } = this;
    const commands = commandsOf(contract);
    if (this.isRefused() || !subject.changes.length) return;
    if (!commands.length) return void (proof.passing = { passed: [], failedBefore: [] });
    if (isTestFirst(contract) && subject.sources.every(({ isTest }) => isTest))
      proof.onOld = { fails: false, needing: [], count: 0 };
    const on = work.on && (await isPresent(place, work.on)) ? work.on : await headOf(place);
    this.step({ row: 'passes' });
    await withTrial(place, working, { contract, on }, async (trial) => {
      if (!(await trial.isInReach(subject.change.head))) return void (proof.confined = true);
      const { passing, tests } = await judgePassing(trial, subject.change, commands, pathsOf(subject.changes));
      proof.passing = passing;
      proof.runs = trial.runs;
      if (passing.unworkable || this.isRefused()) return;
      const checks = passing.passed.filter((command) => command !== contract.test);
      proof.dodged = await dodgedCheck(trial, subject, checks);
      if (!tests) return;
      this.names.cases = tests.cases;
      const failingAtBase = passing.failedBefore.flatMap((failure) => failure.tests);
      trial.contract = excusing(contract, { failingAtBase });
      await trial.fill(subject.change.head);
      await this.askAboutTests(trial, new Replay(trial, subject, tests));
    });
    if (working.job.run && (proof.confined || proof.passing?.unworkable) && !this.isRefused()) await this.inPlace();
  }

  private async askAboutTests(trial: Trial, replay: Replay): Promise<void> {
    const { contract, subject, proof } = this;
    const testFirst = isTestFirst(contract);
    this.step({ row: 'luck' });
    // Each repeat beyond the first has to be cheap, and to leave room for the two replays.
    const repeats = testFirst && !(await replay.touchesOldTests()) && replay.way().narrowed ? MOST_RUNS - 2 : 1;
    const mutants = mutantsOf(subject.sources, MOST_MUTANTS);
    const hasMutants = trial.tree.config.proofTime > 0 && mutants.length > 0;
    const luck = testFirst || hasMutants ? await replay.repeat(repeats) : undefined;
    if (testFirst) proof.luck = this.failedEarlier() ?? luck;
    this.step({ row: 'old-tests' });
    const broken = await replay.oldTests();
    const onOldSource = async (): Promise<void> => {
      if (!proof.onOld && (testFirst || replay.mayChangeWhatRuns())) await this.onOldSource(replay);
      proof.oldTests = { broken, vanished: replay.vanished() };
    };
    // The old source needs the old dependencies, which are then installed only once.
    const oldSourceLast = pathsOf(subject.changes).some(isDependencyFile);
    if (!oldSourceLast) await onOldSource();
    proof.runs = trial.runs;
    if (!this.isRefused() && !luck?.failed) await this.mutate(trial, replay, mutants);
    trial.runs = proof.runs;
    if (oldSourceLast) await onOldSource();
    proof.runs = trial.runs;
  }

  private async onOldSource(replay: Replay): Promise<void> {
    this.step({ row: 'needs-change' });
    const found = await replay.onOldSource();
    if (!found || !isTestFirst(this.contract)) return;
    const { ran, needing, fails } = found;
    this.proof.onOld = { fails, needing: needing.slice(0, MOST_NAMES), count: needing.length };
    if (!this.names.cases) return;
    this.names.failedOnOld = needing;
    this.names.touched = replay.touchedTests().map(({ path, line }) => ({ path, line }));
    // A quick run leaves out the other files, whose tests are taken to have passed before.
    const passedOnOld = [...namesOf(ran.cases, 'passed'), ...namesOf(this.names.cases, 'passed')];
    const failedOnOld = new Set(needing);
    this.names.passedOnOld = [...new Set(passedOnOld)].filter((name) => !failedOnOld.has(name));
  }

  private async mutate(trial: Trial, replay: Replay, mutants: readonly Mutant[]): Promise<void> {
    const { sources, change, criteria } = this.subject;
    const readable = this.proof.codeless || sources.every(({ isTest }) => isTest) || sources.some(isParsedCode);
    const mutation = (this.proof.mutation = { tried: [], untried: mutants.length, readable });
    if (!mutants.length || !trial.tree.config.proofTime || (await trial.fill(change.head))) return;
    const progress = (): void => this.step({ row: 'mutation', done: mutation.tried.length, total: mutants.length });
    try {
      await new Mutating(trial, replay, sources, criteria).run(mutants, mutation.tried, progress);
    } finally {
      mutation.untried -= mutation.tried.length;
    }
  }

  /** No file is changed here, so all that can be done is the checks. The run's own green stands for the tests. */
  private async inPlace(): Promise<void> {
    const { place, working, contract, work, proof } = this;
    const trial = new Trial(place, working, contract, null);
    const passing: Passing = { unworkable: proof.passing?.unworkable, passed: [], failedBefore: [] };
    proof.passing = passing;
    for (const command of contract.checks ?? []) {
      const ran = await trial.run(command);
      if (ran.passed) passing.passed.push(command);
      else (proof.failedInPlace ??= []).push(failureOf(ran));
    }
    this.names.cases = work.last && casesOf(place, work.last);
    proof.luck = this.failedEarlier();
  }

  private failedEarlier(): Proof['luck'] {
    const { work, proof } = this;
    const failure = work.failedOn?.find(({ code }) => code === proof.code || code === work.last?.code);
    return failure && { repeats: 0, failed: { ...failure, output: '', when: 'before' } };
  }

  private step(step: JobProgress['step']): void {
    this.working.update({ step });
  }
}

function isParsedCode({ isTest, before, after }: Subject['sources'][number]): boolean {
  return !isTest && Boolean((after ?? before)?.syntax);
}
