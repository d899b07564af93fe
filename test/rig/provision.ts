// The real programs that tests run. Each function gives a path, installing on first use, or throws saying what to do.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { chromium as playwrightChromium } from 'playwright-core';
import {
  cached,
  downloadEnvironment,
  fromCondaForge,
  fromDebian,
  install,
  onPath,
  pathWith,
  projectRoot,
  succeeds,
} from './cache';

export const editorVersion = '1.139.1';
const codeServerVersion = '4.139.1';

const npmPrograms = {
  copilot: ['@github/copilot', '1.0.102'],
  claude: ['@anthropic-ai/claude-code', '2.1.358'],
  codex: ['@openai/codex', '0.177.4'],
  backlog: ['backlog.md', '1.52.0'],
} as const;

export function node24(): string {
  const is24 = (node: string): boolean => /^v24\./.test(spawnSync(node, ['--version'], { encoding: 'utf8' }).stdout);
  return (
    [process.execPath, ...onPath('node')].find(is24) ??
    path.join(fromCondaForge('node-24', ['nodejs=24'], 'Put Node 24 on PATH'), 'node')
  );
}

function npmInstall(folder: string, ...args: string[]): void {
  fs.mkdirSync(folder, { recursive: true });
  const manifest = path.join(folder, 'package.json');
  if (!fs.existsSync(manifest)) fs.writeFileSync(manifest, '{}');
  const env = { PATH: pathWith(path.dirname(node24())) };
  install('npm', ['install', '--no-audit', '--no-fund', '--loglevel=error', ...args], folder, env);
}

/** The script that starts code-server, which is VS Code with Copilot built in. Run it with `node24()`. */
export function codeServer(): string {
  const inside = 'node_modules/code-server';
  const installed = cached(`code-server-${codeServerVersion}`, (folder) => {
    // Its install script compiles native modules, and the editor runs without them.
    npmInstall(folder, '--ignore-scripts', `code-server@${codeServerVersion}`);
    for (const part of ['lib/vscode', 'lib/vscode/extensions']) {
      npmInstall(path.join(folder, inside, part), '--omit=dev', '--ignore-scripts', '--legacy-peer-deps');
    }
  });
  return path.join(installed, inside, 'out/node/entry.js');
}

/** An agent's CLI, or `backlog`, which only the benchmark uses. */
export function npmProgram(name: keyof typeof npmPrograms): string {
  const [packageName, version] = npmPrograms[name];
  const installed = cached(`${name}-${version}`, (folder) => npmInstall(folder, `${packageName}@${version}`));
  return path.join(installed, 'node_modules/.bin', name);
}

function installedChromium(): string | undefined {
  return [
    ...['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'].flatMap(onPath),
    '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
    '/Applications/Chromium.app/Contents/MacOS/Chromium',
    'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
    playwrightChromium.executablePath(),
  ].find((file) => fs.existsSync(file));
}

export function chromium(): string {
  const named = process.env.CHROME_PATH;
  if (named && !fs.existsSync(named)) throw new Error(`CHROME_PATH names ${named}, which is missing. Fix or unset it.`);
  const present = named || installedChromium();
  if (present) return present;
  if (!fromDebian('chromium')) {
    const playwright = path.join(projectRoot, 'node_modules/playwright-core/cli.js');
    spawnSync(process.execPath, [playwright, 'install', '--no-shell', 'chromium'], {
      stdio: ['ignore', 2, 2],
      env: downloadEnvironment(),
    });
  }
  const fetched = installedChromium();
  if (!fetched) throw new Error('Chromium could not be fetched. Install Chromium or Chrome, or set CHROME_PATH.');
  return fetched;
}

/** A Python that has pytest and pytest-cov: run it with `-m pytest`. */
export function pythonWithPytest(): string {
  const system = '/usr/bin/python3';
  const present = [system, ...onPath('python3')].find((python) => succeeds(python, '-c', 'import pytest, pytest_cov'));
  if (present) return present;
  if (fromDebian('python3-pytest', 'python3-pytest-cov')) return system;
  const otherwise = 'Run `python3 -m pip install pytest pytest-cov`';
  return path.join(fromCondaForge('pytest', ['pytest', 'pytest-cov'], otherwise), 'python');
}

/** Cargo looks for `rustc` on PATH, so put this file's folder there. */
export function cargo(): string {
  return onPath('cargo')[0] ?? path.join(fromCondaForge('rust', ['rust'], 'Put cargo on PATH'), 'cargo');
}

export function go(): string {
  return onPath('go')[0] ?? path.join(fromCondaForge('go', ['go-nocgo'], 'Put go on PATH'), 'go');
}

/** Everything that the whole suite needs, so that no test spends its time limit on a download. */
export function provisionAll(): void {
  for (const provide of [codeServer, chromium, pythonWithPytest, cargo, go]) provide();
  for (const agent of ['copilot', 'claude', 'codex'] as const) npmProgram(agent);
}
