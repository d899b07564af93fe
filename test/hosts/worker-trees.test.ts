// What a worker's tree gets for its host's sake, and what it is spared. No host runs here.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { takeSnapshot } from '../../src/git/snapshot';
import { codexSandbox } from '../../src/hosts/codex-sandbox';
import { queueAgents } from '../../src/operations/connect/queue-agents';
import { fillTree } from '../../src/runs/pool/filling';
import { withWorkersTree } from '../../src/runs/pool/lending';
import { withTree } from '../../src/runs/pool/pool';
import { claimApart, configure, mcpIn, release } from '../changes/trees';
import { CART, DIST, Project, scratchFolder } from '../support/project';
import { connectedHome, pushIn } from './agents';

const lend = <Result>(project: Project, item: string, use: (tree: Project) => Promise<Result>) =>
  withWorkersTree(project.board, { item, kind: 'implement' }, { programs: DIST }, ({ workDir }) =>
    use(new Project(workDir)),
  );

function guardOn({ root }: Project, command: string) {
  const input = JSON.stringify({ ...JSON.parse(pushIn(root)), tool_input: { command } });
  return spawnSync(process.execPath, [path.join(DIST, 'hook.cjs'), 'claude'], { input, encoding: 'utf8' }).stdout;
}

test("a worker's tree has the checkout's settings, unseen by git and closed to the agent, until its next use", async (t) => {
  const project = Project.create({ ...CART, '.claude/settings.json': '{}\n' });
  connectedHome(project, 'claude', 'codex');
  const id = await project.planned('Write', 'tdd: none');
  const tip = project.git('rev-parse', 'HEAD');
  const files = ['.claude/settings.json', '.codex/hooks.json', '.codex/config.toml', '../.mcp.json'];

  await lend(project, id, async (tree) => {
    const stamps = () => files.map((file) => fs.statSync(tree.path(file), { bigint: true }).ctimeNs);
    const before = stamps();
    await fillTree(tree.board, tip);
    assert.deepEqual(stamps(), before);
    assert.equal(tree.read('.claude/settings.json'), project.read('.claude/settings.json'));
    assert.match(tree.read('.codex/config.toml'), /required = true/);
    assert.equal(tree.git('status', '--porcelain'), '');
    assert.equal((await takeSnapshot(tree.board)).tree, project.git('rev-parse', 'HEAD^{tree}'));
    for (const command of ['git clean -fdx', 'rm -r .claude', 'echo > ../.mcp.json'])
      assert.match(guardOn(tree, command), /holds the person's settings/, command);
    assert.equal(guardOn(tree, 'git clean -fd'), '');
    const withNoHook = await mcpIn(t, tree, 'claude-code');
    assert.match(await withNoHook('claim', { id }), /^Refused \(not-guarded\): Claude Code .* did not run the guard/);
  });

  await withTree(project.board, async (board) => {
    await fillTree(board, tip);
    const tree = new Project(board.workDir);
    assert.deepEqual([tree.read('.claude/settings.json'), tree.exists('.codex')], ['{}\n', false]);
    assert.equal(tree.git('ls-files', '-v', '.claude'), 'H .claude/settings.json');
  });
});

test('the queue does not run the setup on what an agent with a sandbox has written', async () => {
  const project = Project.create({ ...CART, 'install.cjs': '' });
  const id = await project.planned('Install', 'scope: [install.cjs]\ntdd: none');
  const { env } = process;
  process.env = { PATH: env.PATH, GATEBOARD_TREES: env.GATEBOARD_TREES, CODEX_THREAD_ID: 'thread' };
  const { run, tree } = claimApart(project, id);
  process.env = env;
  tree.write('install.cjs', 'process.exit(1);\n');
  release(project, run);
  configure(project, 'setup', 'node install.cjs');
  assert.equal(await lend(project, id, async (lent) => lent.read('install.cjs')), '');
});

test('nor on what such an agent has left among the installed packages', async () => {
  const project = Project.create({ ...CART, '.gitignore': 'packages/\n' });
  configure(project, 'setup', 'mkdir -p packages');
  const [id, next] = [await project.planned('First', 'tdd: none'), await project.planned('Next', 'tdd: none')];
  const { env } = process;
  process.env = { PATH: env.PATH, GATEBOARD_TREES: env.GATEBOARD_TREES, CODEX_THREAD_ID: 'thread' };
  const { run, tree } = claimApart(project, id);
  process.env = env;
  tree.write('packages/planted', '');
  release(project, run);
  const isPlanted = () => lend(project, next, async (lent) => lent.exists('packages/planted'));
  assert.equal(await isPlanted(), true, 'A tree that needs no setup stays warm.');
  configure(project, 'setup', 'mkdir -p packages packages/more');
  assert.equal(await isPlanted(), false);
});

test("Codex's sandbox, moved, allows writing only in the new folder, and keeps its limits in both", () => {
  const [from, to, other] = ['project', 'tree', 'project-cache'].map((name) => path.resolve('/', name));
  const entry = (access: string, ...parts: string[]) => ({ path: { type: 'path', path: path.join(...parts) }, access });
  const sandbox = (folder: string, entries: object[]) =>
    codexSandbox.commandFrom({
      [codexSandbox.capability]: {
        permissionProfile: { file_system: { entries }, network: 'restricted' },
        codexLinuxSandboxExe: path.join(from, 'node_modules', 'codex'),
        sandboxCwd: pathToFileURL(folder).href,
      },
    })!;
  assert.deepEqual(
    codexSandbox.moved(
      sandbox(from, [entry('write', from), entry('write', other), entry('deny', from, '.env')]),
      from,
      to,
    ),
    sandbox(to, [entry('write', to), entry('write', other), entry('deny', from, '.env'), entry('deny', to, '.env')]),
  );
});

test('the queue is offered the agents that are connected and installed', (t) => {
  const project = Project.create();
  connectedHome(project, 'claude', 'codex');
  const programs = new Project();
  for (const name of ['copilot', 'claude']) programs.write(name, '');
  const { env } = process;
  t.after(() => (process.env = env));
  process.env = { ...env, PATH: programs.root, COPILOT_HOME: scratchFolder() };
  assert.deepEqual(
    queueAgents(project.board).map(({ id, command, guard }) => [id, command[0], guard.state]),
    [['claude', 'claude', 'unseen']],
  );
});
