// The person's comments on lines, as a brief gives them.
import { commentText, currentComments, placeText, standingReplies } from '../../core/comments';
import { paragraphs, quote } from '../../core/text';
import { readWork } from '../../runs/change/work';
import type { LiveRun } from '../../runs/live-run';
import type { Board } from '../../store/board';
import { followComments } from '../views/comments';
import { section } from './section';

/** Each with the place that its lines have in the worker's tree, where that differs. */
export async function commentsText(place: Board, { lease, item }: LiveRun): Promise<string> {
  const { comments } = item.history.state;
  const work = readWork(place, item.id);
  const replies = standingReplies(comments, work.replies);
  const current = await followComments(place, currentComments(comments), work.change);
  const entries = current.map(({ now, reply: _reply, ...comment }, at) => {
    const moved = now?.side === 'new' && placeText(now) !== placeText(comment) ? `now at ${placeText(now)}` : undefined;
    const reply = replies[at];
    return paragraphs(
      `Comment ${at + 1}: ${commentText(comment, moved)}`,
      reply && `The reply so far:\n\n${quote(reply)}`,
    );
  });
  const task = replies.every(Boolean)
    ? 'These replies stand, unless your report gives new ones.'
    : 'Deal with each. Your report needs replies: for each comment in order, what you did or why not. The board tells the person whether those lines changed.';
  const earlier = comments.flatMap((comment) => (comment.earlier ? commentText(comment) : []));
  return paragraphs(
    section(
      "The person's comments on lines",
      paragraphs(entries.length > 0 && lease.for === 'implement' && task, ...entries),
    ),
    section('Comments of earlier reviews (they still hold, and need no reply)', paragraphs(...earlier)),
  );
}
