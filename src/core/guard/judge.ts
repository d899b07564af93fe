import { whoMayRun } from '../verbs';
import type { Action, HistoryChange, ShellEffects } from './action';
import { denials } from './denials';
import { judgeEditorCommand } from './editor-commands';
import type { Facts } from './facts';
import { type Denial, firstDenial, type Situation } from './situation';
import { WriteRules } from './writes';

function judgeHistory(
  { cwd, how, pathspecs }: HistoryChange,
  { run, unreviewed = {} }: Situation,
  facts: Facts,
): Denial | undefined {
  if (facts.locate(cwd).zone === 'outside') return undefined;
  if (run) return denials.historyInRun(run);
  if (how !== 'commit' || !Object.keys(unreviewed).length) return undefined;
  const taken = [
    ...facts.uncommitted(cwd, [':/']).filter(({ staged }) => staged),
    ...(pathspecs.length ? facts.uncommitted(cwd, pathspecs) : []),
  ];
  const path = taken
    .map((file) => facts.locate(file.path, true).relative)
    .find((file) => Object.hasOwn(unreviewed, file));
  return path === undefined ? undefined : denials.unreviewed(path, unreviewed[path] ?? '');
}

/** Some hosts start each command in the person's checkout, where a build or an install would do its work on their files. */
function judgeFolders({ opaqueIn }: ShellEffects, { run, paused }: Situation, facts: Facts): Denial | undefined {
  const folder =
    run?.kind === 'implement' &&
    run.elsewhere &&
    !paused &&
    opaqueIn.find((one) => one && facts.locate(one).zone !== 'outside');
  return folder ? denials.otherTree(`The folder in which this command would run, ${folder},`, run) : undefined;
}

function judgeEffects(effects: ShellEffects, situation: Situation, facts: Facts): Denial | undefined {
  const guardCall = effects.boardCalls.find(({ verb }) => whoMayRun(verb) === 'none');
  if (guardCall) return denials.guardsCommand(`gateboard ${guardCall.verb}`);
  if (effects.pushes && !situation.paused) return denials.push();
  const rules = new WriteRules(situation, facts, 'command');
  return (
    firstDenial(effects.writes, (write) => rules.write(write)) ??
    firstDenial(effects.discards, (discard) => rules.discard(discard)) ??
    (situation.paused ? undefined : firstDenial(effects.history, (change) => judgeHistory(change, situation, facts))) ??
    judgeFolders(effects, situation, facts)
  );
}

function outsideRead(paths: readonly string[], facts: Facts): string | undefined {
  const outside = paths
    .map((path) => facts.locate(path))
    .find(
      (location) =>
        location.zone === 'user-settings' || (location.zone === 'outside' && !facts.isSavedForAgent(location)),
    );
  return outside && `read outside the workspace (${outside.absolute})`;
}

function commandBeyondReading({ beyondReading, boardCalls, reads }: ShellEffects, facts: Facts): string | undefined {
  const call = boardCalls.find(({ verb }) => whoMayRun(verb) === 'writers');
  return call ? `run gateboard ${call.verb}` : (beyondReading ?? outsideRead([...new Set(reads)], facts));
}

/** What a planning or verifying chat would be doing that it may not. */
function beyondReading(action: Action, effects: ShellEffects[], facts: Facts): string | undefined {
  switch (action.kind) {
    case 'board':
    // A subagent counts as its parent's chat, so each of its calls comes here too.
    case 'subagent':
      return undefined;
    case 'read':
      return outsideRead(action.paths, facts);
    case 'shell':
      return (
        effects.map((one) => commandBeyondReading(one, facts)).find(Boolean) ??
        outsideRead(action.folder ? [action.folder] : [], facts)
      );
    case 'task':
      return 'run tasks, tests or cells';
    case 'edit':
      return 'edit files';
    case 'editor-command':
      return 'run editor commands';
    case 'fetch':
      return 'fetch from the web';
    case 'other-chat':
    case 'other':
      return `use ${action.tool}`;
  }
}

function judgeEdit(
  { writes, symbol }: Action & { kind: 'edit' },
  situation: Situation,
  facts: Facts,
): Denial | undefined {
  const [first] = writes;
  if (!first) return denials.noTarget();
  const rules = new WriteRules(situation, facts, 'edit');
  const denial = firstDenial(writes, (write) => rules.write(write));
  if (denial || !symbol) return denial;
  const reached = firstDenial(facts.filesNaming(symbol, first.path), (path) => rules.write({ how: 'write', path }));
  return reached && denials.renameReaches(symbol, reached);
}

/** The guard's whole decision, given the effects of the action's commands. No answer means no objection. */
export function judge(action: Action, situation: Situation, facts: Facts, effects: ShellEffects[]): Denial | undefined {
  const { run, stillPlanning, paused } = situation;
  if (!paused && (run ? run.kind !== 'implement' : stillPlanning)) {
    const what = beyondReading(action, effects, facts);
    if (what) return denials.readOnly(what, situation);
  }
  if (action.kind === 'edit') return judgeEdit(action, situation, facts);
  if (action.kind === 'other-chat' && run && !paused) return denials.otherChat(action.tool, run);
  return (
    firstDenial(action.kind === 'editor-command' ? action.ids : [], (id) => judgeEditorCommand(id, paused)) ??
    firstDenial(effects, (one) => judgeEffects(one, situation, facts))
  );
}

/** The guard's answer when it cannot work: whatever may write is denied, and the rest goes through. */
export function judgeOnError(action: Action, error: unknown): Denial | undefined {
  const reports = action.kind === 'board' && action.verb === 'report';
  return action.kind === 'edit' || 'commands' in action || reports ? denials.failure(error) : undefined;
}
