import type { JSX } from 'preact';
import { t } from '../../src/core/language';
import type { Card } from '../../src/core/card';
import type { Priority } from '../../src/core/priorities';
import type { ShownCard } from '../../src/core/protocol';
import { statusLabel } from '../../src/core/states';
import { listOf } from '../../src/core/text';
import { describeElsewhere } from '../../src/core/wording/branches';
import { describeProblem } from '../../src/core/wording/problems';
import { lookOfBeneath } from '../beneath';
import { lookOfClaim } from '../claim';
import { Icon, IconButton } from '../controls';
import type { IconLook } from '../controls';
import { RUN_VERBS, TypeIcon, elapsed } from '../parts';
import type { Cursor } from '../state';
import { proofOf, stepText } from '../testing';
import { openCardMenu } from './card-menu';
import { lookOf, NEED_ICONS } from './need-face';
import { ProposalButtons } from './proposal-buttons';

const PRIORITY_ICONS: Record<Priority, IconLook> = {
  critical: { name: 'flame', tone: 'bad', label: t('Critical priority') },
  high: { name: 'arrow-up', tone: 'warn', label: t('High priority') },
  medium: { name: 'dash', tone: 'quiet', label: t('Medium priority') },
  low: { name: 'arrow-down', tone: 'quiet', label: t('Low priority') },
};

const TEST_MARKS: Partial<Record<NonNullable<Card['tests']>, IconLook>> = {
  red: { name: 'error', tone: 'bad', label: t('Tests are red') },
  green: { name: 'pass-filled', tone: 'good', label: t('Tests are green') },
  failing: { name: 'error', tone: 'bad', label: t('Tests are failing') },
};

function Mark({ icon, text, title }: { icon: IconLook; text: string; title?: string }): JSX.Element {
  return (
    <span class="mark" title={title ?? text}>
      <Icon {...icon} />
      <span class="clip">{text}</span>
    </span>
  );
}

/** Most telling first, since what does not fit is left out. */
function Marks({ card }: { card: ShownCard }): JSX.Element {
  const { runs, needs, waitsOn, labels, change } = card;
  const need = needs[0] && lookOf(card, needs[0]);
  const beneath = lookOfBeneath(card.standsOn);
  const proof = proofOf(card.id);
  // A live run of this clone already says who holds the item.
  const claim = card.claim && !(card.claim.state === 'ours' && runs.length) ? lookOfClaim(card.claim) : undefined;
  const claimMark = claim && <Mark icon={claim.icon} text={claim.label} title={claim.text} />;
  const isOurs = card.claim?.state === 'ours';
  return (
    <div class="marks">
      {card.away && (
        <Mark
          icon={{ name: 'git-pull-request', tone: 'info' }}
          text={t('On its branch')}
          title={t('On the branch {0}', card.away)}
        />
      )}
      {!isOurs && claimMark}
      {card.elsewhere && (
        <Mark
          icon={{ name: 'git-branch', tone: card.elsewhere.gone ? 'warn' : 'quiet' }}
          text={describeElsewhere(card.elsewhere)}
        />
      )}
      {proof && (
        <Mark
          icon={{ name: 'beaker', tone: 'agent' }}
          text={stepText(proof)}
          title={t('Proving: {0}', stepText(proof))}
        />
      )}
      {runs.map((run) => (
        <Mark
          key={run.run}
          icon={{ name: 'hubot', tone: 'agent' }}
          text={`${run.by} · ${elapsed(run.at)}`}
          title={`${run.by} · ${RUN_VERBS[run.for]}`}
        />
      ))}
      {need && <Mark icon={need.icon} text={need.label} title={need.text} />}
      {beneath && beneath.label !== need?.label && (
        <Mark icon={beneath.icon} text={beneath.label} title={beneath.text} />
      )}
      {change?.kind === 'set-aside' && (
        <Mark
          icon={{ name: 'archive', tone: 'quiet' }}
          text={t('Set aside')}
          title={t('Its unfinished change is kept, outside your checkout')}
        />
      )}
      {waitsOn.length > 0 && (
        <Mark
          icon={{ name: 'lock', tone: 'quiet' }}
          text={t('after {0}', listOf(waitsOn, 1))}
          title={t('Waits on {0}', listOf(waitsOn))}
        />
      )}
      {isOurs && claimMark}
      {labels.map((label) => (
        <span key={label} class="chip">
          {label}
        </span>
      ))}
    </div>
  );
}

function Foot({ card, tabbable }: { card: ShownCard; tabbable: boolean }): JSX.Element {
  const [problem] = card.problems;
  if (problem) {
    // A key that does not count is no fault of the file, so the narrow card gives its room to the cause.
    const isAboutKey = problem.code === 'unverified';
    return (
      <div class="marks urgent">
        <Mark
          icon={isAboutKey ? NEED_ICONS.unverified : NEED_ICONS.broken}
          text={isAboutKey ? problem.message : describeProblem(problem)}
          title={`${describeProblem(problem)} ${problem.next}`}
        />
      </div>
    );
  }
  if (!card.proposal) return <Marks card={card} />;
  return (
    <div class="marks urgent proposal">
      <Mark
        icon={NEED_ICONS.proposal}
        text={t('Says {0}', statusLabel(card.proposal))}
        title={t('Proposal: item.md says {0}', statusLabel(card.proposal))}
      />
      <ProposalButtons card={card} tabbable={tabbable} />
    </div>
  );
}

export function CardFace({ row, tabbable }: { row: Cursor; tabbable: boolean }): JSX.Element {
  const { card } = row;
  const tests = card.tests && card.status !== 'done' && TEST_MARKS[card.tests];
  const priority = card.priority && PRIORITY_ICONS[card.priority];
  return (
    <div class="face" role="gridcell">
      <TypeIcon type={card.type} />
      <span class="title" title={card.title}>
        {card.title}
      </span>
      <span class="id quiet clip">{card.id}</span>
      <span class="corner">
        {tests && <Icon {...tests} />}
        {priority && <Icon {...priority} />}
        <IconButton
          icon="ellipsis"
          label={t('Actions')}
          tabbable={false}
          onClick={(event) => openCardMenu(row, event.target as Element)}
        />
      </span>
      <Foot card={card} tabbable={tabbable} />
    </div>
  );
}
