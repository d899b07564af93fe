import { CONFIG_FILE, DEFAULT_CONFIG, readConfig } from '../core/documents/config';
import type { Config } from '../core/documents/config';
import { problemIn } from '../core/problems';
import type { Problem } from '../core/problems';
import { boardFolder, readDocument } from './board-files';
import { readTrustedKeys } from './people';
import type { Place } from './place';

/** A board as one operation sees it. Opening one reads two small files, so none is kept for long. */
export interface Board extends Place {
  config: Config;
  /** Why nothing may be written: config.yml cannot be read, or has a newer format. */
  problem?: Problem;
  trustedKeys: readonly string[];
}

export function openBoard(place: Place, trustedKeys: readonly string[] = readTrustedKeys(place)): Board {
  const { root, workDir, worktree, prefix, boardDir, localDir, gitCommonDir } = place;
  const opened = { root, workDir, worktree, prefix, boardDir, localDir, gitCommonDir, trustedKeys };
  try {
    return { ...opened, config: readConfig(readDocument(boardFolder(place), CONFIG_FILE) ?? '') };
  } catch (error) {
    return { ...opened, config: DEFAULT_CONFIG, problem: problemIn(CONFIG_FILE, error) };
  }
}
