// What the hook notes of a call that it lets through, so that its work can be told from anybody else's.
import { pathFrom, type ShellEffects } from '../core/guard/action';
import { preview } from '../core/text';
import { whoMayRun } from '../core/verbs';
import type { HookCall } from '../hosts/payload';
import type { WatchedCall } from '../store/baselines';
import { journal, keepCopy } from '../store/journal';
import type { Place } from '../store/place';
import { fileFacts } from './file-facts';
import { boardCallsOf } from './run-rights';
import { leaseOfChat } from './situation';

const FILE_NAME = /(?<![\w@/\\.-])[\w@/\\.-]{0,300}[\w-]\.[a-z]\w{0,9}(?![\w(/\\.-])/gi;
const MOST_MENTIONS = 200;

function beyondNamedFiles(
  place: Place,
  { action, chat }: HookCall,
  effects: ShellEffects[],
): WatchedCall['beyond'] | undefined {
  const verbs = boardCallsOf(action, effects).map(({ verb }) => verb);
  if (verbs.some((verb) => whoMayRun(verb) !== 'all') || effects.some(({ opaqueIn }) => opaqueIn.length > 0))
    return 'anything';
  if (action.kind === 'task' || action.kind === 'editor-command') return 'anything';
  // A tool of another extension or server may be the way in which this run edits.
  if (action.kind === 'other' && leaseOfChat(place, chat)?.contract) return 'anything';
  if (verbs.includes('test')) return 'tests';
  return effects.some(({ beyondReading }) => beyondReading) ? 'nothing' : undefined;
}

/** A script that is given a file's name, or has it in its own text, is far likelier to have written it than the person. */
function mentionedFiles({ action }: HookCall): string[] {
  const commands = 'commands' in action ? action.commands : [];
  const words = commands.flatMap(({ text, cwd }) => (text.match(FILE_NAME) ?? []).map((word) => pathFrom(cwd, word)));
  return [...new Set(words)].slice(0, MOST_MENTIONS);
}

/** Nothing, for a call that runs no code. A command that only reads is not watched, and so is never blamed. */
export function watchedCall(
  place: Place,
  call: HookCall,
  effects: ShellEffects[],
): Omit<WatchedCall, 'at'> | undefined {
  const beyond = beyondNamedFiles(place, call, effects);
  if (!beyond) return undefined;
  const { id, action, tool, lingers } = call;
  const facts = fileFacts(place);
  const writes = effects.flatMap((one) => one.writes).filter(({ how }) => how !== 'within' && how !== 'make-folder');
  const paths = writes.map(({ how, path }) => facts.locate(path, how === 'remove').relative);
  if (beyond === 'anything') paths.push(...mentionedFiles(call).map((path) => facts.locate(path).relative));
  const command = preview(('commands' in action && action.commands.map(({ text }) => text).join('; ')) || tool, 500);
  return { id, command, lingers, paths, beyond };
}

/** A run in the person's checkout has each file copied, before and after. */
export function journalEdit(place: Place, { id, action, before, chat }: HookCall): void {
  if (action.kind !== 'edit') return;
  const facts = fileFacts(place);
  const lease = leaseOfChat(place, chat);
  const copies = lease?.contract !== undefined && !lease.apart && lease.worktree === place.worktree;
  const [first] = action.writes;
  const renamedIn = before && action.symbol && first ? facts.filesNaming(action.symbol, first.path) : [];
  for (const { how, path } of [...action.writes, ...renamedIn.map((file) => ({ how: 'write', path: file }))]) {
    const { zone, relative, absolute } = facts.locate(path, how === 'remove');
    if (zone !== 'root' || how === 'make-folder') continue;
    journal(place, {
      kind: before ? 'editing' : 'edited',
      chat,
      call: id,
      copy: copies ? keepCopy(place, absolute) : undefined,
      path: relative,
    });
  }
}
