import assert from 'node:assert/strict';
import { test } from 'node:test';
import { analyse } from '../../src/core/guard/shell/analyse';
import { fileFacts } from '../../src/hook/file-facts';
import { shellCases } from './cases';
import { git, outcome, project, write } from './project';

const clean = project();
for (const { tool, situation, expected, line, command } of shellCases()) {
  test(`${situation}, ${expected}: ${line}`, () => {
    assert.equal(outcome(clean, situation, tool, { command }), expected);
  });
}

function outcomes(changes, situation, expected) {
  const folders = project();
  write(folders.root, changes);
  const actual = Object.keys(expected).map((command) => [command, outcome(folders, situation, 'Bash', { command })]);
  assert.deepEqual(Object.fromEntries(actual), expected);
}

test('git may not discard an uncommitted change to the board, even while paused', () => {
  outcomes({ '.gateboard/config.yml': 'changed', 'lib/cart.js': 'changed' }, 'paused', {
    'git reset --hard': 'discard',
    'git -C lib reset --hard HEAD~1': 'discard',
    'git checkout .': 'discard',
    'git checkout -f main': 'discard',
    "git restore '*.yml'": 'discard',
    'git stash': 'discard',
    'git switch --discard-changes main': 'discard',
    'git stash push -- lib': 'allow',
    'git stash pop': 'allow',
    'git checkout -- lib/cart.js': 'allow',
    'cd lib && git restore .': 'allow',
    'git reset --soft HEAD~1': 'allow',
    'git clean -fd': 'allow',
  });
});

test('a new item is lost only to commands that remove untracked files', () => {
  outcomes({ '.gateboard/items/BUG-3C5E7/item.md': 'new' }, 'implement', {
    'git clean -fd': 'discard',
    'git stash -u': 'discard',
    'git clean -fd -e .gateboard': 'allow',
    'git clean -nd': 'allow',
    'git clean -fdX': 'onlyCopy',
    'git clean -fdX build': 'allow',
    'git stash': 'history',
    'git reset --hard': 'allow',
  });
});

test('discarding a change is writing that file', () => {
  outcomes({ 'README.md': 'changed', 'lib/cart.js': 'changed' }, 'implement', {
    'git reset --hard': 'scope',
    'git restore README.md': 'scope',
    'git restore lib': 'others',
    'git stash': 'history',
  });
});

test("uncommitted work that is not the run's own may be edited, but not destroyed", () => {
  const mine = { 'lib/cart.js': 'changed', 'lib/draft.js': 'new' };
  const destroying = [
    'git restore lib',
    'git clean -fd',
    'rm -r lib/draft.js',
    'cp README.md lib/cart.js',
    'echo > lib/cart.js',
    'mv lib/draft.js lib/x.js',
  ];
  const all = (outcome: string) => Object.fromEntries(destroying.map((command) => [command, outcome]));
  outcomes(mine, 'implement', {
    ...all('others'),
    'echo >> lib/cart.js': 'allow',
    'sed -i s/a/b/ lib/cart.js': 'allow',
    'rm lib/old/tax.js': 'allow',
  });
  outcomes(mine, 'apart', all('allow'));
  outcomes(mine, 'none', { 'git stash': 'others' });
});

test("an ignored file may be the person's only copy, unless a tool makes it again", () => {
  outcomes({ 'lib/.gitignore': 'data/\nlocal.json\n', 'lib/local.json': '{}', 'lib/data/db': 'rows' }, 'everything', {
    'cp README.md lib/local.json': 'onlyCopy',
    'sed -i s/a/b/ lib/local.json': 'onlyCopy',
    'rm -rf lib/data': 'onlyCopy',
    'rm -rf build coverage': 'allow',
    'echo > debug.log': 'allow',
    'echo > lib/data/new': 'allow',
  });
});

test('a run makes no commit and moves no branch, in this repository', () => {
  const moving = [
    'git commit -m x',
    'git add -A && git commit -m x',
    'git checkout -b side',
    'git switch main',
    'git pull',
    'git reset HEAD~1',
  ];
  outcomes({}, 'implement', {
    ...Object.fromEntries(moving.map((command) => [command, 'history'])),
    'git add lib && git reset lib/cart.js': 'allow',
    'git branch side': 'allow',
    'cd ~ && git commit -m x': 'allow',
  });
  outcomes({}, 'none', Object.fromEntries(moving.map((command) => [command, 'allow'])));
});

test('gateboard calls are read with their ids, purpose and run', () => {
  const text =
    'cd lib && gateboard --json claim --for=plan req-2b; r=RUN-9Q2W4E; gateboard report --summary "a b" $r; gateboard test $X';
  assert.deepEqual(analyse({ text, cwd: clean.root, dialect: 'posix' }, fileFacts(clean)).boardCalls, [
    { verb: 'claim', args: ['--json', '--for=plan', 'req-2b'], id: 'req-2b', for: 'plan' },
    { verb: 'report', args: ['--summary', 'a b', 'RUN-9Q2W4E'], run: 'RUN-9Q2W4E' },
    { verb: 'test', args: [] },
  ]);
});

test('a tracked file in an ignored folder is not free to write', () => {
  const folders = project();
  write(folders.root, { 'build/kept.js': 'text' });
  git(folders.root, 'add', '--force', 'build/kept.js');
  assert.equal(outcome(folders, 'none', 'Bash', { command: 'rm build/app.js' }), 'allow');
  assert.equal(outcome(folders, 'none', 'Bash', { command: 'rm build/app.js build/kept.js' }), 'claim');
  assert.equal(outcome(folders, 'none', 'Bash', { command: 'rm -r build' }), 'claim');
});
