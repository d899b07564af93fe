import assert from 'node:assert/strict';
import test from 'node:test';
import { Agent, Desk, FILES } from './desk';

const SNAPSHOT = 'test/__snapshots__/a.snap';
const SUITE = `date > debug.log
mkdir -p test/__snapshots__
[ -f ${SNAPSHOT} ] || echo a > ${SNAPSHOT}
if grep -qs 'Snapshot()' test/a.js; then echo 'expect(a).toMatchInlineSnapshot(\`1\`);' > test/a.js; fi
`;

let made: Desk | undefined;

function littering() {
  if (made) return made.copy();
  made = Desk.with({ ...FILES, '.gitignore': '', 'run.sh': SUITE });
  return made.copy();
}

for (const [where, guarded, apart] of [
  ['guarded', true, false],
  ['unguarded', false, false],
  ['in a tree of its own', true, true],
] as const)
  test(`the snapshots that a suite writes are the item's, and its log is not: ${where}`, async () => {
    const desk = littering();
    const id = await desk.ready('Work', { tdd: 'green' });
    const agent = await new Agent(desk, id, guarded).claim(apart);
    await agent.edit('src/a.txt', 'a1', 'one');
    await agent.write('test/a.js', 'expect(a).toMatchInlineSnapshot();\n');
    const { text } = await agent.test();
    assert.match(
      text,
      /^Tests: green[^]*may be the person's.*If the tests write them, git should ignore them.*\s+debug\.log/,
    );
    await agent.report();
    await desk.land(agent.id);
    assert.deepEqual(desk.committed(), ['src/a.txt', SNAPSHOT, 'test/a.js']);
    assert.equal(desk.show('HEAD:test/a.js'), 'expect(a).toMatchInlineSnapshot(`1`);\n');
  });
