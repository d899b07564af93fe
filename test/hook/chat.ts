// A chat as the built hook sees it: each tool call is put to the hook, and really made if the hook lets it through.
import assert from 'node:assert/strict';
import { execFile, spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { CLI, DIST, type Project, scratchFolder } from '../support/project';

export const HOOK = path.join(DIST, 'hook.cjs');

const bin = scratchFolder();
fs.writeFileSync(path.join(bin, 'gateboard'), `#!/bin/sh\nexec "${process.execPath}" "${CLI}" "$@"\n`, { mode: 0o755 });

export class Chat {
  id = randomUUID();
  hook = HOOK;
  env = {};
  /** In whose settings the hook is. */
  host = '';
  /** All that the hook has told it, besides denials. */
  told = '';

  constructor(
    readonly project: Project,
    readonly cwd = project.root,
  ) {}

  send(event: string, call: object): Promise<string | undefined> {
    const env = { ...process.env, ...this.env };
    return new Promise((resolve, reject) => {
      const child = execFile(process.execPath, [this.hook, this.host], { env }, (error, stdout) => {
        if (error) return reject(error);
        const output = stdout ? JSON.parse(stdout).hookSpecificOutput : {};
        this.told += output.additionalContext ?? '';
        resolve(output.permissionDecisionReason);
      });
      child.stdin!.end(JSON.stringify({ hook_event_name: event, session_id: this.id, cwd: this.cwd, ...call }));
    });
  }

  /** Why the call is denied, if it is. */
  ask(tool_name: string, tool_input: object) {
    return this.send('PreToolUse', { tool_name, tool_input, tool_use_id: randomUUID() });
  }

  askToEdit(file: string) {
    return this.ask('create_file', { filePath: this.project.path(file), content: '' });
  }

  askToRun(command: string) {
    return this.ask('run_in_terminal', { command });
  }

  read(file = 'README.md') {
    return this.ask('read_file', { filePath: this.project.path(file) });
  }

  /** Starts a call that must be allowed, and gives the way to end it. */
  async begin(tool_name: string, tool_input: object) {
    const call = { tool_name, tool_input, tool_use_id: randomUUID() };
    assert.equal(await this.send('PreToolUse', call), undefined);
    return (tool_response: unknown = '') => this.send('PostToolUse', { ...call, tool_response });
  }

  shell(command: string) {
    const env = { ...process.env, PATH: `${bin}${path.delimiter}${process.env.PATH}` };
    const { stdout, stderr } = spawnSync('sh', ['-c', command], { cwd: this.cwd, env, encoding: 'utf8' });
    return stdout + stderr;
  }

  async run(command: string) {
    const end = await this.begin('run_in_terminal', { command, mode: 'sync' });
    const output = this.shell(command);
    await end(output);
    return output;
  }

  async edit(file: string, content: string) {
    const end = await this.begin('create_file', { filePath: this.project.path(file), content });
    this.project.write(file, content);
    await end();
  }

  async claim(id: string, kind = 'implement'): Promise<string> {
    const end = await this.begin('gateboard_claim', { id, for: kind });
    const { run, brief } = this.project.ok('claim', id, '--for', kind);
    await end(brief);
    return run;
  }
}

export async function denied(answer: Promise<string | undefined>, reason: RegExp) {
  assert.match((await answer) ?? 'allowed', reason);
}

export async function allowed(answer: Promise<string | undefined>) {
  assert.equal(await answer, undefined);
}
