// The `gateboard` command as two small scripts, which start the bundled programs on this process's own runtime.
import fs from 'node:fs';
import path from 'node:path';
import { quoted } from '../../hosts/dialect';
import { launcherIn } from '../../hosts/launching';
import { WINDOW_BOARDS } from '../../hosts/window-boards';
import { readRecord, writeRecord, writeWhole } from '../../store/files';

/**
 * `hook HOST` names whose settings called. The editor's hook runs in every project, unasked, so there the script first
 * looks for any sign of a board, with no program but the shell. Git's aliases source it, so it ends their shell on every path.
 */
function shScript(folder: string, programs: string): string {
  return `#!/bin/sh
runtime=${quoted(process.execPath, 'posix')}
programs=${quoted(programs, 'posix')}
boards=${quoted(path.join(folder, WINDOW_BOARDS), 'posix')}
near_a_board() {
  cd -P . || return
  at=$PWD
  while :; do
    [ -e "$at/.gateboard" ] && return
    if [ -f "$at/.git" ]; then
      # A linked worktree uses the board of the main one.
      read -r _ git_dir <"$at/.git"
      case $git_dir in /*) ;; *) git_dir=$at/$git_dir ;; esac
      [ -d "$git_dir/../../gateboard" ] && return
    fi
    [ -n "$at" ] || break
    at=\${at%/*}
  done
  [ -f "$boards" ] && while IFS='\t' read -r folder _; do
    case $PWD/ in "$folder"/*) return 0 ;; esac
  done <"$boards"
  return 1
}
[ "$1 $2" != 'hook vscode' ] || near_a_board || exit 0
[ -x "$runtime" ] || runtime=$(command -v node)
[ "$1" = hook ] && program=$programs/hook.cjs || program=$programs/cli.cjs
if [ -z "$runtime" ] || [ ! -f "$program" ]; then
  echo 'Gateboard has moved or was removed. Open the board in VS Code, or run "gateboard connect" again.' >&2
  # A hook that fails would make Copilot deny every tool.
  [ "$1" = hook ] && exit 0 || exit 1
fi
export ELECTRON_RUN_AS_NODE=1
exec "$runtime" "$program" "$@"
`;
}

/**
 * Of the hooks, only Copilot's come this way: git runs the others in its own sh. PowerShell would not wait for Code.exe,
 * a windowed program, but it waits for a batch file.
 */
function cmdScript(programs: string): string {
  const literal = (text: string): string => text.replaceAll('%', '%%');
  return `@echo off
setlocal
if not "%~1 %~2"=="hook vscode" goto start
if exist "%~dp0${WINDOW_BOARDS}" goto start
set "gateboard_up=%CD%"
:look
set "gateboard_at=%gateboard_up%"
if exist "%gateboard_at%\\.gateboard" goto start
if exist "%gateboard_at%\\.git" if not exist "%gateboard_at%\\.git\\HEAD" goto start
for %%f in ("%gateboard_at%\\..") do set "gateboard_up=%%~ff"
if not "%gateboard_up%"=="%gateboard_at%" goto look
exit /b 0
:start
rem The paths below are UTF-8.
chcp 65001 <nul >nul
set "gateboard_node=${literal(process.execPath)}"
if not exist "%gateboard_node%" set gateboard_node=node
set ELECTRON_RUN_AS_NODE=1
if "%~1"=="hook" goto hook
"%gateboard_node%" "${literal(programs)}\\cli.cjs" %*
exit /b %errorlevel%
:hook
"%gateboard_node%" "${literal(programs)}\\hook.cjs" %2
exit /b 0
`.replaceAll('\n', '\r\n');
}

export function writeLauncher(folder: string, programs: string): void {
  const { sh, cmd } = launcherIn(folder);
  writeWhole(sh, shScript(folder, programs), { mode: 0o777, durable: false });
  writeWhole(cmd, cmdScript(programs), { durable: false });
  writeRecord(path.join(folder, 'target'), programs);
}

/** The programs that the launcher in `folder` starts, if they are still there. */
export function launchedPrograms(folder: string): string | undefined {
  const programs = readRecord<string>(path.join(folder, 'target'));
  return programs && fs.existsSync(path.join(programs, 'hook.cjs')) ? programs : undefined;
}
