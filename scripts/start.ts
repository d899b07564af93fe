// `npm start` opens the extension on a new demo project, in VS Code if `code` is on PATH and in code-server if not.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { onPath, projectRoot } from '../test/rig/cache';
import { startCodeServer, writeUserFile } from '../test/rig/code-server';
import { createDemo } from './demo';
import { packageExtension } from './package-extension';

const vsix = packageExtension();
const home = fs.mkdtempSync(path.join(os.tmpdir(), 'gateboard-'));
const demo = path.join(home, 'demo');
await createDemo(demo);
console.log(`The demo project is in ${demo}`);

if (onPath('code').length) {
  // A development window leaves the user's installed extensions as they are. On Windows `code` is a batch file.
  const shell = process.platform === 'win32';
  const args = ['--new-window', `--extensionDevelopmentPath=${projectRoot}`, demo];
  execFileSync('code', shell ? args.map((word) => `"${word}"`) : args, { stdio: 'inherit', shell });
} else {
  writeUserFile(home, 'settings.json', { 'workbench.startupEditor': 'none', 'chat.disableAIFeatures': false });
  const { address, password } = await startCodeServer(home, vsix, process.env, ['--disable-workspace-trust']);
  console.log(`Open ${address}/?folder=${encodeURIComponent(demo)}\nPassword: ${password}\nCtrl+C stops the editor.`);
}
