// A host gives a chat a new id when it is forked, cleared or resumed, and tells nobody of the old one. So any chat may
// ask for a run, and gets it only once the chat that has it has fallen silent.
import { spelledAsId } from '../../core/ids';
import { Refusal } from '../../core/refusal';
import type { Board } from '../../store/board';
import { chatOfRun, commandStartedAt, pendingClaim, unbindRun } from '../../store/chats';
import { lastSeenMs, type Lease, liveLease, saveLease } from '../../store/leases';
import { runningJob } from '../testing/job';
import { type Call, pauseCall } from '../tool';
import { changeBoard } from '../transaction';
import { documentMarks } from './documents';
import { type LiveRun, requireRun } from './live-run';

const SILENCE_MS = 30_000;
/** A host tells no hook of a command that the person interrupts. */
const COMMAND_MS = 5 * 60_000;
const POLL_MS = 200;

function isAskersOwn({ board, worker }: Call, lease: Lease): boolean {
  const owner = chatOfRun(board, lease.run);
  return owner ? pendingClaim(board, owner)?.run === lease.run : worker !== undefined && lease.worker === worker;
}

function isBusy(board: Board, run: string): boolean {
  return runningJob(board)?.run === run || Date.now() - (commandStartedAt(board, run) ?? 0) < COMMAND_MS;
}

async function awaitSilence(call: Call, run: string): Promise<void> {
  const { board } = call;
  const seen = lastSeenMs(board, run);
  while (!isBusy(board, run) && lastSeenMs(board, run) === seen) {
    if (Date.now() - seen >= SILENCE_MS) return;
    await pauseCall(call, POLL_MS);
  }
  const next = 'Leave it to that chat. If it was this one, call again when its tests or its last command have ended.';
  throw new Refusal('claimed', `Another chat is still at work on ${run}.`, next);
}

export async function takeUpRun(call: Call, typed: string): Promise<LiveRun> {
  const { board } = call;
  const run = spelledAsId(typed);
  const held = liveLease(board, run);
  if (held?.worker && held.worker !== call.worker)
    throw new Refusal('claimed', `${run} belongs to a worker of \`gateboard run\`.`, 'Leave it to that worker.');
  if (held && !isAskersOwn(call, held)) await awaitSilence(call, run);
  return changeBoard(board, () => {
    const { lease: before, item } = requireRun(board, run);
    const lease = { ...before, takenUpAt: new Date().toISOString(), read: documentMarks(board, item) };
    unbindRun(board, run);
    saveLease(board, lease);
    return { lease, item };
  });
}
