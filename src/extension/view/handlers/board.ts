import * as vscode from 'vscode';
import { isRanked } from '../../../core/card';
import { removeFreeTrees } from '../../../operations/person/change';
import { chooseReport } from '../../../operations/person/choose-report';
import { giveAgain } from '../../../operations/person/give-again';
import { move, settle } from '../../../operations/person/move';
import { settleProposal } from '../../../operations/person/proposals';
import { settleRemovedHistory, settleStray } from '../../../operations/person/recover';
import { reorder, undoReorder } from '../../../operations/person/reorder';
import { pauseQueue, requeue, stopRun } from '../../../operations/person/runs';
import { letGoOfClaim } from '../../../operations/person/sharing';
import { dismissSummary, endWorker, stopDispatcher } from '../../../operations/editor-support';
import { nameWhatWasBuiltOn } from '../../changes';
import { settleAllProposals } from '../../commands/proposals';
import { askToTakeOver } from '../../commands/share';
import { openStrayDiff } from '../../diffs';
import { plural, t } from '../../language';
import { withStatusBarProgress } from '../../messages';
import { showWorkerOutput } from '../../queue/worker-output';
import type { BOARD } from '../../../core/requests/board';
import { keepForUndo } from '../undo';
import type { Handlers } from './handlers';

export const BOARD_HANDLERS: Handlers<typeof BOARD> = {
  async move(live, request) {
    const title = plural(request.cards.length, 'Moving {0} card', 'Moving {0} cards');
    const moves = await withStatusBarProgress(title, () =>
      live.decide((board, person) => move(board, person, request)),
    );
    keepForUndo(live, moves, request.to);
    if (request.to === 'dropped')
      nameWhatWasBuiltOn(
        live,
        request.cards.map(({ id }) => id),
      );
  },
  undo: async (live, { step }) => live.refresh(await live.undo.undo(step)),
  settle: (live, request) => live.decide((board, person) => settle(board, person, request, request.keep)),
  chooseReport: (live, request) => live.decide((board, person) => chooseReport(board, person, request, request.run)),
  stop: (live, { id, run }) => live.decide((board, person) => stopRun(board, person, id, run)),
  requeue: (live, request) => live.decide((board, person) => requeue(board, person, request)),
  giveAgain: (live, request) => live.decide((board, person) => giveAgain(board, person, request)),
  async proposal(live, request) {
    const to = live.catalog.card(request.id)?.proposal;
    const moves = await live.decide((board, person) => settleProposal(board, person, request, request.confirm));
    if (to) keepForUndo(live, moves, to);
  },
  allProposals: (live, { confirm }) => settleAllProposals(live, confirm),
  removedHistory: (live, { id, restore }) => settleRemovedHistory(live.writable(), id, restore),
  stray: (live, { stray, choice }) => settleStray(live.writable(), stray, choice),
  takeOverClaim: askToTakeOver,
  letGoOfClaim: (live, { id }) => letGoOfClaim(live.writable(), id),
  trustKey: (live, { key }) => live.identity.trust(live.writable(), key).then(() => live.refresh('everything')),
  async rank(live, { id, before }) {
    const status = live.catalog.card(id)?.status;
    if (!status || !isRanked(status)) return;
    const done = await reorder(live.writable(), live.lanes.of(status), id, before);
    live.undo.keep({ label: t('Reordered {0}.', id), items: [id], takeBack: () => undoReorder(live.writable(), done) });
  },
  removeFreeTrees: (live) => removeFreeTrees(live.writable()),
  pauseQueue: (live, { paused }) => pauseQueue(live.writable(), paused),
  stopQueue: (live, { dispatcher }) => stopDispatcher(live.writable(), dispatcher),
  endWorker: (live, { mark }) => endWorker(live.writable(), mark),
  dismissSummary: (live) => dismissSummary(live.writable()),
  openStrayDiff: (live, { stray, path }) => openStrayDiff(live, stray, path),
  workerOutput: (live, { log }) => showWorkerOutput(live.place, log),
  command: (_live, { command }) => void vscode.commands.executeCommand(`gateboard.${command}`),
};
