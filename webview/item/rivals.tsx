// The reports of an item that was implemented more than once.
import type { JSX } from 'preact';
import { t } from '../../src/core/language';
import { withoutControls } from '../../src/core/text';
import type { ItemDetail } from '../../src/core/views/item';
import { act, openItem, seen } from '../actions';
import { PlainButton } from '../controls';
import { isUnseen } from '../deciding/arrival';
import { Ago, Codes } from '../parts';
import { Say } from '../say';
import { isReadOnly } from '../state';

export function Rivals({ detail: { card, rivals = [] } }: { detail: ItemDetail }): JSX.Element {
  return (
    <div class="stack">
      {rivals.map(({ run, by, at, summary, files, isOwn }) => (
        <div key={run} class="stack rival" role="group" aria-label={t('The report of {0}, run {1}', by, run)}>
          <p>
            <Say
              text={isOwn ? t('{0} reported in this clone, {1}') : t('{0} reported elsewhere, {1}')}
              parts={[<strong key="by">{by}</strong>, <Ago key="at" at={at} />]}
            />
          </p>
          <p class="words">{withoutControls(summary)}</p>
          <p>
            <Say text={t('Files: {0}')} parts={[<Codes key="files" values={files} />]} />
          </p>
          <div class="buttons">
            <PlainButton
              disabled={isReadOnly() || isUnseen(card.id)}
              onClick={async () =>
                (await act({ type: 'chooseReport', ...seen(card), run })) && openItem(card.id, 'review')
              }
            >
              {t('Keep this report')}
            </PlainButton>
          </div>
        </div>
      ))}
    </div>
  );
}
