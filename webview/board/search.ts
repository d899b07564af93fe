import type { Filter } from '../../src/core/protocol';
import { isFiltered, state, update } from '../state';
import { select } from './selection';

/** A search lets go of the selection, so that no move takes along cards that it hides. */
export function setFilter(filter: Filter): void {
  update({ filter, searchFolds: {} });
  if (isFiltered() && state.selection.length) select([]);
}
