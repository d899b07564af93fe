// Who holds an item's shared claim: on its card, in its panel and under Needs you.
import type { JSX } from 'preact';
import { t } from '../src/core/language';
import { type ClaimView, isAnothers, isLost } from '../src/core/shared-claims';
import type { ItemLink } from '../src/core/views/item';
import { explainClaim } from '../src/core/wording/sharing';
import type { Look } from './beneath';
import { Callout, elapsed, ItemButton, RequestButton } from './parts';

export function lookOfClaim(claim: ClaimView): Look {
  const { state, name, at } = claim;
  const looks: Record<ClaimView['state'], [Look['icon'], string]> = {
    ours: [['cloud', 'quiet'], t('Yours · {0}', elapsed(at))],
    unshared: [['debug-disconnect', 'warn'], t('Unshared')],
    leaving: [['debug-disconnect', 'quiet'], t('Unshared')],
    theirs: [['account', 'info'], `${name} · ${elapsed(at)}`],
    finished: [['account', 'good'], t('Done by {0}', name)],
    taken: [['account', 'bad'], t('Taken over by {0}', name)],
    clash: [['account', 'bad'], t('Also claimed by {0}', name)],
  };
  const [icon, label] = looks[state];
  return { icon, label, text: explainClaim(claim) };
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
