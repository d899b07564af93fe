// Which of Gateboard's own operations a chat may call.
import type { Action, BoardCall, ShellEffects } from '../core/guard/action';
import { denials } from '../core/guard/denials';
import type { Denial, Situation } from '../core/guard/situation';
import { matchIds, spelledAsId } from '../core/ids';
import { chatOfRun, readChat } from '../store/chats';
import { liveLease } from '../store/leases';
import type { Place } from '../store/place';
import { strings } from '../hosts/tool-input';

/** Through a tool or the CLI, spelt as the operations read them. */
export function boardCallsOf(action: Action, effects: readonly ShellEffects[]): BoardCall[] {
  if (action.kind === 'board') {
    const [id, kind = 'implement', run] = ['id', 'for', 'run'].map((key) => strings(action.input, key)[0]);
    return [{ verb: action.verb, args: [], id, for: kind, run: run && spelledAsId(run) }];
  }
  return effects
    .flatMap(({ boardCalls }) => boardCalls)
    .filter(({ args }) => !args.includes('--help') && !args.includes('-h'))
    .map((call) => ({
      ...call,
      // The value of `--for` is left out where only running the command would tell it.
      for: call.for?.toLowerCase() ?? (call.args.includes('--for') ? undefined : 'implement'),
      run: call.run && spelledAsId(call.run),
    }));
}

async function judgeClaim(place: Place, chat: string, claim: BoardCall): Promise<Denial | undefined> {
  const { implemented } = readChat(place, chat);
  const takenUp = claim.run ? liveLease(place, claim.run) : undefined;
  const [id, kind = 'verify'] = takenUp ? [takenUp.item, takenUp.for] : [claim.id, claim.for];
  if (kind !== 'verify' || implemented.length === 0) return undefined;
  const [own] = id ? matchIds(id, implemented) : (await import('./lazy/board')).awaitingReview(place, implemented);
  return own ? denials.ownWork(own, Boolean(id)) : undefined;
}

export async function judgeBoardCalls(
  place: Place,
  chat: string,
  calls: readonly BoardCall[],
  situation: Situation,
): Promise<Denial | undefined> {
  for (const { verb, run } of calls) {
    const owner = verb !== 'claim' && run && liveLease(place, run) && chatOfRun(place, run);
    if (run && owner && owner !== chat) return denials.othersRun(run);
  }
  const [claim, another] = calls.filter(({ verb }) => verb === 'claim');
  if (!claim) return undefined;
  if (situation.run && situation.run.id !== claim.run) return denials.secondClaim(situation.run);
  return another ? denials.twoClaims() : judgeClaim(place, chat, claim);
}
