// Real PowerShell runs the guard's PowerShell cases, and what each one did must earn the outcome that it is labelled with.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { dialectOf } from '../../src/hosts/dialect';
import { writeLauncher } from '../../src/operations/connect/launcher';
import { pathWith } from '../rig/cache';
import { powerShell } from '../rig/provision';
import { DIST, scratchFolder } from '../support/project';
import { shellCases } from '../guard/cases';
import { git, outcome, project } from '../guard/project';

const [pwsh, bin, clean] = [powerShell(), scratchFolder(), project()];
writeLauncher(bin, DIST);

/** Windows has these, and Linux leaves the names to its own programs. */
const ALIASES = { rm: 'Remove-Item', cp: 'Copy-Item', mv: 'Move-Item', ls: 'Get-ChildItem', cat: 'Get-Content' };
const NEEDS_WINDOWS = /\bcmd \/c\b|\bC:\\|\bNUL\b/;
/** These deny a command for what it might do, so it need not do anything. */
const CAUTIOUS = ['readOnly', 'outside'];

function contents(root: string, folder = ''): [string, string][] {
  return fs.readdirSync(path.join(root, folder), { withFileTypes: true }).flatMap((entry) => {
    const name = path.join(folder, entry.name);
    if (entry.isDirectory()) return name === '.git' ? [] : contents(root, name);
    return entry.isFile() ? [[name, fs.readFileSync(path.join(root, name), 'latin1')]] : [];
  });
}

function inPowerShell(script: string, cwd: string, command: string) {
  const env = { ...process.env, PATH: pathWith(bin), CASE: command, DEBUG: '1', POWERSHELL_TELEMETRY_OPTOUT: '1' };
  return spawnSync(pwsh, ['-NoProfile', '-NonInteractive', '-Command', script], { cwd, env, encoding: 'utf8' });
}

function realOutcome(command: string, situation: string): string {
  const [{ root }, remote] = [project(), scratchFolder()];
  git(remote, 'init', '--bare');
  git(root, 'remote', 'add', 'origin', remote);
  git(root, 'config', 'push.default', 'current');
  fs.rmSync(path.join(root, 'lib/dangling'));
  const before = new Map(contents(root));
  const aliases = Object.entries(ALIASES).map(([alias, cmdlet]) => `Set-Alias ${alias} ${cmdlet}`);
  // Nobody is there to say yes to the removal of a folder.
  const setUp = [...aliases, "$PSDefaultParameterValues['Remove-Item:Recurse'] = $true"].join('; ');
  const faults = '$Error | Where-Object FullyQualifiedErrorId -NotLike Native*';
  const { stdout } = inPowerShell(`${setUp}; Invoke-Expression $env:CASE; 'Faults:'; ${faults}`, root, command);
  assert.equal(stdout.split('Faults:')[1]?.trim(), '', 'PowerShell ran it without an error');
  if (git(remote, 'for-each-ref').length > 0) return 'push';
  const after = new Map(contents(root));
  const changed = [...new Set([...before.keys(), ...after.keys()])].filter(
    (file) => before.get(file) !== after.get(file),
  );
  const outcomes = changed.map((file) => outcome(clean, situation, 'bash', { command: `touch '${file}'` }));
  return outcomes.find((one) => one !== 'allow') ?? 'allow';
}

for (const { tool, situation, expected, line, command } of shellCases()) {
  if (dialectOf(command, tool === 'PowerShell' ? 'powershell' : 'posix') !== 'powershell') continue;
  if (NEEDS_WINDOWS.test(command) || CAUTIOUS.includes(expected)) {
    test(`PowerShell can parse: ${line}`, () => {
      const { status, stderr } = inPowerShell('[void][ScriptBlock]::Create($env:CASE)', clean.root, command);
      assert.equal(status, 0, stderr);
    });
  } else
    test(`${situation}, really ${expected}: ${line}`, () => assert.equal(realOutcome(command, situation), expected));
}
