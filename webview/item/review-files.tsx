// The files of a change, and those beside it that the person can take in.
import type { JSX } from 'preact';
import { plural, t } from '../../src/core/language';
import type { ItemDetail } from '../../src/core/views/item';
import type { DiffKind, Review, WhyBeside } from '../../src/core/views/review';
import { act } from '../actions';
import { Fold, Part } from '../panel';
import { FileList, RequestButton } from '../parts';

const WHY_BESIDE: Record<WhyBeside, string> = {
  person: t('Changed by you during the run'),
  unsure: t('Changed while a command ran, perhaps by you'),
  outside: t('Outside the scope'),
  litter: t('Made while the tests ran'),
  'left-out': t('Left out by you'),
  edited: t('Edited since the run'),
  tried: t('Changed by you in Try it'),
  uncommitted: t('Your uncommitted work, which the change may need'),
};

export function ReviewFiles({ detail: { card, change }, review }: { detail: ItemDetail; review: Review }): JSX.Element {
  const { id } = card;
  const { files, filesAtRed, beside, hasDiff, since = [] } = review;
  const opener = (of: DiffKind): ((path: string) => unknown) | undefined =>
    hasDiff ? (path) => act({ type: 'openDiff', id, path, of }) : undefined;
  const choosable = change && !change.live && card.status === 'in-progress';
  const whole = (
    <FileList
      files={files}
      open={opener('files')}
      action={({ path, from }) =>
        choosable &&
        change.inCheckout.includes(path) && (
          <RequestButton
            look="link"
            label={t('Leave out {0}', path)}
            title={t('It stays in your checkout, and is not committed')}
            request={{ type: 'leaveOut', id, paths: from ? [from, path] : [path] }}
          >
            {t('Leave out')}
          </RequestButton>
        )
      }
    />
  );
  return (
    <>
      {since.length > 0 && (
        <Part title={t('Changed since your review')}>
          <FileList files={since} open={opener('sinceReview')} />
          <div class="folds">
            <Fold title={plural(files.length, 'The whole change: {0} file', 'The whole change: {0} files')}>
              {whole}
            </Fold>
          </div>
        </Part>
      )}
      {!since.length && files.length > 0 && <Part title={t('Changed files')}>{whole}</Part>}
      {filesAtRed.length > 0 && (
        <Part title={t('The change at red')}>
          <FileList files={filesAtRed} open={opener('filesAtRed')} />
        </Part>
      )}
      {beside.length > 0 && (
        <Part title={t('Not part of the change')}>
          {[...new Set(beside.map(({ why }) => why))].map((why) => (
            <div key={why}>
              <div class="quiet">{WHY_BESIDE[why]}</div>
              <FileList
                files={beside.filter((file) => file.why === why)}
                open={opener('beside')}
                action={({ path }) =>
                  !change?.live && (
                    <RequestButton
                      look="link"
                      label={t('Take in {0}', path)}
                      title={t('Commit the whole file with this item, as it is now')}
                      request={{ type: 'takeIn', id, paths: [path] }}
                    >
                      {t('Take in')}
                    </RequestButton>
                  )
                }
              />
            </div>
          ))}
        </Part>
      )}
    </>
  );
}
