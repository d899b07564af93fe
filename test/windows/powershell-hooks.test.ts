// On Windows, Copilot and Codex start their hooks with PowerShell, and Claude Code may.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { launcherIn, userHook } from '../../src/hosts/launching';
import { writeLauncher } from '../../src/operations/connect/launcher';
import { connectedHome, pushIn } from '../hosts/agents';
import { powerShell } from '../rig/provision';
import { DIST, Project, scratchFolder } from '../support/project';

function answerTo(line: string, cwd: string, more = {}) {
  const env = { PATH: process.env.PATH, HOME: scratchFolder(), POWERSHELL_TELEMETRY_OPTOUT: '1', ...more };
  const options = { cwd, env, input: pushIn(cwd), encoding: 'utf8' } as const;
  const { status, stdout, stderr } = spawnSync(
    powerShell(),
    ['-NoProfile', '-NonInteractive', '-Command', line],
    options,
  );
  assert.deepEqual([status, stderr], [0, '']);
  return stdout;
}

test("Copilot's line reaches a launcher in an awkward folder, and does not fail without one", () => {
  const [project, folder] = [Project.create(), path.join(scratchFolder(), "O'Neil’s $home [1] `é")];
  const { powershell } = userHook(folder, 'vscode');
  assert.equal(answerTo(powershell, project.root), '');
  writeLauncher(folder, DIST);
  // This PowerShell cannot start a batch file, so the shell script takes its name. Wine runs the batch file.
  fs.renameSync(launcherIn(folder).sh, launcherIn(folder).cmd);
  assert.match(answerTo(powershell, project.root), /do not push/);
});

for (const [agent, file] of [
  ['claude', '.claude/settings.json'],
  ['codex', '.codex/hooks.json'],
] as const) {
  test(`${agent}'s line denies, and does nothing in a clone that is not connected`, () => {
    const project = Project.create();
    connectedHome(project, agent);
    const [{ command }] = JSON.parse(project.read(file)).hooks.PreToolUse[0].hooks;
    // Windows PowerShell passes arguments in the older way.
    for (const passing of ['Standard', 'Legacy']) {
      const line = `$PSNativeCommandArgumentPassing = '${passing}'; ${command}`;
      assert.match(answerTo(line, project.path('src'), { CLAUDE_PROJECT_DIR: project.root }), /do not push/);
    }
    assert.equal(answerTo(command, project.clone().root), '');
  });
}
