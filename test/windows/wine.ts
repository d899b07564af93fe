// A Windows of its own under Wine, with Windows Node and cmd.exe but no git.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { after, type TestContext } from 'node:test';
import { windowsNode, wine } from '../rig/provision';
import { copyPrograms, scratchFolder } from '../support/project';

const [prefix, streams] = [scratchFolder(), scratchFolder()];
const env = { PATH: process.env.PATH, HOME: prefix, LANG: 'C.UTF-8', WINEPREFIX: prefix, WINEDEBUG: '-all' };

/** Where a file of `C:\` really is. */
export const onC = (...names: string[]) => path.join(prefix, 'drive_c', ...names);

export function mapDrive(test: TestContext, letter: string, folder: string) {
  const device = path.join(prefix, 'dosdevices', `${letter}:`);
  fs.symlinkSync(folder, device);
  test.after(() => fs.unlinkSync(device));
}

/** Windows Node cannot use this system's pipes, so its streams are files. */
export function inWindows(args: string[], { cwd = onC(), input = '', more = {} } = {}) {
  const files = ['in', 'out', 'error'].map((name) => path.join(streams, name));
  fs.writeFileSync(files[0], input);
  const stdio = files.map((file, index) => fs.openSync(file, index ? 'w' : 'r'));
  const { status } = spawnSync(wine(), args, { cwd, env: { ...env, ...more }, stdio, timeout: 180_000 });
  stdio.forEach((descriptor) => fs.closeSync(descriptor));
  return { status, stdout: fs.readFileSync(files[1], 'utf8'), stderr: fs.readFileSync(files[2], 'utf8') };
}

export const NODE = 'C:\\Program Files\\nodejs\\node.exe';
export const PROGRAMS = 'Program Files/Gateboard 100%';

after(() => spawnSync('wineserver', ['--kill'], { env }));
inWindows(['winecfg', '-v', 'win10'], { cwd: prefix, more: { WINEDLLOVERRIDES: 'mscoree,mshtml=' } });
fs.cpSync(windowsNode(), onC('Program Files/nodejs/node.exe'));
copyPrograms(onC(PROGRAMS));
