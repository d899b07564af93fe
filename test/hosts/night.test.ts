// Ten approved items and nobody there, and then the morning.
import assert from 'node:assert/strict';
import { execSync } from 'node:child_process';
import { test } from 'node:test';
import { stacksOf } from '../../src/operations/views/stacks';
import { Desk, FILES } from '../changes/desk';
import { items, start, worker } from '../support/dispatching';

/** Each step writes files and calls a tool. Every name in `src/list.txt` is on its one line. */
const WORKER = `
  const { run, title } = gateboard('claim', item);
  const write = (file, text) => {
    fs.mkdirSync(require('node:path').dirname(file), { recursive: true });
    fs.writeFileSync(file, text);
  };
  const [sort, name, needed] = title.split(' ');
  const testFirst = (check, change) => {
    write('test/' + name + '.sh', check + '\\n');
    gateboard('test', run);
    change();
    gateboard('test', run);
  };
  if (sort === 'Ask') {
    gateboard('hold', run, '--question', 'Metric or imperial?', '--reason', 'The item does not say.');
    process.exit();
  }
  if (sort === 'Add')
    testFirst('grep -q ' + (needed ?? name) + ' src/' + name + '.txt', () =>
      write('src/' + name + '.txt', (needed ? fs.readFileSync('src/' + needed + '.txt') : '') + name + '\\n'));
  if (sort === 'List')
    testFirst('grep -q ' + name + ' src/list.txt', () => write('src/list.txt', 'apple ' + name + '\\n'));
  if (sort === 'Document') write('NOTES.md', 'How to use it.\\n');
  if (sort === 'Snapshot') {
    write('test/page.sh', 'snap=test/page.snap; [ -f $snap ] || cp src/page.txt $snap; cmp src/page.txt $snap\\n');
    gateboard('test', run, '--skip-red', 'A snapshot cannot fail first.');
    write('src/page.txt', 'A new page\\n');
    fs.rmSync('test/page.snap');
    gateboard('test', run);
  }
  const report = () => gateboard('report', run, '--summary', 'Done.');
  if (report().error?.code === 'merge-conflict') {
    note('resolved', item);
    const lines = fs.readFileSync('src/list.txt', 'utf8').split('\\n').filter((line) => !/^[<=>]{7}/.test(line));
    write('src/list.txt', [...new Set(lines.join(' ').trim().split(' '))].join(' ') + '\\n');
    gateboard('test', run);
    report();
  }`;

test('ten items give nine reports and one question, and the nine land in the order shown', async () => {
  const desk = Desk.with({ ...FILES, 'src/list.txt': 'apple\n', 'src/page.txt': 'A page\n' });
  async function approved(title: string, dependsOn: string[] = [], tdd?: 'none') {
    const { id } = (await desk.tool('submit', { title, dependsOn })).data as { id: string };
    await desk.move(id, 'accepted');
    await desk.approve(id, tdd);
    return id;
  }
  const first = await approved('Add first');
  const second = await approved('Add second first', [first]);
  const third = await approved('Add third second', [second]);
  const others = [await approved('Document it', [], 'none')];
  for (const title of ['List pear', 'List plum', 'Snapshot page', 'Add fourth', 'Add fifth'])
    others.push(await approved(title));
  const asking = await approved('Ask units');
  desk.commit();
  desk.write('src/a.txt', 'What the person is working on.\n');
  const checkout = () => [desk.files(), desk.git('rev-parse', 'HEAD'), desk.git('ls-files', '--stage')];
  const evening = checkout();

  const { command, notes } = worker(WORKER);
  const night = await start(desk, '--jobs', '2', ...command).ended;
  assert.deepEqual(items(night.reported).sort(), [first, second, third, ...others].sort(), JSON.stringify(night));
  assert.deepEqual([night.code, night.receipts.length, night.failed], [0, 10, []]);
  assert.deepEqual(night.asking, [{ item: asking, title: 'Ask units', text: 'Metric or imperial?' }]);
  assert.equal(notes.read('resolved').trim().split('\n').length, 1);
  assert.deepEqual(checkout(), evening);

  const { order } = stacksOf(desk.board);
  assert.equal(order.length, 9);
  for (const id of order) {
    await desk.land(id);
    execSync('sh run.sh', { cwd: desk.root });
  }
  assert.equal(desk.read('src/third.txt'), 'first\nsecond\nthird\n');
  assert.deepEqual(desk.read('src/list.txt').trim().split(' ').sort(), ['apple', 'pear', 'plum']);
  assert.equal(desk.show('HEAD:test/page.snap'), 'A new page\n');
  assert.deepEqual(desk.status(), [' M src/a.txt']);
});
