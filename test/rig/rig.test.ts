import assert from 'node:assert/strict';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { after, test } from 'node:test';
import { createDemo } from '../../scripts/demo';
import { agentNames, runAgent, shellCall } from './agent-clis';

const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'gateboard-rig-'));
await createDemo(folder);
after(() => fs.rmSync(folder, { recursive: true }));

for (const agent of agentNames) {
  test(`${agent} runs the scripted model's command and returns its output`, async () => {
    const { replies } = await runAgent(agent, folder, [shellCall(agent, 'echo "sum $((20 + 22))"')]);
    assert.equal(replies.length, 1);
    assert.match(replies[0], /sum 42/);
  });
}

test('a step that throws fails the run', async () => {
  await assert.rejects(runAgent('claude', folder, [() => assert.fail('from the step')]), /from the step/);
});
