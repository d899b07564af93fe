// The findings of a review that are not the proof's: how the change was made and tested, and what lies around it.
import { type FileChange, pathsOf } from '../../core/changes';
import { isTestConfiguration } from '../../core/test-files';
import { type Finding, unsavedFindings } from '../../core/findings/findings';
import { changesSinceApproval, type Item } from '../../core/item';
import type { Contract } from '../../core/log/events';
import type { Proof } from '../../core/proof-record';
import type { WhyBeside } from '../../core/views/review';
import type { Evidence } from '../../proof/evidence';
import type { TestChanges } from '../../proof/test-changes';
import { readWork, type Work } from '../../runs/change/work';
import { namesBeneath, shiftedBeneath } from '../../runs/stack/beneath';
import type { Board } from '../../store/board';
import { findItem, loadItem } from '../../store/item';
import { branchFindings } from './branch';
import type { BesideFile } from './change';

/** What the review has gathered already. */
interface Gathered {
  contract?: Contract;
  changes: readonly FileChange[];
  green?: Evidence;
  /** The run at red, where tests are inline and could not be run on the old source. */
  inlineRed?: Evidence;
  tests?: TestChanges;
  proof?: Proof;
  beside: readonly BesideFile[];
  /** The change is still to be decided on. */
  isOpen: boolean;
}

/** A test that was only renamed since red is no loss, where the others that failed then pass. */
function goneSinceRed({ fate }: TestChanges, proof: Proof | undefined): string[] {
  const { gone = [], passed = [] } = fate ?? {};
  return passed.length && (proof?.onOld?.count ?? 0) >= passed.length + gone.length ? [] : gone;
}

export async function circumstancesOf(board: Board, item: Item, work: Work, gathered: Gathered): Promise<Finding[]> {
  const { contract, changes, green, inlineRed, tests, proof, beside, isOpen } = gathered;
  const { report, status } = item.history.state;
  const besideFor = (...whys: WhyBeside[]): string[] => pathsOf(beside.filter(({ why }) => whys.includes(why)));
  const below = work.landed
    ? []
    : work.builtOn.filter((other) => !readWork(board, other).landed && !namesBeneath(work).includes(other));
  const shifted = report && !work.landed ? shiftedBeneath(board, work) : [];
  const dependencies = status === 'in-progress' ? (contract?.dependsOn ?? []) : [];
  const dropped = below.filter((other) => loadItem(board, other)?.history.state.status === 'dropped');
  const findings: (Finding | false | undefined)[] = [
    ...(await branchFindings(board, item, work)),
    report && changes.length > 0 && !proof && isOpen && { kind: work.report?.fetched ? 'fetched' : 'no-proof' },
    { kind: 'tests-deleted', names: tests?.lostTestsIn ?? [] },
    { kind: 'tests-skipped', names: tests?.newSkipsIn ?? [] },
    { kind: 'red-gone', names: tests && !work.skippedRed ? goneSinceRed(tests, proof) : [] },
    { kind: 'red-test-skipped', names: tests?.fate?.skipped ?? [] },
    { kind: 'configuration-beside', names: besideFor('outside', 'unsure').filter(isTestConfiguration) },
    { kind: 'outside', names: besideFor('outside') },
    { kind: 'unsure', names: besideFor('unsure') },
    { kind: 'mixed', names: work.mixed },
    { kind: 'edited', names: besideFor('edited', 'tried') },
    ...unsavedFindings(work.unsaved),
    { kind: 'built-on-dropped', names: dropped },
    { kind: 'unmerged', names: work.unmerged?.filter((path) => work.paths.includes(path)) ?? [] },
    { kind: 'not-rebuilt', names: shifted },
    {
      kind: 'dependency-dropped',
      names: dependencies.filter((name) => findItem(board, name)?.history.state.status === 'dropped'),
    },
    { kind: 'since-approval', names: status === 'in-progress' ? changesSinceApproval(item, board) : [] },
    { kind: 'result-files', names: green?.resultProblems ?? [] },
    { kind: 'built-on', names: below.filter((other) => !dropped.includes(other)) },
    work.unguarded && !work.landed && { kind: 'unguarded' },
    report && !changes.length && { kind: 'empty' },
    work.skippedRed !== undefined && { kind: 'skip-red', reason: work.skippedRed },
    contract?.tdd === 'none' && { kind: 'no-tests' },
    inlineRed && { kind: 'inline' },
    green && !green.named && { kind: 'no-junit' },
    { kind: 'failing-at-base', names: work.failingAtBase ?? [] },
    { kind: 'litter', names: besideFor('litter') },
    green && green.command !== board.config.test && { kind: 'other-command', command: green.command },
  ];
  return findings.flatMap((finding) => (finding && !('names' in finding && !finding.names.length) ? finding : []));
}
