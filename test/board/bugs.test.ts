import assert from 'node:assert/strict';
import test from 'node:test';
import { Project } from '../support/project';

test("a bug is linked to the item that found it, and its report names the origin that the lines' history suggests", async () => {
  const project = Project.create();
  const origin = await project.planned('Add a rate', 'tdd: none');
  const { run } = project.ok('claim', origin);
  project.append('src/cart.js', 'export const RATE = 91;\n');
  const { id: bug } = project.ok('submit', 'The rate is wrong', '--bug', '--run', run);
  project.ok('report', run, '--summary', 'Added it.');
  await project.land(origin);

  await project.move(bug, 'accepted');
  project.write(project.itemFile(bug, 'plan.md'), '---\ntdd: none\n---\n');
  await project.approve(bug);
  const report = ['report', project.ok('claim', bug).run, '--summary', 'Fixed.'];
  project.edit('src/cart.js', '91', '19');
  assert.match(project.refused('no-origin', ...report).message, new RegExp(`come from ${origin}`));
  project.refused('no-origin', ...report, '--origin', 'unknown');
  project.refused('no-origin', ...report, '--origin', '--all');
  project.ok(...report, '--origin', origin.toLowerCase());
  const { causedBugs, foundBugs } = await project.detail(origin);
  assert.deepEqual(
    [causedBugs, foundBugs].map(([link]) => link!.id),
    [bug, bug],
  );
});
