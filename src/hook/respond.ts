import type { ShellEffects } from '../core/guard/action';
import { denials } from '../core/guard/denials';
import { judge, judgeOnError } from '../core/guard/judge';
import type { Denial } from '../core/guard/situation';
import { updateChat } from '../store/chats';
import { touchLease } from '../store/leases';
import { bindFromReply, noteClaim, settleClaim } from './binding';
import { diskFacts, fileFacts } from './file-facts';
import { type HookCall, readPayload } from './payload';
import { factsForWrites, placesOf } from './places';
import { boardCallsOf, judgeBoardCalls } from './run-rights';
import { situationOf } from './situation';
import { denyOutput } from './tool-calls';

async function effectsOf({ action }: HookCall): Promise<ShellEffects[]> {
  if (!('commands' in action) || action.commands.length === 0) return [];
  const { analyse } = await import('./lazy/shell');
  return action.commands.map((command) => analyse(command, diskFacts()));
}

async function before(call: HookCall): Promise<Denial | undefined> {
  const { action, chat } = call;
  const effects = await effectsOf(call);
  const calls = boardCallsOf(action, effects);
  const claim = calls.find(({ verb }) => verb === 'claim');
  const places = placesOf(call.cwd, action, effects);
  for (const place of places) {
    await settleClaim(
      place,
      chat,
      calls.flatMap(({ run }) => run ?? []),
    );
    const situation = await situationOf(place, chat, action.kind === 'edit' || 'commands' in action || Boolean(claim));
    if (situation.run) touchLease(place, situation.run.id);
    const facts = action.kind === 'read' ? fileFacts(place) : factsForWrites(place);
    const denial =
      judge(
        action,
        situation,
        facts,
        (command) => effects['commands' in action ? action.commands.indexOf(command) : 0]!,
      ) ?? (await judgeBoardCalls(place, chat, calls, situation));
    if (denial) return situation.problem ? denials.brokenConfig(denial, situation.problem) : denial;
  }
  for (const place of places) {
    if (claim) noteClaim(place, call, claim);
    if (calls.some(({ verb }) => verb === 'batch')) updateChat(place, chat, { dispatches: true });
  }
  return undefined;
}

/** What to print for a host's payload. It never throws. */
export async function respond(payload: string): Promise<string> {
  let call: HookCall | undefined;
  try {
    call = readPayload(payload);
    if (!call) return '';
    if (call.before) {
      const denial = await before(call);
      return denial ? denyOutput(denial) : '';
    }
    for (const place of placesOf(call.cwd, call.action, await effectsOf(call))) bindFromReply(place, call);
    return '';
  } catch (error) {
    const denial = call ? call.before && judgeOnError(call.action, error) : denials.failure(error);
    return denial ? denyOutput(denial) : '';
  }
}
