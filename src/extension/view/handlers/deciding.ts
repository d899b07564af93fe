import { approve, revise } from '../../../operations/person/approve';
import { commitItem, confirmDone, confirmWithoutCommit, putOnBranch } from '../../../operations/person/done';
import { answerHold, cancelHold, saveDraft } from '../../../operations/person/holds';
import { workedApart } from '../../../operations/views/change';
import { resolveId } from '../../../store/item-ids';
import { offerToCarryOn, startWorker } from '../../chat';
import { showRefusal } from '../../messages';
import { requeueIfStopped } from '../../stopped';
import type { DECIDING } from '../../../core/requests/deciding';
import { keepForUndo } from '../undo';
import type { Handlers } from './handlers';

export const DECIDING_HANDLERS: Handlers<typeof DECIDING> = {
  done: (live, request) =>
    live.decide(async (board, person) => {
      if (request.commit) await confirmDone(board, person, request);
      keepForUndo(live, request.commit ? [] : await confirmWithoutCommit(board, person, request), 'done');
    }),
  async approve(live, request) {
    keepForUndo(live, await live.decide((board, person) => approve(board, person, request, request.tdd)), 'planned');
    if (request.start) void startWorker(request.id, 'implement').catch(showRefusal);
  },
  revise: (live, request) => live.decide((board, person) => revise(board, person, request, request.note)),
  async answer(live, request) {
    const hold = await live.decide((board, person) => answerHold(board, person, request));
    void offerToCarryOn(request.id, hold.for, workedApart(live.board(), request.id)).catch(showRefusal);
  },
  cancelHold: (live, request) => live.decide((board, person) => cancelHold(board, person, request)),
  saveDraft: (live, request) => saveDraft(live.writable(), request.id, request.hold, request),
  branch: (live, request) => putOnBranch(live.writable(), request.id, request),
  commit: (live, request) => commitItem(live.writable(), request.id, request),
  async chat(live, request) {
    await requeueIfStopped(live, request.id, request.for);
    await startWorker(resolveId(live.writable(), request.id), request.for, request.apart);
  },
};
