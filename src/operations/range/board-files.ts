// `patch` leaves out the board's folder, so whatever else a range changes there is named for a person to read.
import { isUnder, pathsOf } from '../../core/changes';
import * as ITEM_FILES from '../../core/item-files';
import { PASTED_NAME } from '../../core/pasted-images';
import { RETIREMENT_SUFFIX } from '../../core/retirements';
import { BASELINE_FILE } from '../../import/baseline';
import { BOARD_FOLDER } from '../../store/place';
import type { Range } from './range';

const OF_AN_ITEM = [...Object.values(ITEM_FILES), BASELINE_FILE];

/** All but items' own files, and added keys and retirements, which the check judges or names by itself. */
export function unsealedBoardFiles({ changed }: Range): string[] {
  const unsealed = changed.filter(({ path, before }) => {
    const [, folder, name = '', file, deeper] = path.split('/');
    if (!isUnder(path, BOARD_FOLDER)) return false;
    if (folder === 'people' && !file) return before ?? !['.pub', RETIREMENT_SUFFIX].some((end) => name.endsWith(end));
    if (folder !== 'items' || !file || deeper) return true;
    return !OF_AN_ITEM.includes(file) && !PASTED_NAME.test(file);
  });
  return pathsOf(unsealed);
}
