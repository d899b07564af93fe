import { leaveOut, takeIn } from '../../../operations/person/take-in';
import { proveAgain } from '../../../operations/person/prove';
import { cancelTests, retest } from '../../../operations/person/runs';
import { reviewedFile } from '../../../operations/views/review';
import { requireItem } from '../../../store/item';
import { changeWithDialog, openTry } from '../../changes';
import { openDiff } from '../../diffs';
import type { REVIEWING } from '../../../core/requests/reviewing';
import type { Handlers } from './handlers';

export const REVIEWING_HANDLERS: Handlers<typeof REVIEWING> = {
  change: (live, { id, action }) => changeWithDialog(live, id, action),
  takeIn: (live, { id, paths }) => takeIn(live.writable(), id, paths),
  leaveOut: (live, { id, paths }) => leaveOut(live.writable(), id, paths),
  tryIt: (live, { id, window }) => openTry(live, id, window),
  retest: (live, { id }) => retest(live.writable(), id),
  prove: (live, { id }) => proveAgain(live.writable(), __dirname, id),
  cancelTests: (live, { id }) => cancelTests(live.writable(), id),
  async openDiff(live, { id, path, of, line }) {
    const board = live.writable();
    await openDiff(live, await reviewedFile(board, requireItem(board, id), of, path), path, id, line);
  },
};
