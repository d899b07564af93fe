// Why an item's change cannot be moved, edited or undone.
import { calloutOf } from '../findings/findings';
import type { Finding } from '../findings/findings';
import { listOf } from '../text';
import type { Wording } from './words';

export const CHANGES = {
  stillChanging: ({ item }: { item: string }) => ({
    code: 'busy',
    message: `A run is still changing ${item}.`,
    next: 'Wait for it to end, or stop it.',
  }),
  nothingToLand: ({ item }: { item: string }) => ({
    code: 'no-change',
    message: `${item} has no change that is still to land.`,
    next: 'Look at the card again.',
  }),
  filesInUse: ({ item }: { item: string }) => ({
    code: 'busy',
    message: `A run is changing those files, for ${item}.`,
    next: 'Wait for it to end, or stop it.',
  }),
  linesEditedSince: ({ paths }: { paths: readonly string[] }) => ({
    code: 'edited-since',
    message: `${listOf(paths)} stayed: the item's own lines there were edited, staged or committed since.`,
    next: 'Unstage them, undo them by hand, or leave them.',
  }),
  takeInClash: ({ paths }: { paths: readonly string[] }) => ({
    code: 'merge-conflict',
    message: `Your edits of ${listOf(paths)} clash with the item's own lines there.`,
    next: 'Undo your edits of those lines, or send the item back with a note.',
  }),
  nothingToTakeIn: ({ paths }: { paths: readonly string[] }) => ({
    code: 'no-change',
    message: `${listOf(paths)} has no uncommitted change that can be saved.`,
    next: 'Look at the card again.',
  }),
  notInCheckout: ({ item, paths }: { item: string; paths: readonly string[] }) => ({
    code: 'no-change',
    message: `The change of ${item} to ${listOf(paths)} is not in your checkout.`,
    next: 'Send the item back with a note instead.',
  }),
  strayEditedSince: ({ paths }: { paths: readonly string[] }) => ({
    code: 'edited-since',
    message: `${listOf(paths)} changed again since, so nothing was reverted.`,
    next: 'Open the diff and undo it by hand, then accept what is left.',
  }),
  putInBlocked: ({ item, paths }: { item: string; paths: readonly string[] }) => ({
    code: 'paused',
    message: `The change of ${item} cannot be put in, because uncommitted work in ${listOf(paths)} is in its way. Nothing of it was moved.`,
    next: 'Commit or stash that work first, or go on in a tree of its own: claim it with `apart`.',
  }),
  filesUnsaved: ({ findings }: { findings: readonly Finding[] }) => ({
    code: 'unsaved',
    message: findings.map((finding) => calloutOf(finding).text).join(' '),
    next: 'Those files are not part of the change. Mend the cause, or have git ignore them.',
  }),
} satisfies Wording;
