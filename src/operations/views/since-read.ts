import { structuredPatch } from 'diff';
import { contractChanges } from '../../core/contract';
import type { Item } from '../../core/item';
import type { Contract } from '../../core/log/events';
import { type DiffLine, READ_PARTS, type SinceRead } from '../../core/views/approval';
import type { Board } from '../../store/board';
import { lastPlanDecision, textsAsRead, textsOf } from '../../store/read-plans';

/** Beyond this many changed lines a document counts as written anew. */
const MOST_EDITS = 1000;
const KINDS: Record<string, DiffLine['kind']> = { '+': 'added', '-': 'removed', ' ': 'same' };

/** Blank lines, line ends and ticked boxes are no change. */
function linesOf(text: string): string[] {
  return text
    .split(/\r?\n/)
    .map((line) => line.trimEnd().replace(/^(\s*\S+\s+)\[[xX]\]/, '$1[ ]'))
    .filter(Boolean);
}

function hunksBetween(before: string[], after: string[]): DiffLine[][] {
  const [old = '', now = ''] = [before, after].map((lines) => lines.map((line) => `${line}\n`).join(''));
  const patch = structuredPatch('', '', old, now, '', '', { context: 1, maxEditLength: MOST_EDITS });
  const hunks = patch?.hunks.map(({ lines }) => lines) ?? [
    [...before.map((line) => `-${line}`), ...after.map((line) => `+${line}`)],
  ];
  return hunks.map((lines) => lines.map((line) => ({ kind: KINDS[line[0]!] ?? 'same', text: line.slice(1) })));
}

/** Nothing for a first approval, or where what was approved still holds. */
export function sinceRead(board: Board, item: Item, today: Contract): SinceRead | undefined {
  const last = lastPlanDecision(item.history.state);
  if (!last || item.unreadableDocument) return undefined;
  if (last.type === 'approved' && !contractChanges(last.data.contract, today).length) return undefined;
  const [before, now] = [textsAsRead(board, item), textsOf(item)];
  const diffs =
    before &&
    READ_PARTS.map((part) => ({ part, hunks: hunksBetween(linesOf(before[part]), linesOf(now[part])) })).filter(
      ({ hunks }) => hunks.length > 0,
    );
  return { by: last.actor.name, at: last.at, note: last.type === 'revised' ? last.data.note : undefined, diffs };
}
