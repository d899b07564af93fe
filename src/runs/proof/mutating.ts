// Makes one changed line wrong at a time, and sees whether a test notices.
import fs from 'node:fs';
import path from 'node:path';
import type { Mutant } from '../../core/proof';
import type { TriedMutant } from '../../core/proof-record';
import { didNotCompile } from '../../proof/mutation/compiling';
import { movesAskedLimit } from '../../proof/mutation/limits';
import { mutated } from '../../proof/mutation/mutants';
import type { ChangedSource } from '../../proof/syntax/parser';
import type { Replay } from './replay';
import type { Trial } from './trial';

type Fate = TriedMutant['fate'];

/** A mutant that takes this many times as long as the true code, and some seconds more, hangs. */
const HANGS_AFTER = { times: 2, seconds: 3 };

export class Mutating {
  private readonly deadline: number;

  constructor(
    private readonly trial: Trial,
    private readonly replay: Replay,
    private readonly sources: readonly ChangedSource[],
    private readonly criteria: readonly string[],
  ) {
    this.deadline = Date.now() + trial.tree.config.proofTime * 1000;
  }

  /** Adds to `tried` as it goes, so that a cancelled proof keeps what it has. */
  async run(mutants: readonly Mutant[], tried: TriedMutant[], progress: () => void): Promise<void> {
    const survivors = new Map<Mutant, TriedMutant>();
    for (const mutant of mutants) {
      progress();
      const fate = await this.fateOf([mutant], false);
      if (!fate) break;
      const { path: file, line, before, after } = mutant;
      tried.push({
        path: file,
        line,
        before,
        after,
        fate,
        isAsked: movesAskedLimit(mutant, this.sources, this.criteria),
      });
      if (fate === 'survived') survivors.set(mutant, tried.at(-1)!);
    }
    if (!survivors.size || !this.replay.way().narrowed) return;
    // A test in another file may notice. Mostly none does, which one run with all of them shows.
    const all = [...survivors.keys()];
    if (all.length > 1 && areApart(all) && (await this.fateOf(all, true)) === 'survived') return;
    for (const [mutant, entry] of survivors) entry.fate = (await this.fateOf([mutant], true)) ?? entry.fate;
  }

  /** Nothing, where the time does not suffice to tell. */
  private async fateOf(mutants: readonly Mutant[], all: boolean): Promise<Fate | undefined> {
    const { trial, replay } = this;
    const usual = (all ? replay.head.ms : replay.quickMs) / 1000;
    const left = (this.deadline - Date.now()) / 1000;
    if (left <= usual) return undefined;
    const patience = usual * HANGS_AFTER.times + HANGS_AFTER.seconds;
    // A run that stopped at a known failure would hide the rest.
    const way = replay.way({ all, bail: !trial.contract.knownFailures.length });
    const ran = await this.with(mutants, async () =>
      (await trial.rebuild()) ? undefined : trial.suite({ ...way, seconds: Math.min(patience, left) }),
    );
    if (!ran) return 'invalid';
    if (ran.passed) return 'survived';
    if (ran.ending.kind === 'timed-out' && left < patience) return undefined;
    return didNotCompile(ran.output) ? 'invalid' : 'killed';
  }

  private async with<Result>(mutants: readonly Mutant[], use: () => Promise<Result>): Promise<Result> {
    const originals = new Map<string, Buffer>();
    try {
      for (const { path: name, after } of this.sources.filter((file) =>
        mutants.some((one) => one.path === file.path),
      )) {
        const file = path.join(this.trial.tree.workDir, name);
        const lastFirst = mutants.filter((one) => one.path === name).sort((a, b) => b.start - a.start);
        originals.set(file, fs.readFileSync(file));
        fs.writeFileSync(file, lastFirst.reduce(mutated, after?.text ?? ''));
      }
      return await use();
    } finally {
      for (const [file, content] of originals) fs.writeFileSync(file, content);
    }
  }
}

function areApart(mutants: readonly Mutant[]): boolean {
  return mutants.every((a) =>
    mutants.every((b) => a === b || a.path !== b.path || a.end <= b.start || b.end <= a.start),
  );
}
