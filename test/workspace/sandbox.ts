import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { after } from 'node:test';
import { changesBetween, takeSnapshot } from '../../src/workspace/snapshot';

const root = realpathSync(mkdtempSync(join(tmpdir(), 'gateboard-workspace-')));
after(() => rmSync(root, { recursive: true, force: true }));
writeFileSync(
  join(root, 'gitconfig'),
  '[user]\nname=Tester\nemail=tester@example.invalid\n[init]\ndefaultBranch=main\n[protocol "file"]\nallow=always\n',
);
process.env.GIT_CONFIG_GLOBAL = join(root, 'gitconfig');
process.env.GIT_CONFIG_NOSYSTEM = '1';

export const folder = () => mkdtempSync(join(root, 'case-'));

export function at(tree, localDir = join(tree, '.git', 'gateboard')) {
  const ws = { tree, localDir };
  const git = (...args) => execFileSync('git', args, { cwd: tree, encoding: 'utf8', stdio: 'pipe' }).trimEnd();
  /** `null` deletes. */
  const write = (files) => {
    for (const [path, content] of Object.entries(files)) {
      if (content === null) rmSync(join(tree, path), { recursive: true });
      else {
        mkdirSync(dirname(join(tree, path)), { recursive: true });
        writeFileSync(join(tree, path), content);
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
    const before = await takeSnapshot(ws);
    await (typeof edit === 'function' ? edit() : write(edit));
    return changesBetween(ws, before, await takeSnapshot(ws));
  };
  return { ws, tree, git, write, commit, change, read: (path) => readFileSync(join(tree, path), 'utf8') };
}

export function repository(files?, { subfolder = '', init = [] } = {}) {
  const top = folder();
  at(top).git('init', ...init);
  mkdirSync(join(top, subfolder), { recursive: true });
  const repo = at(join(top, subfolder), join(top, '.git', 'gateboard'));
  if (files) repo.commit(files, 'Start');
  return repo;
}

export function cloneOf(origin) {
  const clone = at(folder());
  clone.git('clone', origin.tree, '.');
  return clone;
}

/** Nine numbered lines, some of them replaced. */
export const lines = (edits = {}) =>
  Array.from({ length: 9 }, (_, n) => `${edits[n + 1] ?? `line ${n + 1}`}\n`).join('');
export const paths = (changes) => changes.map(({ path }) => path);
