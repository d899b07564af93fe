export interface TestCase {
  /** Stable from run to run and from clone to clone, so that it can be listed as a known failure. */
  name: string;
  status: 'passed' | 'failed' | 'skipped';
  /** The runner reported a file that did not load or compile, rather than a test in it. */
  loadFailure?: boolean;
}

/** Hits by line number, by path relative to the board's root. */
export type LineHits = Map<string, Map<number, number>>;

/** How a test command ended. Only `exited` says anything about the tests. */
export type Ending =
  { kind: 'exited'; exitCode: number } | { kind: 'not-found' | 'timed-out' | 'killed' | 'cancelled' };

/** The part of config.yml that says how a project is tested. */
export interface TestSetup {
  test: string;
  tests: string[] | 'inline';
  junit: string[];
  coverage: string[];
}

/** A sign that a run was less than the whole suite. `quote` is the step, the runner's words or the file that shows it. */
export interface Gap {
  kind: 'watching' | 'none-ran' | 'stopped' | 'later-step' | 'broken' | 'unwritten';
  quote: string;
}
