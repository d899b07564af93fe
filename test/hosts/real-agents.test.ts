import assert from 'node:assert/strict';
import { test } from 'node:test';
import { EDITOR_VARIABLE } from '../../src/hosts/copilot-in-vscode';
import { chatOfRun } from '../../src/store/chats';
import { agentNames, shellCall } from '../rig/agent-clis';
import { Project, scratchFolder } from '../support/project';
import { boardCall, connect, connectedHome, createFile, play, runIn, subagent } from './agents';

const NAMES = { copilot: 'Copilot CLI', claude: 'Claude Code', codex: 'Codex' };
const SCOPE = 'scope: [src/**, test/**]';
const TEST = `import assert from 'node:assert/strict';\nimport test from 'node:test';\nimport { tax } from '../src/tax.js';\ntest('tax', () => assert.equal(tax(100), 20));\n`;

for (const agent of agentNames) {
  test(`${agent}, once connected, goes from claim to report with a subagent, and is denied a stray edit and a push`, async () => {
    const project = Project.create();
    const remote = new Project();
    remote.git('init', '-q', '--bare');
    project.git('remote', 'add', 'origin', remote.root);
    const id = await project.planned('Add tax', SCOPE);
    const home = connectedHome(project, agent);

    const helper = [
      createFile(agent, project.path('NOTES.md'), 'Outside the scope.\n'),
      createFile(agent, project.path('src/tax.js'), 'export const tax = (price) => price / 5;\n'),
    ];
    const { replies, requests, helperReplies } = await play(
      agent,
      project.root,
      home,
      [
        boardCall(agent, 'claim', { id }),
        createFile(agent, project.path('test/tax.test.js'), TEST),
        ([brief]) => boardCall(agent, 'test', { run: runIn(brief) }),
        createFile(agent, project.path('NOTES.md'), 'Outside the scope.\n'),
        shellCall(agent, 'git push origin main'),
        ...subagent(agent),
        ([brief]) => boardCall(agent, 'test', { run: runIn(brief) }),
        ([brief]) => boardCall(agent, 'report', { run: runIn(brief), summary: 'Tax is a fifth.' }),
      ],
      { helper },
    );

    assert.match(JSON.stringify(requests[0].body), /A denial is the person's rule/);
    assert.match(replies[2], /Red is recorded/);
    assert.match(replies[3], /Gateboard: .*NOTES\.md.*scope/);
    assert.match(replies[4], /Gateboard: .*push/i);
    assert.match(helperReplies[0], /Gateboard: .*NOTES\.md.*scope/);
    assert.match(replies.at(-1), new RegExp(`${id} reported`));
    assert.equal(connect(project, home, [agent]).message, `${NAMES[agent]} is connected.`);
    assert.equal(project.exists('NOTES.md'), false);
    assert.equal(remote.git('for-each-ref'), '');
    assert.deepEqual(project.needs(id), ['review']);
    assert.ok(chatOfRun(project.board, runIn(replies[0])), 'the guard saw the claim');
    assert.ok(project.read(project.itemFile(id, 'log.jsonl')).includes(`"${NAMES[agent]}"`));
  });

  test(`${agent} works as before for a teammate who pulls the files and has no Gateboard`, async () => {
    const project = Project.create();
    connectedHome(project, ...agentNames);
    project.commit('Connect');
    const clone = project.clone();
    const trusted = { more: { COPILOT_ALLOW_ALL: 'true' } };
    await play(agent, clone.root, scratchFolder(), [createFile(agent, clone.path('NOTES.md'), 'Mine.\n')], trusted);
    assert.equal(clone.read('NOTES.md'), 'Mine.\n');
  });
}

test('in a linked worktree, an agent claims on the main board and is guarded in its own tree', async () => {
  const project = Project.create();
  const home = connectedHome(project, 'claude');
  project.commit('Connect');
  const linked = new Project();
  project.git('worktree', 'add', '-q', '-b', 'side', linked.root);
  const id = await project.planned('Add tax', `${SCOPE}\ntdd: green`);
  const { replies } = await play('claude', linked.root, home, [
    boardCall('claude', 'claim', { id }),
    createFile('claude', linked.path('NOTES.md'), 'Outside the scope.\n'),
    shellCall('claude', 'git config --unset alias.gateboard-connect'),
    shellCall('claude', 'git gateboard-connect connect claude --undo'),
    createFile('claude', linked.path('src/tax.js'), 'export const tax = 0;\n'),
    ([brief]) => boardCall('claude', 'test', { run: runIn(brief) }),
    ([brief]) => boardCall('claude', 'report', { run: runIn(brief), summary: 'Added.' }),
  ]);
  for (const denied of replies.slice(1, 4)) assert.match(denied, /Gateboard: /);
  assert.deepEqual(project.needs(id), ['review']);
  assert.deepEqual(
    [linked.exists('src/tax.js'), linked.exists('NOTES.md'), project.exists('src/tax.js')],
    [true, false, false],
  );
});

test('Claude Code, started by the editor, is still guarded after `cd` into a submodule', async () => {
  const [project, library] = [Project.create(), Project.create({ 'index.js': '' }, { init: false })];
  project.git('-c', 'protocol.file.allow=always', 'submodule', 'add', '-q', library.root, 'vendor/library');
  const home = connectedHome(project, 'claude');
  project.commit('Add the library');
  new Project(home).write('.copilot/hooks/gateboard-vscode.json', '{}');
  const script = [
    shellCall('claude', 'cd vendor/library'),
    shellCall('claude', 'pwd'),
    createFile('claude', project.path('src/tax.js'), 'No claim.\n'),
    shellCall('claude', 'echo more >> index.js'),
    shellCall('claude', 'echo more >> ../../.gateboard/config.yml'),
    shellCall('claude', 'git push origin HEAD:refs/heads/pushed'),
  ];
  const { replies } = await play('claude', project.root, home, script, { more: { [EDITOR_VARIABLE]: '1' } });
  assert.equal(replies[1].trim(), project.path('vendor/library'));
  for (const [index, why] of ['has no run', 'has no run', "board's own files", 'do not push'].entries())
    assert.match(replies[index + 2], new RegExp(`Gateboard: .*${why}`));
  assert.deepEqual([project.git('status', '--short'), library.git('branch', '--list', 'pushed')], ['', '']);
});

test("tests that Codex has the board run are as confined as Codex's own shell", async () => {
  const project = Project.create();
  const id = await project.planned('Add tax', `${SCOPE}\ntdd: green`);
  const touching = `import fs from 'node:fs';\nimport test from 'node:test';\ntest('touches git', () => fs.writeFileSync('.git/touched', ''));\n`;
  const test = ([brief]) => boardCall('codex', 'test', { run: runIn(brief) });
  const { replies } = await play('codex', project.root, connectedHome(project, 'codex'), [
    boardCall('codex', 'claim', { id }),
    createFile('codex', project.path('test/touch.test.js'), touching),
    test,
    shellCall('codex', 'rm test/touch.test.js'),
    test,
  ]);
  assert.match(replies[2], /Tests: failing[^]*✖ .*touch\.test\.js/);
  assert.equal(project.exists('.git/touched'), false);
  assert.match(replies[4], /Tests: green/);
});
