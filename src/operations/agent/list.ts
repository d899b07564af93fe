import * as z from 'zod';
import { needLabel, compareCards } from '../../core/card';
import type { Card } from '../../core/card';
import { PAGE_BYTES } from '../../core/paging';
import type { PastDecision } from '../../core/past-decisions';
import { decisionLine } from '../../core/past-decisions';
import { PRIORITIES } from '../../core/priorities';
import { passesFilter, queryMatcher, searchLine } from '../../core/search';
import type { ClaimView } from '../../core/shared-claims';
import { isClosed, STATUSES } from '../../core/states';
import { bullets, count, duration, paragraphs, preview } from '../../core/text';
import { describeElsewhere } from '../../core/wording/branches';
import { describeProblem } from '../../core/wording/problems';
import { claimLabel } from '../../core/wording/sharing';
import { followBranches } from '../../runs/pull/follow';
import { currentQueue } from '../../runs/queue';
import { claimViews } from '../../runs/sharing/standing';
import type { Board } from '../../store/board';
import type { Catalog } from '../../store/catalog';
import { defineTool } from '../tool';

const PAGE_ITEMS = 50;
const MOST_EXTRAS = 5;

const input = z.strictObject({
  status: z.enum(STATUSES).optional(),
  query: z.string().max(1000).optional().describe('Words or word beginnings, in titles, text and decisions'),
  type: z.enum(['requirement', 'bug']).optional(),
  label: z.string().optional(),
  priority: z.enum(PRIORITIES).optional(),
  ready: z.boolean().optional().describe('Only what can be implemented now, in order'),
  all: z.boolean().optional().describe('Include done and dropped'),
  offset: z.number().int().min(0).optional(),
});

// English: this is part of a reply.
function claimTag(claim: ClaimView): string {
  const label = claimLabel(claim, duration(Date.now() - Date.parse(claim.at)));
  return claim.state === 'theirs' ? `Claimed by ${label}` : label;
}

function claimData(claim: ClaimView | undefined): object | undefined {
  return claim && { state: claim.state, for: claim.for, name: claim.name, at: claim.at };
}

function cardLine({ id, status, title, priority, labels, needs, elsewhere }: Card, claim?: ClaimView): string {
  const tags = [
    priority,
    ...labels.slice(0, 5).map((label) => preview(label, 30)),
    ...needs.map((need) => needLabel(need.kind)),
    elsewhere && describeElsewhere(elsewhere),
    claim && claim.state !== 'ours' && claimTag(claim),
  ];
  const tagText = tags.filter(Boolean).join(', ');
  return `${id}  ${status}  ${title}${tagText && `  [${tagText}]`}`;
}

function matching(board: Board, catalog: Catalog, filter: z.infer<typeof input>): Card[] {
  const { query, ready, all, status } = filter;
  const matches = query ? queryMatcher(query) : undefined;
  const wantsClosed = all || status || query;
  const cards = (ready ? currentQueue(board, catalog, 'implement').ready : catalog.cards()).filter(
    (card) =>
      passesFilter(card, filter) &&
      (wantsClosed || !isClosed(card.status)) &&
      (!matches || matches(catalog.words(card.id))),
  );
  return STATUSES.flatMap((lane) => cards.filter((card) => card.status === lane).sort(compareCards));
}

function matchingDecisions(catalog: Catalog, cards: readonly Card[], query: string | undefined): PastDecision[] {
  if (!query) return [];
  const matches = queryMatcher(query);
  const ids = new Set(cards.map((card) => card.id));
  return catalog
    .decisions()
    .filter(({ item, question, answer, why }) => ids.has(item) && matches(searchLine(question, answer, why)));
}

export const list = defineTool({
  verb: 'list',
  title: 'List items',
  description: "List or search the board's items, and the person's past decisions.",
  input,
  readOnly: true,
  async run(call, filter) {
    await followBranches(call.board);
    const catalog = await call.catalog();
    const cards = matching(call.board, catalog, filter);
    const decisions = matchingDecisions(catalog, cards, filter.query);
    const problems = [
      ...(call.board.problem ? [{ id: undefined, ...call.board.problem }] : []),
      ...catalog.cards().flatMap((card) => card.problems.map((problem) => ({ id: card.id, ...problem }))),
    ];
    const problemLines = problems
      .slice(0, MOST_EXTRAS)
      .map((problem) =>
        preview(`${problem.id ? `${problem.id}/` : ''}${describeProblem(problem)} ${problem.next}`, 300),
      );
    const extras = paragraphs(
      decisions.length > 0 &&
        `Past decisions (${decisions.length}):\n${bullets(decisions.slice(0, MOST_EXTRAS).map((decision) => preview(decisionLine(decision), 600)))}`,
      problems.length > 0 && `Problems (${problems.length}):\n${bullets(problemLines)}`,
    );
    const claims = claimViews(call.board, catalog);
    const lineOf = (card: Card): string => cardLine(card, claims.get(card.id));
    const start = filter.offset ?? 0;
    let room = PAGE_BYTES - Buffer.byteLength(extras);
    const page =
      filter.all && !call.paged
        ? cards.slice(start)
        : cards.slice(start, start + PAGE_ITEMS).filter((card) => (room -= Buffer.byteLength(lineOf(card)) + 1) > 0);
    const end = start + page.length;
    const nextOffset = end < cards.length ? end : undefined;
    const heading =
      page.length < cards.length
        ? `Items ${start + 1} to ${end} of ${cards.length}.`
        : `${count(cards.length, 'item')}.`;
    return {
      text: paragraphs([heading, ...page.map(lineOf)].join('\n'), extras),
      next: nextOffset
        ? `For the next page, call gateboard_list again with offset ${nextOffset}.`
        : 'Read an item with gateboard_show.',
      data: {
        items: page.map((card) => ({ ...cardData(card), claim: claimData(claims.get(card.id)) })),
        total: cards.length,
        nextOffset,
        problems,
        decisions: decisions.slice(0, PAGE_ITEMS),
      },
    };
  },
});

export function cardData(card: Card): object {
  const { id, title, type, status, priority, labels, dependsOn, foundIn, origin, imported, proposal, problems } = card;
  const needs = card.needs.map(({ kind, since, text }) => ({ kind, since, text }));
  return {
    id,
    title,
    type,
    status,
    priority,
    labels,
    dependsOn,
    foundIn,
    origin,
    imported,
    proposal,
    needs,
    problems,
    elsewhere: card.elsewhere,
  };
}
