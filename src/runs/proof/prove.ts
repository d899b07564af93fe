// The proof of an item's change. It reads the diff first, and stops as soon as the gate would refuse.
import { type FileChange, pathsOf, sameVersion } from '../../core/changes';
import { acceptanceOf } from '../../core/documents/plan';
import type { TestFinding } from '../../core/findings/tests';
import { isProse } from '../../core/prose';
import { unmetByProof } from '../../core/gate';
import type { Contract } from '../../core/log/events';
import { isTestFirst, personSpokeSinceRed } from '../../core/log/state';
import type { Spot } from '../../core/proof';
import type { Proof } from '../../core/proof-record';
import { Refusal } from '../../core/refusal';
import type { JobProgress } from '../../core/views';
import { changeOf, filesOf } from '../../git/diff';
import { codeIdOf, headOf, isPresent } from '../../git/objects';
import { casesOf, outputFiles } from '../../proof/evidence';
import { mutantsOf } from '../../proof/mutation/mutants';
import { scanChange } from '../../proof/scan/scan';
import { possibleSecretsIn, secretsIn, withoutSecrets } from '../../proof/scan/secrets';
import { isDependencyFile } from '../../proof/setup-preset';
import { changedSources } from '../../proof/sources';
import { flawsInTests } from '../../proof/tests/flaws';
import { bentSinceRed } from '../../proof/tests/since-red';
import type { Board } from '../../store/board';
import { requireItem } from '../../store/item';
import { withChangesLock } from '../../store/lock';
import { readWork, type Work } from '../change/work';
import type { Working } from '../jobs/job';
import { dodgedCheck } from './dodged-checks';
import { excusing, keepNames, type Names, rememberingFailure, updateEvidence } from './kept';
import { Mutating } from './mutating';
import { commandsOf, failureOf, judgePassing } from './passing';
import { namesOf, Replay, type Subject } from './replay';
import { Trial, withTrial } from './trial';

const MOST_MUTANTS = 8;
const MOST_RUNS = 4;
const MOST_FINDINGS = 100;
const MOST_NAMES = 50;
const MEDIA = /\.(png|jpe?g|gif|webp|avif|ico|woff2?|[ot]tf|mp[34]|wav|ogg|pdf)$/i;

class Proving {
  readonly names: Names = {};

  constructor(
    /** Where the change was made. */
    private readonly place: Board,
    private readonly working: Working,
    private readonly contract: Contract,
    private readonly work: Work,
    private readonly subject: Subject,
    readonly proof: Proof,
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
      if (!(await trial.isInReach())) return void (proof.confined = true);
      const { passing, tests } = await judgePassing(trial, subject.change, commands, pathsOf(subject.changes));
      proof.passing = passing;
      proof.runs = trial.runs;
      if (passing.unworkable || this.isRefused()) return;
      const checks = passing.passed.filter((command) => command !== contract.test);
      proof.dodged = await dodgedCheck(trial, subject, checks);
      if (!tests) return;
      this.names.cases = tests.cases;
      const failingAlready = passing.failedBefore.flatMap((failure) => failure.tests);
      trial.contract = { ...contract, knownFailures: [...contract.knownFailures, ...failingAlready] };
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
    const hasMutants = trial.tree.config.proofTime > 0 && mutantsOf(subject.sources, 1).length > 0;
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
    if (!this.isRefused() && !luck?.failed) await this.mutate(trial, replay);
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
    this.names.passedOnOld = [...new Set(passedOnOld)].filter((name) => !needing.includes(name));
  }

  private async mutate(trial: Trial, replay: Replay): Promise<void> {
    const { sources, change, criteria } = this.subject;
    const mutants = mutantsOf(sources, MOST_MUTANTS);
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
    const passing = (proof.passing = { ...proof.passing, passed: [] as string[], failedBefore: [] } as NonNullable<
      Proof['passing']
    >);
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

/** What became of the tests between red and now. */
async function bentTests(
  place: Board,
  programs: string,
  { red }: Work,
  changes: readonly FileChange[],
  contract: Contract,
): Promise<TestFinding[]> {
  const edited = (red?.changes ?? []).flatMap(({ path, after: before }) => {
    const after = changes.find((file) => file.path === path)?.after;
    return before && after && !sameVersion(before, after) ? { path, before, after } : [];
  });
  return edited.length
    ? bentSinceRed(await changedSources(place, programs, await changeOf(place, edited), contract))
    : [];
}

/** Proves the change as it was last saved. `place` is where its run works, or else the person's checkout. */
export async function prove(place: Board, programs: string, job: Working): Promise<void> {
  const started = performance.now();
  const work = readWork(place, job.job.item);
  const item = requireItem(place, work.item);
  const { contract: sealed, allowedSecrets } = item.history.state;
  const { change } = work;
  if (!sealed || !change) return;
  const contract = excusing(sealed, work);
  const output = `${job.job.output}-proof`;
  const working = { ...job, outputFile: outputFiles(place, output).text };
  working.update({ stage: 'proving', step: { row: 'dodges' } });
  const [changes, code, sources] = await Promise.all([
    filesOf(place, change),
    codeIdOf(place, change.head),
    changedSources(place, programs, change, contract),
  ]);
  const secrets = await secretsIn(sources);
  const codeless = changes.every(({ path }) => isProse(path) || isDependencyFile(path));
  const unread = sources
    .flatMap(({ path, after }) =>
      !after && changes.some((file) => file.path === path && file.after?.mode.startsWith('100')) && !MEDIA.test(path)
        ? path
        : [],
    )
    .slice(0, MOST_NAMES);
  const proof: Proof = { changes, code, output, ms: 0, runs: 0, secrets, read: [], codeless, unread };
  const isRefused = (): boolean => unmetByProof({ tdd: contract.tdd, proof, allowedSecrets }).length > 0;
  const criteria = [item.file.title, ...acceptanceOf(item.file.body, item.plan.body)];
  const proving = new Proving(place, working, contract, work, { change, changes, sources, criteria }, proof, isRefused);
  try {
    await proving.run();
  } catch (error) {
    if (!(error instanceof Refusal) || error.code !== 'cancelled') throw error;
    proof.cancelled = true;
  }
  const flaws = flawsInTests(sources, proving.names.cases);
  const bent = personSpokeSinceRed(item.history.state) ? [] : await bentTests(place, programs, work, changes, contract);
  const isSaid = ({ path, line }: Spot): boolean => flaws.some((flaw) => flaw.path === path && flaw.line === line);
  proof.read = [
    ...flaws,
    ...bent.filter((finding) => !isSaid(finding)),
    ...scanChange(sources, contract),
    ...possibleSecretsIn(sources),
  ]
    .filter(({ path, line }) => !secrets.some((secret) => secret.path === path && secret.line === line))
    .slice(0, MOST_FINDINGS);
  proof.ms = Math.round(performance.now() - started);
  keepNames(place, proof, proving.names);
  const masked = await withoutSecrets(proof);
  const failed = masked.passing?.failed;
  await withChangesLock(place, () => {
    const now = readWork(place, work.item);
    // The run has ended, or another has begun, perhaps under a new contract.
    if (now.live?.run !== job.job.run) return;
    const isTests = failed?.command === contract.test && failed.tests.length > 0;
    updateEvidence(place, work.item, { proof: masked, ...(isTests && rememberingFailure(now, code, failed)) });
  });
}
