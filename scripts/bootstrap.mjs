// Runs one of the TypeScript scripts beside this file, installing the dependencies first if the clone needs them.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

process.chdir(path.join(import.meta.dirname, '..'));

function dependenciesAreCurrent() {
  // A linked node_modules belongs to another clone, and `npm ci` would empty it.
  if (fs.lstatSync('node_modules', { throwIfNoEntry: false })?.isSymbolicLink()) return true;
  const installed = fs.statSync('node_modules/.package-lock.json', { throwIfNoEntry: false });
  return installed !== undefined && installed.mtimeMs >= fs.statSync('package-lock.json').mtimeMs;
}

if (!dependenciesAreCurrent()) {
  const { status } = spawnSync('npm ci --include=dev --no-audit --no-fund', { stdio: 'inherit', shell: true });
  if (status !== 0) process.exit(status ?? 1);
}

const [script, ...args] = process.argv.slice(2);
const { status } = spawnSync(process.execPath, ['--import', 'tsx', `scripts/${script}.ts`, ...args], {
  stdio: 'inherit',
});
process.exit(status ?? 1);
