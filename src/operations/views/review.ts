import type { FileChange } from '../../core/changes';
import { failuresOf } from '../../core/evidence';
import { criteriaCallouts } from '../../core/findings/criteria';
import { type Callout, calloutOf } from '../../core/findings/findings';
import { proofCallouts, refusalCallouts } from '../../core/findings/proof';
import { rowsOf, verdictOf } from '../../core/findings/table';
import type { Item } from '../../core/item';
import { inEnglish, t } from '../../core/language';
import type { Contract, Tested } from '../../core/log/events';
import type { ChangedFile, Review, TestRunView } from '../../core/views/review';
import { describeRebuild } from '../../core/wording/stack';
import { changeOf, filesOf, summaryOf } from '../../git/diff';
import { casesOf, type Evidence, outputOf } from '../../proof/evidence';
import { testChangesSince } from '../../proof/test-changes';
import { branchHolding } from '../../runs/change/on-branch';
import type { Work } from '../../runs/change/work';
import { excusing, proofOf } from '../../runs/proof/kept';
import type { Board } from '../../store/board';
import { unsentOf } from '../../store/unsent';
import { besideOf } from './change';
import { circumstancesOf } from './circumstances';
import { followComments } from './comments';
import { sinceRebuilt, sinceReview } from './diffs';

const OUTPUT_BYTES = 30_000;
const MOST_NAMES = 200;

export async function summaryOfFiles(board: Board, files: readonly FileChange[]): Promise<ChangedFile[]> {
  if (!files.length) return [];
  const change = await changeOf(board, files);
  return [...(await summaryOf(board, change, 'board', false)), ...(await summaryOf(board, change, 'code', false))];
}

function loggedRun({ outcome, exitCode, ms, counts, coverage, at }: Omit<Tested, 'run'> & { at: string }): TestRunView {
  return { outcome, exitCode, ms, counts, coverage, at, failedTests: [] };
}

function localRun(
  board: Board,
  evidence: Evidence | undefined,
  contract: Contract | undefined,
): TestRunView | undefined {
  if (!evidence) return undefined;
  const failed = failuresOf(casesOf(board, evidence) ?? [], contract?.knownFailures ?? []).slice(0, MOST_NAMES);
  const output = [evidence.why, outputOf(board, evidence, OUTPUT_BYTES)].filter(Boolean).join('\n\n');
  return { ...loggedRun(evidence), failedTests: failed.map(({ name }) => name), output };
}

/** Only what the log says, which nobody here has checked. */
function foreignReview({ history: { state } }: Item, { report }: Work): Partial<Review> {
  return {
    red: state.red && loggedRun(state.red),
    green: state.lastTest?.outcome === 'green' ? loggedRun(state.lastTest) : undefined,
    files: (state.report?.files ?? []).map((path) => ({ path, kind: 'changed' })),
    // A clone forgets its own landed changes too, once they are old.
    callouts: [calloutOf({ kind: state.status === 'done' && !report ? 'not-kept' : 'foreign' })],
  };
}

async function localReview(board: Board, item: Item, work: Work): Promise<Partial<Review>> {
  const { contract: sealed, report, status, allowedSecrets } = item.history.state;
  const contract = sealed && excusing(sealed, work);
  const changes = work.change ? await filesOf(board, work.change) : [];
  const green = report ? work.report?.green : work.last?.outcome === 'green' ? work.last : undefined;
  const tests =
    contract && (await testChangesSince(board, work.red, { changes, cases: green && casesOf(board, green) }, contract));
  const proof = proofOf(work, changes);
  const standing = { tdd: contract?.tdd ?? 'none', proof, allowedSecrets };
  const criteria = (proof && report && work.report?.criteria) || [];
  const inlineRed = contract?.tests === 'inline' && !proof?.onOld ? work.red : undefined;
  const beside = status === 'in-progress' ? await besideOf(board, work) : [];
  const isOpen = branchHolding(item, work) ? status === 'in-progress' : !work.landed;
  const findings = await circumstancesOf(board, item, work, {
    contract,
    changes,
    green,
    tests,
    proof,
    beside,
    isOpen,
    inlineRed,
  });
  const wordCallouts = (): Callout[] => [
    ...refusalCallouts(standing),
    ...criteriaCallouts(criteria, standing),
    ...proofCallouts(standing),
    ...findings.map((finding) => calloutOf(finding)),
  ];
  const rebuilt = report && status === 'in-progress' ? work.rebuilt : undefined;
  const since = rebuilt && (await sinceRebuilt(board, work));
  const differing = since ? await summaryOf(board, since) : [];
  const callouts = wordCallouts();
  // What the first review said is kept in English.
  const english = rebuilt ? inEnglish(wordCallouts) : [];
  for (const [at, { text }] of english.entries()) if (!rebuilt?.said.includes(text)) callouts[at]!.isNew = true;
  const isWhole =
    proof?.passing && !(proof.cancelled ?? proof.confined ?? proof.passing.unworkable ?? proof.passing.failed);
  const whys = new Map(beside.map(({ path, why }) => [path, why]));
  const summaries = (await summaryOfFiles(board, beside)).map((file) => ({
    ...file,
    why: whys.get(file.path) ?? 'person',
  }));
  return {
    red: localRun(board, work.red, contract),
    green: localRun(board, green, contract),
    redToGreen: tests?.redToGreen.slice(0, MOST_NAMES) ?? [],
    uncovered: green?.uncovered ?? [],
    files: work.change ? await summaryOf(board, work.change) : [],
    filesAtRed: inlineRed ? await summaryOfFiles(board, inlineRed.changes) : [],
    beside: summaries,
    hasDiff: true,
    rebuilt: rebuilt && { text: describeRebuild(rebuilt, differing.length), files: differing },
    callouts: callouts.sort((a, b) => Number(a.level === 'note') - Number(b.level === 'note')),
    criteria,
    rows: proof ? rowsOf(proof, standing, criteria) : [],
    provable: changes.length > 0 && !work.live && isOpen && !isWhole,
    checkOutput:
      work.checked && work.trouble?.doing === 'land' && work.checked.outcome !== 'passed'
        ? outputOf(board, work.checked, OUTPUT_BYTES)
        : undefined,
  };
}

export async function reviewOf(board: Board, item: Item, work: Work): Promise<Review> {
  const { status, report, contract, verifications, comments } = item.history.state;
  const isForeign = report && work.report?.run !== report.run;
  const change = isForeign ? undefined : work.change;
  const since = change && (await sinceReview(board, item, work));
  const empty = { redToGreen: [], uncovered: [], files: [], filesAtRed: [], beside: [], hasDiff: false };
  const review = {
    ...empty,
    callouts: [],
    rows: [],
    criteria: [],
    provable: false,
    report,
    tdd: contract?.tdd,
    verifications,
    comments: await followComments(board, comments, change, since),
    unsent: await followComments(board, unsentOf(board, item), change, since),
    since: since && (await summaryOf(board, since)),
    recheck: localRun(board, work.recheck, contract),
    commit:
      (branchHolding(item, work)?.at ?? 'merged') === 'merged' && status === 'done' ? work.landed?.commit : undefined,
    ...(isForeign ? foreignReview(item, work) : await localReview(board, item, work)),
  };
  return {
    ...review,
    verdict: report ? verdictOf(review.callouts, review.rows) : { state: 'open', text: t('Not reported') },
  };
}
