import assert from 'node:assert/strict';
import { before, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { list } from '../../src/operations/agent/list';
import { runTool } from '../../src/operations/tool-input';
import { callFrom } from '../../src/operations/call';
import { DIST } from '../support/project';
import { SETTLING_MS, addByHand, decided, emptyBoard } from './boards';

let project;
let answered;
const search = async (input) =>
  (await runTool(list, callFrom(project.root, { agent: 'Test', programs: DIST, paged: true }), input)).data;
const found = async (input) => (await search(input)).items.map((item) => item.id).sort();

before(async () => {
  project = await emptyBoard();
  addByHand(project, 'REQ-A', 'title: Export invoices\npriority: high\nlabels: [Billing]', 'As a spreadsheet.');
  addByHand(project, 'BUG-B', 'title: Invoice total is wrong\nlabels: [billing, web]', 'At the Café Müller.');
  addByHand(project, 'REQ-C', 'title: 导出发票时金额错误', '购物车支持PDF优惠券');
  addByHand(project, 'REQ-D', 'title: パスワードの再設定メール\npriority: low');
  project.write(project.itemFile('REQ-D', 'plan.md'), 'Send it through the postmaster.\n');
  await project.move('BUG-B', 'dropped', { note: 'Not ours.' });
  answered = await decided(project, 'Round prices', 'Which way should halves go?', 'Towards the even digit');
  // So that every search reads the saved index.
  await sleep(SETTLING_MS);
  await search({});
});

for (const [query, ids] of [
  ['invoice', ['BUG-B', 'REQ-A']],
  ['INV', ['BUG-B', 'REQ-A']],
  ['voice', []],
  ['spread inv', ['REQ-A']],
  ['spread total', []],
  ['postm', ['REQ-D']],
  ['cafe muller', ['BUG-B']],
  ['Cafe\u0301', ['BUG-B']],
  ['发票', ['REQ-C']],
  ['票发', []],
  ['pdf 优惠', ['REQ-C']],
  ['再設定', ['REQ-D']],
  ['ﾊﾟｽﾜｰﾄﾞ', ['REQ-D']],
  ['ハスワート', []],
  ['bug-b', ['BUG-B']],
  ['.*', []],
]) {
  test(`the query ${query} finds ${ids.join(' and ') || 'nothing'}`, async () => {
    assert.deepEqual(await found({ query }), ids);
  });
}

test('a question and its answer are found, and quoted', async () => {
  for (const query of ['halves', 'even dig']) {
    const { items, decisions } = await search({ query });
    assert.deepEqual([items.length, items[0].id], [1, answered]);
    assert.equal(decisions[0].answer, 'Towards the even digit');
  }
});

test('filters work alone, together and with a query', async () => {
  assert.deepEqual(await found({ label: 'BILLING' }), ['REQ-A']);
  assert.deepEqual(await found({ label: 'billing', all: true }), ['BUG-B', 'REQ-A']);
  assert.deepEqual(await found({ status: 'dropped' }), ['BUG-B']);
  assert.deepEqual(await found({ priority: 'low' }), ['REQ-D']);
  assert.deepEqual(await found({ type: 'bug', query: 'invoice' }), ['BUG-B']);
  assert.deepEqual(await found({ type: 'bug', priority: 'high', all: true }), []);
});
