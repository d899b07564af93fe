import { openBoard } from '../store/board';
import { Catalog } from '../store/catalog';
import { requirePlace } from '../store/place';
import type { Call } from './tool';

/** A call from a process of its own, such as the CLI or the MCP server. */
export function callFrom(folder: string, settings: Omit<Call, 'board' | 'catalog'>, catalog = new Catalog()): Call {
  const board = openBoard(requirePlace(folder));
  return {
    worker: process.env.GATEBOARD_WORKER,
    ...settings,
    board,
    catalog: () => catalog.refresh(board, { programs: settings.programs }).then(() => catalog),
  };
}
