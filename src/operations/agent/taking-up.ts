// A host gives a chat a new id when it is forked, cleared or resumed, and tells nobody of the old one. So any chat may
// ask for a run, and gets it only once the chat that has it has fallen silent.
import { spelledAsId } from '../../core/ids';
import { Refusal } from '../../core/refusal';
import type { Board } from '../../store/board';
import { callsOf } from '../../store/baselines';
import { chatOfRun, owners, pendingClaims } from '../../store/chats';
import { lastSeenMs, type Lease, liveLease, saveLease } from '../../store/leases';
import { saveChange } from '../../runs/change/saving';
import { jobOf } from '../../runs/jobs/records';
import { type Call, pauseCall } from '../tool';
import { changeBoard } from '../../runs/transaction';
import { documentMarks } from '../../runs/documents';
import { type LiveRun, requireRun } from '../../runs/live-run';

const SILENCE_MS = 30_000;
/** A host tells no hook of a command that the person interrupts. */
const COMMAND_MS = 5 * 60_000;
const POLL_MS = 200;

function isAskersOwn({ board, worker }: Call, lease: Lease): boolean {
  const owner = chatOfRun(board, lease.run);
  return owner ? pendingClaims.read(board, owner)?.run === lease.run : worker !== undefined && lease.worker === worker;
}

/** A run whose command has not ended is at work, though the hook hears nothing from it. */
function isBusy(board: Board, { run, item }: Lease): boolean {
  const calls = callsOf(board, chatOfRun(board, run) ?? '');
  return jobOf(board, item)?.run === run || calls.some(({ at, lingers }) => !lingers && Date.now() - at < COMMAND_MS);
}

async function awaitSilence(call: Call, lease: Lease): Promise<void> {
  const { board } = call;
  const { run } = lease;
  const seen = lastSeenMs(board, run);
  while (!isBusy(board, lease) && lastSeenMs(board, run) === seen) {
    if (Date.now() - seen >= SILENCE_MS) return;
    await pauseCall(call, POLL_MS);
  }
  throw new Refusal({ kind: 'anotherChatsRun', run });
}

export async function takeUpRun(call: Call, typed: string): Promise<LiveRun> {
  const { board } = call;
  const run = spelledAsId(typed);
  const held = liveLease(board, run);
  if (held?.worker && held.worker !== call.worker) throw new Refusal({ kind: 'workersRun', run });
  if (held && !isAskersOwn(call, held)) await awaitSilence(call, held);
  // What the chat before has edited can be told only while the run is still that chat's.
  if (held?.contract) await saveChange(board, held);
  return changeBoard(board, () => {
    const { lease: before, item } = requireRun(board, run);
    const lease = { ...before, takenUpAt: new Date().toISOString(), read: documentMarks(board, item) };
    // The hook gives it to the chat that takes it up.
    owners.remove(board, run);
    saveLease(board, lease);
    return { lease, item };
  });
}
