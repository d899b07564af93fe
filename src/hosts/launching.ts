// How a host's settings reach Gateboard's launcher.
import path from 'node:path';
import { t } from '../core/language';
import type { Place } from '../store/place';
import { quoted } from './dialect';
import type { JsonAddition, Flaw, HostId, SettingsReader } from './host';
import { record } from './tool-input';

/** It is in everything that Gateboard adds to a host's file, which is how those parts are found again. */
export const MARK = 'gateboard-connect';

export function launcherIn(folder: string): { sh: string; cmd: string } {
  return { sh: path.join(folder, 'gateboard'), cmd: path.join(folder, 'gateboard.cmd') };
}

export function hookEntries(events: string[], hook: object): JsonAddition[] {
  return events.map((event) => ({ list: ['hooks', event], value: hook }));
}

export const AROUND_TOOLS = ['PreToolUse', 'PostToolUse'];

/** A hook that fails makes Copilot deny every tool, so a missing launcher must not fail. */
export function userHook(folder: string, host: HostId): Record<'type' | 'bash' | 'powershell', string> {
  const { sh, cmd } = launcherIn(folder);
  const [forSh, forPowerShell] = [quoted(sh, 'posix'), quoted(cmd, 'powershell')];
  return {
    type: 'command',
    bash: `[ ! -f ${forSh} ] || /bin/sh ${forSh} hook ${host}`,
    powershell: `if (Test-Path -LiteralPath ${forPowerShell}) { & ${forPowerShell} hook ${host} }`,
  };
}

/** From the top of a plain clone. Asking git for it instead takes up to three more starts of git. */
export const USUAL_LAUNCHER = `.git/gateboard/${MARK}/gateboard`;

/**
 * A project's files reach the launcher through a git alias of this clone: they name no path, and read the same in sh
 * and PowerShell. Where the alias is missing, the hook does nothing.
 */
export function projectHookScript(host: HostId): string {
  // English: it is a script.
  return `git config alias.${MARK} >/dev/null || exit 0; git ${MARK} hook ${host}`;
}

export const PROJECT_SERVER = { command: 'git', args: [MARK, 'mcp'] };

export function whatToCommit(): string {
  return t(
    'Commit these files if you make linked worktrees yourself. A teammate who has not connected is not guarded by them.',
  );
}

export function cloneFolder(place: Place): string {
  return path.join(place.gitCommonDir, 'gateboard', MARK);
}

export function whyNotStrictJson(file: string, read: SettingsReader): Flaw | undefined {
  if (read.strictJson(file)) return undefined;
  return {
    why: t('It ignores {0}, which is not plain JSON.', file),
    cure: t('Take out its comments and trailing commas.'),
  };
}

export function whyHooksDisabled(file: string, read: SettingsReader): Flaw | undefined {
  if (record(read.json(file)).disableAllHooks !== true) return undefined;
  return { why: t('{0} sets disableAllHooks.', file), cure: t('Take that out.') };
}
