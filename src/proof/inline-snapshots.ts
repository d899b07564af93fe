// Jest and Vitest write a missing inline snapshot into the test file itself, while the tests run.
import { tryGit } from '../git/run';
import { textOf } from './project';

const CALL = 'InlineSnapshot(';
const TEMPLATE = /`(?:\\[^]|[^`\\])*`/g;

export const holdsInlineSnapshots = (workDir: string, path: string): boolean =>
  /\.[cm]?[jt]sx?$/.test(path) && textOf(workDir, path).includes(CALL);

/** Jest also formats the file that it writes to. */
const apartFromSnapshots = (source: string): string => source.replace(TEMPLATE, '').replace(/[\s"';,()]/g, '');
const templatesIn = (source: string): number => source.match(TEMPLATE)?.length ?? 0;

/** Call before a run. The result, called after it, gives the files that gained snapshots and nothing else. */
export async function watchInlineSnapshots(workDir: string): Promise<() => string[]> {
  const sources = ['*.js', '*.jsx', '*.ts', '*.tsx', '*.[cm][jt]s'];
  const { stdout } = await tryGit(workDir, ['grep', '--untracked', '-lzIF', CALL, '--', ...sources]);
  const paths = String(stdout).split('\0').filter(Boolean);
  const texts = paths.map((path) => ({ path, before: textOf(workDir, path) }));
  return () =>
    texts.flatMap(({ path, before }) => {
      const now = textOf(workDir, path);
      return templatesIn(now) > templatesIn(before) && apartFromSnapshots(now) === apartFromSnapshots(before)
        ? path
        : [];
    });
}
