// In a file of its own, since it waits for as long as a host does.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { Project, scratchFolder } from '../support/project';
import { configure, mcpIn } from './trees';

test('a slow setup answers "preparing" over MCP and goes on, and the next claim finds its tree', async (t) => {
  const project = Project.create();
  const gate = path.join(scratchFolder(), 'gate');
  fs.writeFileSync(gate, '');
  configure(project, 'setup', `echo once >> ${gate}.count; echo Fetching; while [ -e ${gate} ]; do sleep 0.2; done`);
  const id = await project.planned('Count');
  const call = await mcpIn(t, project);
  assert.match(await call('claim', { id, apart: true }), /^Refused \(preparing\)[^]*gateboard_claim again/);
  assert.equal(project.card(id).status, 'planned');
  fs.rmSync(gate);
  assert.match(await call('claim', { id, apart: true }), /^RUN-[^]*gateboard-tree-1/);
  assert.equal(fs.readFileSync(`${gate}.count`, 'utf8'), 'once\n');
});
