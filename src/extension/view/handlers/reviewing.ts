import { deleteComments } from '../../../operations/person/comments';
import { leaveOut, takeIn } from '../../../operations/person/take-in';
import { proveAgain } from '../../../operations/person/prove';
import { cancelTests, retest } from '../../../operations/person/runs';
import { sendBack } from '../../../operations/person/send-back';
import { changeWithDialog, openTry } from '../../changes';
import { openChanges, openComment, openReviewedFile } from '../../diffs';
import { plural, t } from '../../language';
import { confirm } from '../../messages';
import type { REVIEWING } from '../../../core/requests/reviewing';
import { requireItem } from '../../../store/item';
import { unsentOf } from '../../../store/unsent';
import { copyForPull, remindToPush } from '../../pull';
import { keepForUndo } from '../undo';
import type { Handlers } from './handlers';

export const REVIEWING_HANDLERS: Handlers<typeof REVIEWING> = {
  change: (live, { id, action }) => changeWithDialog(live, id, action),
  takeIn: (live, { id, paths }) => takeIn(live.writable(), id, paths),
  leaveOut: (live, { id, paths }) => leaveOut(live.writable(), id, paths),
  tryIt: (live, { id, window }) => openTry(live, id, window),
  retest: (live, { id }) => retest(live.writable(), id),
  prove: (live, { id }) => proveAgain(live.writable(), __dirname, id),
  copyForPull: (live, { id, what }) => copyForPull(live, id, what),
  cancelTests: (live, { id }) => cancelTests(live.writable(), id),
  openDiff: (live, { id, path, of, line }) => openReviewedFile(live, id, of, path, line),
  openChanges: (live, { id, of, from }) => openChanges(live, id, of, from),
  openComment: (live, { id, comment }) => openComment(live, id, comment),
  unsentComments(live, { ids }) {
    const board = live.board();
    return ids.map((id) => ({ id, comments: unsentOf(board, requireItem(board, id)) }));
  },
  async deleteComments(live, { id, comments }) {
    const question = plural(
      comments.length,
      'Discard {0} unsent comment on {1}?',
      'Discard {0} unsent comments on {1}?',
      id,
    );
    if (await confirm(question, t('This cannot be undone.'), t('Discard')))
      deleteComments(live.writable(), id, comments);
  },
  async sendBack(live, request) {
    keepForUndo(live, await live.decide((board, person) => sendBack(board, person, request)), 'planned');
    for (const { id } of request.cards) await remindToPush(live, id);
  },
};
