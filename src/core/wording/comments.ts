// Why a comment on a line, or a reply to one, is refused.
import { plural, t } from '../language';
import { count, formatBytes, listOf } from '../text';
import type { Wording } from './words';

export const COMMENTS = {
  // English: it answers a worker's report.
  unanswered: ({
    places,
    given,
    missing,
  }: {
    places: readonly string[];
    given: number;
    missing: readonly number[];
  }) => ({
    code: 'unanswered',
    message:
      given && given !== places.length
        ? `The person made ${count(places.length, 'comment')}, and you gave ${count(given, 'reply', 'replies')}.`
        : `No reply to the person's ${missing.length === 1 ? 'comment' : 'comments'} ${listOf(missing.map(String), 30)}.`,
    next: `Report again with replies: a list of ${count(places.length, 'text')}, each saying what you did about its comment or why not, in this order: ${listOf(
      places.map((place, at) => `${at + 1}. ${place}`),
      30,
    )}. At a terminal, give --replies once for each.`,
  }),
  unsentComments: ({ item, comments }: { item: string; comments: number }) => ({
    code: 'unsent-comments',
    message: plural(
      comments,
      'You have {0} comment on {1} that is not sent.',
      'You have {0} comments on {1} that are not sent.',
      item,
    ),
    next: t('Open its review, and send it back or discard the comments.'),
  }),
  otherCommentsSeen: ({ item }: { item: string }) => ({
    code: 'changed',
    message: t('The comments on {0} changed while you were looking.', item),
    next: t('Read them again, then send it back.'),
  }),
  commentsTooLong: ({ item, limit }: { item: string; limit: number }) => ({
    code: 'limit',
    message: t('Together, the comments on {0} are over the limit of {1}.', item, formatBytes(limit)),
    next: t('Shorten or delete some, then send it back.'),
  }),
  commentGone: () => ({
    code: 'not-found',
    message: t('That comment has been sent or deleted meanwhile.'),
    next: t('Write a new comment on its line.'),
  }),
  noChanges: ({ item }: { item: string }) => ({
    code: 'no-diff',
    message: t('This clone has no changed files of {0} to show.', item),
    next: t('Look at it in the clone that made it, or in git.'),
  }),
} satisfies Wording;
