// A project with its agents in this very process, since a process for each hook call would take most of the time.
// The hook takes its process's start for the end of a command, so here no command is slow, however busy the machine.
import assert from 'node:assert/strict';
import { execSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { respond } from '../../src/hook/respond';
import { TOOLS } from '../../src/operations/agent/tools';
import { callFrom } from '../../src/operations/call';
import { runTool } from '../../src/operations/tool-input';
import { readWork } from '../../src/runs/change/work';
import { liveLease } from '../../src/store/leases';
import { inWorktree } from '../../src/store/place';
import { newPrivateKey, personWith } from '../../src/store/seals';
import { DIST, Project, scratchFolder } from '../support/project';

export const KEY = newPrivateKey();

export const numbered = (name: string, count = 12) =>
  Array.from({ length: count }, (_, at) => `${name}${at + 1}\n`).join('');

/** Each script in `test/` is a test. */
export const FILES = {
  '.gitignore': '*.log\n',
  'run.sh': 'for t in test/*.sh; do sh "$t" || { echo "FAIL $t"; exit 1; }; done\n',
  'test/base.sh': 'true\n',
  'src/a.txt': numbered('a'),
  'src/b.txt': numbered('b'),
  'NOTES.md': 'notes\n',
};
export const INIT = ['--test', 'sh run.sh'];

let usual: Desk | undefined;

export class Desk extends Project {
  override person = personWith('Owner', KEY);

  static with(files: Record<string, string>) {
    return new Desk(Project.create(files, { init: INIT }).root);
  }

  static usual() {
    return (usual ??= Desk.with(FILES)).copy();
  }

  copy() {
    const root = scratchFolder();
    fs.cpSync(this.root, root, { recursive: true, preserveTimestamps: true });
    return new Desk(root);
  }

  tool(verb: string, input: object) {
    const call = callFrom(this.root, { agent: 'Agent', programs: DIST, paged: false });
    return runTool(
      TOOLS.find((tool) => tool.verb === verb)!,
      call,
      input,
    );
  }

  override async accepted(title: string) {
    const { id } = (await this.tool('submit', { title })).data as { id: string };
    await this.move(id, 'accepted');
    return id;
  }

  ready(title = 'Work', { tdd = 'none', scope = ['src/**', 'test/**'] } = {}) {
    return this.planned(title, `tdd: ${tdd}\nscope: ${JSON.stringify(scope)}`);
  }

  /** A guarded run of a new item. */
  async begin(title = 'Work', { apart = false, ...plan }: { apart?: boolean; tdd?: string; scope?: string[] } = {}) {
    return new Agent(this, await this.ready(title, plan)).claim(apart);
  }

  /** A new item whose guarded run has written these files, and reported. */
  async reported(files: Record<string, string>, how: Parameters<Desk['begin']>[1] = {}, title = 'Work') {
    const agent = await this.begin(title, how);
    for (const [file, text] of Object.entries(files)) await agent.write(file, text);
    if (how.tdd) await agent.test();
    await agent.report();
    return agent.id;
  }

  work(id: string) {
    return readWork(this.board, id);
  }

  drop(id: string) {
    return this.move(id, 'dropped', { note: 'Not needed' });
  }

  sendBack(id: string) {
    return this.move(id, 'planned', { note: 'Once more' });
  }

  hook(name: string, script: string) {
    this.write(`.git/hooks/${name}`, `#!/bin/sh\n${script}\n`);
    fs.chmodSync(this.path(`.git/hooks/${name}`), 0o755);
  }

  /** Without the board's own files. */
  status() {
    return this.git('status', '--porcelain=v1', '-b', '-uall', '--', '.', ':!.gateboard').split('\n').slice(1);
  }

  /** The files of the last commit, without the board's own. */
  committed() {
    const listed = this.git('show', '-z', '--format=', '--name-only', '--no-renames', '--', ':/', ':!.gateboard');
    return listed.split('\0').filter(Boolean);
  }

  show(object: string) {
    return `${this.git('show', object)}\n`;
  }

  /** Every file outside git's folder and the board's, with its content. */
  files() {
    const names = fs.readdirSync(this.root).filter((name) => !['.git', '.gateboard'].includes(name));
    const under = (name: string): string[] =>
      fs.lstatSync(this.path(name)).isDirectory()
        ? fs.readdirSync(this.path(name)).flatMap((inner) => under(`${name}/${inner}`))
        : [name];
    return Object.fromEntries(names.flatMap(under).map((file) => [file, this.read(file)]));
  }

  /** Asserts a refusal after which the files, the index, the branch and the log are as they were. */
  async refuses(code: string, id: string, act: () => Promise<unknown> = () => this.land(id)) {
    const state = () => [
      this.files(),
      this.git('ls-files', '--stage'),
      this.git('rev-parse', 'HEAD'),
      this.read(this.itemFile(id, 'log.jsonl')),
    ];
    const before = state();
    const error = await act().then(
      () => assert.fail(`It was not refused with ${code}.`),
      (thrown) => thrown,
    );
    assert.equal(error.code, code, error.stack);
    assert.deepEqual(state(), before);
    return error.message as string;
  }
}

export class Denied extends Error {}

/** One run, in a chat of its own whose every call is put to the hook. */
export class Agent {
  private readonly chat = randomUUID();
  run = '';
  folder = '';
  brief = '';
  /** All that the hook has told it, besides denials. */
  told = '';

  constructor(
    readonly desk: Desk,
    readonly id: string,
    private readonly guarded = true,
  ) {}

  private async call<Result>(tool_name: string, tool_input: object, act: () => Result | Promise<Result>) {
    const call = { session_id: this.chat, cwd: this.desk.root, tool_name, tool_input, tool_use_id: randomUUID() };
    const send = async (hook_event_name: string, tool_response?: string) => {
      const answer = this.guarded && (await respond(JSON.stringify({ ...call, hook_event_name, tool_response })));
      const output = answer ? JSON.parse(answer).hookSpecificOutput : {};
      this.told += output.additionalContext ?? '';
      if (output.permissionDecision === 'deny') throw new Denied(output.permissionDecisionReason);
    };
    await send('PreToolUse');
    let result: Result | undefined;
    try {
      return (result = await act());
    } finally {
      await send('PostToolUse', (result as { text?: string } | undefined)?.text ?? '');
    }
  }

  tool(verb: string, input: object) {
    return this.call(`gateboard_${verb}`, input, () => this.desk.tool(verb, input));
  }

  async claim(apart = false) {
    const { board } = this.desk;
    const { data, text } = await this.tool('claim', { id: this.id, for: 'implement', apart });
    this.run = (data as { run: string }).run;
    this.brief = text;
    this.folder = inWorktree(board, liveLease(board, this.run)!.worktree)!.workDir;
    return this;
  }

  read(file: string) {
    return fs.readFileSync(path.join(this.folder, file), 'utf8');
  }

  write(file: string, content: string) {
    const filePath = path.join(this.folder, file);
    return this.call('create_file', { filePath, content }, () => {
      fs.mkdirSync(path.dirname(filePath), { recursive: true });
      fs.writeFileSync(filePath, content);
    });
  }

  /** An edit that the guard lets through, and that the person then declines, so that no second hook call comes. */
  async declined(file: string) {
    const tool_input = { filePath: path.join(this.folder, file), oldString: 'a', newString: 'b' };
    const call = { session_id: this.chat, cwd: this.desk.root, tool_input, tool_use_id: randomUUID() };
    assert.equal(
      await respond(JSON.stringify({ ...call, tool_name: 'replace_string_in_file', hook_event_name: 'PreToolUse' })),
      '',
    );
  }

  edit(file: string, from: string, to: string) {
    return this.write(file, this.read(file).replace(from, to));
  }

  /** `meanwhile` happens before the command's call has ended. */
  shell(line: string, meanwhile: () => unknown = () => {}) {
    const command = this.folder === this.desk.root ? line : `cd ${this.folder} && ${line}`;
    return this.call('run_in_terminal', { command, mode: 'sync' }, async () => {
      execSync(command, { cwd: this.desk.root });
      await meanwhile();
    });
  }

  test() {
    return this.tool('test', { run: this.run });
  }

  report(summary = 'It works.') {
    return this.tool('report', { run: this.run, summary });
  }

  hold(paths?: string[]) {
    return this.tool('hold', { run: this.run, questions: [{ prompt: 'Which way?' }], reason: 'Unsure', paths });
  }

  release() {
    return this.tool('release', { run: this.run, reason: 'Stuck' });
  }
}
