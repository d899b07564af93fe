// The hook's answer to one event.
import type { ShellEffects } from '../core/guard/action';
import { denials } from '../core/guard/denials';
import { judge, judgeOnError } from '../core/guard/judge';
import type { Denial } from '../core/guard/situation';
import { orNothing } from '../core/or-nothing';
import { answersFor, hostNamed, hostRunning } from '../hosts';
import type { Host } from '../hosts/host';
import { allowOutput, denyOutput, type HookCall, type HookPrompt, noticeOutput, readPayload } from '../hosts/payload';
import { hasOldState } from '../runs/upgrade/old-state';
import { log, logError } from '../store/error-log';
import { modifiedMs } from '../store/files';
import { touchLease } from '../store/leases';
import { isPruningDue } from '../store/local-state';
import { findPlace, isPooled, type Place } from '../store/place';
import { noteSighting } from '../store/sightings';
import { callKey, noteVerdict } from '../store/verdicts';
import { readBaseline, type WatchedCall } from '../store/baselines';
import { bindFromReply, noteClaim, settleClaim } from './binding';
import { diskFacts, fileFacts } from './file-facts';
import { takeNotices } from './notices';
import { followIntoNewWorktree, staysInLentTree } from './own-tree';
import { journalEdit, watchedCall } from './watching';
import { chatFolders, factsForWrites, placesOf } from './places';
import { boardCallsOf, judgeBoardCalls } from './run-rights';
import { situationOf } from './situation';
import { forgetStop, judgeStopped } from './stopped';
import { adoptSubagent, chatOf, escapesParent, noteSubagent } from './subagents';

async function effectsOf({ action }: HookCall): Promise<ShellEffects[]> {
  if (!('commands' in action) || action.commands.length === 0) return [];
  const { analyse } = await import('./lazy/shell');
  return action.commands.map((command) => analyse(command, diskFacts()));
}

async function judgeOn(place: Place, call: HookCall, effects: ShellEffects[]): Promise<Denial | undefined> {
  const { action, chat } = call;
  const calls = boardCallsOf(action, effects);
  const named = calls.flatMap(({ run }) => run ?? []);
  await settleClaim(place, chat, named);
  const stopped = await judgeStopped(place, call, calls);
  if (stopped) return stopped;
  const mayWrite = action.kind === 'edit' || 'commands' in action || calls.some(({ verb }) => verb === 'claim');
  const situation = await situationOf(place, chat, mayWrite);
  if (situation.run) touchLease(place, situation.run.id);
  const facts = action.kind === 'read' ? fileFacts(place) : factsForWrites(place);
  const commits = !situation.run && effects.some(({ history }) => history.some(({ how }) => how === 'commit'));
  if (commits) situation.unreviewed = (await import('./lazy/changes')).unreviewedFiles(place);
  let denial = judge(action, situation, facts, effects);
  if (denial?.unlessOwn && situation.run) {
    const ownFiles = await (await import('./lazy/changes')).ownFiles(place, situation.run.id);
    denial = judge(action, { ...situation, ownFiles }, facts, effects);
  }
  denial ??= await judgeBoardCalls(place, chat, calls, situation);
  return denial && situation.problem ? denials.brokenConfig(denial, situation.problem) : denial;
}

/** `nearest` is the same board, seen from the chat's own folder where that is in one of its worktrees. */
function letThrough(place: Place, nearest: Place, call: HookCall, effects: ShellEffects[]): void {
  const { action, chat } = call;
  for (const boardCall of boardCallsOf(action, effects))
    if (boardCall.verb === 'claim') noteClaim(place, call, boardCall, nearest.worktree);
  if (action.kind === 'subagent' && action.prompt) noteSubagent(place, chat, action.prompt);
  journalEdit(place, call);
}

async function watch(place: Place, call: HookCall, starting?: Omit<WatchedCall, 'at'>): Promise<string[]> {
  const notices = await (await import('./lazy/watch')).watch(place, call, starting);
  if (isPruningDue(place))
    await (await import('./lazy/changes')).prune(place).catch((error: unknown) => logError(place, 'pruning', error));
  return notices;
}

/** Comes after a first judgement, because it can be slow, and a host runs the tool when its hook times out. */
async function watchBefore(place: Place, call: HookCall, effects: ShellEffects[]): Promise<Denial | undefined> {
  const baseline = readBaseline(place, call.chat);
  const due = baseline && (baseline.unseen || call.action.kind !== 'read');
  const starting = watchedCall(place, call, effects);
  if (due || starting) await watch(place, call, starting);
  // An earlier command may have written what this call was judged by.
  return due ? judgeOn(place, call, effects) : undefined;
}

async function judgeAll(call: HookCall, effects: ShellEffects[], places: Place[]): Promise<Denial | undefined> {
  let denial: Denial | undefined;
  // A chat that was at work during an upgrade has its run in the old state.
  for (const place of places.filter(hasOldState)) await (await import('./lazy/changes')).upgrade(place);
  if (places[0]) await followIntoNewWorktree(places[0], call.chat);
  for (const place of places) denial ??= await judgeOn(place, call, effects);
  // A tree of the pool is no place to watch, unless the chat has no other way to its board.
  const watched = places.filter(
    (place) => !isPooled(place.worktree) || place === places.find(({ localDir }) => localDir === place.localDir),
  );
  for (const place of watched) denial ??= await watchBefore(place, call, effects);
  if (!denial)
    for (const place of places)
      letThrough(place, places.find(({ localDir }) => localDir === place.localDir) ?? place, call, effects);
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
  if (!denial && host?.asksOutsideWorkspace && places.some((place) => staysInLentTree(place, call)))
    return allowOutput(notices);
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
    notices.push(...(await watch(place, call)));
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
    if ('prompt' in event)
      for (const place of places) {
        adoptSubagent(place, event);
        forgetStop(place, event.chat);
      }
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
