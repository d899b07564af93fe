import fs from 'node:fs';
import path from 'node:path';
import { CONFIG_FILE, DEFAULT_CONFIG, readConfig, writeConfig } from '../core/documents/config';
import type { Config } from '../core/documents/config';
import { lineEndOf, withValue } from '../core/documents/front-matter';
import { Fields } from '../core/documents/yaml';
import { failuresOf } from '../core/evidence';
import { Refusal } from '../core/refusal';
import type { Ending, TestCase } from '../core/results';
import { count } from '../core/text';
import { boardFolder, ensureGitFiles, readDocument, writeBoardFile } from '../store/board-files';
import { withLock } from '../store/lock';
import { BOARD_FOLDER, findCheckout, findPlace, requirePlace } from '../store/place';
import type { Place } from '../store/place';
import { realPath } from '../store/real-path';
import { readOutput, runCommand } from '../workspace/testing/command';
import { proposeTestSetup } from '../workspace/testing/presets';
import { prepareResultFiles, readResults } from '../workspace/testing/result-files';
import { workspaceOf } from './work/record';

export interface Trial {
  ending: Ending;
  /** In a sentence, for the person. */
  outcome: string;
  failing: string[];
  output: string;
}

/** A command of the person's own keeps the proposed test globs, but not the result files that the proposal's flags write. */
export function proposeConfig(folder: string, test?: string): Config {
  const proposal = proposeTestSetup(folder);
  const tests = proposal?.tests ?? DEFAULT_CONFIG.tests;
  if (!proposal || (test !== undefined && test !== proposal.test))
    return { ...DEFAULT_CONFIG, test: test ?? '', tests };
  return { ...DEFAULT_CONFIG, test: proposal.test, tests, junit: proposal.junit, coverage: proposal.coverage };
}

/** In place, since the person may have edited config.yml while the tests were tried. */
export function listKnownFailures(place: Place, names: readonly string[]): Promise<void> {
  return withLock(place, () => {
    const folder = boardFolder(place);
    const before = readDocument(folder, CONFIG_FILE);
    const text = before ?? '';
    const after = withValue(new Fields(text), 'knownFailures', names, lineEndOf(text));
    writeBoardFile(place, path.join(folder, CONFIG_FILE), before, after);
  });
}

export function refuseSecondBoard(folder: string): void {
  const existing = findPlace(folder);
  if (existing?.tree === realPath(folder) && fs.existsSync(path.join(existing.boardDir, CONFIG_FILE))) {
    throw new Refusal(
      'exists',
      'This folder already has a board.',
      `To change its settings, edit ${BOARD_FOLDER}/${CONFIG_FILE}.`,
    );
  }
}

export async function createBoard(folder: string, config: Config): Promise<Place> {
  if (!findCheckout(folder))
    throw new Refusal('no-git', 'This folder is not in a git repository.', 'Run `git init` here first.');
  refuseSecondBoard(folder);
  fs.mkdirSync(path.join(folder, BOARD_FOLDER), { recursive: true });
  const place = requirePlace(folder);
  const text = writeConfig(config);
  readConfig(text);
  await withLock(place, () => {
    ensureGitFiles(place);
    writeBoardFile(place, path.join(boardFolder(place), CONFIG_FILE), undefined, text);
  });
  return place;
}

function outcomeOf(ending: Ending, cases: readonly TestCase[] | undefined, failing: number): string {
  if (ending.kind === 'not-found') return 'The test command was not found.';
  if (ending.kind !== 'exited') return `The test command did not finish (${ending.kind}).`;
  if (!cases)
    return ending.exitCode ? `The test command fails, with exit code ${ending.exitCode}.` : 'The test command passes.';
  const passed = cases.filter(({ status }) => status === 'passed').length;
  return `${count(passed, 'test')} passed, and ${failing} failed.`;
}

/** Runs the project's test command once, as a run would. */
export async function tryTests(place: Place, config: Config, signal: AbortSignal): Promise<Trial> {
  const ws = workspaceOf(place, place);
  const outputFile = path.join(place.localDir, 'trial.log');
  const mark = await prepareResultFiles(ws, config);
  const { ending } = await runCommand({
    command: config.test,
    cwd: place.tree,
    timeLimitSeconds: config.timeLimit,
    outputFile,
    signal,
  });
  const { cases } = await readResults(ws, config, mark);
  const failing = failuresOf(cases ?? [], []).map(({ name }) => name);
  return { ending, outcome: outcomeOf(ending, cases, failing.length), failing, output: readOutput(outputFile, 20_000) };
}
