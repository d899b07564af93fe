// Who holds an item's shared claim: on its card, in its panel and under Needs you.
import type { JSX } from 'preact';
import { t } from '../src/core/language';
import { type ClaimView, isAnothers, isLost } from '../src/core/shared-claims';
import type { ItemLink } from '../src/core/views/item';
import { claimLabel, explainClaim } from '../src/core/wording/sharing';
import type { Look } from './beneath';
import { Callout, elapsed, ItemButton, RequestButton } from './parts';

const ICONS: Record<ClaimView['state'], Look['icon']> = {
  ours: ['cloud', 'quiet'],
  unshared: ['debug-disconnect', 'warn'],
  leaving: ['debug-disconnect', 'quiet'],
  theirs: ['account', 'info'],
  finished: ['account', 'good'],
  taken: ['account', 'bad'],
  clash: ['account', 'bad'],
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
    <Callout icon={icon[0]} tone={icon[1]}>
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
