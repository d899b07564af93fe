// The retirements in people/, and the clone's own copies of them. The copies keep a key retired on a branch that lacks
// the file, and after the file is deleted.
import path from 'node:path';
import { LIMITS } from '../core/limits';
import { orNothing } from '../core/or-nothing';
import { type Problem, problemAt, problemIn } from '../core/problems';
import { Refusal } from '../core/refusal';
import {
  judgeRetirements,
  readRetirement,
  type Retirement,
  RETIREMENT_SUFFIX,
  retirementOf,
} from '../core/retirements';
import { boardFolder, plainFile, readText } from './board-files';
import { namesIn, writeWhole } from './files';
import { localPath } from './local-state';
import type { Place } from './place';
import { type Person, verifies } from './seals';

type Trusting = Place & { trustedKeys: readonly string[] };

/** By text. A board is opened for every operation, and one retirement may list many thousands of ids. */
const verified = new Map<string, Retirement>();

function readFolder(folder: string | undefined): { found: Map<string, Retirement>; problems: Problem[] } {
  const [found, problems] = [new Map<string, Retirement>(), [] as Problem[]];
  if (!folder) return { found, problems };
  for (const name of namesIn(folder).filter((one) => one.endsWith(RETIREMENT_SUFFIX))) {
    try {
      const file = plainFile(folder, name, LIMITS.logBytes)?.file;
      const text = file ? readText(file) : '';
      const retirement = verified.get(text) ?? readRetirement(text, verifies);
      verified.set(text, retirement);
      found.set(name, retirement);
    } catch (error) {
      problems.push(problemIn(`people/${name}`, error));
    }
  }
  return { found, problems };
}

function look(
  board: Trusting,
): ReturnType<typeof readFolder> & ReturnType<typeof judgeRetirements> & { copies: Retirement[] } {
  const { found, problems } = readFolder(orNothing(() => boardFolder(board, 'people')));
  const copies = [...readFolder(localPath(board, 'retirement')).found.values()];
  return { found, problems, copies, ...judgeRetirements([...found.values()], copies, board.trustedKeys) };
}

/** Those that count. */
export function readRetirements(board: Trusting): Retirement[] {
  return look(board).counting;
}

export function retirementProblems(board: Trusting): Problem[] {
  const { found, problems, counting, disputed } = look(board);
  for (const [name, { id, sealedWith }] of found) {
    const isAmong = (some: readonly Retirement[]): boolean => some.some((one) => one.id === id);
    const file = `people/${name}`;
    if (isAmong(disputed)) problems.push(problemAt(file, undefined, { kind: 'disputedRetirement' }));
    if (!isAmong(counting))
      problems.push(
        problemAt(file, undefined, { kind: 'voidRetirement', isRetired: board.trustedKeys.includes(sealedWith) }),
      );
  }
  return problems;
}

export function requireUnretired({ retirements }: { retirements: readonly Retirement[] }, { key }: Person): void {
  const retirement = retirementOf(retirements, key);
  if (retirement) throw new Refusal({ kind: 'keyRetired', by: retirement.by });
}

/** A dispute is not kept, so that deleting the wrong file ends it. */
export function rememberRetirements(board: Trusting): void {
  const { counting, disputed, copies } = look(board);
  for (const one of counting)
    if (!copies.includes(one) && !disputed.includes(one))
      writeWhole(path.join(localPath(board, 'retirement'), one.id + RETIREMENT_SUFFIX), one.text);
}
