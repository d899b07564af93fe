import { groupBy } from './matching';
import type { Earlier } from './matching';
import type { Format, Remark, SourceRecord } from './source';

export interface Dependencies {
  /** The board's ids. */
  of: Map<SourceRecord, string[]>;
  unresolved: Remark[];
}

export function mapDependencies(
  format: Format,
  ids: ReadonlyMap<SourceRecord, string>,
  earlier: readonly Earlier[],
): Dependencies {
  const now = [...ids].map(([{ id: old, status }, id]) => ({ id, key: format.key(old), status }));
  const inSource = groupBy(now, ({ key }) => key);
  const onBoard = groupBy(earlier, ({ key }) => key);
  const dependencies: Dependencies = { of: new Map(), unresolved: [] };
  for (const [record, own] of ids) {
    const found = record.dependsOn.flatMap((old) => {
      const all = inSource.get(format.key(old)) ?? onBoard.get(format.key(old)) ?? [];
      // An id is given out again once its task is archived, and then means the live task.
      const [target, rival] = all.length > 1 ? all.filter(({ status }) => status !== 'dropped') : all;
      if (target && !rival && target.id !== own) return target.id;
      const why =
        all.length > 1 ? 'is the id of several records' : target ? 'is the record itself' : 'was not imported';
      const reason = `What it depends on ${why}, so the dependency is kept only as text.`;
      dependencies.unresolved.push({ name: `${record.id} on ${old}`, reason });
      return [];
    });
    dependencies.of.set(record, [...new Set(found)]);
  }
  return dependencies;
}
