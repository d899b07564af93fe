// The one end of every run, however it comes: by its agent, a dispatcher, a decision or a crash.
//
// A run loses its rights first, under the board's lock, and that cannot fail for any reason that lies in its change.
// The change is saved afterwards, under the other lock. Trouble there is noted on that item's card, and stops nothing.
import { unsavedFindings } from '../core/findings/findings';
import type { Item } from '../core/item';
import type { AgentStatement } from '../core/log/events';
import { Refusal } from '../core/refusal';
import type { Receipt } from '../core/views/queue';
import type { Board } from '../store/board';
import { loadItem } from '../store/item';
import { derive, recordAgentEvent } from '../store/item-writer';
import { forgetLease, type Lease, leasesIn, saveLease } from '../store/leases';
import { withChangesLock, withLock } from '../store/lock';
import { inWorktree, isPooled } from '../store/place';
import { addReceipt } from '../store/queue-state';
import { saveChange } from './change/saving';
import { noteTrouble, readWork, updateWork } from './change/work';
import { mendFolder, removeHalfWritten } from './leftovers';
import { hasClaim, hasStop } from './live-run';
import { updateSlot } from './pool/pool';
import { writeProgress } from './progress';

function outcomeIn(item: Item | undefined, run: string): Pick<Receipt, 'outcome' | 'summary'> {
  for (const event of item?.history.state.trail.toReversed() ?? []) {
    if (!('run' in event.data) || event.data.run !== run) continue;
    if (event.type === 'reported') return { outcome: 'reported', summary: event.data.summary };
    if (event.type === 'released') return { outcome: 'failed', summary: event.data.reason };
    if (event.type === 'held')
      return { outcome: 'blocked', summary: event.data.questions.map(({ prompt }) => prompt).join(' ') };
  }
  return { outcome: 'failed', summary: 'The run was ended on the board.' };
}

function isOpenIn(item: Item | undefined, run: string): item is Item {
  return Boolean(
    item &&
    !item.unreadable &&
    !item.history.state.conflict &&
    item.history.state.runs.some((open) => open.run === run),
  );
}

/** `last` is the agent's last word, which the log gets if it can still take it. Needs the board's lock. */
export async function endRun(board: Board, lease: Lease, last?: AgentStatement, agent = lease.agent): Promise<Receipt> {
  const { run, title } = lease;
  let item = loadItem(board, lease.item);
  if (last && isOpenIn(item, run)) item = await recordAgentEvent(board, item, agent, last);
  const ended =
    last?.type === 'released' ? ({ outcome: 'failed', summary: last.data.reason } as const) : outcomeIn(item, run);
  const stopped = lease.stopped || hasStop(item, run);
  saveLease(board, { ...lease, stopped, stage: lease.contract ? 'saving' : 'ended', outcome: ended.outcome });
  const planned = lease.for === 'plan' && hasClaim(item, run) && item;
  if (planned) derive(board, () => writeProgress(board, planned));
  return addReceipt(board, { run, item: lease.item, title, for: lease.for, ...ended, at: new Date().toISOString() });
}

/** Finishes a start that a crash cut short, and ends the runs that the log has ended. Needs the board's lock. */
export async function followLogs(board: Board): Promise<void> {
  for (const lease of leasesIn(board, 'starting')) {
    if (hasClaim(loadItem(board, lease.item), lease.run)) saveLease(board, { ...lease, stage: 'live' });
    else forgetLease(board, lease.run);
  }
  for (const lease of leasesIn(board, 'live')) {
    removeHalfWritten(board, lease.item);
    const item = loadItem(board, lease.item);
    if (hasClaim(item, lease.run) && !item.history.state.runs.some(({ run }) => run === lease.run))
      await endRun(board, lease);
  }
}

async function saveLastChange(board: Board, lease: Lease, reported: boolean): Promise<void> {
  const { item, worktree } = lease;
  if (readWork(board, item).live?.run !== lease.run) return;
  const place = inWorktree(board, worktree);
  // A report was judged on the change as it was saved just before.
  if (!reported && place) {
    await saveChange(board, lease).catch((error: unknown) => {
      noteTrouble(board, item, 'save', error);
      // The tree has the only copy, so it is kept for the person to look into.
      updateSlot(place, { holder: { trying: item, from: readWork(board, item).live?.seen.tree ?? '' } });
    });
  }
  const { site, paths, unsaved, trouble } = readWork(board, item);
  // The review tells of these, but a run that ends with no report may never have one.
  const lacking = reported || trouble ? [] : unsavedFindings(unsaved);
  if (lacking.length) noteTrouble(board, item, 'save', new Refusal({ kind: 'filesUnsaved', findings: lacking }));
  const lies = place && !isPooled(worktree) && paths.length > 0;
  updateWork(board, item, { live: undefined, unfinished: !reported, site: lies ? site : undefined });
}

/** Call it without the board's lock. */
export async function saveEndedRuns(board: Board): Promise<void> {
  if (!leasesIn(board, 'saving').length) return;
  await withChangesLock(board, async () => {
    for (const lease of leasesIn(board, 'saving')) {
      if (lease.stage !== 'saving') continue;
      await saveLastChange(board, lease, lease.outcome === 'reported');
      await withLock(board, () => {
        mendFolder(board, lease.item);
        const item = loadItem(board, lease.item);
        if (hasClaim(item, lease.run) && !readWork(board, item.id).landed)
          derive(board, () => writeProgress(board, item));
        saveLease(board, { ...lease, stage: 'ended' });
      });
    }
  });
}
