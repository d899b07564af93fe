// Tries the project's tests and its setup outside any run, for Set Up Board and Doctor.
import type { Config } from '../core/documents/config';
import { failuresOf } from '../core/evidence';
import { plural, t } from '../core/language';
import type { Ending, TestCase } from '../core/results';
import { headOf } from '../git/objects';
import { newOutputName, outputFiles, outputOf, runSuite } from '../proof/evidence';
import { fillTree } from '../runs/pool/filling';
import { withTree } from '../runs/pool/pool';
import { environmentOf } from '../runs/pool/environment';
import { runSetup } from '../runs/pool/setup';
import type { Board } from '../store/board';
import type { Place } from '../store/place';

interface Trial {
  ending: Ending;
  /** In a sentence, for the person. */
  outcome: string;
  failing: string[];
  output: string;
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
