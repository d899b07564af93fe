import { defaultMode, draftContract } from '../../core/contract';
import { describeParts } from '../../core/contract-parts';
import { planParts } from '../../core/documents/parts';
import { emptyParts } from '../../core/documents/plan';
import { scopeMatcher } from '../../core/globs';
import { changesSinceApproval } from '../../core/item';
import type { Item } from '../../core/item';
import { t } from '../../core/language';
import { TDD_MODES } from '../../core/log/events';
import type { Contract, TddMode } from '../../core/log/events';
import { isTestFirst, scopeOf } from '../../core/log/state';
import { reworded } from '../../core/reworded';
import { describeScope } from '../../core/scope-words';
import { testFileMatcher } from '../../core/test-files';
import type { ApprovalSheet } from '../../core/views/approval';
import { describeProblem } from '../../core/wording/problems';
import type { Board } from '../../store/board';
import { BOARD_FOLDER } from '../../store/place';
import { listFiles } from '../../git/run';
import { sinceRead } from './since-read';

export async function projectFiles(board: Board): Promise<string[]> {
  return (await listFiles(board.workDir)).filter((file) => !file.startsWith(`${BOARD_FOLDER}/`));
}

/** The modes that the person may choose from. */
export function modesFor({ test }: Pick<Contract, 'test'>): TddMode[] {
  return test ? [...TDD_MODES] : ['none'];
}

export async function approvalSheet(board: Board, item: Item, listed?: readonly string[]): Promise<ApprovalSheet> {
  const { granted, planReport, runs } = item.history.state;
  const contract = draftContract(item, board.config);
  const scope = scopeOf(contract, granted);
  const files = listed ?? (await projectFiles(board));
  const planned = Boolean(item.plan.body.trim());
  const empty = planned ? emptyParts(item.plan) : [];
  const matched = files.filter(scopeMatcher(scope));
  const reachesTests = !item.plan.scope || [...matched, ...contract.scope].some(testFileMatcher(contract));
  const warningsWith = (tdd: TddMode): string[] =>
    [
      item.unreadableDocument && describeProblem(reworded(item.unreadableDocument)),
      !item.plan.scope && planned && t('The plan names no scope, so the agent may change any file.'),
      !item.plan.scope && !planned && t('There is no plan, so the agent may change any file.'),
      empty.length > 0 && t('These parts of the plan are empty: {0}.', describeParts(empty)),
      isTestFirst({ tdd }) &&
        !reachesTests &&
        t('No test file is in the scope, and the worker must write a test first.'),
      runs.length > 0 && t('A planner is still at work. Approving ends its run.'),
      !contract.test && t('The project has no test command, so the board will gather no evidence.'),
      contract.test && tdd === 'none' && t('With "No tests", no test has to pass.'),
      contract.knownFailures.length > 0 &&
        !contract.junit.length &&
        t('Known failures are told by name, which needs a JUnit file.'),
    ].flatMap((warning) => warning || []);
  return {
    contract,
    granted,
    plan: planParts(item.plan.body),
    scope: describeScope(scope, files),
    matchedFiles: matched.length,
    projectTest: contract.test === board.config.test ? undefined : board.config.test,
    unusualMode: contract.tdd !== defaultMode(item.file, item.plan, contract.test),
    changed: changesSinceApproval(item, board),
    since: sinceRead(board, item, contract),
    warnings: warningsWith(contract.tdd),
    modes: modesFor(contract).map((tdd) => ({ tdd, warnings: warningsWith(tdd) })),
    planSummary: planReport?.summary,
  };
}
