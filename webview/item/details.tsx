import type { JSX } from 'preact';
import { stoppedFor } from '../../src/core/card';
import type { Card } from '../../src/core/card';
import { t } from '../../src/core/language';
import type { ItemDetail } from '../../src/core/views/item';
import { openItem } from '../actions';
import { chatEntries } from '../board/card-menu';
import { Button } from '../controls';
import { movesFor, opensSheet, startMove } from '../moves';
import { Fact, Fold, Page } from '../panel';
import { Ago, elapsed } from '../parts';
import { Testing } from '../testing';
import { Description } from '../writing/description';
import { Alerts } from './alerts';
import { Document } from './documents';
import { Fields } from './fields';
import { PastAnswers, Timeline } from './history';
import { IdButton, Links, OriginText } from './links';

function runText({ by, for: kind, at }: Card['runs'][number]): string {
  if (kind === 'plan') return t('{0}, planning for {1}', by, elapsed(at));
  return kind === 'verify' ? t('{0}, verifying for {1}', by, elapsed(at)) : t('{0}, working for {1}', by, elapsed(at));
}

/** The next steps. The rarer moves are on the menu. */
function nextSteps({ card, holds, rivals, keysToTrust }: ItemDetail): JSX.Element[] {
  // Its lane is not the true one until then, and a move from there would fork its log.
  if (card.away && keysToTrust.length) return [];
  const moves = movesFor([card])
    .filter((move) => !move.menuOnly && !(rivals && move.asks === 'review'))
    .map((move) => ({
      label: opensSheet(move) ? (move.asks === 'review' ? t('Go to review') : t('Go to approval')) : move.label,
      run: () => startMove([card], move.to, 'menu'),
    }));
  const answer = holds.length ? [{ label: t('Answer'), run: () => openItem(card.id, 'hold') }] : [];
  const chats = chatEntries(card);
  const decisionFirst = card.needs.length > 0 && !stoppedFor(card);
  return [...answer, ...(decisionFirst ? [...moves, ...chats] : [...chats, ...moves])].map(({ label, run }, at) => (
    <Button key={label} primary={at === 0 && card.status !== 'done'} onClick={run}>
      {label}
    </Button>
  ));
}

export function Details({ detail }: { detail: ItemDetail }): JSX.Element {
  const { card, documents, testing } = detail;
  const { id } = card;
  const steps = nextSteps(detail);
  const folded = [
    { title: t('Plan'), file: 'plan.md', text: documents.plan },
    { title: t('Test cases'), file: 'test-cases.md', text: documents.testCases },
    { title: t('Progress'), file: 'progress.md', text: documents.progress },
  ] as const;
  return (
    <Page footer={steps.length > 0 && <div class="buttons">{steps}</div>}>
      <Alerts detail={detail} />
      {testing && <Testing progress={testing} />}
      <dl class="facts">
        <Fields detail={detail} />
        {card.runs.map((run) => (
          <Fact key={run.run} name={t('Agent')}>
            {runText(run)}
          </Fact>
        ))}
        {card.foundIn && (
          <Fact name={t('Found in')}>
            <IdButton id={card.foundIn} />
          </Fact>
        )}
        {card.origin && (
          <Fact name={t('Origin')}>
            <OriginText origin={card.origin} />
          </Fact>
        )}
        {card.imported && <Fact name={t('Imported')}>{card.imported}</Fact>}
        <Fact name={t('Filed')}>
          <Ago at={card.createdAt} />
        </Fact>
      </dl>
      <Description detail={detail} />
      <div class="folds">
        {folded
          .filter(({ text }) => text !== undefined)
          .map(({ title, file, text }) => (
            <Fold key={file} title={title}>
              <Document id={id} file={file} title={file} text={text} />
            </Fold>
          ))}
      </div>
      <Links title={t('Bugs that it caused')} links={detail.causedBugs} />
      <Links title={t('Bugs found along the way')} links={detail.foundBugs} />
      <PastAnswers detail={detail} />
      <Timeline detail={detail} />
    </Page>
  );
}
