import { CONFIG_FILE, DEFAULT_CONFIG, readConfig } from '../core/documents/config';
import type { Config } from '../core/documents/config';
import { problemIn } from '../core/problems';
import type { Problem } from '../core/problems';
import type { Retirement } from '../core/retirements';
import { boardFolder, readDocument } from './board-files';
import { readTrustedKeys } from './people';
import type { Place } from './place';
import { readRetirements } from './retirements';

/** A board as one operation sees it. Opening one reads a few small files, so none is kept for long. */
export interface Board extends Place {
  config: Config;
  /** Why nothing may be written: config.yml cannot be read, or has a newer format. */
  problem?: Problem;
  trustedKeys: readonly string[];
  /** Those that count. A retired key stays among the trusted ones, for what it sealed before. */
  retirements: readonly Retirement[];
}

/** All that decides which seals count, for the key of a cache. */
export function trustKey({ trustedKeys, retirements }: Board): string[] {
  return [...new Set([...trustedKeys, ...retirements.map(({ id }) => id)])].sort();
}

export function openBoard(place: Place, trustedKeys: readonly string[] = readTrustedKeys(place)): Board {
  const { root, workDir, worktree, prefix, boardDir, localDir, gitCommonDir } = place;
  const trusting = { root, workDir, worktree, prefix, boardDir, localDir, gitCommonDir, trustedKeys };
  const opened = { ...trusting, retirements: readRetirements(trusting) };
  try {
    return { ...opened, config: readConfig(readDocument(boardFolder(place), CONFIG_FILE) ?? '') };
  } catch (error) {
    return { ...opened, config: DEFAULT_CONFIG, problem: problemIn(CONFIG_FILE, error) };
  }
}
