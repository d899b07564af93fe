import { DIFF_FINDINGS } from '../../src/core/findings/diff';
import { scanChange } from '../../src/proof/scan/scan';
import { parse } from '../../src/proof/syntax/parser';
import type { ChangedSource } from '../../src/proof/syntax/parser';
import { DIST } from '../support/project';

/** Each file's new text, or its old and its new text. */
export type Change = Record<string, string | [before: string, after: string]>;

export function sourcesOf(change: Change): Promise<ChangedSource[]> {
  return Promise.all(
    Object.entries(change).map(async ([path, texts]) => {
      const [before, after] = typeof texts === 'string' ? [undefined, texts] : texts;
      const old = before?.split('\n') ?? [];
      const added = after.split('\n').flatMap((line, index) => {
        const at = old.indexOf(line);
        old.splice(0, at + 1);
        return at < 0 ? [index + 1] : [];
      });
      return {
        path,
        before: before === undefined ? undefined : await parse(DIST, path, before),
        after: await parse(DIST, path, after),
        added: new Set(added),
        isTest: /^tests?\/|_test\.go$/.test(path),
      };
    }),
  );
}

export async function findingsOf(change: Change): Promise<ReturnType<typeof scanChange>> {
  return scanChange(await sourcesOf(change), { test: 'npm test', checks: ['sh ci/gate.sh', 'node --check app.js'] });
}

export async function warningsOf(change: Change): Promise<string[]> {
  const kinds = (await findingsOf(change)).map(({ kind }) => kind);
  return [...new Set(kinds.filter((kind) => DIFF_FINDINGS[kind][0] === 'warning'))];
}
