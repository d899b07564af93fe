import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { answerText } from '../../src/core/answers';
import { grantLines } from '../../src/core/grants';
import { plural, t } from '../../src/core/language';
import { duration } from '../../src/core/text';
import type { ItemDetail } from '../../src/core/views/item';
import { Icon, PlainButton } from '../controls';
import { Part } from '../panel';
import { Ago } from '../parts';
import { OpenFileButton } from './documents';

const RECENT = 30;

function howItEnded(asker: string, closer: string, answered: boolean, after: string): string {
  return answered
    ? t('{0} asked; {1} answered after {2}', asker, closer, after)
    : t('{0} asked; {1} closed it after {2}', asker, closer, after);
}

export function PastAnswers({ detail: { card, closedHolds } }: { detail: ItemDetail }): JSX.Element | null {
  if (!closedHolds.length) return null;
  return (
    <Part title={t('Past answers')} aside={<OpenFileButton id={card.id} file="decisions.md" />}>
      {closedHolds.map(({ hold, answers, reason, by, at, ...granted }) => (
        <div key={hold.id} class="box">
          {hold.questions.map(({ prompt }, index) => (
            <p key={index} class="words">
              {prompt}
              <br />
              <strong>{answers ? answerText(answers[index]) : t('Not answered')}</strong>
            </p>
          ))}
          {reason && <p class="words">{t('Why: {0}', reason)}</p>}
          {grantLines(granted).map((line) => (
            <p key={line}>
              <strong>{t('Allowed.')}</strong> {line}
            </p>
          ))}
          <p class="quiet">
            {howItEnded(hold.by, by, Boolean(answers), duration(Date.parse(at) - Date.parse(hold.at)))}
          </p>
        </div>
      ))}
    </Part>
  );
}

export function Timeline({ detail: { timeline } }: { detail: ItemDetail }): JSX.Element | null {
  const [whole, setWhole] = useState(false);
  if (!timeline.length) return null;
  const hidden = whole ? 0 : Math.max(0, timeline.length - RECENT);
  return (
    <Part title={t('Timeline')}>
      {hidden > 0 && (
        <PlainButton look="link" onClick={() => setWhole(true)}>
          {plural(hidden, 'Show {0} earlier event', 'Show {0} earlier events')}
        </PlainButton>
      )}
      <ol class="timeline">
        {timeline.slice(hidden).map(({ by, at, person, what, words }, index) => (
          <li key={hidden + index}>
            {person ? (
              <Icon name="account" tone="info" label={t("A person's decision")} />
            ) : (
              <Icon name="circle" tone="agent" />
            )}
            <div>
              <strong>{by}</strong> {what}{' '}
              <span class="quiet">
                · <Ago at={at} />
              </span>
              {words && <div class="words quiet">{words}</div>}
            </div>
          </li>
        ))}
      </ol>
    </Part>
  );
}
