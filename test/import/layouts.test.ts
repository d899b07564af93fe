import assert from 'node:assert/strict';
import fs from 'node:fs';
import test from 'node:test';
import { atb } from '../../src/import/formats/atb';
import { backlog } from '../../src/import/formats/backlog';
import { importItems } from '../../src/import/import';
import type { Format } from '../../src/import/source';
import type { Project } from '../support/project';
import { counts, itemsOf, task, titled, withSource } from './sources';

const importInto = (project: Project, format: Format) =>
  importItems(
    project.board,
    itemsOf(project).map(({ id }) => project.card(id)),
    { format, path: project.root },
  );
const between = (name: string, text: string) => `<!-- ${name}:BEGIN -->\n${text}\n<!-- ${name}:END -->`;

test("Backlog.md's own folder is found, and its markers stay behind", async () => {
  const quoted = '```\n<!-- AC:BEGIN -->\n```';
  const body = [
    between('SECTION:DESCRIPTION', `Export it.\n\n${quoted}\n<!-- mine -->`),
    `## Acceptance Criteria\n${between('AC', '- [ ] #1 CSV opens\n- [x] #2 See #7')}`,
    '## Comments',
    between('COMMENTS', 'author: @ann\ncreated: 2026-01-02\n---\nAgreed.\n---'),
  ].join('\n\n');
  const project = withSource({
    'backlog.config.yml': 'project_name: "Shop"\ndefault_assignee: @ann\nbacklog_directory: "./plans/board/"\n',
    'plans/board/tasks/a.md': task('T-1', 'Export', {}, body),
    'backlog/tasks/old.md': task('T-2', 'Left behind'),
  });
  fs.mkdirSync(project.path('.gateboard/items'), { recursive: true });
  assert.equal((await importInto(project, backlog)).read, 1);
  assert.equal(
    titled(project, 'Export').file.body.split('\n\n## Imported')[0],
    `## Description\n\nExport it.\n\n${quoted}\n<!-- mine -->\n\n## Acceptance Criteria\n\n- [ ] CSV opens\n- [x] See #7\n\n## Comments\n\n@ann, 2026-01-02\n\n> Agreed.`,
  );
  project.write('backlog.config.yml', `backlog_directory: ${project.path('plans/board')}\n`);
  await importInto(project, backlog);
  assert.equal(titled(project, 'Left behind').file.imported, 'backlog:T-2');
});

test("Agent Team Board's dependencies are kept, in both layouts and in a clone without the file", async () => {
  for (const [data, runtime, key] of [
    ['docs/agent-team-board', 'docs/agent-team-board', 'deps'],
    ['agent-team-board/data', 'agent-team-board/runtime', 'items'],
  ] as const) {
    const file = `${runtime}/dispatch/policies.json`;
    const policies = (...dependsOn: string[]) =>
      JSON.stringify({ version: 1, [key]: { 'REQ-2': { dependsOn }, 'REQ-1': { modelSelection: {} } } });
    const project = withSource({
      [`${data}/requirements/REQ-1/README.md`]: '# REQ-1 First\n',
      [`${data}/requirements/REQ-2/README.md`]: '# REQ-2 Second\n',
      [file]: policies('REQ-1', 'REQ-9'),
    });
    fs.mkdirSync(project.path('.gateboard/items'), { recursive: true });
    const { dependencies, notes } = await importInto(project, atb);
    assert.deepEqual(titled(project, 'Second').file.dependsOn, [titled(project, 'First').id]);
    assert.deepEqual(
      dependencies.unresolved.map(({ name }) => name),
      ['REQ-2 on REQ-9'],
    );
    assert.ok(notes.every(({ name }) => !name.includes('policies')));

    project.write(file, '{');
    const broken = await importInto(project, atb);
    assert.match(broken.notes.find(({ name }) => name.includes('policies'))?.reason ?? '', /not JSON/);
    fs.rmSync(project.path(file));
    assert.deepEqual([broken, await importInto(project, atb)].map(counts), [
      [0, 0, 2, 0],
      [0, 0, 2, 0],
    ]);
    project.write(file, policies());
    await importInto(project, atb);
    assert.deepEqual(titled(project, 'Second').file.dependsOn, []);
  }
});
