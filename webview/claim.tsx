// Who holds an item's shared claim: on its card, in its panel and under Needs you.
import type { JSX } from 'preact';
import { t } from '../src/core/language';
import { type ClaimView, isAnothers, isLost } from '../src/core/shared-claims';
import type { ItemLink } from '../src/core/views/item';
import { claimLabel, explainClaim } from '../src/core/wording/sharing';
import type { IconLook, Look } from './controls';
import { Callout, elapsed, ItemButton, RequestButton } from './parts';

const ICONS: Record<ClaimView['state'], IconLook> = {
  ours: { name: 'cloud', tone: 'quiet' },
  unshared: { name: 'debug-disconnect', tone: 'warn' },
  leaving: { name: 'debug-disconnect', tone: 'quiet' },
  theirs: { name: 'account', tone: 'info' },
  finished: { name: 'account', tone: 'good' },
  taken: { name: 'account', tone: 'bad' },
  clash: { name: 'account', tone: 'bad' },
};

export function lookOfClaim(claim: ClaimView): Look {
  return { icon: ICONS[claim.state], label: claimLabel(claim, elapsed(claim.at)), text: explainClaim(claim) };
}

interface Props {
  claim: ClaimView;
  /** Named where the callout stands outside the item's panel. */
  item?: ItemLink;
  isRunning?: boolean;
}

export function ClaimCallout({ claim, item, isRunning }: Props): JSX.Element {
  const { icon, text } = lookOfClaim(claim);
  const { item: id, state, trouble } = claim;
  const mayLetGo = isLost(claim) || (!isRunning && (state === 'ours' || state === 'unshared'));
  return (
    <Callout icon={icon.name} tone={icon.tone}>
      {item && <ItemButton {...item} />} {text}
      {isAnothers(claim) && trouble && (
        <div class="quiet">
          {t('This may be out of date.')} {trouble.message}
        </div>
      )}
      {(isAnothers(claim) || mayLetGo) && (
        <div class="buttons">
          {isAnothers(claim) && (
            <RequestButton request={{ type: 'takeOverClaim', id, claim: claim.id }}>{t('Take over…')}</RequestButton>
          )}
          {mayLetGo && (
            <RequestButton
              request={{ type: 'letGoOfClaim', id }}
              title={t('Another clone may then have the item. The work that was done here is kept.')}
            >
              {t('Let go')}
            </RequestButton>
          )}
        </div>
      )}
    </Callout>
  );
}
