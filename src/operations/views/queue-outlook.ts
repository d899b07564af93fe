// What a dispatcher would find if it were started now, whether or not the queue is paused.
import { type Card, needBesidesReview, needLabel } from '../../core/card';
import { t } from '../../core/language';
import type { QueueOutlook } from '../../core/outlook';
import { type Cards, isStuck } from '../../core/queue';
import { explain, type Refusal } from '../../core/refusal';
import { reworded } from '../../core/reworded';
import { preview } from '../../core/text';
import { describeNeed } from '../../core/wording/needs';
import { currentQueue } from '../../runs/queue';
import { claimsElsewhere } from '../../runs/sharing/standing';
import type { Board } from '../../store/board';
import { linkTo } from './detail';

const MOST_SHOWN = 5;

function whyWaiting(card: Card, claimed: Refusal | undefined): string {
  if (claimed) return reworded(explain(claimed)).message;
  const need = card.readyFor ? undefined : needBesidesReview(card);
  return need
    ? t('{0}. {1}', needLabel(need.kind), preview(describeNeed(reworded(need)), 200))
    : t('It waits on its dependencies.');
}

export function queueOutlook(board: Board, all: Cards): QueueOutlook {
  const ready = {
    plan: currentQueue(board, all, 'plan').ready.length,
    implement: currentQueue(board, all, 'implement').ready.length,
    verify: currentQueue(board, all, 'verify').ready.length,
  };
  const waiting = ready.implement
    ? []
    : all.cards().filter((card) => card.readyFor === 'implement' || isStuck(card, 'implement'));
  const whyClaimed = claimsElsewhere(board, 'implement');
  return {
    ready,
    inTheWay: waiting
      .slice(0, MOST_SHOWN)
      .map((card) => ({ ...linkTo(card), why: whyWaiting(card, whyClaimed(card.id)) })),
  };
}
