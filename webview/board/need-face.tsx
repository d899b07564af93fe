import type { JSX } from 'preact';
import { NEED_LABELS, waitingSince } from '../../src/core/card';
import type { Need } from '../../src/core/card';
import { openItem } from '../actions';
import { Icon, PlainButton } from '../controls';
import type { Tone } from '../controls';
import { openProblem } from '../item/documents';
import { elapsed } from '../parts';
import type { Cursor, Sheet } from '../state';
import { ProposalButtons } from './proposal-buttons';

export const NEED_ICONS: Record<Need['kind'], [string, Tone]> = {
  question: ['question', 'warn'],
  plan: ['checklist', 'info'],
  review: ['eye', 'good'],
  failed: ['error', 'bad'],
  cancelled: ['circle-slash', 'warn'],
  changed: ['edit', 'warn'],
  proposal: ['git-pull-request', 'info'],
  conflict: ['git-merge', 'bad'],
  removed: ['history', 'bad'],
  unverified: ['workspace-untrusted', 'warn'],
  broken: ['error', 'bad'],
};

const ACTIONS: Partial<Record<Need['kind'], [string, Sheet]>> = {
  question: ['Answer', 'hold'],
  plan: ['Read plan', 'approval'],
  changed: ['Read', 'approval'],
  review: ['Review', 'review'],
};

function Action({ row: { card }, need, tabbable }: { row: Cursor; need: Need; tabbable: boolean }): JSX.Element {
  if (need.kind === 'proposal') return <ProposalButtons card={card} tabbable={tabbable} />;
  const problem = need.kind === 'broken' && card.problems[0];
  const [label, sheet] = ACTIONS[need.kind] ?? ['Decide', 'details'];
  return (
    <PlainButton
      look="small primary"
      tabbable={tabbable}
      onClick={() => (problem ? openProblem(card.id, problem) : openItem(card.id, sheet))}
    >
      {problem ? 'Open file' : label}
    </PlainButton>
  );
}

export function NeedFace({ row, tabbable }: { row: Cursor; tabbable: boolean }): JSX.Element | null {
  const { card } = row;
  const [need] = card.needs;
  if (!need) return null;
  const [icon, tone] = NEED_ICONS[need.kind];
  return (
    <div class="face need" role="gridcell" title={`${card.id}: ${need.text}`}>
      <Icon name={icon} tone={tone} />
      <span class="title">{card.title}</span>
      <span class="id quiet clip">
        {need.kind === 'proposal' ? `Proposed: ${card.proposal}` : NEED_LABELS[need.kind]}
      </span>
      <span class="corner quiet">
        <span class="unseen">waiting for </span>
        {elapsed(waitingSince(card))}
      </span>
      <div class="marks">
        {need.kind !== 'proposal' && <span class="why quiet clip">{need.text}</span>}
        <Action row={row} need={need} tabbable={tabbable} />
      </div>
    </div>
  );
}
