// `npm start` opens the extension on a new demo project, in VS Code if `code` is on PATH and in code-server if not.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { onPath, projectRoot } from '../test/rig/cache';
import { startCodeServer, writeUserFile } from '../test/rig/code-server';
import { createDemo } from './demo';
import { packageExtension } from './package-extension';

console.log('Building the extension');
const vsix = packageExtension();
const home = fs.mkdtempSync(path.join(os.tmpdir(), 'gateboard-'));
const demo = path.join(home, 'demo');
// The trees of the demo's runs go with its folder, and not into the user's cache.
process.env.GATEBOARD_TREES ??= path.join(home, 'trees');
console.log(`Planning, testing and proving the demo's items in ${demo}`);
const creating = createDemo(demo);

if (onPath('code').length) {
  await creating;
  // A development window leaves the user's installed extensions as they are. On Windows `code` is a batch file.
  const shell = process.platform === 'win32';
  const args = ['--new-window', `--extensionDevelopmentPath=${projectRoot}`, demo, path.join(demo, 'README.md')];
  execFileSync('code', shell ? args.map((word) => `"${word}"`) : args, { stdio: 'inherit', shell });
  console.log('Trust the folder if VS Code asks, since the board is read-only until then.');
} else {
  writeUserFile(home, 'settings.json', { 'workbench.startupEditor': 'readme', 'chat.disableAIFeatures': false });
  const starting = startCodeServer(home, vsix, process.env, ['--disable-workspace-trust']);
  const [{ address, password }] = await Promise.all([starting, creating]);
  console.log(`Open ${address}/?folder=${encodeURIComponent(demo)}\nPassword: ${password}\nCtrl+C stops the editor.`);
}
