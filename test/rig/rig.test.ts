import assert from 'node:assert/strict';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { after, test } from 'node:test';
import { createBasket } from '../../scripts/demo-basket';
import { agentNames, runAgent, shellCall } from './agent-clis';

const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'gateboard-rig-'));
await createBasket(folder);
after(() => fs.rmSync(folder, { recursive: true }));

for (const agent of agentNames) {
  test(`${agent} runs the scripted model's commands and returns their output`, async () => {
    const { replies } = await runAgent(agent, folder, [
      shellCall(agent, 'echo "sum $((20 + 22))"'),
      ([first]) => shellCall(agent, `echo "twice $((${/sum (\d+)/.exec(first)[1]} * 2))"`),
    ]);
    assert.equal(replies.length, 2);
    assert.match(replies[0], /sum 42/);
    assert.match(replies[1], /twice 84/);
  });
}

test('a step that throws fails the run', async () => {
  await assert.rejects(runAgent('claude', folder, [() => assert.fail('from the step')]), /from the step/);
});
