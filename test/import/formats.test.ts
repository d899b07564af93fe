import assert from 'node:assert/strict';
import fs from 'node:fs';
import test from 'node:test';
import { settleProposal } from '../../src/operations/person/proposals';
import { Project } from '../support/project';
import { counts, itemsOf, jsonl, proposals, task, titled, withSource } from './sources';

test('Backlog.md: text, fields and references arrive, and statuses are only proposed', async () => {
  const body = '<!-- AC:BEGIN -->\n- [x] #1 Costs $1\n<!-- AC:END -->\n\n---\nAsk @team';
  const fields = {
    assignee: '[@one, @two]',
    reporter: '@three',
    labels: '[cart, 1.10]',
    priority: 'High',
    type: 'bug',
    dependencies: '[task-20.1, task-99]',
    onStatusChange: 'touch ran',
  };
  const project = withSource({
    'backlog/tasks/a.md': `\uFEFF${task('SHOP-1', 'Fix #12', fields, body)}`.replaceAll('\n', '\r\n'),
    'backlog/tasks/b.md': task('SHOP-20.01', 'Later', { status: 'In Progress' }),
    'backlog/tasks/c.md': task('SHOP-3', 'Declined', { status: "Won't Do" }),
    'backlog/tasks/readme.md': 'Tasks live here.',
    'backlog/completed/d.md': task('SHOP-4', 'Shipped', { status: 'Done', labels: '[Bug]' }),
    'backlog/archive/tasks/e.md': task('SHOP-20.01', 'Archived'),
    'backlog/drafts/f.md': task('DRAFT-1', 'Idea'),
  });
  const report = project.ok('import', 'backlog', '.');
  assert.deepEqual(proposals(project), {
    'Fix #12': 'accepted',
    Later: 'accepted',
    Declined: 'dropped',
    Shipped: 'done',
    Archived: 'dropped',
    Idea: undefined,
  });
  assert.ok(itemsOf(project).every(({ history }) => history.state.status === 'submitted'));
  assert.equal(titled(project, 'Shipped').file.type, 'bug');
  const { id, file } = titled(project, 'Fix #12');
  assert.deepEqual(
    [file.type, file.priority, file.labels, file.dependsOn, file.imported],
    ['bug', 'high', ['cart', '1.10'], [titled(project, 'Later').id], 'backlog:SHOP-1'],
  );
  for (const kept of ['- [x] Costs $1\n\n---\nAsk @team', '"@two"', 'reporter: "@three"', 'task-99'])
    assert.ok(file.body.includes(kept), kept);
  assert.deepEqual(
    report.dependencies.unresolved.map(({ name }) => name),
    ['SHOP-1 on task-99'],
  );
  assert.equal(project.ok('list', '--query', 'SHOP-1 fix').items[0].id, id);
  assert.equal(project.git('status', '--porcelain'), '?? .gateboard/items/');
  for (const item of itemsOf(project)) await settleProposal(project.board, project.person, project.card(item.id), true);
  assert.deepEqual(project.ok('check').problems, []);
});

test('a bad record is skipped by name, nothing depends on it, and no link is followed', () => {
  const project = withSource({
    'backlog/tasks/good.md': task('T-1', 'Good', { dependencies: '[T-2]' }),
    'backlog/tasks/long.md': task('T-2', 'x'.repeat(501)),
    'backlog/tasks/big.md': task('T-3', 'Big', {}, 'x'.repeat(1 << 20)),
    'backlog/tasks/colon.md': task('T-4', 'a: b'),
    'backlog/tasks/script.md': '---js\n{ id: require("fs").writeFileSync("ran", "") }\n---\n',
    'elsewhere/secret.md': task('T-5', 'Secret'),
  });
  fs.symlinkSync(project.path('elsewhere'), project.path('backlog/drafts'), 'junction');
  const { skipped, notes } = project.ok('import', 'backlog', 'backlog');
  const reasons = Object.fromEntries(skipped.map(({ name, reason }) => [name, reason]));
  assert.match(reasons['tasks/long.md'], /500 characters/);
  assert.match(reasons['tasks/big.md'], /1 MiB/);
  assert.match(reasons['tasks/colon.md, line 3'], /quotes/);
  assert.match(reasons['tasks/script.md, line 1'], /never read or run/);
  assert.equal(notes[0].name, 'drafts');
  assert.deepEqual(
    itemsOf(project).map(({ file }) => [file.title, file.dependsOn]),
    [['Good', []]],
  );
  project.refused('no-source', 'import', 'beads', '.');
  project.refused('no-source', 'import', 'backlog', 'missing');
  project.refused('usage', 'import', 'other', '.');
});

test('Beads: sections, blocking links and the latest version arrive; what is not an issue is named', () => {
  const links = [
    { depends_on_id: 'x-2', type: 'blocks' },
    { depends_on_id: 'x-3', type: 'parent-child' },
  ];
  const texts = { description: 'D1', design: 'D2', acceptance_criteria: '- D3', notes: 'D4' };
  const rows = jsonl(
    { id: 'x-1', title: 'Crash', issue_type: 'bug', priority: 0, labels: ['db'], dependencies: links, ...texts },
    { id: 'x-2', title: 'Newer', status: 'closed', priority: 4, updated_at: '2025-02-02T00:00:00Z' },
    { id: 'x-2', title: 'Older', status: 'open', updated_at: '2025-02-01T00:00:00Z' },
    { id: 'x-3', title: 'No', status: 'closed', close_reason: "Won't fix", comments: [{ author: 'a', text: 'D5' }] },
    { id: 'x-4', title: 'Gone', status: 'tombstone' },
    { id: 'x-5', title: 'Brief', ephemeral: true },
    { _type: 'memory', key: 'k' },
    '{"id": "x-6", "tit',
    { id: 'x-7', title: null },
  );
  const project = withSource({ '.beads/issues.jsonl': `\uFEFF${rows.replaceAll('\n', '\r\n')}` });
  const report = project.ok('import', 'beads', '.beads');
  assert.deepEqual(proposals(project), { Crash: 'accepted', Newer: 'done', No: 'dropped' });
  assert.equal(report.read, 9);
  assert.deepEqual(
    report.skipped.map(({ name, reason }) => `${name} ${/later|memory|JSON|tombstone|ephemeral|empty/.exec(reason)}`),
    [
      'x-2 (line 3) later',
      'line 7 memory',
      'line 8 JSON',
      'x-4 (line 5) tombstone',
      'x-5 (line 6) ephemeral',
      'x-7 (line 9) empty',
    ],
  );
  const [{ file }, newer] = [titled(project, 'Crash'), titled(project, 'Newer')];
  assert.deepEqual([file.type, file.priority, file.labels, file.dependsOn], ['bug', 'critical', ['db'], [newer.id]]);
  assert.match(file.body, /^D1\n\n## Design\n\nD2\n\n## Acceptance criteria\n\n- D3\n\n## Notes\n\nD4\n[^]*child x-3/);
  assert.equal(newer.file.priority, 'low');
  assert.match(titled(project, 'No').file.body, /## Comments\n\na\n\n> D5/);
  assert.deepEqual(counts(project.ok('import', 'beads', '.beads/issues.jsonl')), [0, 0, 3, 0]);
});

test('Agent Team Board: documents and attachments arrive, and a clone without statuses changes nothing', () => {
  const folder = 'agent-team-board/data/requirements/REQ-20250301-001';
  const image = Buffer.from([0x89, 0x50, 0xff, 0x0d, 0x0a, 0x00]);
  const project = withSource({
    '.gitignore': 'runtime/\n',
    [`${folder}/README.md`]: '# REQ-20250301-001 导出报表\n\n- 状态：submitted\n\n![](attachments/a.png)\n',
    [`${folder}/design.md`]: '# Design\n',
    [`${folder}/test-cases.md`]: '- One case\n',
    [`${folder}/plan.md`]: '---\ntest: touch ran\n---\n',
    [`${folder}/test-report.md`]: 'x'.repeat((1 << 20) + 1),
    [`${folder}/attachments/a.png`]: image,
    [`${folder}/bugs/BUG-20250302-001/README.md`]: '# BUG-20250302-001 Nested\n',
    [`${folder}/bugs/BUG-20250302-001/status.json`]: '{"status": "in-progress"}',
    'agent-team-board/runtime/status/REQ-20250301-001.json': '{"status": "done"}',
  });
  const { notes } = project.ok('import', 'atb', '.');
  assert.deepEqual(proposals(project), { 导出报表: 'done', Nested: 'accepted' });
  assert.match(`${notes[0].name} ${notes[0].reason}`, /test-report.md .*1 MiB/);
  const { id, file, testCases, plan } = titled(project, '导出报表');
  assert.deepEqual(fs.readFileSync(project.path(project.itemFile(id, 'attachments/a.png'))), image);
  assert.deepEqual([testCases, plan.test], ['- One case\n', undefined]);
  assert.match(file.body, /^!\[\]\(attachments\/a.png\)[^]*\(design.md\)[^]*\(atb-plan.md\)/);
  assert.match(titled(project, 'Nested').file.body, /parent: REQ-20250301-001/);

  project.commit();
  const clone: Project = project.clone('-c', 'core.autocrlf=true');
  assert.deepEqual(counts(clone.ok('import', 'atb', 'agent-team-board')), [0, 0, 2, 0]);

  project.write(`${folder}/design.md`, '# Second design\n');
  assert.deepEqual(counts(project.ok('import', 'atb', '.')), [0, 1, 1, 0]);
  assert.equal(project.read(project.itemFile(id, 'design.md')), '# Second design\n');
  project.write(project.itemFile(id, 'design.md'), 'Mine');
  project.write(`${folder}/design.md`, '# Third design\n');
  assert.deepEqual(counts(project.ok('import', 'atb', '.')), [0, 0, 1, 1]);
  assert.equal(project.read(project.itemFile(id, 'design.md')), 'Mine');
});
