import { answerText } from '../answers';
import { commentText } from '../comments';
import { grantLines } from '../grants';
import type { ClosedHold, Hold, ItemState } from '../log/state';
import type { Question } from '../questions';
import { bullets, duration, oneLine, paragraphs, quote } from '../text';

function when(at: string): string {
  return `${new Date(at).toISOString().slice(0, 16).replace('T', ' ')} UTC`;
}

function optionLines({ options }: Question): string {
  return bullets(
    options.map(({ label, effect, cost, recommended }) =>
      oneLine(`${label}${recommended ? ' (recommended)' : ''}: ${effect} Cost: ${cost}`),
    ),
  );
}

/** A hold, and how it ended if it has. */
export function holdText(hold: Hold, closed?: ClosedHold): string {
  const waited = closed && duration(Date.parse(closed.at) - Date.parse(hold.at));
  const asked = grantLines(hold);
  return paragraphs(
    `${oneLine(hold.by)} asked on ${when(hold.at)}, because:`,
    quote(hold.reason),
    ...hold.questions.map((question, index) =>
      paragraphs(
        `Question ${index + 1}:`,
        quote(question.prompt),
        optionLines(question),
        closed?.answers && `Answer:\n\n${quote(answerText(closed.answers[index]))}`,
      ),
    ),
    asked.length > 0 && `Asked for:\n\n${bullets(asked)}`,
    asked.length > 0 && closed && (grantLines(closed).length ? 'That was allowed.' : 'That was not allowed.'),
    closed
      ? `${closed.answers ? 'Answered' : 'Closed without an answer'} by ${oneLine(closed.by)} after ${waited}.`
      : 'Still open.',
    closed?.reason && `Why:\n\n${quote(closed.reason)}`,
  );
}

export function noteText({ by, at, kind, text }: ItemState['notes'][number]): string {
  return paragraphs(
    `${oneLine(by)} ${kind === 'revise' ? 'asked for a revised plan' : 'sent it back'} on ${when(at)}:`,
    quote(text),
  );
}

/** Nothing, while there is nothing to tell. */
export function decisionsText({ closedHolds, holds, notes, comments }: ItemState): string | undefined {
  const asked = [...closedHolds.map((closed) => holdText(closed.hold, closed)), ...holds.map((hold) => holdText(hold))];
  if (!asked.length && !notes.length && !comments.length) return undefined;
  return `${paragraphs(
    '# Decisions',
    '<!-- Written from log.jsonl and never read back. An edit here changes nothing. -->',
    ...asked.map((text, index) => `## Hold ${index + 1}\n\n${text}`),
    notes.length > 0 && '## Notes',
    ...notes.map(noteText),
    comments.length > 0 && '## Comments on lines',
    ...comments.map((comment) => `${oneLine(comment.by)} wrote on ${when(comment.at)}, at ${commentText(comment)}`),
  )}\n`;
}
