// What the proof comes to, in one line and question by question.
import type { JSX } from 'preact';
import { t } from '../../src/core/language';
import type { ItemDetail } from '../../src/core/views/item';
import type { ProofRow, Review } from '../../src/core/views/review';
import { act } from '../actions';
import { Icon, PlainButton } from '../controls';
import type { IconLook } from '../controls';
import { Part } from '../panel';
import { isReadOnly } from '../state';

const STATE_ICONS: Record<ProofRow['state'], IconLook> = {
  proven: { name: 'pass-filled', tone: 'good', label: t('Proven') },
  look: { name: 'warning', tone: 'warn', label: t('Look at this') },
  open: { name: 'question', tone: 'quiet', label: t('Not known') },
};

export function ProofVerdict({ detail, review }: { detail: ItemDetail; review: Review }): JSX.Element {
  const { card, testing } = detail;
  const { name, tone } = STATE_ICONS[review.verdict.state];
  return (
    <div class="verdict">
      <p role="status">
        <Icon name={name} tone={tone} />
        {review.verdict.text}
      </p>
      {review.provable && (
        <PlainButton
          look="small primary"
          disabled={isReadOnly(card) || Boolean(testing)}
          onClick={() => act({ type: 'prove', id: card.id })}
        >
          {t('Run the proof')}
        </PlainButton>
      )}
    </div>
  );
}

export function ProofTable({ rows }: { rows: ProofRow[] }): JSX.Element | null {
  if (!rows.length) return null;
  return (
    <Part title={t('Proof')}>
      <table class="proof" aria-label={t('Proof')}>
        <tbody>
          {rows.map(({ row, question, state, answer }) => (
            <tr key={row}>
              <td>
                <Icon {...STATE_ICONS[state]} />
              </td>
              <th scope="row">{question}</th>
              <td class="words quiet">{answer}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </Part>
  );
}
