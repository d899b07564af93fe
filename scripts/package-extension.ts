import { execSync } from 'node:child_process';
import path from 'node:path';
import { projectRoot } from '../test/rig/cache';

/** Builds and packages the extension, and gives the .vsix. */
export function packageExtension(): string {
  execSync('npm run --silent package', { cwd: projectRoot, stdio: ['ignore', 'ignore', 'inherit'] });
  return path.join(projectRoot, 'gateboard.vsix');
}
