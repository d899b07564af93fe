// Why an item's change cannot be moved, edited or undone.
import { calloutOf } from '../findings/findings';
import type { Finding } from '../findings/findings';
import { agentOr, sentences, t } from '../language';
import { listOf } from '../text';
import type { Wording } from './words';

export const CHANGES = {
  stillChanging: ({ item }: { item: string }) => ({
    code: 'busy',
    message: t('A run is still changing {0}.', item),
    next: t('Wait for it to end, or stop it.'),
  }),
  nothingToLand: ({ item }: { item: string }) => ({
    code: 'no-change',
    message: t('{0} has no change that is still to land.', item),
    next: t('Look at the card again.'),
  }),
  filesInUse: ({ item }: { item: string }) => ({
    code: 'busy',
    message: t('A run is changing those files, for {0}.', item),
    next: t('Wait for it to end, or stop it.'),
  }),
  linesEditedSince: ({ paths }: { paths: readonly string[] }) => ({
    code: 'edited-since',
    message: t("{0} stayed: the item's own lines there were edited, staged or committed since.", listOf(paths)),
    next: t('Unstage them, undo them by hand, or leave them.'),
  }),
  takeInClash: ({ paths }: { paths: readonly string[] }) => ({
    code: 'merge-conflict',
    message: t("Your edits of {0} clash with the item's own lines there.", listOf(paths)),
    next: t('Undo your edits of those lines, or send the item back with a note.'),
  }),
  nothingToTakeIn: ({ paths }: { paths: readonly string[] }) => ({
    code: 'no-change',
    message: t('{0} has no uncommitted change that can be saved.', listOf(paths)),
    next: t('Look at the card again.'),
  }),
  notInCheckout: ({ item, paths }: { item: string; paths: readonly string[] }) => ({
    code: 'no-change',
    message: t('The change of {0} to {1} is not in your checkout.', item, listOf(paths)),
    next: t('Send the item back with a note instead.'),
  }),
  strayEditedSince: ({ paths }: { paths: readonly string[] }) => ({
    code: 'edited-since',
    message: t('{0} changed again since, so nothing was reverted.', listOf(paths)),
    next: t('Open the diff and undo it by hand, then accept what is left.'),
  }),
  putInBlocked: ({ item, paths }: { item: string; paths: readonly string[] }) => ({
    code: 'paused',
    message: t(
      'The change of {0} cannot be put in, because uncommitted work in {1} is in its way. Nothing of it was moved.',
      item,
      listOf(paths),
    ),
    next: agentOr(
      'Commit or stash that work first, or go on in a tree of its own: claim it with `apart`.',
      t('Commit or stash that work first.'),
    ),
  }),
  filesUnsaved: ({ findings }: { findings: readonly Finding[] }) => ({
    code: 'unsaved',
    message: sentences(...findings.map((finding) => calloutOf(finding).text)),
    next: t('Those files are not part of the change. Mend the cause, or have git ignore them.'),
  }),
} satisfies Wording;
