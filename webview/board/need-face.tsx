import type { JSX } from 'preact';
import { t } from '../../src/core/language';
import { needLabel, waitingSince } from '../../src/core/card';
import type { Card, Need } from '../../src/core/card';
import type { ShownCard } from '../../src/core/protocol';
import { statusLabel } from '../../src/core/states';
import type { Code } from '../../src/core/wording/codes';
import { openItem, putBack } from '../actions';
import { type Look, lookOfBeneath } from '../beneath';
import { Icon, PlainButton } from '../controls';
import type { Tone } from '../controls';
import { openProblem } from '../item/documents';
import { elapsed } from '../parts';
import { isReadOnly } from '../state';
import type { Cursor, Sheet } from '../state';
import { ProposalButtons } from './proposal-buttons';

export const NEED_ICONS: Record<Need['kind'], [string, Tone]> = {
  question: ['question', 'warn'],
  plan: ['checklist', 'info'],
  review: ['eye', 'good'],
  failed: ['error', 'bad'],
  stopped: ['stop-circle', 'warn'],
  cancelled: ['circle-slash', 'warn'],
  changed: ['edit', 'warn'],
  proposal: ['git-pull-request', 'info'],
  conflict: ['git-merge', 'bad'],
  rivals: ['git-merge', 'warn'],
  removed: ['history', 'bad'],
  unverified: ['workspace-untrusted', 'warn'],
  broken: ['error', 'bad'],
};

const WHY_NOT_LANDING: Partial<Record<Code, string>> = {
  'merge-conflict': t('Conflicts with your branch'),
  'checks-failed': t('Fails on your branch'),
  entangled: t('Rests on another item'),
  'needs-uncommitted': t('Needs your uncommitted work'),
  unproven: t('Could not be checked'),
};

/** How a need is shown. The review of a change that cannot land yet says why, in place of its usual words. */
export function lookOf({ change, standsOn }: ShownCard, need: Need): Look {
  const usual = { icon: NEED_ICONS[need.kind], label: needLabel(need.kind), text: need.text };
  if (need.kind !== 'review') return usual;
  if (change?.kind !== 'cannot-land') return lookOfBeneath(standsOn) ?? usual;
  const label = WHY_NOT_LANDING[change.code] ?? t('Cannot be committed');
  return { icon: change.code === 'unproven' ? ['warning', 'warn'] : ['error', 'bad'], label, text: change.message };
}

const ACTIONS: Partial<Record<Need['kind'], [string, Sheet]>> = {
  question: [t('Answer'), 'hold'],
  plan: [t('Read plan'), 'approval'],
  changed: [t('Read'), 'approval'],
  review: [t('Review'), 'review'],
};

function PutBackButton({ card, tabbable }: { card: Card; tabbable: boolean }): JSX.Element {
  return (
    <PlainButton look="small primary" tabbable={tabbable} disabled={isReadOnly(card)} onClick={() => putBack(card)}>
      {t('Put back in queue')}
    </PlainButton>
  );
}

function Action({ row: { card }, need, tabbable }: { row: Cursor; need: Need; tabbable: boolean }): JSX.Element {
  if (need.kind === 'proposal') return <ProposalButtons card={card} tabbable={tabbable} />;
  if (need.kind === 'stopped') return <PutBackButton card={card} tabbable={tabbable} />;
  const problem = need.kind === 'broken' && card.problems[0];
  const [label, sheet] = ACTIONS[need.kind] ?? [t('Decide'), 'details'];
  return (
    <PlainButton
      look="small primary"
      tabbable={tabbable}
      onClick={() => (problem ? openProblem(card.id, problem) : openItem(card.id, sheet))}
    >
      {problem ? t('Open file') : label}
    </PlainButton>
  );
}

export function NeedFace({ row, tabbable }: { row: Cursor; tabbable: boolean }): JSX.Element | null {
  const { card } = row;
  const [need] = card.needs;
  if (!need) return null;
  const { icon, label, text } = lookOf(card, need);
  const waited = elapsed(waitingSince(card));
  return (
    <div class="face need" role="gridcell" title={`${card.id}: ${text}`}>
      <Icon name={icon[0]} tone={icon[1]} />
      <span class="title">{card.title}</span>
      <span class="id quiet clip">
        {need.kind === 'proposal' ? t('Proposed: {0}', statusLabel(need.status)) : label}
      </span>
      <span class="corner quiet">
        <span class="unseen">{t('Waiting for {0}', waited)}</span>
        <span aria-hidden>{waited}</span>
      </span>
      <div class="marks">
        {need.kind !== 'proposal' && <span class="why quiet clip">{text}</span>}
        <Action row={row} need={need} tabbable={tabbable} />
      </div>
    </div>
  );
}
