// What one proof of a change saw. The gate, the findings and the review's table all follow from it.
import type { FileChange } from './changes';
import type { DiffFinding } from './findings/diff';
import type { TestFinding } from './findings/tests';
import type { Mutant, Secret, Spot } from './proof';

/** A record keeps this many of any list of tests, which may be as long as the suite. */
export const MOST_NAMES = 50;

/** A command that did not pass. */
export interface Failure {
  command: string;
  /** The failing tests, where the runner names them. */
  tests: string[];
  /** The end of what it printed. */
  output: string;
}

/** Whether a change passes its tests and checks in a clean tree. */
export interface Passing {
  passed: string[];
  /** It passes without the change. */
  failed?: Failure;
  /** These fail without the change too. `worse` is what only the change made a check say. */
  failedBefore: (Failure & { worse?: string })[];
  /** The setup or the tests do not work in a clean tree, even without the change. */
  unworkable?: Failure;
}

export interface BrokenTest {
  /** Missing where the runner names no tests. */
  name?: string;
  at: Spot;
  /** Its last line in the changed file, where it is still there. */
  endLine?: number;
  /** It does not load or compile against the new source. */
  unloaded?: boolean;
}

export type TriedMutant = Pick<Mutant, 'path' | 'line' | 'before' | 'after'> & {
  fate: 'killed' | 'survived' | 'invalid';
  /** It moves a limit that the item asks for. */
  isAsked?: boolean;
};

/** A part that is missing was not asked, or not reached. */
export interface Proof {
  changes: FileChange[];
  /** Names the proven tree without the board's own files. */
  code: string;
  /** The name of its output and its tests' names among the local state. */
  output: string;
  ms: number;
  /** Of the tests, without those for mutants. */
  runs: number;
  cancelled?: true;
  /** The agent's sandbox does not reach a clean tree. */
  confined?: true;
  secrets: Secret[];
  read: (DiffFinding | TestFinding)[];
  /** Changed files that are too large to read, or are not UTF-8 text. Pictures and the like are not listed. */
  unread: string[];
  /** Only prose and dependency files changed. */
  codeless: boolean;
  /** That, or the worker skipped red on an item whose title asks for no new behaviour. No test is expected to need it. */
  upkeep: boolean;
  passing?: Passing;
  /** Checks that fail in the run's own worktree, where no clean tree would do. */
  failedInPlace?: Failure[];
  /** A check that fails on the change under the settings that were there before it. */
  dodged?: Failure & { settings: string[] };
  /** The final tests on the old source. `needing` are the first of those that fail there. */
  onOld?: { fails: boolean; needing: string[]; count: number };
  /** The old tests on the new source. */
  oldTests?: { broken: BrokenTest[]; vanished: string[] };
  luck?: { repeats: number; failed?: Failure & { when: 'before' | 'again' } };
  /** `untried` did not fit in the time. `readable` is false where no changed source is in a language that can be mutated. */
  mutation?: { tried: TriedMutant[]; untried: number; readable: boolean };
}
