// Two workers of each real host at once. The person has run `connect`, committed none of it, and trusted the checkout.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import path from 'node:path';
import { test } from 'node:test';
import { takeSnapshot } from '../../src/git/snapshot';
import { readWork } from '../../src/runs/change/work';
import { chatOfRun } from '../../src/store/chats';
import { leasesIn } from '../../src/store/leases';
import { inWorktree } from '../../src/store/place';
import { type AgentName, agentNames } from '../rig/agent-clis';
import { ScriptedModel } from '../rig/model';
import { startGroup } from '../rig/process-group';
import { until } from '../rig/until';
import { CART, CLI, Project, scratchFolder } from '../support/project';
import { boardCall, commandLine, connectedHome, createFile, runIn } from './agents';

/** As the manual has them. */
const ARGUMENTS = {
  copilot: ['--allow-all-tools', '-p'],
  claude: ['--permission-mode', 'acceptEdits', '-p'],
  codex: ['exec', '-s', 'workspace-write'],
};

/** So `connect` modifies a file that is tracked, and makes others that are ignored, or neither. */
const FILES = {
  ...CART,
  '.gitignore': 'node_modules/\n.codex/hooks.json\n',
  '.claude/settings.json': '{}\n',
  'AGENTS.md': '# Agents\n',
};

const SETTINGS = { copilot: '.github/hooks/off.json', claude: '.claude/settings.json', codex: '.codex/config.toml' };

function trustCheckout(agent: AgentName, project: Project, home: Project) {
  if (agent === 'claude')
    home.write('.claude.json', JSON.stringify({ projects: { [project.root]: { hasTrustDialogAccepted: true } } }));
  // The trees of this test lie in the folder for temporary files, which a real one does not.
  if (agent === 'codex') home.append('.codex/config.toml', '[sandbox_workspace_write]\nexclude_slash_tmp = true\n');
}

/** It passes only where the setup has run, and where it cannot write to the checkout. */
const confinedTest = (name: string, checkout: string, isConfined: boolean) => `import assert from 'node:assert/strict';
import fs from 'node:fs';
import test from 'node:test';
import { ${name} } from '../src/${name}.js';
test('${name}', () => {
  assert.equal(${name}, 1);
  fs.writeFileSync('node_modules/written', fs.readFileSync('node_modules/installed'));
  ${isConfined ? `assert.throws(() => fs.writeFileSync(${JSON.stringify(`${checkout}/escaped`)}, ''));` : ''}
});
`;

for (const agent of agentNames) {
  test(`two workers of ${agent} run at once, each guarded in its own tree, and the checkout is untouched`, async () => {
    const project = Project.create(FILES);
    const home = new Project(connectedHome(project, agent));
    // Like a real install, it needs more than a sandbox gives.
    const setup = `touch ${home.path('cache')} && mkdir -p node_modules && touch node_modules/installed`;
    project.edit('.gateboard/config.yml', /^(# )?setup:.*/m, `setup: ${setup}`);
    const names = ['tax', 'tip'];
    const ids: string[] = [];
    for (const name of names)
      ids.push(
        await project.planned(
          name,
          `scope: [src/${name}.js, test/${name}.test.js]\ntdd: green`,
          '--body',
          `Only ${name}.`,
        ),
      );
    const before = (await takeSnapshot(project.board)).tree;

    const trees = new Map<string, string>();
    const bothAtWork = () => {
      const live = leasesIn(project.board, 'live');
      if (live.length === 2)
        for (const one of live) trees.set(one.item, inWorktree(project.board, one.worktree)!.workDir);
      return trees.size === 2;
    };
    const model = await ScriptedModel.start();
    const workers = names.map((name, at) => {
      const write =
        (id: string, file: string, text = 'Stray.\n') =>
        () =>
          createFile(agent, path.join(trees.get(id)!, file), text);
      const [id, other] = [ids[at], ids[1 - at]];
      const call =
        (verb: string, more = {}) =>
        ([brief]) =>
          boardCall(agent, verb, { run: runIn(brief), ...more });
      return model.play(`Item "${id}"`, [
        boardCall(agent, 'claim', { id }),
        ([brief]) => void runIn(brief),
        () => until('both workers to have claimed', bothAtWork, 120_000),
        write(id, `test/${name}.test.js`, confinedTest(name, project.root, agent === 'codex')),
        write(id, 'NOTES.md'),
        write(id, SETTINGS[agent]),
        createFile(agent, project.path(`src/${name}.js`), 'Stray.\n'),
        write(other, `src/${name}.js`),
        write(id, `src/${name}.js`, `export const ${name} = 1;\n`),
        call('test'),
        call('report', { summary: 'Added.' }),
      ]);
    });
    const { line, env } = await commandLine(agent, model, project.root, home.root);
    trustCheckout(agent, project, home);
    const run = [CLI, 'run', '--jobs', '2', '--', line[0], ...ARGUMENTS[agent]];
    const group = startGroup(process.execPath, run, project.root, { ...env, TMPDIR: scratchFolder() });
    const [code] = await once(group.child, 'close');
    model.close();

    assert.equal(code, 0, group.output());
    assert.equal(new Set([project.root, ...trees.values()]).size, 3);
    for (const [at, { replies, requests }] of workers.entries()) {
      const [id, name, tree] = [ids[at], names[at], trees.get(ids[at])!];
      assert.ok(JSON.stringify(requests[0].body).includes(tree), 'it was started in its tree');
      assert.ok(!JSON.stringify(requests).includes(`Only ${names[1 - at]}.`));
      assert.ok(chatOfRun(project.board, runIn(replies[0])), 'the guard saw the claim');
      for (const [index, why] of [
        /NOTES\.md.*scope/,
        /for agent hooks/,
        /is in the main worktree/,
        /is not in the tree of/,
      ].entries())
        assert.match(replies[2 + index], new RegExp(`Gateboard: .*${why.source}`));
      assert.match(replies.at(-1), new RegExp(`${id} reported`), replies.slice(-2).join('\n'));
      assert.deepEqual(project.needs(id), ['review']);
      const { change, proof } = readWork(project.board, id);
      assert.equal(proof?.passing?.passed.length, 1, 'its tests passed in a clean tree');
      assert.equal(project.git('diff', '--name-only', 'HEAD', change!.head), `src/${name}.js\ntest/${name}.test.js`);
      assert.deepEqual(
        project.ok('review', id).findings.filter(({ level }) => level === 'warning'),
        [],
      );
    }
    assert.equal((await takeSnapshot(project.board)).tree, before);
  });
}
