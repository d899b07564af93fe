// What the board finds out about a change by itself, with no model.

/** A line of the changed version of a file, from 1. */
export interface Spot {
  path: string;
  line: number;
}

/** Something on one line. `quote` is the code or the name that it is about. */
export interface LineFinding<Kind extends string = string> extends Spot {
  kind: Kind;
  quote: string;
  /** What stood there before, where that makes the point. */
  was?: string;
}

/** A small wrong edit of one changed line. It replaces the text from `start` up to `end`. */
export interface Mutant extends Spot {
  start: number;
  end: number;
  replacement: string;
  /** The line as it is and as the edit leaves it, trimmed. */
  before: string;
  after: string;
}

export interface Secret extends Spot {
  /** What sort of secret it is, in words. */
  sort: string;
  /** Names the secret in its file without giving it away, wherever its line moves. */
  mark: string;
}

/** A test as its source declares it. */
export interface DeclaredTest extends Spot {
  /** Its groups or its class, and then its own title. */
  titles: string[];
  endLine: number;
  /** Each as it is written, on one line. */
  assertions: string[];
  /** Its source, with that of the tables and helpers of its file that it uses. */
  code: string;
  /** How many rows its tables have, if it runs through any. */
  rows?: number;
}

/** A criterion, with the tests that its report names for it. */
export interface CriterionProof {
  criterion: string;
  tests: {
    /** As the report names it. */
    name: string;
    /** `unknown`: the runner names no tests, and it is declared in a suite that passed. */
    status: 'passed' | 'failed' | 'skipped' | 'missing' | 'unknown';
    /** It fails on the old source. Missing where that is not known. */
    needsChange?: boolean;
    at?: Spot;
    assertions: string[];
  }[];
  /** Why these tests may not show it. */
  doubt?: CriterionDoubt;
}

export type CriterionDoubt =
  /** The report names no test. */
  | 'untested'
  /** A named test does not exist, or did not pass. */
  | 'not-run'
  | 'asserts-nothing'
  /** Its tests ask only that there is a result, or of what type. */
  | 'asserts-little'
  /** Its tests all pass without the change. */
  | 'passed-before'
  /** Its tests are busy with other criteria, or check nothing that it speaks of. */
  | 'unrelated';
