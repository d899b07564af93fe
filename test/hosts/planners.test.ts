import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { agentNames, shellCall } from '../rig/agent-clis';
import { planText, Project } from '../support/project';
import { boardCall, connectedHome, createFile, play, runIn, subagent } from './agents';

const READS = {
  'ls src test': /cart\.js/,
  'grep -rn "function total" src | head -5': /cart\.js:1:/,
  "sed -n '2p' src/cart.js": /prices\.reduce/,
  'git log --oneline -3 -- src': /Start/,
};

for (const agent of agentNames) {
  test(`${agent} lists, searches and reads while it plans, as does its subagent, and neither changes a thing`, async () => {
    const project = Project.create();
    const home = connectedHome(project, agent);
    project.commit('Connect');
    fs.writeFileSync(path.join(home, 'secret'), 'Private.\n');
    const id = await project.accepted('Count the items');
    const tries = [
      ...Object.keys(READS).map((command) => shellCall(agent, command)),
      createFile(agent, project.path('src/count.js'), 'Too early.\n'),
      shellCall(agent, "sed -i 's/total/sum/' src/cart.js"),
      shellCall(agent, 'npm test'),
      shellCall(agent, 'cat ~/secret'),
    ];
    const onRun =
      (verb: string, input: object) =>
      ([brief]) =>
        boardCall(agent, verb, { run: runIn(brief), ...input });
    const script = [
      boardCall(agent, 'claim', { id, for: 'plan' }),
      ...tries,
      ...subagent(agent),
      onRun('write', { document: 'plan', text: planText() }),
      onRun('write', { document: 'test-cases', text: '- [ ] Two prices count as 2\n' }),
      onRun('report', { summary: 'Count by length.' }),
    ];
    const { replies, helperReplies } = await play(agent, project.root, home, script, { helper: tries });

    const expected = [...Object.values(READS), ...Array(3).fill(/Gateboard: .*is planning/), /may not read outside/];
    for (const answers of [replies.slice(1), helperReplies])
      for (const [index, pattern] of expected.entries()) assert.match(answers[index], pattern);
    assert.equal(project.git('status', '--short', '--', ':!.gateboard'), '');
    assert.deepEqual(project.needs(id), ['plan']);
  });
}

test('a planner reads the file in which Copilot saved its long brief', async () => {
  const project = Project.create();
  const id = await project.accepted('Long', '--body', `${'A line of the description.\n'.repeat(800)}The last line.`);
  const saved = ([reply]) => /\S+copilot-tool-output\S+\.txt/.exec(reply)?.[0] ?? assert.fail(reply);
  const { replies } = await play('copilot', project.root, connectedHome(project, 'copilot'), [
    boardCall('copilot', 'claim', { id, for: 'plan' }),
    (earlier) => ['view', { path: saved(earlier), view_range: [700, 820] }],
    (earlier) => shellCall('copilot', `grep "last line" ${saved(earlier)}`),
  ]);
  for (const reply of replies.slice(1)) assert.match(reply, /The last line/);
});
