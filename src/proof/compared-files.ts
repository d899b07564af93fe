import type { Change, FileChange } from '../core/changes';
import { filesOf, summaryOf } from '../git/diff';
import type { Place } from '../store/place';

/** A renamed file is compared with its former self, at `from`. */
export type ComparedFile = FileChange & { from?: string };

export async function comparedFiles(place: Place, change: Change): Promise<ComparedFile[]> {
  const [files, summary] = await Promise.all([filesOf(place, change), summaryOf(place, change)]);
  const byPath = new Map(files.map((file) => [file.path, file]));
  return summary.map(({ path, from }) => ({
    path,
    from,
    before: byPath.get(from ?? path)?.before ?? null,
    after: byPath.get(path)?.after ?? null,
  }));
}
