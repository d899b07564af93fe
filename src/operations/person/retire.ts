// The person retires a key: their own, a lost one, or that of somebody who has left.
import path from 'node:path';
import { CONFIG_FILE, withBoardFeature } from '../../core/documents/config';
import { sha256 } from '../../core/hash';
import { LOG_FILE } from '../../core/item-files';
import { orNothing } from '../../core/or-nothing';
import { readLog } from '../../core/log/lines';
import { Refusal } from '../../core/refusal';
import { RETIRED_KEYS, RETIREMENT_SUFFIX, retirementOf, writeRetirement } from '../../core/retirements';
import { linesOnOtherBranches } from '../../git/other-branches';
import { changeBoard } from '../../runs/transaction';
import type { Board } from '../../store/board';
import { boardFolder, readDocument, writeBoardFile } from '../../store/board-files';
import { itemFolder, readLogText } from '../../store/item';
import { itemIds } from '../../store/item-ids';
import { type PublicKey, publishKey, readPeople } from '../../store/people';
import { BOARD_FOLDER } from '../../store/place';
import { rememberRetirements, requireUnretired } from '../../store/retirements';
import { type Person, verifies } from '../../store/seals';
import { inSlices } from '../../store/slices';

/** The ids of what a key has sealed, as far as this clone can see. */
export interface SealedWith {
  here: string[];
  /** Only on other branches, fetched ones included. Whoever has stolen the key may have pushed those. */
  elsewhere: string[];
}

export function retirableKeys(board: Board): PublicKey[] {
  return readPeople(board).keys.filter(({ key }) => !retirementOf(board.retirements, key));
}

function idsSealedIn(lines: readonly string[], key: string): string[] {
  const { entries } = readLog(lines.filter((line) => line.includes(key)).join('\n'));
  return [...entries.values()].flatMap(({ id, seals }) =>
    seals.some((seal) => seal.key === key && verifies(id, seal)) ? id : [],
  );
}

export async function sealedWith(board: Board, key: string): Promise<SealedWith> {
  const here = new Set(board.retirements.flatMap((one) => (one.sealedWith === key ? one.id : [])));
  await inSlices(itemIds(board), (item) => {
    const log = orNothing(() => readLogText(itemFolder(board, item))) ?? '';
    for (const id of idsSealedIn(log.split('\n'), key)) here.add(id);
  });
  const others = await linesOnOtherBranches(board, `${BOARD_FOLDER}/items/*/${LOG_FILE}`);
  return { here: [...here], elsewhere: idsSealedIn(others, key).filter((id) => !here.has(id)) };
}

/** `keeps` are the ids that the person was told would stay good. */
export function retireKey(board: Board, person: Person, key: string, keeps: readonly string[]): Promise<void> {
  return changeBoard(board, () => {
    requireUnretired(board, person);
    const retired = retirableKeys(board).find((known) => known.key === key);
    if (!retired) throw new Refusal({ kind: 'notRetirable' });
    publishKey(board, person);
    // The feature comes first, so that no kill leaves a retirement which an older Gateboard would pass over.
    const config = readDocument(boardFolder(board), CONFIG_FILE);
    const configFile = path.join(boardFolder(board), CONFIG_FILE);
    writeBoardFile(board, configFile, config, withBoardFeature(config ?? '', RETIRED_KEYS));
    const text = writeRetirement(key, keeps, person);
    const name = `${path.basename(retired.file, '.pub')}-${sha256(text).slice(0, 8)}${RETIREMENT_SUFFIX}`;
    writeBoardFile(board, path.join(boardFolder(board, 'people'), name), undefined, text);
    rememberRetirements({ ...board, trustedKeys: [...board.trustedKeys, person.key] });
  });
}
