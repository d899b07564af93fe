import type { JSX } from 'preact';
import { t } from '../../src/core/language';
import { statusLabel } from '../../src/core/states';
import type { ItemDetail } from '../../src/core/views/item';
import { openItem } from '../actions';
import { chatEntries, moveEntries } from '../board/card-menu';
import { openMenu } from '../board/menu';
import { IconButton } from '../controls';
import { MorningBar } from '../deciding/morning-bar';
import { Page, Panel } from '../panel';
import { LaneIcon, TypeIcon } from '../parts';
import { state } from '../state';
import type { Sheet } from '../state';
import { Approval } from './approval';
import { Details } from './details';
import { TitleField } from './fields';
import { Questionnaire } from './questionnaire';
import { Review } from './review';
import { sheetsOf } from './sheets';

const SHEET_LABELS: Record<Sheet, string> = {
  details: t('Details'),
  hold: t('Questions'),
  approval: t('Approval'),
  review: t('Review'),
};

function Heading({ detail: { card } }: { detail: ItemDetail }): JSX.Element {
  const groups = [moveEntries([card]), chatEntries(card)];
  return (
    <>
      <TypeIcon type={card.type} />
      <span class="clip quiet">{card.id}</span>
      <span class="chip status">
        <LaneIcon lane={card.status} />
        {statusLabel(card.status)}
      </span>
      <IconButton
        icon="ellipsis"
        label={t('Actions')}
        disabled={!groups.flat().length}
        onClick={(event) => openMenu(card.id, event.target as Element, groups)}
      />
    </>
  );
}

function SheetBody({ detail, sheet }: { detail: ItemDetail; sheet: Sheet }): JSX.Element {
  const { approval, review, holds } = detail;
  if (sheet === 'approval' && approval) return <Approval detail={detail} approval={approval} />;
  if (sheet === 'review' && review) return <Review detail={detail} review={review} />;
  if (sheet === 'hold' && holds[0]) return <Questionnaire key={holds[0].id} card={detail.card} hold={holds[0]} />;
  return <Details detail={detail} />;
}

export function ItemPanel({ id, sheet }: { id: string; sheet: Sheet }): JSX.Element {
  const detail = state.shown?.detail;
  if (!detail) {
    return (
      <Panel label={id} heading={<h2 class="clip">{id}</h2>}>
        <Page>{state.shown && <p class="quiet">{t('This item is no longer on the board.')}</p>}</Page>
      </Panel>
    );
  }
  const sheets = sheetsOf(detail);
  return (
    <Panel label={id} heading={<Heading detail={detail} />}>
      <MorningBar id={id} sheet={sheet} />
      <TitleField card={detail.card} />
      <nav class="sheet-tabs" aria-label={t('Sheets')}>
        {sheets.length > 1 &&
          sheets.map((each) => (
            <button key={each} type="button" aria-current={each === sheet} onClick={() => openItem(id, each)}>
              {SHEET_LABELS[each]}
            </button>
          ))}
      </nav>
      <SheetBody detail={detail} sheet={sheet} />
    </Panel>
  );
}
