import type { Action, ShellCommand, ShellEffects } from './action';
import { denials } from './denials';
import { judgeEditorCommand } from './editor-commands';
import type { Facts, Place } from './facts';
import { type Denial, firstDenial, type Situation } from './situation';
import { WriteRules } from './writes';

/** Passed in, so that a call with no command never loads the shell parser. */
export type Analyser = (command: ShellCommand, facts: Facts) => ShellEffects;

/** `connect` writes hook settings, and `hook` would feed the guard a made-up call. */
const GUARD_VERBS = ['connect', 'hook'];
const NOT_WHILE_READ_ONLY = ['run', 'init', 'import', 'mcp'];

/** Copilot and Claude Code put a long tool reply in a file outside the workspace, and tell the model to read it. */
const SAVED_REPLY = /\/(chat-session-resources|\.claude\/projects\/.+\/tool-results)\//;

function isReadable({ zone, absolute }: Place): boolean {
  return zone === 'outside' ? SAVED_REPLY.test(absolute.replaceAll('\\', '/')) : zone !== 'user-settings';
}

function judgeEffects(effects: ShellEffects, situation: Situation, facts: Facts): Denial | undefined {
  const guardCall = effects.boardCalls.find(({ verb }) => GUARD_VERBS.includes(verb));
  if (guardCall) return denials.guardsCommand(`gateboard ${guardCall.verb}`);
  if (effects.pushes && !situation.paused) return denials.push();
  const rules = new WriteRules(situation, facts, 'command');
  return (
    firstDenial(effects.writes, (write) => rules.write(write)) ??
    firstDenial(effects.discards, (discard) => rules.discard(discard))
  );
}

/** What a planning or verifying chat would be doing that it may not. */
function beyondReading(action: Action, effects: ShellEffects[], facts: Facts): string | undefined {
  switch (action.kind) {
    case 'board':
      return undefined;
    case 'read': {
      const outside = action.paths.find((path) => !isReadable(facts.locate(path)));
      return outside && `read outside the workspace (${outside})`;
    }
    case 'shell': {
      if (effects.length !== 1 || !effects[0]?.lone) return 'run commands, but for a `gateboard` command on its own';
      const call = effects[0].boardCalls.find(({ verb }) => NOT_WHILE_READ_ONLY.includes(verb));
      return call && `run gateboard ${call.verb}`;
    }
    case 'edit':
      return 'edit files';
    case 'editor-command':
      return 'run editor commands';
    case 'fetch':
      return 'fetch from the web';
    case 'subagent':
      return 'start a subagent';
    case 'other':
      return `use ${action.tool}`;
  }
}

function decide(action: Action, situation: Situation, facts: Facts, analyse: Analyser): Denial | undefined {
  const { run, stillPlanning, paused } = situation;
  const effects = 'commands' in action ? action.commands.map((command) => analyse(command, facts)) : [];
  if (action.kind === 'subagent' && !run && situation.dispatches) return undefined;
  if (!paused && (run ? run.kind !== 'implement' : stillPlanning)) {
    const what = beyondReading(action, effects, facts);
    if (what) return denials.readOnly(what, situation);
  }
  if (action.kind === 'edit') {
    if (action.writes.length === 0) return denials.noTarget();
    const rules = new WriteRules(situation, facts, 'edit');
    return firstDenial(action.writes, (write) => rules.write(write));
  }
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

/** The guard's whole decision. No answer means no objection. */
export function judge(action: Action, situation: Situation, facts: Facts, analyse: Analyser): Denial | undefined {
  try {
    return decide(action, situation, facts, analyse);
  } catch (error) {
    return judgeOnError(action, error);
  }
}
