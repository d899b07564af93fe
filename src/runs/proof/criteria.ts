// Checks what a report says of its criteria against the tests that the proof ran.
import { isNamed, judgeCriteria } from '../../core/criteria';
import { acceptanceOf } from '../../core/documents/plan';
import type { PathMatcher } from '../../core/globs';
import type { Item } from '../../core/item';
import { LIMITS } from '../../core/limits';
import type { Contract } from '../../core/log/events';
import type { CriterionProof, DeclaredTest } from '../../core/proof';
import type { Proof } from '../../core/proof-record';
import { versionsIn } from '../../git/objects';
import { filesIn, filesMentioning, readTexts } from '../../git/texts';
import { withoutSecrets } from '../../proof/scan/secrets';
import { testSideMatcher } from '../../proof/sources';
import { type ChangedSource, parse } from '../../proof/syntax/parser';
import { testsIn } from '../../proof/tests/declared';
import type { Board } from '../../store/board';
import { namesIn } from './kept';

interface Claimed {
  item: Item;
  contract: Contract;
  proof: Proof;
  /** The tree with the change. */
  head: string;
  covers?: readonly (readonly string[])[];
}

const MOST_FILES = 40;
const MOST_TESTS = 20;
const MOST_ASSERTIONS = 12;

function mayDeclareTests(contract: Contract): PathMatcher {
  return contract.tests === 'inline' ? () => true : testSideMatcher(contract);
}

export function declaredIn(sources: readonly ChangedSource[], contract: Contract): DeclaredTest[] {
  const isTest = mayDeclareTests(contract);
  return sources
    .filter(({ path }) => isTest(path))
    .slice(0, MOST_FILES)
    .flatMap(({ after }) => (after ? testsIn(after) : []));
}

async function testsOf(place: Board, programs: string, tree: string, paths: string[]): Promise<DeclaredTest[]> {
  const versions = await versionsIn(place, tree, paths);
  const files = paths.flatMap((path) => (versions.has(path) ? { path, ...versions.get(path)! } : []));
  const texts = await readTexts(place, files, LIMITS.provenFileBytes);
  const sources = await Promise.all(files.map(({ path, blob }) => parse(programs, path, texts.get(blob) ?? '')));
  return sources.flatMap(testsIn);
}

/** A runner's name for a test ends with the title that its source gives, but for parameters. */
function lastWordsOf(name: string): string {
  const title =
    name
      .replace(/\[.*\]$/, '')
      .split(/ > |::|: /)
      .at(-1) ?? '';
  return title.trim().split(/\s+/).slice(-3).join(' ');
}

async function isMentioned(place: Board, tree: string, name: string, isTest: PathMatcher): Promise<boolean> {
  const words = lastWordsOf(name);
  if ((await filesMentioning(place, tree, [words])).some(isTest)) return true;
  return (await filesIn(place, tree)).some((path) => isTest(path) && (path.includes(words) || name.includes(path)));
}

export async function proveCriteria(place: Board, programs: string, claimed: Claimed): Promise<CriterionProof[]> {
  const { item, contract, proof, head } = claimed;
  const listed = acceptanceOf(item.file.body, item.plan.body);
  // An item with no list stands for one criterion, whose tests are all that need the change.
  const covers = claimed.covers ?? (listed.length ? [] : [proof.onOld?.needing ?? []]);
  if (contract.tdd === 'none' || (!listed.length && !covers[0]?.length)) return [];
  const isTest = mayDeclareTests(contract);
  const changed = proof.changes.map(({ path }) => path).filter(isTest);
  const names = namesIn(place, proof);
  const declared = (covers.length && names.declared) || [];
  const elsewhere = covers.flat().filter((name) => !declared.some((test) => isNamed(test, name)));
  const phrases = elsewhere.map(lastWordsOf).filter(Boolean);
  if (phrases.length) {
    const others = (await filesMentioning(place, head, phrases)).filter(
      (path) => isTest(path) && !changed.includes(path),
    );
    declared.push(...(await testsOf(place, programs, head, others.slice(0, MOST_FILES))));
  }
  const criteria = listed.length ? listed : [item.file.title];
  const judged = judgeCriteria({ ...names, criteria, covers, declared });
  // Tests that neither the runner nor a parser names, such as shell scripts, can still be looked for.
  for (const entry of judged) {
    for (const test of entry.tests.filter(({ status, at }) => status === 'unknown' && !at)) {
      if (await isMentioned(place, head, test.name, isTest)) continue;
      test.status = 'missing';
      entry.doubt = 'not-run';
    }
  }
  return withoutSecrets(
    judged.map(({ criterion, tests, doubt }) => ({
      criterion,
      tests: tests
        .slice(0, MOST_TESTS)
        .map((test) => ({ ...test, assertions: test.assertions.slice(0, MOST_ASSERTIONS) })),
      doubt: listed.length || claimed.covers ? doubt : undefined,
    })),
  );
}
