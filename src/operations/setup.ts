import fs from 'node:fs';
import path from 'node:path';
import { CONFIG_FILE, DEFAULT_CONFIG, readConfig, writeConfig } from '../core/documents/config';
import type { Config } from '../core/documents/config';
import { type FieldValue, lineEndOf, withValue } from '../core/documents/front-matter';
import { Fields } from '../core/documents/yaml';
import { failuresOf } from '../core/evidence';
import { plural, t } from '../core/language';
import { Refusal } from '../core/refusal';
import type { Ending, TestCase } from '../core/results';
import { environmentOf } from '../runs/pool/environment';
import { boardFolder, ensureGitFiles, readDocument, writeBoardFile } from '../store/board-files';
import { withLock } from '../store/lock';
import { BOARD_FOLDER, findPlace, requirePlace } from '../store/place';
import type { Place } from '../store/place';
import { realPath } from '../store/real-path';
import { headOf } from '../git/objects';
import { topOf } from '../git/paths';
import { git, listFiles } from '../git/run';
import { proposeChecks } from '../proof/checks-preset';
import { newOutputName, outputFiles, outputOf, runSuite } from '../proof/evidence';
import { proposeTestSetup } from '../proof/presets';
import { fillTree } from '../runs/pool/filling';
import { withTree } from '../runs/pool/pool';
import { runSetup, setupFrom } from '../runs/pool/setup';
import type { Board } from '../store/board';
import { findWorktree } from '../store/worktrees';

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
  const command = test ?? proposal?.test ?? '';
  const { junit, coverage } = command === proposal?.test ? proposal : DEFAULT_CONFIG;
  return { ...DEFAULT_CONFIG, test: command, tests, junit, coverage, checks: proposeChecks(folder, command) };
}

/** Empty where there are none. */
export function checksText({ checks }: Config): string {
  return checks.length > 0
    ? t(
        'A change must also pass these, which are "checks" in {0}: {1}',
        `${BOARD_FOLDER}/${CONFIG_FILE}`,
        checks.join('; '),
      )
    : '';
}

/** In place, since the person may have edited config.yml while a command was tried. */
export function changeSetting(
  place: Place,
  key: 'knownFailures' | 'setup' | 'share',
  value: FieldValue,
): Promise<void> {
  return withLock(place, () => {
    const folder = boardFolder(place);
    const before = readDocument(folder, CONFIG_FILE);
    const text = before ?? '';
    const after = withValue(new Fields(text), key, value, lineEndOf(text));
    writeBoardFile(place, path.join(folder, CONFIG_FILE), before, after);
  });
}

export function refuseSecondBoard(folder: string): void {
  const existing = findPlace(folder);
  if (existing?.workDir === realPath(folder) && fs.existsSync(path.join(existing.boardDir, CONFIG_FILE)))
    throw new Refusal({ kind: 'boardExists', config: `${BOARD_FOLDER}/${CONFIG_FILE}` });
}

/** A clean tree will not have a lock file that git ignores. */
export async function proposedSetup(place: Place): Promise<string> {
  const files = new Set((await listFiles(topOf(place))).map((file) => path.join(topOf(place), file)));
  return setupFrom(place, (folder, name) => files.has(path.join(folder, name)));
}

export async function initRepository(folder: string): Promise<void> {
  await git(folder, ['init']);
}

export async function createBoard(folder: string, config: Config): Promise<Place> {
  if (!findWorktree(folder)) throw new Refusal({ kind: 'folderOutsideGit' });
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

const UNFINISHED = {
  'not-found': () => t('The test command was not found.'),
  'timed-out': () => t('The test command did not finish (timed-out).'),
  killed: () => t('The test command did not finish (killed).'),
  cancelled: () => t('The test command did not finish (cancelled).'),
};

function outcomeOf(ending: Ending, cases: readonly TestCase[] | undefined, failing: number): string {
  if (ending.kind !== 'exited') return UNFINISHED[ending.kind]();
  if (!cases)
    return ending.exitCode
      ? t('The test command fails, with exit code {0}.', ending.exitCode)
      : t('The test command passes.');
  const passed = cases.filter(({ status }) => status === 'passed').length;
  return plural(passed, '{0} test passed, and {1} failed.', '{0} tests passed, and {1} failed.', failing);
}

/** Runs the project's test command once, as a run would. */
export async function tryTests(place: Place, config: Config, signal: AbortSignal): Promise<Trial> {
  const output = newOutputName();
  const how = { cwd: place.workDir, env: environmentOf(place), timeLimitSeconds: config.timeLimit, signal };
  const { ending, cases } = await runSuite(config, { ...how, outputFile: outputFiles(place, output).text });
  const failing = failuresOf(cases ?? [], []).map(({ name }) => name);
  return {
    ending,
    outcome: outcomeOf(ending, cases, failing.length),
    failing,
    output: outputOf(place, { output }, 20_000),
  };
}

/** Prepares a tree of the pool from the last commit, and runs the tests there if there are any. A failed setup is a refusal. */
export function trySetup(board: Board, signal: AbortSignal): Promise<Trial | undefined> {
  return withTree(board, async (tree) => {
    await fillTree(tree, await headOf(board));
    await runSetup(tree, { signal, outputFile: outputFiles(board, newOutputName()).text });
    return board.config.test ? tryTests(tree, board.config, signal) : undefined;
  });
}
