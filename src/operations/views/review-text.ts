// The review as Markdown, for a pull request or a verifier. All that an agent or a test wrote stays text in it.
import { currentComments, type LineComment, placeText, type SentComment } from '../../core/comments';
import type { Callout } from '../../core/findings/findings';
import type { Item } from '../../core/item';
import type { CriterionProof } from '../../core/proof';
import { oneLine, paragraphs } from '../../core/text';
import { withTrailer } from '../../core/trailer';
import { type ChangedFile, describeFate, type Followed, type ProofRow, type Review } from '../../core/views/review';
import { withoutSecrets } from '../../proof/scan/secrets';

const MARKS: Record<ProofRow['state'], string> = { proven: '✓', look: '⚠', open: '?' };

const STATUS_WORDS: Record<CriterionProof['tests'][number]['status'], string> = {
  passed: 'passes',
  failed: 'fails',
  skipped: 'is skipped',
  missing: 'was not found',
  unknown: 'is not named by the runner',
};

/** A code span stays one, since nothing in it is markup. Not so one that a table's cell could end, or an address swallow. */
function plain(text: string): string {
  return oneLine(text).replace(
    /(?<=(?:^| )[("]?)(`[^`|\\]+`)(?!`)|[\\`*_[\]<>|&~@#!$]/g,
    (sign, span?: string) => span ?? `\\${sign}`,
  );
}

function ticksFor(text: string, fewest: number): string {
  return '`'.repeat(Math.max(fewest, ...(text.match(/`+/g) ?? []).map(({ length }) => length + 1)));
}

function code(text: string): string {
  const [ticks, pad] = [ticksFor(text, 1), text.includes('`') ? ' ' : ''];
  return ticks + pad + oneLine(text) + pad + ticks;
}

function block(text: string, language: string, indent = ''): string {
  const ticks = ticksFor(text, 3);
  return [ticks + language, ...text.split('\n'), ticks].map((line) => indent + line).join('\n');
}

function findingEntry({ level, text, at, diff }: Callout): string {
  const line = `- ${level === 'warning' ? '**Warning:**' : 'Note:'} ${at ? `${code(`${at.path}:${at.line}`)} ` : ''}${plain(text)}`;
  return diff ? `${line}\n${block(`- ${diff.before}${diff.after && `\n+ ${diff.after}`}`, 'diff', '  ')}` : line;
}

function criterionEntry({ criterion, tests, doubt }: CriterionProof, index: number): string {
  const entries = tests.flatMap(({ name, status, needsChange, assertions }) => [
    `    - ${code(name)} ${STATUS_WORDS[status]}${needsChange ? ', and fails without the change' : ''}`,
    ...assertions.map((assertion) => `      - ${code(assertion)}`),
  ]);
  return [`${index + 1}. ${MARKS[doubt ? 'look' : 'proven']} ${plain(criterion)}`, ...entries].join('\n');
}

function fileEntry({ path, kind, from, lines }: ChangedFile): string {
  return `- ${code(path)} ${kind}${from ? ` from ${code(from)}` : ''}${lines ? `, +${lines.added} −${lines.removed}` : ''}`;
}

function commentEntry(comment: LineComment & Followed & Pick<SentComment, 'reply'>, index: number): string {
  const { side, quote, text, reply } = comment;
  return [
    `${index + 1}. ${code(placeText(comment))}${side === 'old' ? ' (old side)' : ''} ${plain(text)}`,
    quote.trim() && block(quote, '', '    '),
    `    - ${reply ? `${plain(reply.by)} replied: ${plain(reply.text)}` : 'No reply yet.'}`,
    `    - The board found: ${describeFate(comment)}.`,
  ]
    .filter(Boolean)
    .join('\n');
}

function part(heading: string, lines: readonly string[]): string | false {
  return lines.length > 0 && `## ${heading}\n\n${lines.join('\n')}`;
}

export function findingsText({ verdict, callouts, criteria, rows }: Review): string {
  const table = rows.map(({ state, question, answer }) => `| ${MARKS[state]} | ${question} | ${plain(answer)} |`);
  return paragraphs(
    `**${verdict.text}**`,
    part('Findings', callouts.map(findingEntry)),
    part('Criteria', criteria.map(criterionEntry)),
    part('Proof', table.length ? ['| | Question | Answer |', '| - | - | - |', ...table] : []),
  );
}

/** It ends in the item's trailer, which a squash that takes a pull request's description then keeps. */
export async function reviewText(item: Item, unmasked: Review): Promise<string> {
  // Before any escape, which would break a secret's shape.
  const { title, review } = await withoutSecrets({ title: item.file.title, review: unmasked });
  const text = paragraphs(
    `# ${item.id}: ${plain(title)}`,
    part(
      'Since its first report',
      review.rebuilt ? [plain(review.rebuilt.text), '', ...review.rebuilt.files.map(fileEntry)] : [],
    ),
    findingsText(review),
    part('Comments', currentComments(review.comments).map(commentEntry)),
    part('Comments of earlier reviews', review.comments.filter(({ earlier }) => earlier).map(commentEntry)),
    part(
      'Changed since it was sent back',
      review.since?.length === 0 ? ['No file.'] : (review.since ?? []).map(fileEntry),
    ),
    part("The worker's summary", review.report ? [block(review.report.summary, 'text')] : []),
    part('Files', review.files.map(fileEntry)),
  );
  return withTrailer(text, item.id).trimEnd();
}
