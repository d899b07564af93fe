import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { orNothing } from '../core/or-nothing';
import { explain, Refusal } from '../core/refusal';

/** The board's own .gitignore ignores this folder. */
export const RESULTS = '.gateboard/results';
/** Each package of a workspace writes into its own folder, of which git is sure to ignore only this part. */
export const PACKAGE_RESULTS = 'node_modules/.gateboard';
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
  const names = [program, `${program}.exe`, `${program}.cmd`];
  return (process.env.PATH ?? '').split(delimiter).some((folder) => has(folder, ...names));
}

/** The variable that has programs looked for in these folders first. On Windows it may be spelt `Path`. */
export function firstOnPath(...folders: string[]): Record<string, string> {
  const variable = Object.keys(process.env).find((name) => name.toUpperCase() === 'PATH') ?? 'PATH';
  return { [variable]: [...folders, process.env[variable]].join(delimiter) };
}

export const VENV_NAMES = ['.venv', 'venv'];

/** The name of the folder's own Python environment. */
export function venvIn(folder: string): string | undefined {
  return VENV_NAMES.find((name) => has(folder, `${name}/pyvenv.cfg`));
}

/** The rest of a path that starts with one of `roots`, in any letter case. All have forward slashes. */
export function belowRoot(path: string, roots: readonly string[]): string | undefined {
  const root = roots.find((folder) => path.toLowerCase().startsWith(`${folder.toLowerCase()}/`));
  return root ? path.slice(root.length + 1) : undefined;
}

interface Manifest {
  scripts?: Record<string, unknown>;
  dependencies?: object;
  devDependencies?: object;
  'jest-junit'?: { outputFile?: string; outputDirectory?: string; outputName?: string };
}

export function readManifest(workDir: string): Manifest {
  try {
    return JSON.parse(textOf(workDir, 'package.json') || '{}') ?? {};
  } catch (error) {
    throw new Refusal({ kind: 'badManifest', said: explain(error).message });
  }
}

/** None where package.json cannot be read, which the package manager will say itself. */
export function scriptsOf(workDir: string): Record<string, string> {
  const entries = Object.entries(orNothing(() => readManifest(workDir).scripts) ?? {});
  return Object.fromEntries(entries.filter((entry): entry is [string, string] => typeof entry[1] === 'string'));
}

/** In a monorepo, the lock file and the installed packages are further up. */
export function hasAbove(folder: string, path: string): boolean {
  if (has(folder, path)) return true;
  return !has(folder, '.git') && dirname(folder) !== folder && hasAbove(dirname(folder), path);
}

export function declares(workDir: string, name: string): boolean {
  const { dependencies, devDependencies } = readManifest(workDir);
  return Object.hasOwn({ ...dependencies, ...devDependencies }, name);
}

export function provides(workDir: string, name: string): boolean {
  return declares(workDir, name) || hasAbove(workDir, `node_modules/${name}`);
}

export function packageManager(workDir: string): 'npm' | 'pnpm' | 'yarn' {
  if (hasAbove(workDir, 'pnpm-lock.yaml') || hasAbove(workDir, 'pnpm-workspace.yaml')) return 'pnpm';
  return hasAbove(workDir, 'yarn.lock') ? 'yarn' : 'npm';
}

/** The text of all that configures a JavaScript runner that `step` starts in this folder. None of it is run. */
export function configurationOf(workDir: string, runner: string, step: string): string {
  const named = new RegExp(`^\\.?(${runner === 'vitest' ? 'vitest|vite' : runner})(rc|\\.(.+\\.)?config)\\.\\w+$`);
  const chosen = / (?:--config|-c)[= ]["']?([^\s"']+\.\w+)/.exec(step)?.[1];
  const files = chosen ? [chosen] : readdirSync(workDir).filter((name) => named.test(name));
  const inManifest = orNothing(() => JSON.stringify(Reflect.get(readManifest(workDir), runner)));
  return [...files.map((name) => textOf(workDir, name)), inManifest].join('\n').replace(/^\s*(\/\/|#).*/gm, '');
}
