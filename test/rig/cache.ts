// The folder that keeps what tests download, and the installers that fill it.
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

const windows = process.platform === 'win32';

function userCache(): string {
  if (windows) return process.env.LOCALAPPDATA ?? os.tmpdir();
  if (process.platform === 'darwin') return path.join(os.homedir(), 'Library/Caches');
  return process.env.XDG_CACHE_HOME ?? path.join(os.homedir(), '.cache');
}

export const cache = path.resolve(process.env.GATEBOARD_CACHE ?? path.join(userCache(), 'gateboard'));
export const projectRoot = path.resolve(import.meta.dirname, '../..');

export function onPath(name: string): string[] {
  return (process.env.PATH ?? '')
    .split(path.delimiter)
    .flatMap((folder) => (windows ? ['.exe', '.cmd'] : ['']).map((ending) => path.resolve(folder, name + ending)))
    .filter((file) => fs.existsSync(file) && fs.statSync(file).isFile());
}

export function pathWith(...folders: string[]): string {
  return [...folders, process.env.PATH].join(path.delimiter);
}

export function succeeds(program: string, ...args: string[]): boolean {
  return spawnSync(program, args, { stdio: 'ignore' }).status === 0;
}

/** Fills the cache's folder `name` unless that was done to the end before. Processes that ask at once take turns. */
export function cached(name: string, fill: (folder: string) => void): string {
  const folder = path.join(cache, name);
  const ready = `${folder}.ready`;
  const isReady = (): boolean => fs.existsSync(ready) && fs.existsSync(folder);
  if (isReady()) return folder;
  const release = takeTurn(`${folder}.lock`);
  try {
    if (isReady()) return folder;
    console.error(`Installing ${name} into ${cache}`);
    for (const leftover of [ready, folder]) fs.rmSync(leftover, { recursive: true, force: true });
    fill(folder);
    fs.writeFileSync(ready, '');
    return folder;
  } finally {
    release();
  }
}

function takeTurn(lock: string): () => void {
  fs.mkdirSync(cache, { recursive: true });
  for (;;) {
    try {
      fs.writeFileSync(lock, String(process.pid), { flag: 'wx' });
      return () => fs.rmSync(lock, { force: true });
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
    }
    try {
      process.kill(Number(fs.readFileSync(lock, 'utf8')), 0);
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 500);
    } catch {
      fs.rmSync(lock, { force: true });
    }
  }
}

/** Node reads extra certificates at each start, and tests start it thousands of times. Only downloads need them. */
export function offlineEnvironment(): NodeJS.ProcessEnv {
  const { NODE_EXTRA_CA_CERTS, ...rest } = process.env;
  return { RIG_EXTRA_CA_CERTS: NODE_EXTRA_CA_CERTS, ...rest };
}

export function downloadEnvironment(): NodeJS.ProcessEnv {
  return { NODE_EXTRA_CA_CERTS: process.env.RIG_EXTRA_CA_CERTS, ...process.env };
}

export function install(program: string, args: string[], cwd = cache, env: NodeJS.ProcessEnv = {}): void {
  const shell = windows && program === 'npm';
  execFileSync(program, args, { cwd, env: { ...downloadEnvironment(), ...env }, stdio: ['ignore', 2, 2], shell });
}

/** Gives the bin folder of a conda-forge environment. `otherwise` says how to do without micromamba. */
export function fromCondaForge(name: string, packages: string[], otherwise: string): string {
  const prefix = cached(name, (folder) => {
    if (!onPath('micromamba').length) throw new Error(`${name} is missing. ${otherwise}, or install micromamba.`);
    install('micromamba', ['create', '-qy', '-p', folder, '--override-channels', '-c', 'conda-forge', ...packages]);
  });
  return path.join(prefix, 'bin');
}

/** Installs Debian packages if this process may, and says whether it did. */
export function fromDebian(...packages: string[]): boolean {
  if (process.getuid?.() !== 0 || !onPath('apt-get').length) return false;
  if (!/^ID=debian$/m.test(fs.readFileSync('/etc/os-release', 'utf8'))) return false;
  const apt = (...args: string[]): void =>
    install('apt-get', ['-qq', '-o', 'DPkg::Lock::Timeout=300', ...args], '/', { DEBIAN_FRONTEND: 'noninteractive' });
  apt('update');
  apt('install', '-y', '--no-install-recommends', ...packages);
  return true;
}
