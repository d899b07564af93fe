import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { after } from 'node:test';
import { judge, judgeOnError } from '../../src/core/guard/judge';
import { analyse } from '../../src/core/guard/shell/analyse';
import { fileFacts } from '../../src/hook/file-facts';
import { actionOf } from '../../src/hosts/payload';
import { requirePlace } from '../../src/store/place';

const sandbox = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'guard-')));
after(() => fs.rmSync(sandbox, { recursive: true, force: true }));

export const home = path.join(sandbox, 'home');
fs.mkdirSync(home);
fs.writeFileSync(path.join(home, 'secret'), 'text\n');
Object.assign(process.env, { HOME: home, USERPROFILE: home, GIT_CONFIG_NOSYSTEM: '1' });
for (const name of ['CLAUDE_CONFIG_DIR', 'COPILOT_HOME', 'CODEX_HOME']) delete process.env[name];

export function git(cwd, ...args) {
  return execFileSync('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...args], {
    cwd,
    stdio: 'pipe',
  });
}

export function write(folder, files) {
  for (const [name, text] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), text);
  }
}

const tasks = `\uFEFF{
  // Saved by hand.
  "tasks": [
    { "label": "check", "type": "shell", "command": "npm test" },
    { "label": "upload", "type": "process", "command": "git", "args": ["push"] },
    { "label": "ship", "dependsOn": ["check", "upload"] },
  ]
}`;

/** A committed project with a board, at the top of its repository or in a subfolder. */
export function project(subfolder = '') {
  const top = fs.mkdtempSync(path.join(sandbox, 'repo-'));
  const root = path.join(top, subfolder);
  const empty = `.gateboard/config.yml .gateboard/items/REQ-2B4D6/item.md lib/cart.js lib/old/tax.js lib/keys.js
    spec/cart.test.js docs/guide.md README.md package.json package-lock.json build/app.js build/cache/a.pyc .env
    .github/workflows/ci.yml .claude/settings.local.json`.split(/\s+/);
  write(root, Object.fromEntries(empty.map((name) => [name, 'text\n'])));
  write(root, { '.gitignore': 'build/\ncoverage/\n*.log\n*.pyc\n.env\n.claude/\n', '.vscode/tasks.json': tasks });
  fs.symlinkSync(home, path.join(root, 'docs/home'));
  fs.symlinkSync('.gateboard/items', path.join(root, 'cards'));
  fs.symlinkSync('../.gateboard/new.yml', path.join(root, 'lib/dangling'));
  git(top, 'init');
  git(top, 'config', 'alias.up', 'push origin');
  git(top, 'config', 'alias.ship', '!npm test && git up');
  git(top, 'config', 'alias.st', 'status -sb');
  git(top, 'config', 'alias.loop', 'loop');
  git(top, 'add', '-A');
  git(top, 'commit', '-m', 'Start');
  return requirePlace(root);
}

const none = { stillPlanning: false, requireClaim: true, protectedGlobs: ['lib/keys.js', '.env'], paused: false };
const run = {
  id: 'RUN-9Q2W4E',
  item: 'REQ-2B4D6',
  scope: ['lib', 'spec/**', 'package.json'],
  testGlobs: ['**/*.test.js'],
  testsOnly: false,
  apart: false,
  startedAt: Infinity,
};
const implementing = (changes) => ({ ...none, run: { ...run, kind: 'implement', ...changes } });

export const situations = {
  none,
  free: { ...none, requireClaim: false },
  implement: implementing({}),
  everything: implementing({ scope: ['**'] }),
  named: implementing({ scope: ['./lib/keys.js', '.claude/settings.json', '.github/hooks/**'] }),
  red: implementing({ testsOnly: true }),
  suspended: implementing({ suspended: 'its branch was switched.' }),
  plan: implementing({ kind: 'plan' }),
  verify: implementing({ kind: 'verify' }),
  apart: implementing({ apart: true }),
  held: { ...none, stillPlanning: true },
  paused: { ...none, paused: true },
};

export function verdict(folders, situation, tool_name, tool_input) {
  const action = actionOf(tool_name, tool_input, folders.workDir);
  const facts = fileFacts(folders);
  try {
    const effects = (action.commands ?? []).map((command) => analyse(command, facts));
    return judge(action, situations[situation], facts, effects);
  } catch (error) {
    return judgeOnError(action, error);
  }
}

/** How each kind of denial reads, so that a case cannot pass by being denied for another reason. */
const REASONS = {
  rename: /Renaming \w+ may change/,
  otherChat: /Start a subagent instead/,
  outside: /may not read outside the workspace/,
  board: /change the board's own files/,
  discard: /discard uncommitted changes to the board/,
  git: /git's own files/,
  push: /do not push/,
  claim: /has no run.*gateboard_claim.*gateboard_submit/,
  scope: /outside the approved scope.*gateboard_hold with `paths`/,
  red: /failing test.*gateboard_test/,
  naming: /names that very file/,
  settings: /person's settings/,
  guard: /guard itself/,
  person: /person's place/,
  readOnly: /is (planning|verifying), so/,
  suspended: /is suspended.*branch was switched/,
  main: /main worktree/,
  beside: /outside the folder/,
  others: /uncommitted work in .* that is not this chat's own/,
  onlyCopy: /may be the person's only copy/,
  history: /a run does not commit/,
  target: /which file/,
  failure: /guard failed/,
};

export function outcome(...call) {
  const denial = verdict(...call);
  if (!denial) return 'allow';
  const text = `${denial.why} ${denial.next}`;
  return Object.keys(REASONS).find((name) => REASONS[name].test(text)) ?? text;
}
