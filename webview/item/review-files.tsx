// The files of a change, and those beside it that the person can take in.
import type { JSX } from 'preact';
import type { ItemDetail } from '../../src/core/views/item';
import type { DiffKind, Review, WhyBeside } from '../../src/core/views/review';
import { act } from '../actions';
import { Part } from '../panel';
import { FileList, RequestButton } from '../parts';

const WHY_BESIDE: Record<WhyBeside, string> = {
  person: 'Changed by you during the run',
  unsure: 'Changed while a command ran, perhaps by you',
  outside: 'Outside the scope',
  litter: 'Made while the tests ran',
  'left-out': 'Left out by you',
  edited: 'Edited since the run',
  tried: 'Changed by you in Try it',
  uncommitted: 'Your uncommitted work, which the change may need',
};

export function ReviewFiles({ detail: { card, change }, review }: { detail: ItemDetail; review: Review }): JSX.Element {
  const { id } = card;
  const { files, filesAtRed, beside, hasDiff } = review;
  const opener = (of: DiffKind): ((path: string) => unknown) | undefined =>
    hasDiff ? (path) => act({ type: 'openDiff', id, path, of }) : undefined;
  const choosable = change && !change.live && card.status === 'in-progress';
  return (
    <>
      {files.length > 0 && (
        <Part title="Changed files">
          <FileList
            files={files}
            open={opener('files')}
            action={({ path, from }) =>
              choosable &&
              change.inCheckout.includes(path) && (
                <RequestButton
                  look="link"
                  label={`Leave out ${path}`}
                  title="It stays in your checkout, and is not committed"
                  request={{ type: 'leaveOut', id, paths: from ? [from, path] : [path] }}
                >
                  Leave out
                </RequestButton>
              )
            }
          />
        </Part>
      )}
      {filesAtRed.length > 0 && (
        <Part title="The change at red">
          <FileList files={filesAtRed} open={opener('filesAtRed')} />
        </Part>
      )}
      {beside.length > 0 && (
        <Part title="Not part of the change">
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
                      label={`Take in ${path}`}
                      title="Commit the whole file with this item, as it is now"
                      request={{ type: 'takeIn', id, paths: [path] }}
                    >
                      Take in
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
