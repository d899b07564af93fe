// npm runs this before packing, and in its temporary clone when it installs from a git URL.
import { execSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

// Under `npm install --global <git URL>`, npm prepares the clone with a second install that is global too. That one
// installs no dependencies, and puts a link to the clone where the package is about to be unpacked.
if (process.env.npm_config_global === 'true' && process.cwd().includes(path.join('_cacache', 'tmp', 'git-clone'))) {
  const lib = process.platform === 'win32' ? '' : 'lib';
  const installed = path.join(process.env.npm_config_global_prefix, lib, 'node_modules', 'gateboard');
  if (fs.existsSync(installed) && fs.realpathSync(installed) === process.cwd()) {
    fs.unlinkSync(installed);
    fs.mkdirSync(installed);
  }
  if (!fs.existsSync('node_modules/esbuild')) {
    execSync('npm ci --global=false --prefix=. --include=dev --ignore-scripts --no-audit --no-fund');
  }
}

await import('./build.mjs');
