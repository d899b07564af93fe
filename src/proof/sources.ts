// An item's change as text and syntax, for all that the proof reads without running it.
import type { Change, FileChange } from '../core/changes';
import { DEFAULT_CONFIG } from '../core/documents/config';
import { matcher } from '../core/globs';
import { LIMITS } from '../core/limits';
import type { Contract } from '../core/log/events';
import { isWrittenByTests } from '../core/test-files';
import { addedLines } from '../git/diff';
import { readTexts } from '../git/texts';
import type { Place } from '../store/place';
import { comparedFiles } from './compared-files';
import { type ChangedSource, parse, type Source } from './syntax/parser';

/** Files that belong to the tests as a whole. Where tests are inline, there may be such files too. */
export function testSideMatcher({ tests }: Pick<Contract, 'tests'>): (path: string) => boolean {
  const isTest = matcher([tests === 'inline' ? DEFAULT_CONFIG.tests : tests].flat());
  return (path) => isTest(path) || isWrittenByTests(path);
}

export async function changedSources(
  place: Place,
  programs: string,
  change: Change,
  contract: Contract,
): Promise<ChangedSource[]> {
  const files = await comparedFiles(place, change);
  const versions = files.flatMap(({ before, after }) => [before ?? [], after ?? []].flat());
  const texts = await readTexts(place, versions, LIMITS.provenFileBytes);
  const isTest = testSideMatcher(contract);
  const isEdited = ({ before, after }: FileChange): boolean =>
    [before, after].every((side) => side && texts.has(side.blob));
  const edits = await addedLines(place, files.filter(isEdited));
  let parsedBytes = 0;
  async function sourceOf(path: string, text: string | undefined): Promise<Source | undefined> {
    if (text === undefined) return undefined;
    if (parsedBytes + text.length > LIMITS.parsedBytes) return { path, text };
    const source = await parse(programs, path, text);
    if (source.syntax) parsedBytes += text.length;
    return source;
  }
  const sources: ChangedSource[] = [];
  for (const file of files) {
    const before = await sourceOf(file.from ?? file.path, texts.get(file.before?.blob ?? ''));
    const after = await sourceOf(file.path, texts.get(file.after?.blob ?? ''));
    const added =
      edits.get(file.path)?.map(({ number }) => number) ?? after?.text.split('\n').map((_, index) => index + 1) ?? [];
    sources.push({ path: file.path, before, after, added: new Set(added), isTest: isTest(file.path) });
  }
  return sources;
}
