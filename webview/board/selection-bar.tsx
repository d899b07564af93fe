import type { JSX } from 'preact';
import { t } from '../../src/core/language';
import { Button, IconButton } from '../controls';
import { moveSelection, movesFor, stepTarget } from '../moves';
import { number } from '../parts';
import { state } from '../state';
import { select } from './selection';

export function SelectionBar(): JSX.Element | null {
  const { selection } = state;
  if (!selection.length) return null;
  const moves = movesFor(selection);
  const main = moves.find(({ to, menuOnly }) => !menuOnly && to === stepTarget(selection[0]!.status, 1));
  return (
    <div class="selection-bar" role="group" aria-label={t('Selected cards')}>
      <div class="line">
        <strong class="clip">{t('{0} selected', number(selection.length))}</strong>
        <IconButton icon="close" label={t('Clear the selection')} onClick={() => select([])} />
      </div>
      <div class="buttons">
        {moves.map((move) => (
          <Button key={move.to} primary={move === main} onClick={() => moveSelection(move.to, 'menu')}>
            {move.label}
          </Button>
        ))}
        {!moves.length && <span class="quiet">{t('No move suits them all.')}</span>}
      </div>
    </div>
  );
}
