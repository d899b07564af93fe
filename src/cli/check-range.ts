// English: the check of a range, as a CI log shows it.
import { count, oneLine, paragraphs } from '../core/text';
import { checkRange, type CommitVerdict, type RangeCheck } from '../operations/range/check-range';
import { keyLabel } from '../operations/range/keys';
import type { Reply } from '../operations/tool';

const LABELS: Record<CommitVerdict['verdict'], string> = {
  confirmed: 'confirmed',
  failed: 'FAILED',
  unchecked: 'unchecked',
  'no-code': 'no code',
};

/** A CI host takes a line that starts with `::`, or holds `##[`, for a command. */
function inert(text: string): string {
  return oneLine(text).replaceAll('##', '# #');
}

function commitLines({ commits, problems }: RangeCheck): string[] {
  return commits.flatMap(({ commit, subject, verdict }) => [
    `${commit.slice(0, 10)}  ${LABELS[verdict].padEnd(9)}  ${inert(subject)}`,
    ...problems.flatMap(({ commit: of, id, message, next }) =>
      of === commit ? `  - ${inert(`${id}: ${message} ${next}`)}` : [],
    ),
  ]);
}

export async function rangeReply(typed: string): Promise<Reply & { failed: boolean }> {
  const data = await checkRange(process.cwd(), typed);
  const { commits, problems, addedKeys, retiredKeys, boardFiles, withoutTrailer } = data;
  const having = (verdict: CommitVerdict['verdict']): number => commits.filter((one) => one.verdict === verdict).length;
  const ofBoard = [
    ...addedKeys.map((key) => `This range adds the key of ${keyLabel(key)}. Once it is merged, its seals count.`),
    ...retiredKeys.map((key) => `In this range, ${key.by} retires the key of ${keyLabel(key)}.`),
    ...boardFiles.map((file) => `This range changes ${file}, which no done covers.`),
    ...problems.flatMap(({ commit, file, message, next }) => (commit ? [] : `FAILED ${file}: ${message} ${next}`)),
  ];
  const totals =
    `${count(commits.length, 'commit')}: ${having('confirmed')} confirmed, ${having('failed')} failed, ` +
    `${having('unchecked')} unchecked, ${having('no-code')} with no code. ${withoutTrailer} without the trailer.`;
  const unseen = [
    having('unchecked') && 'the unchecked commits',
    addedKeys.length && 'the added keys',
    boardFiles.length && "the changes to the board's files",
  ].filter(Boolean);
  const passed = unseen.length ? `Review ${unseen.join(' and ')} yourself.` : 'Nothing needs mending.';
  return {
    text: paragraphs(commitLines(data).join('\n'), ofBoard.map(inert).join('\n'), totals),
    next: problems.length ? 'Mend these, and check again.' : passed,
    data,
    failed: problems.length > 0,
  };
}
