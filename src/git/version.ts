import { Refusal } from '../core/refusal';
import { git } from './run';

/** The first that can merge two trees without a checkout. */
const OLDEST = [2, 38] as const;

let accepted: string | undefined;

/** Gives its version. A process asks only until it has had a good answer. */
export async function requireGit(cwd: string): Promise<string> {
  if (accepted) return accepted;
  const [version = '', major, minor] = /(\d+)\.(\d+)\S*/.exec(await git(cwd, ['version'])) ?? [];
  if ((Number(major) - OLDEST[0] || Number(minor) - OLDEST[1]) >= 0) return (accepted = version);
  throw new Refusal({ kind: 'oldGit', version, oldest: OLDEST.join('.') });
}
