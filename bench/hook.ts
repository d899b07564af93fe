// What the guard adds to a tool call, by each way in which a host starts it.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { userHook } from '../src/hosts/launching';
import { writeLauncher } from '../src/operations/connect/launcher';
import { BOARDS, gateboardOf, git } from './boards';
import { idOf, plannedNumber } from './items';
import { DIST, gateboard, run } from './measure';
import type { Command, Figures } from './measure';

export const TREES = [500, 20_000, 50_000];
export const ROUTES = ['VS Code', 'Copilot CLI', 'Codex', 'Claude Code', '`gateboard hook`'] as const;
export const CALLS = {
  read: 'a read',
  edit: 'an edit',
  denial: 'a denied edit',
  reader: 'around a command that only reads',
  apart: 'around a script in a tree of its own',
  script: 'around a script in the checkout',
  edited: 'the same, just after an edit',
};
export const FLOORS = { node: '`node -e 0`', status: '`git status`', script: '4 Node starts and 2 `git status`' };

export type Route = (typeof ROUTES)[number];
type Routes = Record<Route, string[]>;

/** Every route is timed on this tree. The others get only the route that starts the most processes. */
export const USUAL_TREE = 20_000;
export const LONGEST_ROUTE: Route = 'Claude Code';
const QUICK_ROUNDS = 21;
const SCRIPT_ROUNDS = 5;
const NOTHING = /^$/;

export function hookMeasure(what: string, files: number, route?: Route): string {
  return `${route ? `hook by ${route}, ` : ''}${what}, ${files.toLocaleString('en')} files, ms`;
}

/** A copy of the generated board, on which two items may be implemented at once. */
export async function cloneBoard(size: number, root: string): Promise<void> {
  git(path.dirname(root), 'clone', '-q', await gateboardOf(size), root);
  const config = path.join(root, '.gateboard', 'config.yml');
  fs.writeFileSync(config, `${fs.readFileSync(config, 'utf8').replace(/^jobs:.*\n/m, '')}jobs: 2\n`);
}

/** The command lines that `connect` and the extension write, each in the shell that its host gives it to. */
export function connectAll(root: string): Routes {
  for (const host of ['copilot', 'codex', 'claude']) run(gateboard(root, ['connect', host], /is connected/));
  const entry = (...file: string[]) => JSON.parse(fs.readFileSync(path.join(...file), 'utf8')).hooks.PreToolUse[0];
  const editor = path.join(BOARDS, 'editor-launcher');
  writeLauncher(editor, DIST);
  return {
    'VS Code': ['bash', '-c', userHook(editor, 'vscode').bash],
    'Copilot CLI': ['bash', '-c', entry(BOARDS, '.copilot/hooks/gateboard.json').bash],
    Codex: ['bash', '-c', entry(root, '.codex/hooks.json').hooks[0].command],
    'Claude Code': ['sh', '-c', entry(root, '.claude/settings.json').hooks[0].command],
    '`gateboard hook`': gateboard(root, ['hook'], NOTHING).words,
  };
}

/** Commits folders of twenty files, until there are that many. */
export async function growTree(root: string, files: number): Promise<void> {
  for (let number = 0; number < files; number++) {
    const folder = path.join(root, 'lib', `package-${Math.floor(number / 500)}`, `part-${Math.floor(number / 20)}`);
    if (number % 20 === 0) fs.mkdirSync(folder, { recursive: true });
    fs.writeFileSync(path.join(folder, `file-${number}.js`), `export const value = ${number};\n`);
  }
  // Git reads a file again and again while it is as young as the index.
  await sleep(1100);
  git(root, '-c', 'core.bigFileThreshold=1', 'add', '-A');
  git(root, 'commit', '-q', '-m', `Grow to ${files} files`);
}

/** A chat that is implementing an item. Its host stays in the person's checkout, also where the run works apart. */
export class Chat {
  readonly run: string;
  readonly tree: string;

  constructor(
    private readonly root: string,
    private readonly item: string,
    route: string[],
    apart: boolean,
  ) {
    const claim = { tool_name: 'gateboard_claim', tool_input: { id: item } };
    run(this.hook(route, 'PreToolUse', claim));
    const { output } = run(gateboard(root, ['claim', item, '--json', ...(apart ? ['--apart'] : [])], /"RUN-/));
    run(this.hook(route, 'PostToolUse', { ...claim, tool_response: output }));
    const granted = JSON.parse(output);
    this.run = granted.run;
    this.tree = apart ? granted.tree : root;
  }

  hook(words: string[], event: string, call: object, expect = NOTHING): Command {
    const payload = { hook_event_name: event, session_id: this.item, tool_use_id: 'call', cwd: this.root, ...call };
    return { cwd: this.root, words, input: JSON.stringify(payload), expect };
  }

  onFile(tool: string, file: string): object {
    return { tool_name: tool, tool_input: { file_path: path.join(this.tree, file) } };
  }

  around(route: string[], call: object, meanwhile = () => {}): number {
    const { ms } = run(this.hook(route, 'PreToolUse', call));
    meanwhile();
    return ms + run(this.hook(route, 'PostToolUse', call)).ms;
  }

  aroundCommand(route: string[], command: string): number {
    return this.around(route, { tool_name: 'Bash', tool_input: { command: `cd '${this.tree}' && ${command}` } });
  }

  edit(route: string[], file: string): void {
    fs.mkdirSync(path.join(this.tree, path.dirname(file)), { recursive: true });
    this.around(route, this.onFile('Write', file), () => fs.appendFileSync(path.join(this.tree, file), '// More.\n'));
  }
}

async function timeOnTree(root: string, files: number, routes: Routes, add: (name: string, ms: number) => void) {
  const first = TREES.indexOf(files) * 2;
  const [here, apart] = [false, true].map(
    (own) => new Chat(root, idOf(plannedNumber(first + Number(own))), routes[LONGEST_ROUTE], own),
  ) as [Chat, Chat];
  const test = `test/${here.run}.test.js`;
  for (const chat of [here, apart]) chat.edit(routes[LONGEST_ROUTE], test);
  // A snapshot reads a file again for as long as it is under two seconds old.
  await sleep(2200);
  const floor = (...words: string[]): number => run({ cwd: root, words, expect: /^/ }).ms;
  const timed = files === USUAL_TREE ? ROUTES : [LONGEST_ROUTE];
  const onEach = (call: string, time: (route: string[]) => number, some: readonly Route[] = timed): void =>
    some.forEach((route) => add(hookMeasure(call, files, route), time(routes[route])));
  const before = (tool: string, file: string, expect?: RegExp) => (route: string[]) =>
    run(here.hook(route, 'PreToolUse', here.onFile(tool, file), expect)).ms;

  for (let round = 0; round < QUICK_ROUNDS; round++) {
    add(hookMeasure(FLOORS.node, files), floor(process.execPath, '-e', '0'));
    onEach(CALLS.read, before('Read', 'src/index.js'));
    onEach(CALLS.reader, (route) => here.aroundCommand(route, 'git log --oneline | head -5'));
    // The denial also shows that each route reaches the guard.
    onEach(CALLS.denial, before('Write', 'README.md', /"deny"/));
  }
  for (let round = 0; round < SCRIPT_ROUNDS; round++) {
    const status = floor('git', 'status');
    add(hookMeasure(FLOORS.status, files), status);
    add(hookMeasure(FLOORS.script, files), 4 * floor(process.execPath, '-e', '0') + 2 * status);
    onEach(CALLS.apart, (route) => apart.aroundCommand(route, 'npm test'));
    onEach(CALLS.script, (route) => here.aroundCommand(route, 'npm test'));
  }
  for (let round = 0; round < SCRIPT_ROUNDS; round++) {
    here.edit(routes[LONGEST_ROUTE], test);
    onEach(CALLS.edited, (route) => here.aroundCommand(route, 'npm test'), [LONGEST_ROUTE]);
  }
  // No tool answers these, so they come last: a later command would wait for that.
  for (let round = 0; round < QUICK_ROUNDS; round++)
    onEach(CALLS.edit, before('Write', 'test/new.test.js'), [LONGEST_ROUTE]);
  for (const chat of [here, apart]) run(gateboard(root, ['release', chat.run, '--reason', 'Timed.'], /\S/));
  git(root, 'worktree', 'remove', '--force', '--force', apart.tree);
}

export async function timeHook(figures: Figures, size: number): Promise<void> {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'gateboard-hook-'));
  const root = path.join(folder, 'project');
  const add = (name: string, ms: number): void => figures.add(name, size, ms);
  try {
    await cloneBoard(size, root);
    const routes = connectAll(root);
    for (const files of TREES) {
      await growTree(root, files);
      await timeOnTree(root, files, routes, add);
    }
    // Copilot starts the editor's hook in each of the user's other projects too.
    for (let round = 0; round < QUICK_ROUNDS; round++) {
      add('`bash -c :`, ms', run({ cwd: folder, words: ['bash', '-c', ':'], expect: NOTHING }).ms);
      add('hook by VS Code, with no board, ms', run({ cwd: folder, words: routes['VS Code'], expect: NOTHING }).ms);
    }
  } finally {
    fs.rmSync(folder, { recursive: true, force: true });
  }
}
