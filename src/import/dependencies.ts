import { t } from '../core/language';
import { groupBy } from '../core/lists';
import type { Earlier } from './matching';
import type { Format, Remark, SourceRecord } from './source';

export interface Dependencies {
  /** The board's ids, for each record that says what it depends on. */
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
    if (!record.dependsOn) continue;
    const found = record.dependsOn.flatMap((old) => {
      const all = inSource.get(format.key(old)) ?? onBoard.get(format.key(old)) ?? [];
      // An id is given out again once its task is archived, and then means the live task.
      const [target, rival] = all.length > 1 ? all.filter(({ status }) => status !== 'dropped') : all;
      if (target && !rival && target.id !== own) return target.id;
      const reason =
        all.length > 1
          ? t('Several records have the id that it depends on, so it does not wait for any on the board.')
          : target
            ? t('It depends on itself, so it does not wait on the board.')
            : t('What it depends on was not imported, so it does not wait for that on the board.');
      dependencies.unresolved.push({ name: t('{0} on {1}', record.id, old), reason });
      return [];
    });
    dependencies.of.set(record, [...new Set(found)]);
  }
  return dependencies;
}
