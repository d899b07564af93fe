// What an agent's calls do on a board that shares its claims.
import { Refusal } from '../../core/refusal';
import { type ClaimView, isLost, type SharedKind } from '../../core/shared-claims';
import { paragraphs } from '../../core/text';
import { explainClaim } from '../../core/wording/sharing';
import type { LiveRun } from '../../runs/live-run';
import { shareNews, withSharedClaim } from '../../runs/sharing/sharing';
import { ownClaimViews } from '../../runs/sharing/standing';
import { changeBoard } from '../../runs/transaction';
import type { Board } from '../../store/board';
import type { Reply, Tool } from '../tool';

interface Claiming {
  kind: SharedKind;
  /** The agent named the item. */
  named: boolean;
  /** Gives an item that may be claimed now. It runs under the board's lock. */
  choose(): Promise<string>;
  start(item: string): Promise<LiveRun>;
}

/** A refusal that is the clone's own affair costs no trip to the remote. What the others hold may have changed there. */
function mayPassOnReading(error: unknown, named: boolean): boolean {
  if (!(error instanceof Refusal)) return false;
  return named ? error.reason.kind === 'claimedElsewhere' : error.code !== 'busy' && error.code !== 'paused';
}

export async function claimShared(board: Board, { kind, named, choose, start }: Claiming): Promise<LiveRun> {
  for (;;) {
    await changeBoard(board, choose).catch((error: unknown) => {
      if (!mayPassOnReading(error, named)) throw error;
    });
    try {
      return await withSharedClaim(board, kind, choose, start);
    } catch (error) {
      // Another agent of this clone chose the same item, and started first.
      if (named || !(error instanceof Refusal) || error.reason.kind !== 'alreadyClaimed') throw error;
    }
  }
}

// English: this is part of a reply.
function noteOn(view: ClaimView): string {
  const next = isLost(view) ? 'Tell the person, who settles it on the board.' : 'Go on, and tell the person.';
  return `${explainClaim(view)} ${next}`;
}

/** Says so where the remote does not list the claim on the reply's item as this clone has it. */
export function withClaimNote(board: Board, item: string, reply: Reply): Reply {
  const view = ownClaimViews(board).findLast((one) => one.item === item);
  if (!view) return reply;
  const note = view.state === 'ours' ? undefined : noteOn(view);
  return {
    ...reply,
    text: paragraphs(reply.text, note),
    data: { ...reply.data, claim: { state: view.state, remote: view.remote, name: view.name, note } },
  };
}

/** For a tool that may end a run: the remote hears of a claim that is let go, and of one that is still unshared. */
export function sharingItsEnd<Ending extends Tool>(tool: Ending): Ending {
  const run: Tool['run'] = async (call, input) => {
    const reply = await tool.run(call, input);
    const item = 'item' in reply.data && 'outcome' in reply.data ? reply.data.item : undefined;
    if (!call.board.config.share || typeof item !== 'string') return reply;
    await shareNews(call.board);
    return withClaimNote(call.board, item, reply);
  };
  return { ...tool, run };
}
