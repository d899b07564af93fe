import type { JSX } from 'preact';
import type { Card } from '../../src/core/card';
import { PlainButton } from '../controls';
import { answerProposal, canConfirm } from '../moves';
import { isReadOnly } from '../state';

export function ProposalButtons({ card, tabbable }: { card: Card; tabbable?: boolean }): JSX.Element {
  const shared = { tabbable, disabled: isReadOnly(card) };
  return (
    <>
      {canConfirm(card) && (
        <PlainButton {...shared} title={`Move it to ${card.proposal}`} onClick={() => answerProposal(card, true)}>
          Confirm
        </PlainButton>
      )}
      <PlainButton {...shared} title={`Keep it ${card.status}`} onClick={() => answerProposal(card, false)}>
        Revert
      </PlainButton>
    </>
  );
}
