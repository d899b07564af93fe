import * as vscode from 'vscode';
import { Refusal } from '../../core/refusal';
import { STATUSES } from '../../core/states';
import { count, listOf, paragraphs } from '../../core/text';
import type { Undoable } from '../../operations/person/decide';
import { settleProposal, whyNotConfirm } from '../../operations/person/proposals';
import type { LiveBoard } from '../live-board';
import { confirm } from '../messages';

/** Confirms or reverts every proposal in one step. One that changes after the dialog is shown is left alone. */
export async function settleAllProposals(live: LiveBoard, confirmed: boolean): Promise<void> {
  await live.refresh('everything');
  const proposals = live.lanes.of('needs-you').filter((card) => card.proposal);
  const cards = proposals.filter(
    ({ status, proposal }) => !confirmed || (proposal && !whyNotConfirm(status, proposal)),
  );
  const left = proposals.length - cards.length;
  if (!proposals.length) return;
  if (!cards.length) throw new Refusal({ kind: 'noBulkProposals' });
  const lines = STATUSES.flatMap((status) => {
    const ids = cards.filter((card) => card.proposal === status).map((card) => card.id);
    return ids.length ? `${ids.length} to ${status}: ${listOf(ids, 5)}` : [];
  });
  const verb = confirmed ? 'Confirm' : 'Revert';
  const detail = paragraphs(lines.join('\n'), left > 0 && `${count(left, 'other')} must be settled on the card.`);
  if (
    !(await confirm(`${verb} ${count(cards.length, 'proposed status', 'proposed statuses')}?`, detail, `${verb} All`))
  )
    return;

  const moves: Undoable[] = [];
  let refused = 0;
  await vscode.window.withProgress({ location: vscode.ProgressLocation.Window, title: 'Settling proposals' }, () =>
    live.decide(async (board, person) => {
      for (const card of cards) {
        try {
          moves.push(...(await settleProposal(board, person, card, confirmed)));
        } catch (error) {
          if (!(error instanceof Refusal)) throw error;
          refused++;
        }
        await new Promise(setImmediate);
      }
    }),
  );
  if (moves.length) live.undo = { label: `Confirmed ${count(moves.length, 'proposal')}`, moves };
  await live.refresh(cards.map((card) => card.id));
  if (refused) throw new Refusal({ kind: 'proposalsUnsettled', refused });
}
