@echo off
rem Starts the guard on the editor's own runtime, which src/extension/hook-launcher.ts names.
rem PowerShell would not wait for Code.exe, a windowed program. A batch file does.
setlocal
if defined GATEBOARD_RUNTIME goto start
rem The file is UTF-8.
chcp 65001 <nul >nul
if exist "%~dp0runtime" set /p GATEBOARD_RUNTIME=<"%~dp0runtime"
:start
if not exist "%GATEBOARD_RUNTIME%" set GATEBOARD_RUNTIME=node
set ELECTRON_RUN_AS_NODE=1
"%GATEBOARD_RUNTIME%" "%~dp0..\..\dist\hook.cjs"
