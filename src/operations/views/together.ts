import { needBesidesReview } from '../../core/card';
import type { Card } from '../../core/card';
import { currentComments } from '../../core/comments';
import { cardOf, type Item } from '../../core/item';
import { t } from '../../core/language';
import { preview } from '../../core/text';
import { hasApprovalSheet } from '../../core/views/approval';
import { sheetFor } from '../../core/views/morning';
import { MOST_TOGETHER } from '../../core/views/together';
import type { ApprovalEntry, Listing, ReviewEntry } from '../../core/views/together';
import { workOf } from '../../runs/change/renamed';
import { branchHolding } from '../../runs/change/on-branch';
import { jobOf } from '../../runs/jobs/records';
import { landingOrder } from '../../runs/stack/beneath';
import type { Board } from '../../store/board';
import { loadItem } from '../../store/item';
import { exactId } from '../../store/item-ids';
import { approvalSheet, projectFiles } from './approval';
import { changeView } from './change';
import { reviewOf } from './review';

function itemsOf(board: Board, ids: readonly string[]): Item[] {
  return [...new Set(ids)].flatMap((id) => (exactId(board, id) && loadItem(board, id)) || []);
}

function whyFull({ entries }: Listing<unknown>): string | undefined {
  return entries.length < MOST_TOGETHER ? undefined : t('One sheet holds at most {0} items.', MOST_TOGETHER);
}

function whyNotApprove({ history: { state }, unreadable, unreadableDocument }: Item, card: Card): string | undefined {
  if (unreadable ?? unreadableDocument) return t('One of its files cannot be read.');
  if (state.holds.length) return t('A question is still open.');
  if (state.conflict) return t('Two decisions about it disagree.');
  if (!hasApprovalSheet(card)) return t('It is not accepted, or its work has begun.');
  return card.status === 'planned' && sheetFor(card) !== 'approval' ? t('It is approved already.') : undefined;
}

export async function approvalsOf(board: Board, ids: readonly string[]): Promise<Listing<ApprovalEntry>> {
  const files = await projectFiles(board);
  const listing: Listing<ApprovalEntry> = { entries: [], leftOut: [] };
  for (const item of itemsOf(board, ids)) {
    const card = cardOf(item, board);
    const why = whyNotApprove(item, card) ?? whyFull(listing);
    if (why) {
      listing.leftOut.push({ id: card.id, title: card.title, why });
      continue;
    }
    const approval = await approvalSheet(board, item, files);
    listing.entries.push({ card, body: item.file.body, testCases: item.texts.testCases, approval });
  }
  return listing;
}

/** The review as an entry of the list, or why it has to be read by itself. */
export async function provenReview(board: Board, item: Item): Promise<ReviewEntry | string> {
  const { status, report, holds, verifications } = item.history.state;
  if (status !== 'in-progress' || !report) return t('There is no report.');
  if (holds.length) return t('A question is still open.');
  const card = cardOf(item, board);
  if (needBesidesReview(card)) return t('Something else about it needs you first.');
  if (card.runs.length || jobOf(board, item.id)) return t('It is still being checked.');
  const work = await workOf(board, item);
  if (branchHolding(item, work)) return t('It is in a pull request.');
  const [review, change] = [await reviewOf(board, item, work), await changeView(board, item, work)];
  if (!change) return t('This clone has no change of it to commit.');
  if (review.unsent.length) return t('You have comments on it that are not sent.');
  if (currentComments(review.comments).length) return t('It has replies to your comments for you to read.');
  if (change.trouble) return t('It cannot land as it is.');
  if (review.verdict.state !== 'proven') return review.verdict.text;
  if (review.recheck && review.recheck.outcome !== 'green') return t('Its tests did not pass when you ran them again.');
  if (verifications.at(-1)?.verdicts.some(({ verdict }) => verdict !== 'pass'))
    return t('The verifier did not pass every criterion.');
  const after = change.standsOn.flatMap(({ id, state }) => (state === 'dropped' ? [] : id));
  return {
    card,
    head: change.head,
    verdict: review.verdict.text,
    tdd: item.history.state.contract?.tdd,
    summary: preview(report.summary, 300),
    files: review.files,
    after,
  };
}

export function inLandingOrder<Named extends { id: string }>(board: Board, named: readonly Named[]): Named[] {
  const places = new Map(landingOrder(board).map(({ work }, at) => [work.item, at]));
  return named.toSorted((a, b) => (places.get(a.id) ?? places.size) - (places.get(b.id) ?? places.size));
}

/** Of these cards' reviews, those that are proven, in the order in which they land. */
export async function reviewsToConfirm(board: Board, cards: readonly Card[]): Promise<Listing<ReviewEntry>> {
  const ids = inLandingOrder(board, cards).map(({ id }) => id);
  const listing: Listing<ReviewEntry> = { entries: [], leftOut: [] };
  const isMissing = (id: string): boolean => !listing.entries.some(({ card }) => card.id === id);
  for (const item of itemsOf(board, ids)) {
    const leaveOut = (why: string): unknown => listing.leftOut.push({ id: item.id, title: item.file.title, why });
    const entry = whyFull(listing) ?? (await provenReview(board, item));
    if (typeof entry === 'string') leaveOut(entry);
    else if (entry.after.some(isMissing)) leaveOut(t('It lands after {0}.', entry.after.filter(isMissing).join(', ')));
    else listing.entries.push(entry);
  }
  return listing;
}
