import type { JSX } from 'preact';
import { t } from '../../src/core/language';
import { needLabel, waitingSince } from '../../src/core/card';
import type { Card, Need } from '../../src/core/card';
import type { ShownCard } from '../../src/core/protocol';
import { statusLabel } from '../../src/core/states';
import type { Code } from '../../src/core/wording/codes';
import { openItem, putBack } from '../actions';
import { lookOfBeneath } from '../beneath';
import { Icon, PlainButton } from '../controls';
import type { IconLook, Look } from '../controls';
import { openProblem } from '../item/documents';
import { elapsed } from '../parts';
import { isReadOnly } from '../state';
import type { Cursor, Sheet } from '../state';
import { ProposalButtons } from './proposal-buttons';

export const NEED_ICONS: Record<Need['kind'], IconLook> = {
  question: { name: 'question', tone: 'warn' },
  plan: { name: 'checklist', tone: 'info' },
  review: { name: 'eye', tone: 'good' },
  failed: { name: 'error', tone: 'bad' },
  stopped: { name: 'stop-circle', tone: 'warn' },
  cancelled: { name: 'circle-slash', tone: 'warn' },
  changed: { name: 'edit', tone: 'warn' },
  proposal: { name: 'git-pull-request', tone: 'info' },
  conflict: { name: 'git-merge', tone: 'bad' },
  rivals: { name: 'git-merge', tone: 'warn' },
  removed: { name: 'history', tone: 'bad' },
  unverified: { name: 'workspace-untrusted', tone: 'warn' },
  broken: { name: 'error', tone: 'bad' },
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
  return {
    icon: change.code === 'unproven' ? { name: 'warning', tone: 'warn' } : { name: 'error', tone: 'bad' },
    label,
    text: change.message,
  };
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
      <Icon {...icon} />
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
