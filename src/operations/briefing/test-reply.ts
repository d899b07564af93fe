// What a worker is told of a run of the tests, and of the proof that follows a green one.
import { pathsOf } from '../../core/changes';
import { describeTested } from '../../core/documents/progress';
import { failuresOf } from '../../core/evidence';
import { calloutOf, unsavedFindings } from '../../core/findings/findings';
import { calloutText, proofCallouts } from '../../core/findings/proof';
import { type Standing, unmetByProof } from '../../core/gate';
import type { Contract } from '../../core/log/events';
import { Refusal } from '../../core/refusal';
import { bullets, listOf, paragraphs, preview } from '../../core/text';
import { wordsFor } from '../../core/wording/reasons';
import { casesOf, outputOf } from '../../proof/evidence';
import { withoutSecrets } from '../../proof/scan/secrets';
import { updateWork, type Work } from '../../runs/change/work';
import type { LiveRun } from '../../runs/live-run';
import { excusing } from '../../runs/proof/kept';
import { currentStanding } from '../../runs/standing';
import type { Board } from '../../store/board';
import { withChangesLock } from '../../store/lock';
import type { Reply } from '../tool';
import { section } from './section';
import { nextFor } from './next';

const MOST_FINDINGS = 15;
const MOST_FAILED = 10;

function besideText({ beside }: Work): string {
  const those = (why: string): string =>
    preview(listOf(Object.keys(beside).filter((path) => beside[path] === why)), 600);
  return paragraphs(
    section(
      'Not part of your change, since they may not be your work (leave them, and name any that the change needs in your summary)',
      those('unsure'),
    ),
    section(
      "New while the tests ran, and not part of your change (they may be the person's, so leave them. If the tests write them, git should ignore them: add them to .gitignore if it is in your scope)",
      those('litter'),
    ),
  );
}

function proofText(standing: Standing, { test }: Contract): string {
  const { proof } = standing;
  const all = proofCallouts(standing);
  const callouts = all.filter(({ kind }) => kind !== 'unproven');
  const checks = proof?.passing?.passed.filter((command) => command !== test) ?? [];
  const unproven = all.flatMap(({ kind, text, output = '' }) =>
    kind === 'unproven' ? [text, output.slice(-600)] : [],
  );
  const listed = (level: string): string =>
    bullets(
      callouts
        .filter((callout) => callout.level === level)
        .slice(0, MOST_FINDINGS)
        .map(calloutText),
    );
  const refusals = unmetByProof(standing).map((reason) => wordsFor(reason).message);
  return paragraphs(
    proof && `Your change: ${preview(listOf(pathsOf(proof.changes), 20), 1000)}.`,
    checks.length > 0 && `These checks pass too: ${checks.join('; ')}.`,
    proof && !all.length && !refusals.length && 'The proof found nothing.',
    section('Not your fault, and the person is told', unproven.join('\n')),
    section('The proof failed, so a report would be refused', refusals.join('\n')),
    section(
      'Warnings that the person will see (mend them, or say in your summary why they are right)',
      listed('warning'),
    ),
    section('Notes that the person will see', listed('note')),
    section(
      'Tests that fail without your change',
      bullets(proof?.onOld?.needing.slice(0, MOST_FINDINGS).map((name) => preview(name, 200)) ?? []),
    ),
  );
}

export async function testReply(board: Board, live: LiveRun, proving: boolean): Promise<Reply> {
  const { run, item, contract } = live.lease;
  const work = await withChangesLock(board, () => updateWork(board, item, { lastDelivered: !proving }));
  const { last } = work;
  if (!last || !contract) throw new Refusal({ kind: 'noTestResult' });
  const { standing } = await currentStanding(board, live, work);
  const { outcome, why, exitCode, ms, counts, coverage, uncovered } = last;
  const failed = failuresOf(casesOf(board, last) ?? [], excusing(contract, work).knownFailures).map(({ name }) => name);
  const output = outputOf(board, last, outcome === 'green' ? 600 : 5000);
  const more = failed.length > MOST_FAILED ? [`and ${failed.length - MOST_FAILED} more`] : [];
  const missed = uncovered
    .slice(0, 10)
    .map(({ path, lines }) => preview(`${path}: ${listOf(lines.map(String), 20)}`, 200));
  const proven = outcome === 'green' && !proving;
  const findings = proven ? proofCallouts(standing).map(({ kind, level, text }) => ({ kind, level, text })) : undefined;
  return withoutSecrets({
    text: paragraphs(
      `Tests: ${describeTested(last)}. ${preview(why ?? '', 600)}`.trim(),
      standing.red === 'skipped' && !last.changes.length && 'Red is skipped, and the source is open.',
      section('Failed', bullets([...failed.slice(0, MOST_FAILED).map((name) => preview(name, 150)), ...more])),
      section('Changed lines that no test ran', bullets(missed)),
      section('Changed beyond your rights (undo these before you report)', preview(listOf(standing.strayed), 600)),
      besideText(work),
      ...unsavedFindings(work.unsaved).map((finding) => calloutOf(finding).text),
      !proving && section('End of the output', output),
      proven && proofText(standing, contract),
    ),
    next: proving
      ? `The proof is still running. Call gateboard_test ${run} again for its findings, with more seconds if you can wait longer. Or go on editing, which ends it.`
      : nextFor(live, standing),
    data: { run, outcome, why, exitCode, ms, counts, coverage, failed, output, findings },
  });
}
