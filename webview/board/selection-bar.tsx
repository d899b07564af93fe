import type { JSX } from 'preact';
import { Button, IconButton } from '../controls';
import { movesFor, opensSheet, startMove } from '../moves';
import { state } from '../state';
import { select } from './selection';

export function SelectionBar(): JSX.Element | null {
  const { selection } = state;
  if (!selection.length) return null;
  const moves = movesFor(selection).filter((move) => !opensSheet(move));
  return (
    <div class="selection-bar" role="group" aria-label="Selected cards">
      <div class="line">
        <strong class="clip">{selection.length} selected</strong>
        <IconButton icon="close" label="Clear the selection" onClick={() => select([])} />
      </div>
      <div class="buttons">
        {moves.map((move) => (
          <Button key={move.to} primary={!move.asks} onClick={() => startMove(selection, move.to, 'menu')}>
            {move.label}
          </Button>
        ))}
        {!moves.length && <span class="quiet">No move suits them all.</span>}
      </div>
    </div>
  );
}
