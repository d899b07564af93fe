// A request comes from a gesture in the webview, which no agent can make. Each operation judges it again.
import * as vscode from 'vscode';
import { isRanked } from '../../core/card';
import type { Request } from '../../core/protocol';
import { count } from '../../core/text';
import { approve, revise } from '../../operations/person/approve';
import { removeFreeTrees } from '../../operations/person/change';
import { leaveOut, takeIn } from '../../operations/person/take-in';
import { commitItem, confirmDone, confirmWithoutCommit, putOnBranch } from '../../operations/person/done';
import type { Undoable } from '../../operations/person/decide';
import { editItem, rankItem } from '../../operations/person/edit';
import { answerHold, cancelHold, saveDraft } from '../../operations/person/holds';
import { move, settle, undo } from '../../operations/person/move';
import { proveAgain } from '../../operations/person/prove';
import { settleProposal } from '../../operations/person/proposals';
import { settleRemovedHistory, settleStray } from '../../operations/person/recover';
import { cancelTests, pauseQueue, requeue, retest, stopRun } from '../../operations/person/runs';
import { workedApart } from '../../operations/views/change';
import { reviewedFile } from '../../operations/views/review';
import { dismissSummary, endWorker, stopDispatcher } from '../../operations/editor-support';
import { requireItem } from '../../store/item';
import { resolveId } from '../../store/item-ids';
import { readStrays } from '../../store/strays';
import { changeWithDialog, nameWhatWasBuiltOn, openTry } from '../changes';
import { offerToCarryOn, startWorker } from '../chat';
import { settleAllProposals } from '../commands/proposals';
import { openDiff } from '../diffs';
import type { LiveBoard } from '../live-board';
import { showRefusal } from '../messages';
import { showWorkerOutput } from '../queue/worker-output';
import { requeueIfStopped } from '../stopped';
import { openItemFile, openLink } from './links';

type Action = Exclude<Request, { type: 'ready' | 'watch' | 'select' | 'locate' | 'flow' }>;
type Handlers = { [Type in Action['type']]: (live: LiveBoard, request: Extract<Action, { type: Type }>) => unknown };

function keepForUndo(live: LiveBoard, moves: Undoable[], to: string): void {
  const what = moves.length === 1 ? moves[0]?.id : count(moves.length, 'item');
  live.undo = moves.length ? { label: `Moved ${what} to ${to}`, moves } : undefined;
}

const HANDLERS: Handlers = {
  async move(live, request) {
    keepForUndo(live, await live.decide((board, person) => move(board, person, request)), request.to);
    if (request.to === 'dropped')
      nameWhatWasBuiltOn(
        live,
        request.cards.map(({ id }) => id),
      );
  },
  done: (live, request) =>
    live.decide(async (board, person) => {
      if (request.commit) await confirmDone(board, person, request);
      keepForUndo(live, request.commit ? [] : await confirmWithoutCommit(board, person, request), 'done');
    }),
  async undo(live) {
    const moves = live.undo?.moves ?? [];
    live.undo = undefined;
    await live.decide((board, person) => undo(board, person, moves));
    await live.refresh(moves.map(({ id }) => id));
  },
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
  settle: (live, request) => live.decide((board, person) => settle(board, person, request, request.keep)),
  stop: (live, { id, run }) => live.decide((board, person) => stopRun(board, person, id, run)),
  requeue: (live, request) => live.decide((board, person) => requeue(board, person, request)),
  async proposal(live, request) {
    const to = live.catalog.card(request.id)?.proposal ?? '';
    keepForUndo(
      live,
      await live.decide((board, person) => settleProposal(board, person, request, request.confirm)),
      to,
    );
  },
  allProposals: (live, { confirm }) => settleAllProposals(live, confirm),
  removedHistory: (live, { id, restore }) => settleRemovedHistory(live.writable(), id, restore),
  stray: (live, { stray, choice }) => settleStray(live.writable(), stray, choice),
  trustKey: (live, { key }) => live.identity.trust(live.writable(), key).then(() => live.refresh('everything')),

  saveDraft: (live, request) => saveDraft(live.writable(), request.id, request.hold, request),
  edit: (live, request) => editItem(live.writable(), request),
  async rank(live, { id, before }) {
    const status = live.catalog.card(id)?.status;
    if (status && isRanked(status)) await rankItem(live.writable(), live.lanes.of(status), id, before);
  },
  change: (live, { id, action }) => changeWithDialog(live, id, action),
  takeIn: (live, { id, paths }) => takeIn(live.writable(), id, paths),
  leaveOut: (live, { id, paths }) => leaveOut(live.writable(), id, paths),
  branch: (live, request) => putOnBranch(live.writable(), request.id, request),
  tryIt: (live, { id, window }) => openTry(live, id, window),
  removeFreeTrees: (live) => removeFreeTrees(live.writable()),
  retest: (live, { id }) => retest(live.writable(), id),
  prove: (live, { id }) => proveAgain(live.writable(), __dirname, id),
  cancelTests: (live, { id }) => cancelTests(live.writable(), id),
  commit: (live, request) => commitItem(live.writable(), request.id, request),
  pauseQueue: (live, { paused }) => pauseQueue(live.writable(), paused),
  stopQueue: (live, { dispatcher }) => stopDispatcher(live.writable(), dispatcher),
  endWorker: (live, { mark }) => endWorker(live.writable(), mark),
  dismissSummary: (live) => dismissSummary(live.writable()),

  openFile: (live, { id, file, line }) => openItemFile(live, id, file, line),
  async openDiff(live, { id, path, of, line }) {
    const board = live.writable();
    await openDiff(live, await reviewedFile(board, requireItem(board, id), of, path), path, id, line);
  },
  openStrayDiff: (live, { stray, path }) =>
    openDiff(
      live,
      readStrays(live.writable())
        .find(({ id }) => id === stray)
        ?.changes.find((change) => change.path === path),
      path,
      'changed by a command',
    ),
  workerOutput: (live, { log }) => showWorkerOutput(live.place, log),
  openLink: (live, { id, href }) => openLink(live, id, href),
  async chat(live, request) {
    await requeueIfStopped(live, request.id, request.for);
    await startWorker(resolveId(live.writable(), request.id), request.for, request.apart);
  },
  command: (_live, { command }) => void vscode.commands.executeCommand(`gateboard.${command}`),
};

export async function perform(live: LiveBoard, request: Action): Promise<void> {
  const handler = HANDLERS[request.type] as (live: LiveBoard, request: Action) => unknown;
  try {
    await handler(live, request);
  } finally {
    const named = 'cards' in request ? request.cards : 'id' in request ? [request] : [];
    if (request.type !== 'saveDraft')
      await live.refresh(named.map(({ id }) => id).filter((id) => live.catalog.card(id)));
  }
}
