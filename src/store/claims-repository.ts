// Claims travel through a repository of the board's own, made for one fetch or one push and then removed. So the user's
// repository gains no object, ref or FETCH_HEAD, nothing grows, and a kill leaves no lock file that matters.
import fs from 'node:fs';
import { CLAIMS_FILE, writeClaimsFile } from '../core/documents/claims-file';
import type { SharedClaim } from '../core/shared-claims';

const library = async (): Promise<typeof import('isomorphic-git').default> => (await import('isomorphic-git')).default;

export async function initClaimsRepository(gitdir: string): Promise<void> {
  await (await library()).init({ fs, gitdir, bare: true, defaultBranch: 'main' });
}

export async function commitAt(gitdir: string, ref: string): Promise<string> {
  return (await library()).resolveRef({ fs, gitdir, ref });
}

/** The commit has no parent, so the ref has no history. Nor does it carry the person's address or time zone. */
export async function commitClaims(gitdir: string, claims: readonly SharedClaim[]): Promise<string> {
  const { writeBlob, writeTree, writeCommit } = await library();
  const oid = await writeBlob({ fs, gitdir, blob: Buffer.from(writeClaimsFile(claims)) });
  const tree = await writeTree({ fs, gitdir, tree: [{ mode: '100644', type: 'blob', path: CLAIMS_FILE, oid }] });
  const timestamp = Math.floor(Date.now() / 1000);
  const author = { name: 'Gateboard', email: 'claims@gateboard.invalid', timestamp, timezoneOffset: 0 };
  return writeCommit({ fs, gitdir, commit: { tree, parent: [], author, committer: author, message: 'claims\n' } });
}
