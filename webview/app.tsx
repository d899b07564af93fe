import type { JSX } from 'preact';
import { t } from '../src/core/language';
import { LANES } from '../src/core/lanes';
import { Lane } from './board/lane';
import { Menu } from './board/menu';
import { NoteDialog } from './board/note-dialog';
import { Queue } from './board/queue';
import { SelectionBar } from './board/selection-bar';
import { Banners, Welcome } from './board/banners';
import { Toolbar } from './board/toolbar';
import { ApproveTogether } from './deciding/approve-together';
import { ConfirmTogether } from './deciding/confirm-together';
import { FlowPanel } from './flow';
import { ItemPanel } from './item/item-panel';
import { isCovered, state } from './state';
import { Toast } from './toast';
import { NewItemPanel } from './writing/new-item';

export function App(): JSX.Element {
  const { header, lanes, open, screen, menu, pendingMove } = state;
  const covered = isCovered();
  return (
    <main class="app" aria-label="Gateboard">
      <div class="stage" data-covered={covered}>
        <div class="board" inert={covered}>
          <h1 class="unseen">{t('Board {0}', header?.name ?? '')}</h1>
          <Toolbar />
          {header && <Banners header={header} />}
          {header && <Queue header={header} />}
          <Welcome />
          <div class="lanes">{lanes && LANES.map((lane) => <Lane key={lane} lane={lane} />)}</div>
          <SelectionBar />
        </div>
        {open && <ItemPanel key={open.id} id={open.id} sheet={open.sheet} />}
        {screen?.kind === 'flow' && <FlowPanel />}
        {screen?.kind === 'new-item' && <NewItemPanel key={screen.type} {...screen} />}
        {screen?.kind === 'approve-together' && <ApproveTogether key={String(screen.ids)} ids={screen.ids} />}
        {screen?.kind === 'confirm-together' && <ConfirmTogether key={String(screen.ids)} ids={screen.ids} />}
      </div>
      <Toast />
      {menu && <Menu {...menu} />}
      {pendingMove && <NoteDialog move={pendingMove} />}
      <div class="unseen" role="status">
        {state.announcement}
      </div>
      <p id="card-keys" hidden>
        {t(
          'Enter opens. Space selects, and Shift with up or down selects more. M opens the menu. Alt with left or right moves, and with up or down ranks.',
        )}
      </p>
    </main>
  );
}
