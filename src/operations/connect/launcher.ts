// The `gateboard` command as two small scripts, which start the bundled programs on this process's own runtime.
import fs from 'node:fs';
import path from 'node:path';
import { readRecord, writeRecord, writeWhole } from '../../store/files';

export function shellWord(text: string): string {
  return `'${text.replaceAll("'", "'\\''")}'`;
}

export function launcherIn(folder: string): { sh: string; cmd: string } {
  return { sh: path.join(folder, 'gateboard'), cmd: path.join(folder, 'gateboard.cmd') };
}

/** `hook HOST` names whose settings called, since VS Code and Copilot CLI also run the hooks of other hosts. */
function shScript(programs: string): string {
  return `#!/bin/sh
runtime=${shellWord(process.execPath)}
programs=${shellWord(programs)}
[ -x "$runtime" ] || runtime=$(command -v node)
[ "$1" = hook ] && program=$programs/hook.cjs || program=$programs/cli.cjs
if [ -z "$runtime" ] || [ ! -f "$program" ]; then
  echo 'Gateboard has moved or was removed. Open the board in VS Code, or run "gateboard connect" again.' >&2
  # A hook that fails would make Copilot CLI deny every tool.
  [ "$1" = hook ] && exit 0 || exit 1
fi
case "$1 $2" in
  'hook claude' | 'hook copilot')
    # The editor's own agent is guarded by the extension's plugin, and Copilot CLI by its own hook if it has one.
    [ -n "$GATEBOARD_PLUGIN" ] && [ -z "$CLAUDE_CODE_SESSION_ID$COPILOT_CLI" ] && exit 0
    [ "$2" = claude ] && [ -n "$COPILOT_PROJECT_DIR" ] && [ -f "\${COPILOT_HOME:-$HOME/.copilot}/hooks/gateboard.json" ] && exit 0
esac
export ELECTRON_RUN_AS_NODE=1
exec "$runtime" "$program" "$@"
`;
}

/** Only Copilot CLI's hook comes this way: git runs the other hosts' hooks in its own sh. */
function cmdScript(programs: string): string {
  const literal = (text: string): string => text.replaceAll('%', '%%');
  return `@echo off
setlocal
rem The paths below are UTF-8.
chcp 65001 <nul >nul
set "gateboard_node=${literal(process.execPath)}"
set "gateboard_dist=${literal(programs)}"
if not exist "%gateboard_node%" set gateboard_node=node
set ELECTRON_RUN_AS_NODE=1
if "%~1"=="hook" goto hook
"%gateboard_node%" "%gateboard_dist%\\cli.cjs" %*
exit /b %errorlevel%
:hook
if defined GATEBOARD_PLUGIN if not defined COPILOT_CLI exit /b 0
"%gateboard_node%" "%gateboard_dist%\\hook.cjs"
exit /b 0
`.replaceAll('\n', '\r\n');
}

export function writeLauncher(folder: string, programs: string): void {
  const { sh, cmd } = launcherIn(folder);
  writeWhole(sh, shScript(programs), { mode: 0o777, durable: false });
  writeWhole(cmd, cmdScript(programs), { durable: false });
  writeRecord(path.join(folder, 'target'), programs);
}

/** The programs that the launcher in `folder` starts, if they are still there. */
export function launchedPrograms(folder: string): string | undefined {
  const programs = readRecord<string>(path.join(folder, 'target'));
  return programs && fs.existsSync(path.join(programs, 'hook.cjs')) ? programs : undefined;
}
