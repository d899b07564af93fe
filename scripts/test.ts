// `npm test` runs every test, and `npm test -- FILE...` only those.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { offlineEnvironment } from '../test/rig/cache';
import { provisionAll } from '../test/rig/provision';
import { packageExtension } from './package-extension';

const inside = (folder: string, file: string): boolean =>
  path.resolve(file).startsWith(path.resolve(folder) + path.sep);

function allTests(): string[] {
  return fs
    .readdirSync('test', { recursive: true, encoding: 'utf8' })
    .map((file) => path.join('test', file))
    .filter((file) => file.endsWith('.test.ts') && !inside('test/fixtures', file))
    .sort();
}

function passes(files: string[], concurrency: number): boolean {
  if (!files.length) return true;
  const args = ['--import', 'tsx', '--test', '--test-reporter=spec', `--test-concurrency=${concurrency}`, ...files];
  return spawnSync(process.execPath, args, { stdio: 'inherit', env: offlineEnvironment() }).status === 0;
}

const named = process.argv.slice(2);
const missing = named.find((file) => !fs.existsSync(file));
if (missing) {
  console.error(`There is no ${missing}. Name test files from the project's root, or none to run them all.`);
  process.exit(2);
}

packageExtension();
if (!named.length) provisionAll();

const files = named.length ? named : allTests();
const inEditor = files.filter((file) => inside('test/editor', file));
const others = files.filter((file) => !inEditor.includes(file));
// One editor keeps two cores busy. The other tests often wait.
process.exitCode = [passes(others, 3), passes(inEditor, 1)].every(Boolean) ? 0 : 1;
