// Which lanes are folded. A search comes first, then a card that was shown, then the person's choice.
import { LANES } from '../../src/core/lanes';
import type { Lane } from '../../src/core/protocol';
import { isFiltered, layout, state, update } from '../state';
import type { Folds } from '../state';

function isFinished(lane: Lane): boolean {
  return lane === 'dropped' || (lane === 'done' && layout === 'sidebar');
}

/** Needs you also holds what is not a card. A tab has room for its empty columns. */
function foldsForEmptiness(lane: Lane): boolean {
  return layout === 'sidebar' && lane !== 'needs-you' && !state.lanes?.[lane].total;
}

function foldsByItself(lane: Lane): boolean {
  if (isFiltered() && state.lanes?.[lane].total) return false;
  return isFinished(lane) || foldsForEmptiness(lane);
}

function choiceFor(lane: Lane): boolean | undefined {
  if (isFiltered()) return state.searchFolds[lane];
  return state.revealed === lane && state.lanes?.[lane].total ? false : state.folds[lane];
}

export function isFolded(lane: Lane): boolean {
  return choiceFor(lane) ?? foldsByItself(lane);
}

/** A lane that the first card would open is asked for already, so that it never opens empty. */
export function wantsCards(lane: Lane): boolean {
  return !(choiceFor(lane) ?? (isFinished(lane) && !isFiltered()));
}

function choose(folds: Folds): void {
  update(isFiltered() ? { searchFolds: folds } : { folds, revealed: undefined });
}

/** Putting a lane back as it would be by itself lets it fold and open by itself again. */
export function toggleFold(lane: Lane): void {
  const { [lane]: _old, ...others } = isFiltered() ? state.searchFolds : state.folds;
  const folded = !isFolded(lane);
  choose(folded === foldsByItself(lane) ? others : { ...others, [lane]: folded });
}

export function unfoldToReveal(lane: Lane): void {
  if (!isFolded(lane)) return;
  if (isFiltered()) toggleFold(lane);
  else update({ revealed: lane });
}

export function isAlone(lane: Lane): boolean {
  return LANES.every((other) => other === lane || choiceFor(other));
}

export function showOnly(lane: Lane): void {
  choose(Object.fromEntries(LANES.map((other) => [other, other !== lane])));
}

export function showAll(): void {
  choose({});
}
