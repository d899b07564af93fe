import assert from 'node:assert/strict';
import { test } from 'node:test';
import { baselines } from '../../src/store/baselines';
import { readStrays } from '../../src/store/strays';
import { boardCall, connectedHome, play } from '../hosts/agents';
import { agentNames, shellCall } from '../rig/agent-clis';
import { CART, Project } from '../support/project';

for (const agent of agentNames) {
  test(`${agent} is told what its script changed beyond the scope, even if the script failed`, async () => {
    const project = Project.create({ ...CART, 'edit.sh': 'echo 1 >> src/cart.js\necho 1 >> "$1"\nexit $2\n' });
    const id = await project.planned('Add tax', 'scope: [src/**]\ntdd: none');
    const { requests } = await play(agent, project.root, connectedHome(project, agent), [
      boardCall(agent, 'claim', { id }),
      shellCall(agent, 'sh edit.sh README.md 0'),
      () => assert.deepEqual(baselines.all(project.board), [], 'the end of the command was seen'),
      shellCall(agent, 'sh edit.sh notes.txt 1'),
      boardCall(agent, 'show', { id }),
    ]);
    const strays = readStrays(project.board).map(({ item, changes }) => [item, ...changes.map(({ path }) => path)]);
    assert.deepEqual(strays, [
      [id, 'README.md'],
      [id, 'notes.txt'],
    ]);
    for (const file of ['README.md', 'notes.txt'])
      assert.ok(JSON.stringify(requests.at(-1).body).includes(`beyond this chat's rights: ${file}`), file);
  });
}
