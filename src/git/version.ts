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
  const needed = `git ${OLDEST.join('.')} or later`;
  throw new Refusal('old-git', `This is git ${version}, and Gateboard needs ${needed}.`, `Put ${needed} on the PATH.`);
}
