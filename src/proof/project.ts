import { existsSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import type { TestSetup } from '../core/results';

export type Proposal = TestSetup & { runner: string };

/** The board's own .gitignore ignores this folder. */
export const RESULTS = '.gateboard/results';
export const JUNIT = `${RESULTS}/junit.xml`;
export const LCOV = `${RESULTS}/lcov.info`;

export function has(workDir: string, ...paths: string[]): boolean {
  return paths.some((path) => existsSync(join(workDir, path)));
}

/** Empty if the file is not there. */
export function textOf(workDir: string, path: string): string {
  return has(workDir, path) ? new TextDecoder().decode(readFileSync(join(workDir, path))) : '';
}

export function isOnPath(program: string): boolean {
  return (process.env.PATH ?? '').split(delimiter).some((folder) => has(folder, program, `${program}.exe`));
}
