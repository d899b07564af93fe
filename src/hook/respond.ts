// The hook's answer to one event.
import type { ShellEffects } from '../core/guard/action';
import { denials } from '../core/guard/denials';
import { judge, judgeOnError } from '../core/guard/judge';
import type { Denial } from '../core/guard/situation';
import { updateChat } from '../store/chats';
import { journal } from '../store/journal';
import { touchLease } from '../store/leases';
import type { Place } from '../store/place';
import { readBaseline } from './baselines';
import { bindFromReply, noteClaim, settleClaim } from './binding';
import { diskFacts, fileFacts } from './file-facts';
import { takeNotices } from './notices';
import { type HookCall, readPayload } from './payload';
import { factsForWrites, placesOf } from './places';
import { boardCallsOf, judgeBoardCalls } from './run-rights';
import { situationOf } from './situation';
import { denyOutput, noticeOutput } from './tool-calls';

async function effectsOf({ action }: HookCall): Promise<ShellEffects[]> {
  if (!('commands' in action) || action.commands.length === 0) return [];
  const { analyse } = await import('./lazy/shell');
  return action.commands.map((command) => analyse(command, diskFacts()));
}

/** Tests are the agent's code too. */
function runsCode({ action }: HookCall): boolean {
  return 'commands' in action || (action.kind === 'board' && action.verb === 'test');
}

/** So that another chat's command is not blamed for this edit. */
function journalEdit(place: Place, { action, before }: HookCall): void {
  if (action.kind !== 'edit') return;
  const facts = fileFacts(place);
  for (const { how, path } of action.writes) {
    const { zone, relative } = facts.locate(path, how === 'remove');
    if (zone === 'root' && how !== 'make-folder')
      journal(place, { kind: before ? 'touching' : 'touched', path: relative });
  }
}

async function judgeOn(place: Place, call: HookCall, effects: ShellEffects[]): Promise<Denial | undefined> {
  const { action, chat } = call;
  const calls = boardCallsOf(action, effects);
  const named = calls.flatMap(({ run }) => run ?? []);
  await settleClaim(place, chat, named);
  const mayWrite = action.kind === 'edit' || 'commands' in action || calls.some(({ verb }) => verb === 'claim');
  const situation = await situationOf(place, chat, mayWrite);
  if (situation.run) touchLease(place, situation.run.id);
  const facts = action.kind === 'read' ? fileFacts(place) : factsForWrites(place);
  const commands = 'commands' in action ? action.commands : [];
  const denial =
    judge(action, situation, facts, (command) => effects[commands.indexOf(command)]!) ??
    (await judgeBoardCalls(place, chat, calls, situation));
  return denial && situation.problem ? denials.brokenConfig(denial, situation.problem) : denial;
}

function letThrough(place: Place, call: HookCall, effects: ShellEffects[]): void {
  for (const boardCall of boardCallsOf(call.action, effects)) {
    if (boardCall.verb === 'claim') noteClaim(place, call, boardCall);
    if (boardCall.verb === 'batch') updateChat(place, call.chat, { dispatches: true });
  }
  journalEdit(place, call);
}

/** Comes after a first judgement, because it can be slow, and a host runs the tool when its hook times out. */
async function watchBefore(place: Place, call: HookCall, effects: ShellEffects[]): Promise<Denial | undefined> {
  const baseline = readBaseline(place, call.chat);
  const due = baseline && (baseline.unseen || call.action.kind !== 'read');
  if (due || runsCode(call)) await (await import('./lazy/watch')).watch(place, call, runsCode(call));
  // An earlier command may have written what this call was judged by.
  return due ? judgeOn(place, call, effects) : undefined;
}

async function beforeTool(call: HookCall, effects: ShellEffects[], places: Place[]): Promise<string> {
  let denial: Denial | undefined;
  for (const place of places) denial ??= await judgeOn(place, call, effects);
  for (const place of places) denial ??= await watchBefore(place, call, effects);
  if (!denial) for (const place of places) letThrough(place, call, effects);
  const notices = places.flatMap((place) => takeNotices(place, call.chat));
  if (!denial) return noticeOutput('PreToolUse', notices);
  return denyOutput({ ...denial, next: [denial.next, ...notices].join(' ') });
}

async function afterTool(call: HookCall, places: Place[]): Promise<string> {
  const notices: string[] = [];
  for (const place of places) {
    bindFromReply(place, call);
    journalEdit(place, call);
    if (!readBaseline(place, call.chat)?.calls.some(({ id }) => id === call.id)) continue;
    notices.push(...(await (await import('./lazy/watch')).watch(place, call, false)));
  }
  return noticeOutput('PostToolUse', notices);
}

/** What to print for a host's payload. It never throws. */
export async function respond(payload: string): Promise<string> {
  let call: HookCall | undefined;
  try {
    call = readPayload(payload);
    if (!call) return '';
    const effects = await effectsOf(call);
    const places = placesOf(call.cwd, call.action, effects);
    return await (call.before ? beforeTool(call, effects, places) : afterTool(call, places));
  } catch (error) {
    const denial = call ? call.before && judgeOnError(call.action, error) : denials.failure(error);
    return denial ? denyOutput(denial) : '';
  }
}
