import { approve, approveTogether, planAgain, revise } from '../../../operations/person/approve';
import { commitItem, confirmDone, confirmWithoutCommit } from '../../../operations/person/done';
import { putOnBranch } from '../../../operations/person/put-on-branch';
import { answerHold, cancelHold, saveDraft } from '../../../operations/person/holds';
import { confirmTogether } from '../../../operations/person/together';
import { workedApart } from '../../../operations/views/change';
import { approvalsOf, reviewsToConfirm } from '../../../operations/views/together';
import { resolveId } from '../../../store/item-ids';
import { offerToCarryOn, startWorker } from '../../chat';
import { forPerson } from '../../language';
import { showRefusal } from '../../messages';
import { remindToPush } from '../../pull';
import { requeueIfStopped } from '../../stopped';
import { hasNeed } from '../../../core/card';
import { explain } from '../../../core/refusal';
import type { Landing } from '../../../core/views/together';
import type { DECIDING } from '../../../core/requests/deciding';
import { keepForUndo } from '../undo';
import type { Handlers } from './handlers';

export const DECIDING_HANDLERS: Handlers<typeof DECIDING> = {
  done: (live, request) =>
    live.decide(async (board, person) => {
      if (request.commit) {
        await confirmDone(board, person, request);
        live.undo.moveOn();
      } else keepForUndo(live, await confirmWithoutCommit(board, person, request), 'done');
      await remindToPush(live, request.id);
    }),
  async approve(live, request) {
    keepForUndo(live, await live.decide((board, person) => approve(board, person, request, request.tdd)), 'planned');
  },
  listApprovals: (live, { ids }) => forPerson(() => approvalsOf(live.writable(), ids)),
  async approveTogether(live, { cards }) {
    keepForUndo(live, await live.decide((board, person) => approveTogether(board, person, cards)), 'planned');
  },
  listReviews(live, { ids }) {
    const waiting = live.lanes.of('needs-you').filter((card) => hasNeed(card, 'review'));
    const cards = ids?.flatMap((id) => live.catalog.card(id) ?? []) ?? waiting;
    return forPerson(() => reviewsToConfirm(live.writable(), cards));
  },
  async confirmTogether(live, { cards }): Promise<Landing[]> {
    const outcomes = await live.decide((board, person) => confirmTogether(board, person, cards));
    live.undo.moveOn();
    return outcomes.map(({ id, commit, error }) => (error ? { id, refusal: explain(error) } : { id, commit }));
  },
  revise: (live, request) => live.decide((board, person) => revise(board, person, request, request.note)),
  async planAgain(live, request) {
    await live.decide((board, person) => planAgain(board, person, request));
    void startWorker(request.id, 'plan').catch(showRefusal);
  },
  async answer(live, request) {
    const hold = await live.decide((board, person) => answerHold(board, person, request));
    void offerToCarryOn(request.id, hold.for, workedApart(live.board(), request.id)).catch(showRefusal);
  },
  cancelHold: (live, request) => live.decide((board, person) => cancelHold(board, person, request)),
  saveDraft: (live, request) => saveDraft(live.writable(), request.id, request.hold, request),
  branch: (live, request) => putOnBranch(live.writable(), request.id, request),
  commit: (live, request) => live.decide((board, person) => commitItem(board, person, request.id, request)),
  async chat(live, request) {
    const card = live.catalog.card(request.id);
    if (request.for === 'plan' && card && hasNeed(card, 'cancelled'))
      await live.decide((board, person) => planAgain(board, person, card));
    await requeueIfStopped(live, request.id, request.for);
    await startWorker(resolveId(live.writable(), request.id), request.for, request.apart);
  },
};
