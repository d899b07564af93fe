// Runs a contract's commands on one version of the code after another, in a tree of the pool.
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { failuresOf, judgeTests } from '../../core/evidence';
import type { Contract } from '../../core/log/events';
import type { Failure } from '../../core/proof-record';
import { Refusal } from '../../core/refusal';
import type { Ending, TestCase, TestSetup } from '../../core/results';
import { headOf } from '../../git/objects';
import { type Command, readOutput, runCommand } from '../../proof/command';
import { runSuite } from '../../proof/evidence';
import { ownEnvironment } from '../../proof/own-environment';
import type { Board } from '../../store/board';
import { isPooled, personsCheckout } from '../../store/place';
import type { Working } from '../jobs/job';
import { distrustConfined } from '../pool/dependencies';
import { environmentOf } from '../pool/environment';
import { fillTree } from '../pool/filling';
import { slotOf, updateSlot, withTree } from '../pool/pool';
import { isWorkersSandbox, sandboxIn } from '../pool/sandbox';
import { fillForUnconfinedSetup, needsSetup, runSetup, setupCommand } from '../pool/setup';

export interface Ran extends Failure {
  passed: boolean;
  ending: Ending;
  ms: number;
  cases?: TestCase[];
}

/** The tests, as they are to be run this once. */
export interface Way {
  setup: TestSetup;
  env?: Record<string, string>;
  seconds?: number;
  /** One failure is enough. */
  mayStop?: boolean;
}

const OUTPUT_BYTES = 30_000;
const BUILDS = /(^|\s)(build\S*|compile|generate|tsc|make|cmake)(\s|$)/;
const TREE_POLL_MS = 500;
/** Python would take a mutant of the same size and second for the file that it has compiled. */
const NO_BYTE_CODE = { PYTHONDONTWRITEBYTECODE: '1' };

export const namesOf = (cases: readonly TestCase[] | undefined, wanted: TestCase['status']): string[] =>
  cases?.flatMap(({ name, status }) => (status === wanted ? name : [])) ?? [];

export class Trial {
  /** Runs of the tests so far. */
  runs = 0;
  inheritsAll: boolean;
  private holds?: string;

  /** `tree` may be a run's own worktree, which is then never filled. */
  constructor(
    readonly tree: Board,
    private readonly working: Working,
    public contract: Contract,
    private readonly on: string | null,
  ) {
    this.inheritsAll = !isPooled(tree.worktree) || Boolean(slotOf(tree)?.needsEnvironment);
  }

  /** Gives the failure of the setup, if it fails. */
  async fill(files: string): Promise<Failure | undefined> {
    if (files === this.holds) return undefined;
    const failure = (await this.setUp(files)) ?? (await this.rebuild());
    if (!failure) this.holds = files;
    return failure;
  }

  /** A setup runs only when the dependencies change, so what it has built is of other code. Gives the failure, if any. */
  async rebuild(): Promise<Failure | undefined> {
    const steps = this.tree.config.setup.split('&&').map((step) => step.trim());
    if (!steps.some((step) => BUILDS.test(step))) return undefined;
    const ran = await this.run(steps.filter((step) => BUILDS.test(step) || /^cd /.test(step)).join(' && '));
    return ran.passed ? undefined : ran;
  }

  async suite({ setup, env, seconds, mayStop }: Way = { setup: this.contract }): Promise<Ran> {
    this.runs++;
    const run = await runSuite(setup, { ...this.how(env, seconds), mayStop });
    const { outcome } = judgeTests({ ...run, changedPaths: [], disturbedPaths: [] }, { ...this.contract, ...setup });
    const tests = failuresOf(run.cases ?? [], this.contract.knownFailures).map(({ name }) => name);
    return this.ended({ ...run, command: this.contract.test, passed: outcome === 'green', tests });
  }

  async run(command: string): Promise<Ran> {
    if (command === this.contract.test) return this.suite();
    const { ending, ms } = await runCommand({ ...this.how(), command });
    return this.ended({ command, ending, ms, passed: ending.kind === 'exited' && ending.exitCode === 0, tests: [] });
  }

  /** Whether commands that are as confined as the agent can set up `files` in this tree, and write there. */
  async isInReach(files: string): Promise<boolean> {
    if (!this.working.job.sandbox) return true;
    if (await this.setUp(files)) return false;
    const folder = fs.mkdtempSync(path.join(this.tree.workDir, 'reach'));
    await this.run(`echo x> ${path.basename(folder)}/written`);
    const written = fs.readdirSync(folder).length > 0;
    fs.rmSync(folder, { recursive: true });
    return written;
  }

  private async setUp(files: string): Promise<Failure | undefined> {
    const { tree } = this;
    const { job, signal, outputFile } = this.working;
    this.holds = undefined;
    if (!job.sandbox) distrustConfined(tree);
    await fillTree(tree, this.on, files);
    try {
      if (isWorkersSandbox(tree, job.sandbox) && setupCommand(tree) && (await needsSetup(tree))) {
        await this.setUpPersonsCode();
        await fillTree(tree, this.on, files);
      }
      if (job.sandbox) updateSlot(tree, { confined: true });
      // What a setup makes here can be told from the code, which it cannot in the middle of a run.
      if (await needsSetup(tree, true)) await runSetup(tree, { job: { ...job, run: undefined }, signal, outputFile });
      return undefined;
    } catch (error) {
      if (!(error instanceof Refusal) || error.code === 'cancelled') throw error;
      return { command: setupCommand(tree) || 'setup', tests: [], output: `${error.message}\n${error.next}` };
    }
  }

  /**
   * A sandbox seldom lets a setup fetch packages. So the tree is set up as the worker's own was: unconfined, on what the
   * person has committed, and with nothing left in it that an agent's code could have written.
   */
  private async setUpPersonsCode(): Promise<void> {
    const { signal, outputFile } = this.working;
    await fillForUnconfinedSetup(this.tree, await headOf(personsCheckout(this.tree)));
    await runSetup(this.tree, { signal, outputFile });
  }

  private how(env: Record<string, string> = {}, seconds = Infinity): Omit<Command, 'command'> {
    const { job, signal, outputFile } = this.working;
    return {
      cwd: this.tree.workDir,
      baseEnv: this.inheritsAll ? undefined : ownEnvironment(),
      env: { ...environmentOf(this.tree), ...NO_BYTE_CODE, ...env },
      sandbox: sandboxIn(this.tree, job.sandbox),
      timeLimitSeconds: Math.min(seconds, this.tree.config.timeLimit),
      outputFile,
      signal,
    };
  }

  private ended(ran: Omit<Ran, 'output'>): Ran {
    if (this.working.signal.aborted) throw new Refusal({ kind: 'checksCancelled' });
    return { ...ran, output: readOutput(this.working.outputFile, OUTPUT_BYTES) };
  }
}

/** Waits for a free tree, since the others are only lent for a while. `on` is the commit that the code stands on. */
export async function withTrial<Result>(
  board: Board,
  working: Working,
  { contract, on }: { contract: Contract; on: string | null },
  use: (trial: Trial) => Promise<Result>,
): Promise<Result> {
  for (const deadline = Date.now() + board.config.timeLimit * 1000; ; await sleep(TREE_POLL_MS)) {
    try {
      return await withTree(board, (tree) => {
        working.update({ worktree: tree.worktree });
        return use(new Trial(tree, working, contract, on));
      });
    } catch (error) {
      if (!(error instanceof Refusal) || error.reason.kind !== 'poolFull' || Date.now() > deadline) throw error;
      if (working.signal.aborted) throw new Refusal({ kind: 'checksCancelled' });
    }
  }
}
