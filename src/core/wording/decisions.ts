// Why a move or another decision of the person is refused.
import { agentOr, t } from '../language';
import type { Contract } from '../log/events';
import { whyNotMove } from '../states';
import type { Gesture, Status } from '../states';
import { statusName } from './status';
import type { Wording } from './words';

function moveFlaw(from: Status, to: Status, gesture: Gesture): string {
  return (
    whyNotMove(from, to, gesture) ?? t('A card cannot go from {0} to {1} this way.', statusName(from), statusName(to))
  );
}

export const DECISIONS = {
  illegalMove: ({ from, to, gesture }: { from: Status; to: Status; gesture: Gesture }) => ({
    code: 'illegal-move',
    message: moveFlaw(from, to, gesture),
    next: t("The card's menu lists its moves."),
  }),
  decisionsDisagree: () => ({
    code: 'conflict',
    message: t('Two decisions about this item disagree.'),
    next: agentOr('The person chooses one of them under Needs you.', t('Choose one of them under Needs you.')),
  }),
  notInConflict: () => ({
    code: 'no-conflict',
    message: t('That decision is not in conflict.'),
    next: t('Look at the card again.'),
  }),
  reportsDisagree: () => ({
    code: 'conflict',
    message: t('This item was implemented more than once, and no report has been chosen.'),
    next: agentOr('The person chooses one of them under Needs you.', t('Choose one of them under Needs you.')),
  }),
  notARival: () => ({
    code: 'no-conflict',
    message: t('That report is not in conflict.'),
    next: t('Look at the card again.'),
  }),
  notStopped: () => ({
    code: 'wrong-status',
    message: t('This item is not stopped.'),
    next: t('Look at the card again.'),
  }),
  tooLateToUndo: () => ({
    code: 'too-late',
    message: t('The item has moved on since.'),
    next: t("Use the card's menu instead."),
  }),
  noTestCommand: ({ tdd }: { tdd: Contract['tdd'] }) => ({
    code: 'no-test-command',
    message: t('The mode "{0}" needs a test command, and the project has none.', tdd),
    next: t('Set "test" in .gateboard/config.yml, or choose "No tests" on the approval sheet.'),
  }),
  emptyNote: () => ({
    code: 'no-note',
    message: t('The note is empty.'),
    next: t('Say what the planner should change.'),
  }),
  changedSinceSeen: ({ item }: { item: string }) => ({
    code: 'changed',
    message: t('{0} has changed since you looked at it.', item),
    next: t('Look at it again, then decide.'),
  }),
  unreported: ({ item, held }: { item: string; held: boolean }) => ({
    code: 'unreported',
    message: held ? t('{0} has an open question.', item) : t('{0} has no report.', item),
    next: t('If it is done all the same, move it to Done and choose "Confirm done anyway".'),
  }),
  notInProgress: ({ item, status }: { item: string; status: Status }) => ({
    code: 'illegal-move',
    message: agentOr(`${item} is ${status}.`, t('{0} is in {1}.', item, statusName(status))),
    next: t('Use "Mark done" on the card\'s menu.'),
  }),
  dependsOnItself: () => ({
    code: 'cycle',
    message: t('An item cannot depend on itself.'),
    next: t('Name another item.'),
  }),
  needsApproval: () => ({
    code: 'needs-approval',
    message: t('Planning an item approves its contract.'),
    next: t('Open its approval sheet.'),
  }),
  noReason: () => ({
    code: 'no-reason',
    message: t('This move needs a reason.'),
    next: t('Say why in a few words.'),
  }),
  oneReviewAtATime: () => ({
    code: 'illegal-move',
    message: t('Each change is reviewed before it lands.'),
    next: t('Confirm one card at a time.'),
  }),
  needsReview: () => ({
    code: 'unreported',
    message: t('Confirming it done lands its change.'),
    next: t('Open its review.'),
  }),
  illegalProposal: ({ from, to }: { from: Status; to: Status }) => ({
    code: 'illegal-move',
    message: moveFlaw(from, to, 'menu'),
    next: t('Revert the proposal.'),
  }),
} satisfies Wording;
