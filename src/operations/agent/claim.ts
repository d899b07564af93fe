import * as z from 'zod';
import { matchIds } from '../../core/ids';
import type { Item } from '../../core/item';
import { explain, Refusal } from '../../core/refusal';
import { isShared } from '../../core/shared-claims';
import type { RunKind } from '../../core/states';
import { ALL_HOSTS } from '../../hosts';
import type { Board } from '../../store/board';
import type { PendingClaim } from '../../store/chats';
import { inWorktree, isPooled } from '../../store/place';
import { requireItem } from '../../store/item';
import { leasesIn } from '../../store/leases';
import { briefOf } from '../briefing/brief';
import { followBranches } from '../../runs/pull/follow';
import type { LiveRun } from '../../runs/live-run';
import { currentQueue, queueRefusal } from '../../runs/queue';
import { noteRefused, requireSeen } from './seen-claims';
import { lentTree, withReadyTree } from '../../runs/pool/lending';
import { requireClaimable, startRun } from '../../runs/start';
import { claimShared, withClaimNote } from './shared-claims';
import { takeUpRun } from './taking-up';
import { defineTool, onePage, pauseCall } from '../tool';
import type { Call } from '../tool';
import { changeBoard } from '../../runs/transaction';
import { idInput, kindInput, runInput } from './inputs';

interface Wanted {
  id?: string;
  kind: RunKind;
  apart: boolean;
  place: Board;
}

const WAIT_POLL_MS = 300;

/** The worktree that the chat is in. A host may have moved it there, and left its MCP server behind. */
function placeOfChat({ board }: Call, noted: PendingClaim | undefined): Board {
  const there = noted?.worktree && board.workDir === board.root ? inWorktree(board, noted.worktree) : undefined;
  return there ?? board;
}

async function claimOnce(call: Call, { id, kind, apart, place }: Wanted): Promise<LiveRun> {
  const { board, agent, worker } = call;
  // A tree of the pool is never a run's just because its agent stands in it.
  const pooled = kind === 'implement' && (apart || isPooled(place.worktree));
  async function pick(): Promise<Item> {
    if (id) return requireItem(board, id);
    const queue = currentQueue(place, await call.catalog(), kind, pooled);
    const [first] = queue.ready;
    if (queue.state !== 'ready' || !first) throw queueRefusal(queue);
    return requireItem(board, first.id);
  }
  await followBranches(board);
  // A first index takes a while, so it is built before the lock is taken, and only caught up under it.
  if (!id) await call.catalog();
  const choose = async (): Promise<string> =>
    requireClaimable(board, await pick(), kind, pooled ? undefined : place.worktree).id;
  const sandboxed = ALL_HOSTS.some(({ name, sandbox }) => sandbox && name === agent);
  async function start(chosen?: string): Promise<LiveRun> {
    const claim = { kind, agent, worker, sandboxed, pick: chosen ? () => requireItem(board, chosen) : pick };
    if (!pooled) return startRun(place, claim);
    const item = chosen ?? (await changeBoard(board, choose));
    const lent = lentTree(place, item);
    return lent ? startRun(lent, claim) : withReadyTree(board, item, call, (tree) => startRun(tree, claim));
  }
  return board.config.share && isShared(kind) ? claimShared(board, { kind, named: !!id, choose, start }) : start();
}

/** A chat under a new id finds its own run in the way. */
function withWayBack(board: Board, refusal: Refusal, { id, kind }: Wanted): Refusal {
  const inTheWay = refusal.code === 'claimed' || refusal.code === 'busy' ? leasesIn(board, 'live') : [];
  const lease = inTheWay.find((live) => live.for === kind && (!id || matchIds(id, [live.item]).length > 0));
  return lease ? new Refusal({ kind: 'ownRunInTheWay', refusal: explain(refusal), run: lease.run }) : refusal;
}

async function claimWhenFree(call: Call, wanted: Wanted, wait = false): Promise<LiveRun> {
  const deadline = Date.now() + (wait ? (call.longestWaitSeconds ?? Infinity) * 1000 : 0);
  for (;;) {
    try {
      return await claimOnce(call, wanted);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error.code !== 'busy' || Date.now() >= deadline || call.signal?.aborted)
        throw withWayBack(call.board, error, wanted);
    }
    await pauseCall(call, WAIT_POLL_MS);
  }
}

export const claim = defineTool({
  verb: 'claim',
  title: 'Claim an item',
  description:
    'Start a run, and get its id and brief. You cannot edit files without one. With no id, takes the next ready item.',
  input: z.strictObject({
    id: idInput.optional(),
    for: kindInput,
    wait: z.boolean().optional().describe('Wait while another implementation runs'),
    apart: z.boolean().optional().describe("Work in a tree of your own, not the person's checkout"),
    run: runInput.optional().describe('Your own run, to take up after a fork, clear or resume'),
  }),
  async run(call, { id, for: kind = 'implement', wait, apart = false, run }) {
    const asked = { id, for: kind, run };
    const place = placeOfChat(call, requireSeen(call, asked));
    const claiming = run ? takeUpRun(call, run) : claimWhenFree(call, { id, kind, apart, place }, wait);
    const live = await claiming.catch((error: unknown) => {
      noteRefused(call, asked);
      throw error;
    });
    const brief = onePage(call, await briefOf(call, live), { run: live.lease.run });
    return withClaimNote(call.board, live.item.id, brief);
  },
});
