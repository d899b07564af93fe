import { existsSync } from 'node:fs';
import { dirname, extname, join, sep } from 'node:path';
import type { Facts } from '../core/guard/facts';
import { nativePath, realPath } from '../store/real-path';

/** Endings of files between which a rename reaches. */
const LANGUAGES = ['js jsx mjs cjs ts tsx mts cts vue svelte', 'c h cc cpp cxx hpp', 'py pyi', 'java kt scala'];

/** The top of the worktree that holds a path. */
export function worktreeOf(path: string): string | undefined {
  if (existsSync(join(path, '.git'))) return path;
  return dirname(path) === path ? undefined : worktreeOf(dirname(path));
}

function git(cwd: string, args: string[], input = ''): string[] {
  // Loaded here, because most calls never need git and loading it slows every start.
  const { spawnSync } = process.getBuiltinModule('node:child_process');
  const words = ['--no-optional-locks', '-c', 'core.fsmonitor=false', '-C', cwd, ...args];
  const result = spawnSync('git', words, {
    input,
    encoding: 'utf8',
    maxBuffer: Infinity,
    timeout: 10_000,
    windowsHide: true,
  });
  if (result.error && result.status === null) throw new Error(`git did not answer (${result.error.message}).`);
  return result.stdout.split('\0').filter(Boolean);
}

function inWorktree(top: string, path: string): string {
  return join(top, path).replaceAll(sep, '/');
}

export function gitFacts(): Pick<
  Facts,
  'isIgnored' | 'unignoredFiles' | 'filesNaming' | 'uncommitted' | 'ignored' | 'gitAlias'
> {
  const ignored = new Set<string>();
  return {
    isIgnored({ absolute }) {
      // Asking about the folder too answers for the file's neighbours, so `rm build/*` starts git once.
      const folder = dirname(absolute);
      if (ignored.has(folder)) return true;
      const top = worktreeOf(folder);
      if (!top) return false;
      const asked = folder === top ? [absolute] : [absolute, folder];
      for (const path of git(top, ['check-ignore', '-z', '--stdin'], `${asked.join('\0')}\0`)) ignored.add(path);
      return ignored.has(absolute);
    },

    unignoredFiles(path) {
      const real = realPath(nativePath(path));
      const top = worktreeOf(real);
      if (!top) return [];
      const entries = git(top, ['--literal-pathspecs', 'ls-files', '-z', '-co', '--exclude-standard', '--', real]);
      return entries.map((file) => inWorktree(top, file));
    },

    filesNaming(word, beside) {
      const top = worktreeOf(dirname(realPath(nativePath(beside))));
      if (!top) return [];
      const ending = extname(beside).slice(1).toLowerCase();
      const endings = LANGUAGES.map((one) => one.split(' ')).find((one) => one.includes(ending)) ?? [ending];
      const search = ['grep', '-z', '-l', '--untracked', '-w', '-F', '-e', word, '--'];
      return git(top, [...search, ...endings.map((one) => `*.${one}`)]).map((file) => inWorktree(top, file));
    },

    uncommitted(cwd, pathspecs) {
      const real = realPath(nativePath(cwd));
      const top = worktreeOf(real);
      if (!top) return [];
      const entries = git(real, ['status', '--porcelain', '-z', '-uall', '--no-renames', '--', ...pathspecs]);
      return entries.map((entry) => ({
        path: inWorktree(top, entry.slice(3)),
        tracked: !entry.startsWith('??'),
        staged: /^[^ ?]/.test(entry),
      }));
    },

    ignored(cwd, pathspecs) {
      const real = realPath(nativePath(cwd));
      const top = worktreeOf(real);
      const listing = ['ls-files', '-z', '--full-name', '-oi', '--exclude-standard', '--directory', '--', ...pathspecs];
      return top ? git(real, listing).map((file) => inWorktree(top, file.replace(/\/$/, ''))) : [];
    },

    gitAlias: (cwd, name) => git(nativePath(cwd), ['config', '-z', '--get', `alias.${name}`])[0],
  };
}
