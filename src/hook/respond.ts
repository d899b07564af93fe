// The hook's answer to one event.
import type { ShellEffects } from '../core/guard/action';
import { denials } from '../core/guard/denials';
import { judge, judgeOnError } from '../core/guard/judge';
import { whoMayRun } from '../core/verbs';
import type { Denial } from '../core/guard/situation';
import { answersFor, hostNamed, hostRunning } from '../hosts';
import type { Host } from '../hosts/host';
import { denyOutput, type HookCall, type HookPrompt, noticeOutput, readPayload } from '../hosts/payload';
import { log, logError } from '../store/error-log';
import { modifiedMs } from '../store/files';
import { journal } from '../store/journal';
import { touchLease } from '../store/leases';
import { findPlace, type Place } from '../store/place';
import { orNothing } from '../store/real-path';
import { noteSighting } from '../store/sightings';
import { callKey, noteVerdict } from '../store/verdicts';
import { readBaseline } from './baselines';
import { bindFromReply, noteClaim, settleClaim } from './binding';
import { diskFacts, fileFacts } from './file-facts';
import { takeNotices } from './notices';
import { chatFolders, factsForWrites, placesOf } from './places';
import { boardCallsOf, judgeBoardCalls } from './run-rights';
import { situationOf } from './situation';
import { adoptSubagent, chatOf, escapesParent, noteSubagent } from './subagents';

async function effectsOf({ action }: HookCall): Promise<ShellEffects[]> {
  if (!('commands' in action) || action.commands.length === 0) return [];
  const { analyse } = await import('./lazy/shell');
  return action.commands.map((command) => analyse(command, diskFacts()));
}

/** Tests are the agent's code too. A command that only reads is not watched, and so is never blamed. */
function runsCode({ action }: HookCall, effects: ShellEffects[]): boolean {
  if (boardCallsOf(action, effects).some(({ verb }) => verb === 'test' || whoMayRun(verb) !== 'all')) return true;
  return action.kind === 'shell' ? effects.some(({ beyondReading }) => beyondReading) : 'commands' in action;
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
  const denial = judge(action, situation, facts, effects) ?? (await judgeBoardCalls(place, chat, calls, situation));
  return denial && situation.problem ? denials.brokenConfig(denial, situation.problem) : denial;
}

function letThrough(place: Place, call: HookCall, effects: ShellEffects[]): void {
  const { action, chat } = call;
  for (const boardCall of boardCallsOf(action, effects))
    if (boardCall.verb === 'claim') noteClaim(place, call, boardCall);
  if (action.kind === 'subagent' && action.prompt) noteSubagent(place, chat, action.prompt);
  journalEdit(place, call);
}

/** Comes after a first judgement, because it can be slow, and a host runs the tool when its hook times out. */
async function watchBefore(place: Place, call: HookCall, effects: ShellEffects[]): Promise<Denial | undefined> {
  const baseline = readBaseline(place, call.chat);
  const due = baseline && (baseline.unseen || call.action.kind !== 'read');
  const starts = runsCode(call, effects);
  if (due || starts) await (await import('./lazy/watch')).watch(place, call, starts);
  // An earlier command may have written what this call was judged by.
  return due ? judgeOn(place, call, effects) : undefined;
}

async function judgeAll(call: HookCall, effects: ShellEffects[], places: Place[]): Promise<Denial | undefined> {
  let denial: Denial | undefined;
  for (const place of places) denial ??= await judgeOn(place, call, effects);
  for (const place of places) denial ??= await watchBefore(place, call, effects);
  if (!denial) for (const place of places) letThrough(place, call, effects);
  return denial;
}

async function beforeTool(call: HookCall, effects: ShellEffects[], places: Place[], host?: Host): Promise<string> {
  const denial = await judgeAll(call, effects, places).catch((error: unknown) => {
    logError(places[0], 'guard', error);
    return judgeOnError(call.action, error);
  });
  const key = host?.outrunsHook && callKey(call.action);
  if (key) for (const place of places) noteVerdict(place, key, denial !== undefined);
  const notices = places.flatMap((place) => takeNotices(place, call.chat));
  if (!denial) return noticeOutput('PreToolUse', notices);
  log(places[0], 'info', 'guard', `Denied ${call.tool}: ${denial.why}`);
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

/** What to print for a payload, which came through the settings of the host `ownerId`. It never throws. */
export async function respond(payload: string, ownerId?: string): Promise<string> {
  const owner = hostNamed(ownerId);
  const host = owner && hostRunning(owner);
  let event: HookCall | HookPrompt | undefined;
  let places: Place[] = [];
  try {
    event = readPayload(payload, host);
    if (!event) return '';
    const call = 'action' in event ? event : undefined;
    const effects = call ? await effectsOf(call) : [];
    places = placesOf(chatFolders(event.cwd, owner), call?.action, effects);
    if (host) {
      places = places.filter((place) => answersFor(host, owner, place));
      for (const place of places) noteSighting(place, host.id, modifiedMs(host.hooksFile(place)));
    }
    if ('prompt' in event) for (const place of places) adoptSubagent(place, event);
    if (!call) return '';
    call.chat = chatOf(places, call.chat);
    if (owner && places.some((place) => escapesParent(call, owner, place)))
      call.action = { kind: 'other', tool: call.tool };
    return await (call.before ? beforeTool(call, effects, places, host) : afterTool(call, places));
  } catch (error) {
    logError(places[0] ?? orNothing(() => findPlace(event?.cwd ?? '.')), 'guard', error);
    const denial = !event
      ? denials.failure(error)
      : 'action' in event && event.before && judgeOnError(event.action, error);
    return denial ? denyOutput(denial) : '';
  }
}
