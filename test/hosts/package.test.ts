import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { downloadEnvironment } from '../rig/cache';
import { DIST, Project } from '../support/project';

const checkout = new Project(path.dirname(DIST));
const npm = ({ root }: Project, ...args: string[]) =>
  execFileSync('npm', [...args, '--no-audit', '--no-fund', '--prefer-offline'], {
    env: downloadEnvironment(),
    cwd: root,
    encoding: 'utf8',
    stdio: 'pipe',
  });

/** Packing builds, and the other tests are running the checkout's own build. */
function copyOfCheckout() {
  const files = checkout.git('ls-files', '-z', '--cached', '--others', '--exclude-standard').split('\0');
  const present = files.filter((file) => file && checkout.exists(file));
  return Project.create(Object.fromEntries(present.map((file) => [file, fs.readFileSync(checkout.path(file))])), {
    init: false,
  });
}

const SOURCES = {
  'npm pack'(copy: Project) {
    fs.symlinkSync(checkout.path('node_modules'), copy.path('node_modules'));
    return copy.path(npm(copy, 'pack', '--silent').trim());
  },
  'a git URL': (copy: Project) => `git+${pathToFileURL(copy.root)}`,
};

for (const [name, source] of Object.entries(SOURCES)) {
  test(`installed from ${name}, the command, its tests, its proof, its guard and its server all run`, async (t) => {
    const [copy, user] = [copyOfCheckout(), new Project()];
    npm(user, 'install', '--global', '--prefix', user.root, source(copy));
    fs.rmSync(copy.root, { recursive: true });
    const installed = fs.readdirSync(user.path('lib/node_modules/gateboard'));
    assert.deepEqual(
      installed.filter((entry) => ['dist', 'node_modules', 'src', 'test'].includes(entry)),
      ['dist'],
    );

    const project = Project.create();
    const id = await project.planned('Tidy', 'tdd: green');
    const gateboard = (args: string[], input?: string) =>
      JSON.parse(execFileSync(user.path('bin/gateboard'), args, { cwd: project.root, encoding: 'utf8', input }));
    assert.equal(gateboard(['connect', 'claude', '--json']).connected, true);
    const push = {
      hook_event_name: 'PreToolUse',
      session_id: 's',
      cwd: project.root,
      tool_name: 'Bash',
      tool_input: { command: 'git push' },
    };
    assert.match(gateboard(['hook'], JSON.stringify(push)).hookSpecificOutput.permissionDecisionReason, /push/i);
    const { run } = gateboard(['claim', id, '--json']);
    project.append('src/cart.js', '// Tidy.\n');
    assert.equal(gateboard(['test', run, '--json']).outcome, 'green');
    assert.equal(gateboard(['report', run, '--summary', 'Tidied.', '--json']).outcome, 'reported');
    const parsers = (folder: string) => fs.readdirSync(folder).filter((file) => file.endsWith('.wasm'));
    assert.deepEqual(parsers(user.path('lib/node_modules/gateboard/dist')), parsers(DIST));

    const client = new Client({ name: 'test', version: '1' });
    t.after(() => client.close());
    await client.connect(
      new StdioClientTransport({ ...JSON.parse(project.read('.mcp.json')).mcpServers.gateboard, cwd: project.root }),
    );
    assert.match((await client.callTool({ name: 'gateboard_list' })).content[0].text, /Tidy/);
  });
}
