import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Version } from '../core/changes';
import { readVersion, sameVersion, writeContent } from './archive';
import { withScratch } from './disk';
import { tryGit, type Workspace } from './git';
import { LINK, NESTED_REPOSITORY } from './repository';
import { mergeTouching } from './touching-edits';

export interface Merged {
  version: Version | null;
  /** The version holds conflict markers. */
  conflicted: boolean;
}

/** `git merge-file` exits with the number of conflicts, and above this when it cannot merge, as for binary files. */
const MOST_CONFLICTS = 127;

/** Makes the change `from` → `to` on top of `onto`. Undefined where not even conflict markers can express it. */
export async function replay(
  ws: Workspace,
  from: Version | null,
  to: Version | null,
  onto: Version | null,
  options: { changeWins?: boolean } = {},
): Promise<Merged | undefined> {
  if (sameVersion(onto, from) || sameVersion(onto, to)) return { version: to, conflicted: false };
  if (sameVersion(from, to)) return { version: onto, conflicted: false };
  if (!to || !onto) return undefined;
  if ([from, to, onto].some((side) => side?.mode === LINK || side?.mode === NESTED_REPOSITORY)) return undefined;
  const mode = to.mode === from?.mode ? onto.mode : to.mode;
  if (to.blob === from?.blob) return { version: { blob: onto.blob, mode }, conflicted: false };
  if (onto.blob === from?.blob) return { version: { blob: to.blob, mode }, conflicted: false };
  return withScratch(ws, async (folder) => {
    const sides = { current: onto, base: from, item: to };
    const read = async (side: Version | null): Promise<Buffer> => (side ? readVersion(ws, side) : Buffer.of());
    for (const [name, side] of Object.entries(sides)) await writeFile(join(folder, name), await read(side));
    const labels = Object.keys(sides).flatMap((name) => ['-L', name]);
    const files = Object.keys(sides).map((name) => join(folder, name));
    const flags = options.changeWins ? ['--theirs'] : labels;
    const { exitCode, stdout } = await tryGit(ws.tree, ['merge-file', '--stdout', ...flags, '--', ...files]);
    if (exitCode === null || exitCode > MOST_CONFLICTS) return undefined;
    const touching = exitCode > 0 ? await mergeTouching(await read(from), await read(to), await read(onto)) : undefined;
    return {
      version: { blob: await writeContent(ws, touching ?? stdout), mode },
      conflicted: exitCode > 0 && !touching,
    };
  });
}
