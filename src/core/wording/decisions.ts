// Why a move or another decision of the person is refused.
import type { Contract } from '../log/events';
import { whyNotMove } from '../states';
import type { Gesture, Status } from '../states';
import type { Wording } from './words';

function moveFlaw(from: Status, to: Status, gesture: Gesture): string {
  return whyNotMove(from, to, gesture) ?? `A card cannot go from ${from} to ${to} this way.`;
}

export const DECISIONS = {
  illegalMove: ({ from, to, gesture }: { from: Status; to: Status; gesture: Gesture }) => ({
    code: 'illegal-move',
    message: moveFlaw(from, to, gesture),
    next: "The card's menu lists its moves.",
  }),
  decisionsDisagree: () => ({
    code: 'conflict',
    message: 'Two decisions about this item disagree.',
    next: 'The person chooses one of them under Needs you.',
  }),
  notInConflict: () => ({
    code: 'no-conflict',
    message: 'That decision is not in conflict.',
    next: 'Look at the card again.',
  }),
  notStopped: () => ({
    code: 'wrong-status',
    message: 'This item is not stopped.',
    next: 'Look at the card again.',
  }),
  tooLateToUndo: () => ({
    code: 'too-late',
    message: 'The item has moved on since.',
    next: "Use the card's menu instead.",
  }),
  noTestCommand: ({ tdd }: { tdd: Contract['tdd'] }) => ({
    code: 'no-test-command',
    message: `The mode "${tdd}" needs a test command, and the project has none.`,
    next: 'Set "test" in .gateboard/config.yml, or choose "No tests" on the approval sheet.',
  }),
  emptyNote: () => ({
    code: 'no-note',
    message: 'The note is empty.',
    next: 'Say what the planner should change.',
  }),
  changedSinceSeen: ({ item }: { item: string }) => ({
    code: 'changed',
    message: `${item} has changed since you looked at it.`,
    next: 'Look at it again, then decide.',
  }),
  unreported: ({ item, held }: { item: string; held: boolean }) => ({
    code: 'unreported',
    message: held ? `${item} has an open question.` : `${item} has no report.`,
    next: 'If it is done all the same, move it to Done and choose "Confirm done anyway".',
  }),
  notInProgress: ({ item, status }: { item: string; status: Status }) => ({
    code: 'illegal-move',
    message: `${item} is ${status}.`,
    next: 'Use "Mark done" on the card\'s menu.',
  }),
  dependsOnItself: () => ({
    code: 'cycle',
    message: 'An item cannot depend on itself.',
    next: 'Name another item.',
  }),
  needsApproval: () => ({
    code: 'needs-approval',
    message: 'Planning an item approves its contract.',
    next: 'Open its approval sheet.',
  }),
  noReason: () => ({
    code: 'no-reason',
    message: 'This move needs a reason.',
    next: 'Say why in a few words.',
  }),
  oneReviewAtATime: () => ({
    code: 'illegal-move',
    message: 'Each change is reviewed before it lands.',
    next: 'Confirm one card at a time.',
  }),
  needsReview: () => ({
    code: 'unreported',
    message: 'Confirming it done lands its change.',
    next: 'Open its review.',
  }),
  illegalProposal: ({ from, to }: { from: Status; to: Status }) => ({
    code: 'illegal-move',
    message: moveFlaw(from, to, 'menu'),
    next: 'Revert the proposal.',
  }),
} satisfies Wording;
