import { pathFrom, type Write } from './action';

/** The files named by the `*** Begin Patch` format that the `apply_patch` tools take. */
export function patchWrites(patch: string, cwd: string): Write[] {
  const headers = patch.matchAll(/^[ \t]*\*\*\* (Add File|Update File|Delete File|Move to):(.*)$/gm);
  return [...headers].map(([, verb, path = '']) => ({
    how: verb === 'Delete File' ? 'remove' : 'write',
    path: pathFrom(cwd, path.trim()),
  }));
}

/** The files that a unified diff changes, without their first `strip` folders. */
export function diffPaths(diff: string, strip: number): string[] {
  return [...diff.matchAll(/^--- ([^\t\r\n]+).*\r?\n\+\+\+ ([^\t\r\n]+)/gm)]
    .map(([, before = '', after = '']) => (after === '/dev/null' ? before : after))
    .map((path) => path.split('/').slice(strip).join('/'));
}
