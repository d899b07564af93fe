// `npm test` runs every test, and `npm test -- FILE...` only those.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { cache, offlineEnvironment } from '../test/rig/cache';
import { provisionAll } from '../test/rig/provision';
import { bundleTests } from './bundle-tests';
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

async function passes(files: string[], concurrency: number, priority?: number): Promise<boolean> {
  if (!files.length) return true;
  const tests = inside('test/editor', files[0]!) ? ['--import', 'tsx', ...files] : await bundleTests(files);
  const args = ['--test', '--test-reporter=spec', `--test-concurrency=${concurrency}`, ...tests];
  // Some tests move HOME, and a bundle may run them before the rig has looked there for its cache.
  const env = { ...offlineEnvironment(), GATEBOARD_CACHE: cache };
  const runner = spawn(process.execPath, args, { stdio: 'inherit', env });
  if (priority) os.setPriority(runner.pid!, priority);
  const [status] = await once(runner, 'exit');
  return status === 0;
}

const named = process.argv.slice(2);
const missing = named.find((file) => !fs.existsSync(file));
if (missing) {
  console.error(`There is no ${missing}. Name test files from the project's root, or none to run them all.`);
  process.exit(2);
}

packageExtension();
if (!named.length) await provisionAll();

const files = named.length ? named : allTests();
const inEditor = files.filter((file) => inside('test/editor', file));
const others = files.filter((file) => !inEditor.includes(file));
// One editor runs at a time. The other tests take the processor time that it leaves.
const results = await Promise.all([
  passes(inEditor, 1),
  passes(others, 2, os.constants.priority.PRIORITY_BELOW_NORMAL),
]);
process.exitCode = results.every(Boolean) ? 0 : 1;
