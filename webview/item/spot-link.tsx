import type { JSX } from 'preact';
import { t } from '../../src/core/language';
import type { Spot } from '../../src/core/proof';
import { withoutControls } from '../../src/core/text';
import { PlainButton } from '../controls';

/** What opens a line in the item's diff. There is nothing for a file that the diff lacks. */
export type Opener = (at: Spot) => (() => unknown) | undefined;

/** `text` stands in for the file and the line. */
export function SpotLink({ at, opener, text }: { at: Spot; opener: Opener; text?: string }): JSX.Element {
  const place = withoutControls(`${at.path}:${at.line}`);
  const open = opener(at);
  if (!open) return <span title={place}>{text ?? place}</span>;
  return (
    <PlainButton look="link" title={t('Open {0} in the diff', place)} onClick={open}>
      {text ?? place}
    </PlainButton>
  );
}
