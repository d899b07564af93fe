import { draftContract } from '../../core/contract';
import { emptyParts } from '../../core/documents/plan';
import { testFileMatcher } from '../../core/evidence';
import { scopeMatcher } from '../../core/globs';
import { changesSinceApproval } from '../../core/item';
import type { Item } from '../../core/item';
import { TDD_MODES } from '../../core/log/events';
import type { TddMode } from '../../core/log/events';
import { isTestFirst, scopeOf } from '../../core/log/state';
import { listOf } from '../../core/text';
import type { ApprovalSheet } from '../../core/views/approval';
import { describeProblem } from '../../core/wording/problems';
import type { Board } from '../../store/board';
import { BOARD_FOLDER } from '../../store/place';
import { listFiles } from '../../git/run';

export async function approvalSheet(board: Board, item: Item): Promise<ApprovalSheet> {
  const { granted, planReport, runs } = item.history.state;
  const contract = draftContract(item, board.config);
  const inScope = scopeMatcher(scopeOf(contract, granted));
  const files = (await listFiles(board.workDir)).filter((file) => !file.startsWith(`${BOARD_FOLDER}/`));
  const planned = Boolean(item.plan.body.trim());
  const empty = planned ? emptyParts(item.plan) : [];
  const matched = files.filter(inScope);
  const reachesTests = !item.plan.scope || [...matched, ...contract.scope].some(testFileMatcher(contract));
  const warningsWith = (tdd: TddMode): string[] =>
    [
      item.unreadableDocument && describeProblem(item.unreadableDocument),
      !item.plan.scope &&
        `${planned ? 'The plan names no scope' : 'There is no plan'}, so the agent may change any file.`,
      empty.length > 0 && `These parts of the plan are empty: ${listOf(empty)}.`,
      isTestFirst({ tdd }) && !reachesTests && 'No test file is in the scope, and the worker must write a test first.',
      runs.length > 0 && 'A planner is still at work. Approving ends its run.',
      !contract.test && 'The project has no test command, so the board will gather no evidence.',
      contract.test && tdd === 'none' && 'With tdd "none", no test has to pass.',
      contract.knownFailures.length > 0 &&
        !contract.junit.length &&
        'Known failures are told by name, which needs a JUnit file.',
    ].flatMap((warning) => warning || []);
  const modes = TDD_MODES.filter((tdd) => contract.test || tdd === 'none');
  return {
    contract,
    granted,
    matchedFiles: matched.length,
    projectTest: contract.test === board.config.test ? undefined : board.config.test,
    changed: changesSinceApproval(item, board),
    warnings: warningsWith(contract.tdd),
    modes: modes.map((tdd) => ({ tdd, warnings: warningsWith(tdd) })),
    planSummary: planReport?.summary,
  };
}
