import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import test from 'node:test';
import { writeLine } from '../../src/core/log/lines';
import { CLI, Project } from '../support/project';

const MiB = 1024 * 1024;
const REPORT_MEMORY = `data:text/javascript,process.on('exit', () => console.error(process.resourceUsage().maxRSS))`;

/** The CLI under a cap of 512 MiB, on the heap and on the whole process. */
function capped(project: Project, args: string[], input?: string) {
  const flags = ['--max-old-space-size=512', '--import', REPORT_MEMORY];
  const { stdout, stderr } = spawnSync(process.execPath, [...flags, CLI, ...args, '--json'], {
    cwd: project.root,
    encoding: 'utf8',
    input,
    maxBuffer: 1e9,
  });
  assert.ok(Number(stderr) < 512 * 1024, `peak memory in KiB: ${stderr}`);
  return JSON.parse(stdout);
}

test('each oversized or deeply nested file is one problem that names its limit', () => {
  const project = Project.create();
  const yaml = (text: string) => `---\ntitle: T\n${text}\n---\n`;
  const bomb = Array.from(
    { length: 9 },
    (_, level) => `a${level + 1}: &a${level + 1} [${`*a${level},`.repeat(9)}]`,
  ).join('\n');
  const envelope = { at: '2027-01-01T00:00:00Z', actor: { kind: 'agent', name: 'A' } } as const;
  const root = writeLine({ ...envelope, type: 'created', parents: [], data: { item: 'forks', nonce: '' } });
  const fork = (_: unknown, index: number) =>
    writeLine({ ...envelope, type: 'released', parents: [root.id], data: { run: `${index}`, reason: '' } }).line;
  const cases: Record<string, [file: string, text: string, message: RegExp]> = {
    title: ['item.md', `---\ntitle: ${'x'.repeat(501)}\n---\n`, /500 characters/],
    document: ['item.md', 'x'.repeat(MiB + 1), /1 MiB/],
    plan: ['plan.md', 'x'.repeat(MiB + 1), /1 MiB/],
    flow: ['item.md', yaml(`a: ${'['.repeat(200_000)}`), /limit of 32/],
    block: ['item.md', yaml(`a:\n${'- '.repeat(100_000)}x`), /limit of 32/],
    wide: ['item.md', yaml(`a: [${'1,'.repeat(400_000)}]`), /256 KiB/],
    bomb: ['item.md', yaml(`a0: &a0 x\n${bomb}`), /aliases/],
    json: ['log.jsonl', `{"v":1,"type":"moved","data":${'['.repeat(400_000)}${']'.repeat(400_000)}}`, /limit of 32/],
    noise: ['log.jsonl', 'x\n'.repeat(8 * MiB), /not a whole event/],
    forks: ['log.jsonl', [root.line, ...Array.from({ length: 2000 }, fork)].join('\n'), /limit of 256/],
    log: ['log.jsonl', '', /16 MiB/],
  };
  for (const [id, [file, text]] of Object.entries(cases)) {
    project.write(project.itemFile(id), '# T\n');
    project.write(project.itemFile(id, file), text);
  }
  fs.truncateSync(project.path(project.itemFile('log', 'log.jsonl')), 1024 * MiB);
  const { problems } = capped(project, ['check']);
  for (const [id, [, , message]] of Object.entries(cases))
    assert.match(problems.find((problem) => problem.id === id)?.message ?? id, message);
  project.write(project.itemFile('deep'), yaml(`a: ${'['.repeat(31)}${']'.repeat(31)}`));
  assert.deepEqual(project.ok('show', 'deep').problems, []);
});

test('oversized input is refused, never cut', async () => {
  const project = Project.create();
  assert.equal(project.ok('submit', '😀'.repeat(500)).title, '😀'.repeat(500));
  assert.match(project.refused('limit', 'submit', 'x'.repeat(501)).message, /500/);
  const id = await project.accepted('Count');
  const { run } = project.ok('claim', id, '--for', 'plan');
  assert.match(capped(project, ['write', run, 'plan'], 'x'.repeat(64 * MiB)).error.message, /1 MiB/);
  assert.match(project.refused('limit', 'release', run, '--reason', 'x'.repeat(16_001)).message, /16000/);
  for (const nested of ['>'.repeat(MiB), '['.repeat(MiB), '- a\n'.repeat(MiB / 4)]) {
    const { error, empty } = capped(project, ['write', run, 'plan'], nested);
    assert.ok(error?.code === 'limit' || empty.includes('Goal'));
  }
});

test("a full log refuses an agent, and still takes a person's decision", async () => {
  const project = Project.create();
  const id = await project.planned('Count');
  const log = project.itemFile(id, 'log.jsonl');
  project.append(log, `${' '.repeat(16 * MiB - project.read(log).length - 10)}\n`);
  assert.match(project.refused('limit', 'claim', id).message, /16 MiB/);
  await project.move(id, 'dropped', { note: 'Too long' });
  assert.equal(project.card(id).status, 'dropped');
});
