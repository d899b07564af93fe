import type { JSX } from 'preact';
import { t } from '../../src/core/language';
import type { Card } from '../../src/core/card';
import { statusLabel } from '../../src/core/states';
import { PlainButton } from '../controls';
import { answerProposal, canConfirm } from '../moves';
import { isReadOnly } from '../state';

export function ProposalButtons({ card, tabbable }: { card: Card; tabbable?: boolean }): JSX.Element {
  const shared = { tabbable, disabled: isReadOnly(card) };
  return (
    <>
      {card.proposal && canConfirm(card) && (
        <PlainButton
          {...shared}
          title={t('Move it to {0}', statusLabel(card.proposal))}
          onClick={() => answerProposal(card, true)}
        >
          {t('Confirm')}
        </PlainButton>
      )}
      <PlainButton
        {...shared}
        title={t('Keep it in {0}', statusLabel(card.status))}
        onClick={() => answerProposal(card, false)}
      >
        {t('Revert')}
      </PlainButton>
    </>
  );
}
