import { setImmediate as nextTurn } from 'node:timers/promises';
import { Refusal } from '../../core/refusal';
import { STATUSES, statusLabel } from '../../core/states';
import { listOf, paragraphs } from '../../core/text';
import type { Undoable } from '../../operations/person/decide';
import { settleProposal, whyNotConfirm } from '../../operations/person/proposals';
import { forPerson, plural, t } from '../language';
import type { LiveBoard } from '../live-board';
import { confirm, withStatusBarProgress } from '../messages';
import { keepMoves } from '../view/undo';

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
    return ids.length ? forPerson(() => t('{0} to {1}: {2}', ids.length, statusLabel(status), listOf(ids, 5))) : [];
  });
  const detail = paragraphs(
    lines.join('\n'),
    left > 0 && plural(left, '{0} other must be settled on the card.', '{0} others must be settled on the card.'),
  );
  const question = confirmed
    ? plural(cards.length, 'Confirm {0} proposed status?', 'Confirm {0} proposed statuses?')
    : plural(cards.length, 'Revert {0} proposed status?', 'Revert {0} proposed statuses?');
  if (!(await confirm(question, detail, confirmed ? t('Confirm All') : t('Revert All')))) return;

  const moves: Undoable[] = [];
  let refused = 0;
  await withStatusBarProgress(t('Settling proposals'), () =>
    live.decide(async (board, person) => {
      for (const card of cards) {
        try {
          moves.push(...(await settleProposal(board, person, card, confirmed)));
        } catch (error) {
          if (!(error instanceof Refusal)) throw error;
          refused++;
        }
        await nextTurn();
      }
    }),
  );
  const label = plural(moves.length, 'Confirmed {0} proposal.', 'Confirmed {0} proposals.');
  keepMoves(live, moves, { label, inDialog: true });
  await live.refresh(cards.map((card) => card.id));
  if (refused) throw new Refusal({ kind: 'proposalsUnsettled', refused });
}
