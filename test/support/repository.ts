// A real git repository with no board, for the modules below the operations.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { after } from 'node:test';
import { filesOf } from '../../src/git/diff';
import { takeSnapshot } from '../../src/git/snapshot';

const root = realpathSync(mkdtempSync(join(tmpdir(), 'gateboard-git-')));
after(() => rmSync(root, { recursive: true, force: true }));
writeFileSync(
  join(root, 'gitconfig'),
  '[user]\nname=Tester\nemail=tester@example.invalid\n[init]\ndefaultBranch=main\n[protocol "file"]\nallow=always\n',
);
process.env.GIT_CONFIG_GLOBAL = join(root, 'gitconfig');
process.env.GIT_CONFIG_NOSYSTEM = '1';

export const folder = () => mkdtempSync(join(root, 'case-'));

export const between = (place, { tree: base }, { tree: head }, part?) => filesOf(place, { base, head }, part);

/** `prefix` leads from the top of the worktree to the folder. */
export function at(workDir, prefix = '', gitCommonDir = join(workDir, prefix.replace(/[^/]+/g, '..'), '.git')) {
  const [boardDir, localDir] = [join(workDir, '.gateboard'), join(gitCommonDir, 'gateboard')];
  const place = { root: workDir, workDir, worktree: '', prefix, boardDir, localDir, gitCommonDir };
  const git = (...args) => execFileSync('git', args, { cwd: workDir, encoding: 'utf8', stdio: 'pipe' }).trimEnd();
  /** `null` deletes. */
  const write = (files) => {
    for (const [path, content] of Object.entries(files)) {
      if (content === null) rmSync(join(workDir, path), { recursive: true });
      else {
        mkdirSync(dirname(join(workDir, path)), { recursive: true });
        writeFileSync(join(workDir, path), content);
      }
    }
  };
  const commit = (files = {}, message = 'Change') => {
    write(files);
    git('add', '-A');
    git('commit', '-m', message);
    return git('rev-parse', 'HEAD');
  };
  /** What writing these files, or calling this function, changes. */
  const change = async (edit) => {
    const before = await takeSnapshot(place);
    await (typeof edit === 'function' ? edit() : write(edit));
    return between(place, before, await takeSnapshot(place));
  };
  return { place, workDir, git, write, commit, change, read: (path) => readFileSync(join(workDir, path), 'utf8') };
}

export function repository(files?, { subfolder = '', init = [] } = {}) {
  const top = folder();
  at(top).git('init', ...init);
  mkdirSync(join(top, subfolder), { recursive: true });
  const repo = at(join(top, subfolder), subfolder && `${subfolder}/`);
  if (files) repo.commit(files, 'Start');
  return repo;
}

export function cloneOf(origin) {
  const clone = at(folder());
  clone.git('clone', origin.workDir, '.');
  return clone;
}

/** Nine numbered lines, some of them replaced. */
export const lines = (edits = {}) =>
  Array.from({ length: 9 }, (_, n) => `${edits[n + 1] ?? `line ${n + 1}`}\n`).join('');
export const paths = (changes) => changes.map(({ path }) => path);
