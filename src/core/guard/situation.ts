import type { RunKind } from '../states';

export interface GuardedRun {
  id: string;
  item: string;
  kind: RunKind;
  scope: readonly string[];
  testGlobs: readonly string[];
  /** Red is not recorded yet, so only the scope's test files are open. */
  testsOnly: boolean;
  startedAt: number;
  /** Nobody else works in its worktree. */
  apart: boolean;
  /** The folder that it works in, where that is not the one being judged. */
  elsewhere?: string;
  /** Why the run may write nothing for now. */
  suspended?: string;
}

/** Where the calling chat stands. */
export interface Situation {
  run?: GuardedRun;
  /** An implementation in this tree that another chat holds, which may be this very chat under its earlier id. */
  runElsewhere?: Pick<GuardedRun, 'id' | 'item'>;
  /** Its plan run ended in a hold, and it stays as restricted as it was. */
  stillPlanning: boolean;
  /** The files in open strays, which a command may delete or check out again to undo them. */
  strayed?: readonly string[];
  /** The files whose uncommitted change is the run's alone. It takes git to tell, so it is filled in only when a denial asks. */
  ownFiles?: readonly string[];
  /** By file, the item whose unreviewed change it holds. It is filled in only for a commit. */
  unreviewed?: Readonly<Record<string, string>>;
  requireClaim: boolean;
  protectedGlobs: readonly string[];
  /** Pause Guard: everything is lifted but the board's own files and commands. */
  paused: boolean;
}

export interface Denial {
  why: string;
  /** What to do instead. */
  next: string;
  /** It may fall away once the situation has `ownFiles`. */
  unlessOwn?: true;
}

export function firstDenial<T>(all: Iterable<T>, judgeOne: (one: T) => Denial | undefined): Denial | undefined {
  for (const one of all) {
    const denial = judgeOne(one);
    if (denial) return denial;
  }
  return undefined;
}
